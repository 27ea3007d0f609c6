// GNU Radio's convolutional coders, whose objects hold a stream's state from one block to the next.
// They neither tell it nor take it, so we run made-up frames through them, or watch their real
// ones.

#include "bindings/arguments.h"

#include "ops/coding/trellis.h"

#include <gnuradio/fec/cc_decoder.h>
#include <gnuradio/fec/cc_encoder.h>

#include <atomic>

namespace gr::gpudsp::python {
namespace {

using bytes = std::vector<uint8_t>;

/// Several blocks may share an object, and each stops in a thread of its own.
std::mutex objects_mutex;

uint8_t coded_bit(int64_t poly, uint64_t shift_register)
{
    return parity(shift_register & std::abs(poly)) ^ (poly < 0);
}

class encoder_object final : public state_keeper {
public:
    encoder_object(fec::generic_encoder::sptr coder, const convolutional_code& code)
        : d_coder(std::move(coder)), d_polys(code.polys), d_memory(int(code.k) - 1)
    {
    }

    int64_t state() override
    {
        const std::lock_guard lock(objects_mutex);
        const bytes tail = encode(bytes(whole_frames()));
        // As zeros shift in, each bit of the register passes the oldest tap, the newest bit last.
        const auto widest = std::max_element(d_polys.begin(), d_polys.end(), [](auto a, auto b) {
            return std::abs(a) < std::abs(b);
        });
        const int oldest_tap = int(std::log2(std::abs(*widest) | 1));
        uint64_t found = 0;
        for (int age = 0; age < oldest_tap; age++) {
            const int shifts = oldest_tap - age;
            const uint8_t seen = tail[(shifts - 1) * d_polys.size() + (widest - d_polys.begin())];
            found |= uint64_t(seen ^ coded_bit(*widest, found << shifts)) << age;
        }
        shift_in(found);
        return int64_t(found);
    }

    void set_state(int64_t state) override
    {
        const std::lock_guard lock(objects_mutex);
        shift_in(state);
    }

private:
    /// The bits of as many as fill the register.
    int64_t whole_frames() const
    {
        return divide_up(d_memory, d_coder->get_input_size()) * d_coder->get_input_size();
    }

    void shift_in(uint64_t state)
    {
        bytes bits(whole_frames());
        for (int age = 0; age < d_memory; age++)
            bits.rbegin()[age] = state >> age & 1;
        encode(bits);
    }

    bytes encode(bytes bits)
    {
        bytes coded(bits.size() * d_polys.size());
        for (size_t first = 0; first < bits.size(); first += d_coder->get_input_size())
            d_coder->generic_work(&bits[first], &coded[first * d_polys.size()]);
        return coded;
    }

    fec::generic_encoder::sptr d_coder;
    std::vector<int64_t> d_polys;
    int d_memory;
};

template <class Pointer>
Pointer input_of(void (fec::generic_decoder::*)(Pointer, void*));

/// Takes the place of a streaming decoder, and passes its calls on. Its state is the one that it
/// favours at a frame's start, and that is the last bits that it gave. A new one favours none.
class watched_decoder final : public fec::generic_decoder, public state_keeper {
public:
    watched_decoder(sptr coder, std::vector<int64_t> polys)
        : generic_decoder(coder->d_name), d_coder(std::move(coder)), d_polys(std::move(polys))
    {
        // Aliases, and so tags, stay as they are in stock.
        my_id = d_coder->my_id;
        base_unique_id--;
    }

    /// Its input is const in newer versions of GNU Radio.
    void generic_work(decltype(input_of(&generic_decoder::generic_work)) in, void* out) override
    {
        d_coder->generic_work(in, out);
        const int frame = get_output_size();
        int64_t last_bits = 0;
        for (int age = 0; age < std::min(frame, stage_steps); age++)
            last_bits |= static_cast<const uint8_t*>(out)[frame - 1 - age] << age;
        d_state = last_bits;
    }

    int64_t state() override { return d_state; }

    /// Decodes a frame that starts and ends in `state`.
    void set_state(int64_t state) override
    {
        const std::lock_guard lock(objects_mutex);
        if (state == unknown_state || state == d_state)
            return;
        const int frame = get_output_size();
        bytes symbols, bits(frame);
        uint64_t shift_register = state;
        for (int step = 0; step < frame + stage_steps; step++) {
            const int age = frame - 1 - step % frame;
            shift_register = shift_register << 1 | (age < stage_steps && (state >> age & 1));
            for (const int64_t poly : d_polys)
                symbols.push_back(255 * coded_bit(poly, shift_register));
        }
        generic_work(symbols.data(), bits.data());
    }

    double rate() override { return d_coder->rate(); }
    int get_input_size() override { return d_coder->get_input_size(); }
    int get_output_size() override { return d_coder->get_output_size(); }
    int get_history() override { return d_coder->get_history(); }
    float get_shift() override { return d_coder->get_shift(); }
    int get_input_item_size() override { return d_coder->get_input_item_size(); }
    int get_output_item_size() override { return d_coder->get_output_item_size(); }
    const char* get_input_conversion() override { return d_coder->get_input_conversion(); }
    const char* get_output_conversion() override { return d_coder->get_output_conversion(); }
    bool set_frame_size(unsigned int size) override { return d_coder->set_frame_size(size); }
    float get_iterations() override { return d_coder->get_iterations(); }

private:
    sptr d_coder;
    std::vector<int64_t> d_polys;
    std::atomic<int64_t> d_state = unknown_state;
};

/// The same alias makes the same tags.
template <class Coder>
void copy_identity_and_state(name role, const py::handle& from, const py::handle& to)
{
    to.cast<Coder&>().my_id = from.cast<Coder&>().my_id;
    if (const auto source = code_from(role, from).keeper)
        code_from(role, to).keeper->set_state(source->state());
}

} // namespace

convolutional_code code_from(name block, const py::handle& passed)
{
    const py::dict fields =
        py::module_::import("gnuradio.gpudsp._coders").attr("code_of")(block, passed);
    convolutional_code code{fields["frame_size"].cast<int64_t>(),
                            fields["k"].cast<int64_t>(),
                            fields["rate"].cast<int64_t>(),
                            fields["polys"].cast<std::vector<int64_t>>(),
                            fields["start_state"].cast<int64_t>(),
                            fields["end_state"].cast<int64_t>(),
                            convolutional_code::framing(fields["mode"].cast<int>()),
                            fields["padded"].cast<bool>(),
                            fields["tag_key"].cast<std::string>()};
    if (code.mode != convolutional_code::framing::streaming)
        return code;
    if (block == "encoder")
        code.keeper =
            std::make_shared<encoder_object>(passed.cast<fec::generic_encoder::sptr>(), code);
    else
        code.keeper =
            std::dynamic_pointer_cast<watched_decoder>(passed.cast<fec::generic_decoder::sptr>());
    return code;
}

void bind_coder_objects(py::module_& module)
{
    module.def("watched_decoder",
               [](const py::handle& coder,
                  const std::vector<int64_t>& polys) -> fec::generic_decoder::sptr {
                   return std::make_shared<watched_decoder>(
                       coder.cast<fec::generic_decoder::sptr>(), polys);
               });
    module.def("copy_coder", [](name role, const py::handle& from, const py::handle& to) {
        if (role == "encoder")
            copy_identity_and_state<fec::generic_encoder>(role, from, to);
        else
            copy_identity_and_state<fec::generic_decoder>(role, from, to);
    });
}

} // namespace gr::gpudsp::python
