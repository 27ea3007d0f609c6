// GNU Radio's convolutional coders, whose objects hold a stream's state from one block to the next.
// They neither tell it nor take it, so we run made-up frames through them.

#include "bindings/arguments.h"

#include "ops/coding/trellis.h"

#include <gnuradio/fec/cc_decoder.h>
#include <gnuradio/fec/cc_encoder.h>

#include <set>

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

/// Its state is the one that it favours at a frame's start. A new object favours none.
class decoder_object final : public state_keeper {
public:
    decoder_object(fec::generic_decoder::sptr coder, const convolutional_code& code)
        : d_coder(std::move(coder)), d_polys(code.polys)
    {
    }

    int64_t state() override
    {
        const std::lock_guard lock(objects_mutex);
        // One path from each state fits the sure symbols. The weak ones make a new object take the
        // path from state 0.
        constexpr uint8_t weak_zero = 120;
        bytes symbols(2 * frame_steps());
        for (size_t i = 0; i < symbols.size(); i++) {
            const bool is_sure = i % 2 == 0 && i / 2 < stage_steps;
            symbols[i] = (is_sure ? 0 : weak_zero) ^ 255 * coded_bit(d_polys[i % 2], 0);
        }
        const bytes bits = decode(symbols);
        int found = 0;
        while (found < code_states - 1 && !encodes_to_zeros(found, bits))
            found++;
        steer_to(found);
        return found == 0 && !was_set.count(d_coder->unique_id()) ? unknown_state : found;
    }

    void set_state(int64_t state) override
    {
        const std::lock_guard lock(objects_mutex);
        if (state != unknown_state) {
            steer_to(int(state));
            was_set.insert(d_coder->unique_id());
        }
    }

private:
    int frame_steps() const { return d_coder->get_output_size() + stage_steps; }

    bool encodes_to_zeros(uint64_t shift_register, const bytes& bits) const
    {
        return std::all_of(bits.begin(), bits.begin() + stage_steps, [&](uint8_t bit) {
            shift_register = shift_register << 1 | bit;
            return coded_bit(std::abs(d_polys[0]), shift_register) == 0;
        });
    }

    /// Decodes a frame that starts and ends in `state`.
    void steer_to(int state)
    {
        const int frame = d_coder->get_output_size();
        bytes symbols;
        uint64_t shift_register = state;
        for (int step = 0; step < frame_steps(); step++) {
            const int age = frame - 1 - step % frame;
            shift_register = shift_register << 1 | (age < stage_steps && (state >> age & 1));
            for (const int64_t poly : d_polys)
                symbols.push_back(255 * coded_bit(poly, shift_register));
        }
        decode(symbols);
    }

    bytes decode(bytes& symbols)
    {
        bytes bits(d_coder->get_output_size());
        d_coder->generic_work(symbols.data(), bits.data());
        return bits;
    }

    /// By id. It tells an object that favours state 0 from a new one.
    static inline std::set<int> was_set;

    fec::generic_decoder::sptr d_coder;
    std::vector<int64_t> d_polys;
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
            std::make_shared<decoder_object>(passed.cast<fec::generic_decoder::sptr>(), code);
    return code;
}

void bind_coder_objects(py::module_& module)
{
    module.def("copy_coder", [](name role, const py::handle& from, const py::handle& to) {
        if (role == "encoder")
            copy_identity_and_state<fec::generic_encoder>(role, from, to);
        else
            copy_identity_and_state<fec::generic_decoder>(role, from, to);
    });
}

} // namespace gr::gpudsp::python
