#pragma once

// Complex streams to and from a stream for each part.

#include "ops/elementwise/maps.cuh"
#include "ops/streams/interleave.cuh"

namespace gr::gpudsp {

class split_planes final : public op {
public:
    split_planes(const std::string& name, int64_t vlen, const std::string& device)
        : op(shape_for(name, vlen), device), d_vlen(vlen)
    {
    }

private:
    static op_shape shape_for(const std::string& name, int64_t vlen)
    {
        op_shape shape = stream_shape<cf32, float>(name, vlen);
        shape.outputs.push_back(shape.outputs[0]);
        shape.optional_outputs = 1;
        return shape;
    }
    void process(const op_call& call) override
    {
        if (call.outputs.size() == 2)
            deinterleave(queue(), call.inputs[0], call.outputs, call.items * d_vlen, sizeof(float));
        else
            generate(queue(), call.out<float>(), call.items * d_vlen,
                     applied<maths::real_part>{{}, call.in<cf32>()});
    }

    int64_t d_vlen;
};

class join_planes final : public op {
public:
    join_planes(const std::string& name, int64_t vlen, const std::string& device)
        : op(shape_for(name, vlen), device), d_vlen(vlen)
    {
    }

private:
    static op_shape shape_for(const std::string& name, int64_t vlen)
    {
        op_shape shape = stream_shape<float, cf32>(name, vlen, 2);
        shape.optional_inputs = 1;
        return shape;
    }
    void process(const op_call& call) override
    {
        if (call.inputs.size() == 2)
            interleave(queue(), call.inputs, call.outputs[0], call.items * d_vlen, sizeof(float));
        else
            generate(queue(), call.out<cf32>(), call.items * d_vlen,
                     applied<maths::from_real_part>{{}, call.in<float>()});
    }

    int64_t d_vlen;
};

} // namespace gr::gpudsp
