#pragma once

// The ops that deal one stream out to several ports, or gather it from them.

#include "ops/streams/interleave.cuh"

namespace gr::gpudsp {

class commutator_op final : public op {
public:
    enum class direction { splits, merges };
    struct settings {
        direction way;
        int64_t itemsize;
        int64_t streams;   ///< 0 for as many as are connected
        int64_t blocksize; ///< the items that go to one port at a time
        bool as_vector;    ///< whether a turn of all ports is one item of the merged stream
    };

    commutator_op(const std::string& name, const settings& chosen, const std::string& device)
        : op(shape_for(name, chosen), device), d_settings(chosen)
    {
    }

private:
    static op_shape shape_for(const std::string& name, const settings& chosen)
    {
        const int64_t streams = std::max<int64_t>(chosen.streams, 1);
        op_shape shape{name,
                       {raw_port(name, chosen.itemsize, chosen.as_vector ? streams : 1)},
                       std::vector(streams, raw_port(name, chosen.itemsize))};
        shape.frame_in = chosen.as_vector ? 1 : streams * chosen.blocksize;
        shape.frame_out = chosen.blocksize;
        shape.more_outputs = chosen.streams == 0;
        shape.nearest_tags = true;
        if (chosen.way == direction::merges) {
            std::swap(shape.inputs, shape.outputs);
            std::swap(shape.frame_in, shape.frame_out);
            std::swap(shape.more_inputs, shape.more_outputs);
        }
        return shape;
    }

    void connect(int inputs, int outputs) override
    {
        const int64_t block = d_settings.blocksize;
        if (d_settings.streams == 0)
            set_frame(block * outputs, block * inputs);
    }

    void process(const op_call& call) override
    {
        const int64_t rows = call.items / shape().frame_in;
        const int64_t block_bytes = d_settings.itemsize * d_settings.blocksize;
        if (d_settings.way == direction::merges)
            interleave(queue(), call.inputs, call.outputs[0], rows, block_bytes);
        else
            deinterleave(queue(), call.inputs[0], call.outputs, rows, block_bytes);
    }

    settings d_settings;
};

} // namespace gr::gpudsp
