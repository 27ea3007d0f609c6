#pragma once

#include "core/support.h"
#include "ops/constellations/device_slicer.h"
#include "ops/constellations/soft_decider.h"

#include <gnuradio/gpudsp/generate.h>

namespace gr::gpudsp {
namespace maths {

/// With the rule as a constant, the CPU's loop has no branch.
template <slicer_rule Rule>
struct decided_symbol {
    gpudsp::slicer slicer;
    const cf32* in;

    GPUDSP_HD uint8_t operator()(int64_t symbol) const
    {
        gpudsp::slicer known = slicer;
        known.rule = Rule;
        return uint8_t(
            known.decide(in + (Rule == slicer_rule::nearest ? symbol * known.dimensions : symbol)));
    }
};

struct decide_softly {
    soft_decider decider;
    const cf32* in;
    float* out;
    GPUDSP_HD void operator()(int64_t symbol) const
    {
        decider.decide(in[symbol], out + symbol * decider.bits);
    }
};

} // namespace maths

class hard_decoder_op final : public op, public follows_a_constellation {
public:
    hard_decoder_op(const std::string& name, const slicer_table& table, int64_t vlen,
                    const std::string& device)
        : op(shape_for(name, vlen), device), d_vlen(vlen)
    {
        set_slicer(table);
    }
    void set_slicer(const slicer_table& table) override
    {
        checks(shape().name)
            .that(table.dimensions == 1 || d_vlen == 1, "vlen", d_vlen,
                  "1, for a constellation of several dimensions");
        d_slicer.assign(*this, table);
        if (table.dimensions != shape().frame_in)
            set_frame(table.dimensions, 1);
    }

private:
    static op_shape shape_for(const std::string& name, int64_t vlen)
    {
        op_shape shape = stream_shape<cf32, uint8_t>(name, vlen);
        shape.nearest_tags = true;
        return shape;
    }
    template <slicer_rule Rule>
    void decide_if(const slicer& by, const op_call& call)
    {
        if (by.rule == Rule)
            generate(queue(), call.out<uint8_t>(), call.produced * d_vlen,
                     maths::decided_symbol<Rule>{by, call.in<cf32>()});
    }
    void process(const op_call& call) override
    {
        const slicer by = d_slicer.get(false);
        decide_if<slicer_rule::nearest>(by, call);
        decide_if<slicer_rule::octants>(by, call);
        decide_if<slicer_rule::sectors>(by, call);
        decide_if<slicer_rule::grid>(by, call);
    }

    int64_t d_vlen;
    device_slicer d_slicer;
};

class soft_decoder_op final : public op, public follows_soft_decisions {
public:
    soft_decoder_op(const std::string& name, const soft_table& table, const std::string& device)
        : op(stream_shape<cf32, float>(name, 1), device)
    {
        set_table(table);
    }
    void set_table(const soft_table& table) override
    {
        d_points.assign(*this, table.points);
        d_codes.assign(*this, table.codes);
        d_decisions.assign(*this, table.decisions);
        d_rule = table.rule;
        if (d_rule.bits != shape().frame_out)
            set_frame(1, d_rule.bits);
    }

private:
    void process(const op_call& call) override
    {
        if (const auto table = changed_table ? changed_table() : std::nullopt)
            set_table(*table);
        const soft_decider decider{d_rule, d_points.get(), d_codes.get(), d_decisions.get()};
        for_each(queue(), call.items,
                 maths::decide_softly{decider, call.in<cf32>(), call.out<float>()});
    }

    soft_rule d_rule;
    device_array<cf32> d_points;
    device_array<int> d_codes;
    device_array<float> d_decisions;
};

} // namespace gr::gpudsp
