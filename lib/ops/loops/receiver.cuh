#pragma once

#include "ops/constellations/device_slicer.h"
#include "ops/loops/sample_loop.cuh"

namespace gr::gpudsp {
namespace maths {

/// The error is the angle from each sample to the point that it is taken for.
struct receiver_rule : oscillator_loop {
    struct state : oscillator_state {
        cf32 corrected{}; ///< the last sample
    };
    using sample = cf32;
    using result = uint8_t;
    using measurement = float;
    static constexpr bool is_periodic = true;

    gpudsp::slicer slicer{};

    GPUDSP_HD static float measure(cf32 x) { return argument_of(x); }
    GPUDSP_HD float step(state& now, cf32 x, float angle) const
    {
        now.corrected = turned(x, now.phase);
        const int symbol = slicer.decide(&now.corrected);
        advance(now, x.re == 0 && x.im == 0
                         ? error_in_silence(x, now.phase, slicer.points[symbol])
                         : wrapped(slicer.angles[symbol] - (angle + now.phase), whole_turn));
        return float(symbol);
    }
    /// Stock's is 0 or half a turn, by the signs of the zeros.
    GPUDSP_HD static float error_in_silence(cf32 zero, float phase, cf32 point)
    {
        const cf32 against = zero * turned({1, 0}, phase) * conjugate(point);
        return -copysignf(copysignf(1, against.re) < 0 ? whole_turn / 2 : 0, against.im);
    }
    GPUDSP_HD void write_state(const state& now, cf32 /*x*/, int64_t item, int64_t lane) const
    {
        ports.put(1, item, lane, now.error);
        ports.put(2, item, lane, now.phase);
        ports.put(3, item, lane, now.frequency);
        ports.put(4, item, lane, now.corrected);
    }
    GPUDSP_HD static uint8_t finish(cf32 /*x*/, float symbol) { return uint8_t(int(symbol)); }
};

} // namespace maths

class receiver_op final : public oscillator_op<sample_loop<maths::receiver_rule>>,
                          public follows_a_constellation {
public:
    receiver_op(const std::string& name, const slicer_table& table, int64_t vlen,
                const std::string& device)
        : oscillator_op(loop_shape<cf32, uint8_t>(name, vlen, {"rf32", "rf32", "rf32", "cf32"}),
                        vlen, device, reading_tags())
    {
        set_slicer(table);
    }

    void set_slicer(const slicer_table& table) override
    {
        checks(shape().name).range("the constellation's dimensionality", table.dimensions, 1, 1);
        d_slicer.assign(*this, table);
        loop.period = whole_turn / float(std::max(table.symmetry, 1));
    }
    void rotate(double radians)
    {
        for (state& each : lanes)
            each.phase = within_a_turn(float(each.phase + radians));
    }
    void track_error(float error)
    {
        for (state& each : lanes)
            loop.advance(each, error);
    }

private:
    sample_loop<maths::receiver_rule> loop_for(bool on_host) const override
    {
        auto placed = loop;
        placed.slicer = d_slicer.get(on_host);
        return placed;
    }
    // Stock takes a tag for a message to the port of that name.
    bool acts_on(const op_tag& tag) const override
    {
        return tag.key == "set_constellation" || (tag.key == "rotate_phase" && number_in(tag));
    }
    void act_on(const op_tag& tag) override
    {
        if (const auto radians = number_in(tag); radians && tag.key == "rotate_phase")
            rotate(*radians);
        else if (const auto table = slicer_in_tag(tag.offset))
            set_slicer(*table);
    }

    device_slicer d_slicer;
};

} // namespace gr::gpudsp
