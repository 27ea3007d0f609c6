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
    /// Unless null: a count, then up to `capacity` crossings in any order, as 2 sample + is_loud.
    uint32_t* crossings;
    uint32_t capacity;

    GPUDSP_HD bool opens_at(double mean) const
    {
        return passes_nan ? !(mean < threshold) : mean >= threshold;
    }
    GPUDSP_HD S load(int64_t index) const { return in[index]; }
    GPUDSP_HD double pull(S x) const { return (1 - this->pole) * power(x); }
    GPUDSP_HD S step(double& mean, S x, int64_t index) const
    {
        const bool was_loud = opens_at(mean);
        mean = this->stepped(mean, x);
        const bool is_loud = opens_at(mean);
        if (crossings && (is_loud != was_loud || index == 0)) {
#ifdef __CUDA_ARCH__
            const uint32_t place = atomicAdd(crossings, 1u);
#else
            const uint32_t place = crossings[0]++;
#endif
            if (place < capacity)
                crossings[1 + place] = uint32_t(2 * index + is_loud);
        }
        return is_loud ? x : S{};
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

    void set_threshold(double decibels) { d_recursion.threshold = std::pow(10, decibels / 10); }
    void set_alpha(double alpha) { d_recursion.pole = 1 - alpha; }
    void set_ramp(int64_t ramp)
    {
        checks(shape().name).that(ramp == 0 || d_has_gate, "ramp", ramp, "0 when vlen is above 1");
        d_gate.ramp = int(ramp);
    }
    void set_gate(bool gate)
    {
        checks(shape().name)
            .that(!gate || d_has_gate, "gate", "true", "false when vlen is above 1");
        d_gate.drops = gate;
    }
    bool unmuted() const
    {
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
        d_gate.reset();
    }
    static int64_t items_in(const op_offer& offer)
    {
        return std::min({offer.available[0], offer.room, int64_t(INT32_MAX)});
    }

    void process(const op_call& call) override
    {
        d_recursion.in = call.in<S>();
        d_scanner.run(d_recursion, call.out<S>(), call.items);
    }
    void prepare(const op_offer& largest) override
    {
        d_crossings.reserve(device(), 1 + d_recursion.capacity);
        process({largest.inputs, largest.outputs, 0, items_in(largest), items_in(largest)});
    }
    op_counts work(const op_offer& offer) override
    {
        if (!d_has_gate)
            return op::work(offer);
        const op_call call{offer.inputs, offer.outputs, 0, items_in(offer), items_in(offer)};
        if (call.items == 0)
            return {{0}, {0}};
        d_recursion.in = call.in<S>();
        const squelch_gate::effects effects = d_gate.advance(find_crossings(call), call.items);
        d_scanner.move_on();
        for (const op_tag& tag : effects.tags)
            add_tag(tag);
        // Without a ramp or a dropped sample, the scan has given the outputs already.
        if (effects.outputs > 0 && (d_gate.ramp > 0 || effects.outputs < call.items)) {
            d_envelope.assign(*this, effects.envelope);
            generate(queue(), call.out<S>(), effects.outputs,
                     maths::ramped<S>{call.in<S>(), d_envelope.get(), int(effects.envelope.size()),
                                      d_gate.full_level()});
        }
        return {{call.items}, {effects.outputs}};
    }

    std::vector<squelch_gate::crossing> find_crossings(const op_call& call)
    {
        std::vector<uint32_t> listed;
        for (;;) { // twice, if there are more than ever before
            d_recursion.crossings = d_crossings.reserve(device(), 1 + d_recursion.capacity);
            queue().zero(d_recursion.crossings, (1 + d_recursion.capacity) * sizeof(uint32_t));
            d_scanner.try_out(d_recursion, call.out<S>(), call.items);
            listed = d_crossings.read(queue(), 1 + d_recursion.capacity);
            if (listed[0] <= d_recursion.capacity)
                break;
            d_recursion.capacity = listed[0];
        }
        std::sort(listed.begin() + 1, listed.begin() + 1 + listed[0]);
        std::vector<squelch_gate::crossing> crossings;
        for (uint32_t i = 1; i <= listed[0]; i++)
            crossings.push_back({listed[i] / 2, listed[i] % 2 == 1});
        return crossings;
    }

    bool d_has_gate;
    maths::squelched<S> d_recursion = [] {
        maths::squelched<S> fresh{};
        fresh.capacity = 255; // a download of this size costs no more than any other
        return fresh;
    }();
    scanner<maths::squelched<S>> d_scanner;
    squelch_gate d_gate;
    device_array<uint32_t> d_crossings;
    device_array<envelope_piece> d_envelope;
};

} // namespace gr::gpudsp
