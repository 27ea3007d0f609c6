#pragma once

// Ops that apply a function to each sample. A function is a struct whose call operator takes and
// returns values, and whose fields are the block's parameters.

#include "core/support.h"
#include "fusion/deferred_maps.h"

#include <gnuradio/gpudsp/generate.h>

namespace gr::gpudsp {

template <class Function>
struct applied {
    Function function;
    const input_of<Function>* in;
    GPUDSP_HD auto operator()(int64_t index) const { return function(in[index]); }
};

template <class Function>
struct applied_to_pairs {
    Function function;
    const input_of<Function>*first, *second;
    GPUDSP_HD auto operator()(int64_t index) const { return function(first[index], second[index]); }
};

template <class Function>
struct applied_by_lane {
    Function function;
    const input_of<Function>*in, *constants;
    int64_t lanes;
    GPUDSP_HD auto operator()(int64_t item, int64_t lane) const
    {
        return function(in[item * lanes + lane], constants[lane]);
    }
};

inline float checked_divisor(const checks& check, const char* name, float value)
{
    check.that(value != 0, name, value, "other than 0");
    return value;
}

/// out = function(in)
template <class Function>
class map_op final : public op, public absorbable, public absorber {
public:
    using in_type = input_of<Function>;
    using out_type = output_of<Function>;

    /// Unless `paired`, the I and Q of a complex integer are items of their own.
    map_op(const std::string& name, int64_t vlen, const std::string& device, bool paired = true)
        : op(paired ? stream_shape<in_type, out_type>(name, vlen) : unpaired_shape(name), device),
          d_vlen(vlen)
    {
    }

    map_op(const std::string& name, int64_t vlen, const std::string& device, Function fixed)
        : map_op(name, vlen, device)
    {
        function = fixed;
    }

    Function function{};

private:
    static op_shape unpaired_shape(const std::string& name)
    {
        constexpr bool from_integers = std::is_integral_v<real_of<in_type>>;
        op_shape shape = from_integers ? stream_shape<real_of<in_type>, out_type>(name, 1)
                                       : stream_shape<in_type, real_of<out_type>>(name, 1);
        (from_integers ? shape.frame_in : shape.frame_out) = 2;
        shape.nearest_tags = true;
        return shape;
    }

    static constexpr int place = place_in<Function>(fusable_maps{});

    sample_map own_map() const
    {
        if constexpr (place >= 0)
            return {place, sizeof(out_type), eight_bytes::of(function)};
        else
            return {};
    }
    std::optional<sample_map> as_map() const override
    {
        const bool fuses = place >= 0 && shape().frame_in == 1 && shape().frame_out == 1;
        return fuses ? std::optional(own_map()) : std::nullopt;
    }
    bool can_absorb() const override { return place >= 0 && shape().frame_out == 1; }

    void process(const op_call& call) override
    {
        if (is_absorbed)
            return;
        const int64_t count = call.items / shape().frame_in * d_vlen;
        if (absorbed.length == 0 && !deferred)
            return generate(queue(), call.out<out_type>(), count,
                            applied<Function>{function, call.in<in_type>()});
        map_chain chain{absorbed.length + 1, {own_map()}};
        std::copy_n(absorbed.maps, absorbed.length, chain.maps + 1);
        if (deferred)
            return queue().is_dry_run() ? void() : deferred->note(count, chain);
        enqueue_maps(*this,
                     {call.inputs[0], nullptr, call.outputs[0], count, sizeof(in_type),
                      map_chain_job::one_input, chain},
                     may_compile);
    }

    int64_t d_vlen;
};

/// Applies a function of two samples across a call's inputs, from left to right.
template <class Function>
void combine_inputs(queue& on, const op_call& call, int64_t vlen)
{
    using sample = input_of<Function>;
    sample* out = call.out<sample>();
    if (call.inputs.size() == 1)
        on.copy(out, call.inputs[0], call.items * vlen * sizeof(sample));
    for (size_t i = 1; i < call.inputs.size(); i++)
        generate(
            on, out, call.items * vlen,
            applied_to_pairs<Function>{{}, i == 1 ? call.in<sample>(0) : out, call.in<sample>(i)});
}

/// out = function(function(in0, in1), in2) and so on
template <class Function>
class combine_op final : public op, public absorber {
public:
    combine_op(const std::string& name, int64_t vlen, int min_inputs, bool more_inputs,
               const std::string& device)
        : op(shape_for(name, vlen, min_inputs, more_inputs), device), d_vlen(vlen)
    {
    }

private:
    static op_shape shape_for(const std::string& name, int64_t vlen, int min_inputs,
                              bool more_inputs)
    {
        op_shape shape = stream_shape<input_of<Function>>(name, vlen, min_inputs);
        shape.more_inputs = more_inputs;
        return shape;
    }

    static constexpr int place = place_in<Function>(fusable_combinations{});

    void connect(int inputs, int /*outputs*/) override { d_inputs = inputs; }
    bool can_absorb() const override { return place >= 0 && d_inputs == 2; }
    void process(const op_call& call) override
    {
        if (absorbed.length == 0)
            return combine_inputs<Function>(queue(), call, d_vlen);
        enqueue_maps(*this,
                     {call.inputs[0], call.inputs[1], call.outputs[0], call.items * d_vlen,
                      sizeof(input_of<Function>), place, absorbed},
                     may_compile);
    }

    int64_t d_vlen;
    int d_inputs = 0;
};

/// out = function(in, the lane's constant)
template <class Function>
class lane_map_op final : public op {
public:
    using sample = input_of<Function>;

    template <class Value>
    lane_map_op(const std::string& name, const std::vector<Value>& constants,
                const std::string& device)
        : op(stream_shape<sample>(name, std::max<int64_t>(constants.size(), 1)), device),
          d_lanes(saturating_product(shape().inputs[0].dims))
    {
        set_k(constants);
    }

    template <class Value>
    void set_k(const std::vector<Value>& constants)
    {
        checks(shape().name).values("k", constants, d_lanes, d_lanes);
        d_constants.assign(*this, on_device(constants));
    }

private:
    void process(const op_call& call) override
    {
        generate(queue(), call.out<sample>(), call.items, d_lanes,
                 applied_by_lane<Function>{{}, call.in<sample>(), d_constants.get(), d_lanes});
    }

    int64_t d_lanes;
    device_array<sample> d_constants;
};

} // namespace gr::gpudsp
