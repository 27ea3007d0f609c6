#pragma once

#include "core/scan.cuh"
#include "ops/recursive/squelch_gate.h"

namespace gr::gpudsp {
namespace maths {

/// Passes a sample while the mean power is at or over the threshold.
template <class S>
struct squelched : one_pole<squelched<S>, double, S> {
    using output = S;

    const S* in;
    double threshold;
    bool passes_nan; ///< as the stock power squelch does, and the simple one does not
    bool only_marks; ///< a loud sample gives 1

    GPUDSP_HD bool opens_at(double mean) const
    {
        return passes_nan ? !(mean < threshold) : mean >= threshold;
    }
    GPUDSP_HD S load(int64_t index) const { return in[index]; }
    GPUDSP_HD double pull(S x) const { return (1 - this->pole) * power(x); }
    GPUDSP_HD S step(double& mean, S x, int64_t /*index*/) const
    {
        mean = this->stepped(mean, x);
        return !opens_at(mean) ? S{} : only_marks ? S{1} : x;
    }
};

template <class S>
struct packed_marks {
    const S* marks;
    int64_t count;
    squelch_gate::loud_bits* words;

    GPUDSP_HD void operator()(int64_t word) const
    {
        constexpr int width = squelch_gate::samples_in_word;
        squelch_gate::loud_bits bits = 0;
#pragma unroll 16
        for (int bit = 0; bit < width; bit++) {
            const bool is_loud = as_complex(marks[minimum(word * width + bit, count - 1)]).re != 0;
            bits |= squelch_gate::loud_bits(is_loud) << bit;
        }
        words[word] = bits;
    }
};

template <class S>
struct ramped {
    const S* in;
    const envelope_piece* pieces;
    int count, ramp;

    GPUDSP_HD S operator()(int64_t index) const
    {
        int found = 0;
        for (int beyond = count; beyond - found > 1;) {
            const int middle = (found + beyond) / 2;
            (pieces[middle].start <= index ? found : beyond) = middle;
        }
        const envelope_piece& piece = pieces[found];
        const int level = piece.level + piece.slope * int(index - piece.start);
        if (level <= 0)
            return {};
        const S sample = in[index + piece.dropped];
        return level >= ramp ? sample
                             : (0.5f - 0.5f * phasor(float(level) / float(ramp)).re) * sample;
    }
};

} // namespace maths

template <class S>
class squelch_op final : public op {
public:
    /// With `has_gate`, and one lane, it can ramp and drop samples, and tags each burst.
    squelch_op(const std::string& name, bool has_gate, int64_t vlen, const std::string& device)
        : op(stream_shape<S>(name, vlen), device, traits_for(has_gate && vlen == 1)),
          d_has_gate(traits().counts_vary), d_scanner(*this, vlen)
    {
        d_recursion.passes_nan = has_gate;
    }

    void set_threshold(double decibels)
    {
        catch_gate_up();
        d_recursion.threshold = std::pow(10, decibels / 10);
    }
    void set_alpha(double alpha) { d_recursion.pole = 1 - alpha; }
    void set_ramp(int64_t ramp)
    {
        checks(shape().name).that(ramp == 0 || d_has_gate, "ramp", ramp, "0 when vlen is above 1");
        catch_gate_up();
        d_gate.ramp = int(ramp);
    }
    void set_gate(bool gate)
    {
        checks(shape().name)
            .that(!gate || d_has_gate, "gate", "true", "false when vlen is above 1");
        d_gate.drops = gate;
    }
    bool unmuted()
    {
        catch_gate_up();
        return d_has_gate ? d_gate.is_open() : d_scanner.first_lane() >= d_recursion.threshold;
    }

private:
    /// The stock block leaves a tag at its offset, however many samples it has dropped.
    static op_traits traits_for(bool has_gate)
    {
        op_traits traits;
        traits.counts_vary = traits.keeps_tags_at_rate = has_gate;
        return traits;
    }

    void on_reset() override
    {
        d_scanner.fill(0);
        d_gate.settle(false);
        d_is_gate_behind = false;
    }
    static op_call call_for(const op_offer& offer)
    {
        const int64_t items = std::min({offer.available[0], offer.room, int64_t(1) << 30});
        return {offer.inputs, offer.outputs, 0, items, items};
    }
    void catch_gate_up()
    {
        if (std::exchange(d_is_gate_behind, false))
            d_gate.settle(d_recursion.opens_at(d_scanner.first_lane()));
    }

    void scan(const op_call& call, bool only_marks)
    {
        d_recursion.in = call.in<S>();
        d_recursion.only_marks = only_marks;
        d_scanner.run(d_recursion, call.out<S>(), call.items);
    }
    void process(const op_call& call) override { scan(call, false); }
    void prepare(const op_offer& largest) override { process(call_for(largest)); }
    op_counts work(const op_offer& offer) override
    {
        if (!d_has_gate)
            return op::work(offer);
        const op_call call = call_for(offer);
        if (call.items == 0)
            return {{0}, {0}};
        if (d_gate.follows_loudness() && !are_tags_read()) { // so the host need not wait
            process(call);
            d_is_gate_behind = true;
            return {{call.items}, {call.items}};
        }
        catch_gate_up();
        d_gate.advance(find_loud_samples(call), int(call.items), are_tags_read());
        for (const op_tag& tag : d_gate.tags)
            add_tag(tag);
        d_envelope.assign(*this, d_gate.envelope);
        generate(queue(), call.out<S>(), d_gate.outputs,
                 maths::ramped<S>{call.in<S>(), d_envelope.get(), int(d_gate.envelope.size()),
                                  d_gate.full_level()});
        return {{call.items}, {d_gate.outputs}};
    }

    std::vector<squelch_gate::loud_bits> find_loud_samples(const op_call& call)
    {
        scan(call, true);
        const int64_t words = divide_up(call.items, squelch_gate::samples_in_word);
        for_each(
            queue(), words,
            maths::packed_marks<S>{call.out<S>(), call.items, d_loud.reserve(device(), words)});
        return d_loud.read(queue(), words);
    }

    bool d_has_gate;
    bool d_is_gate_behind = false; ///< calls have gone by without it
    maths::squelched<S> d_recursion{};
    scanner<maths::squelched<S>> d_scanner;
    squelch_gate d_gate;
    device_array<squelch_gate::loud_bits> d_loud;
    device_array<envelope_piece> d_envelope;
};

} // namespace gr::gpudsp
