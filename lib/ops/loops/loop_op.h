#pragma once

// What the ops of all loops share.

#include "core/support.h"
#include "core/tag_values.h"
#include "ops/loops/host_stage.h"

namespace gr::gpudsp {

/// Of a call on `inputs` items.
inline std::pair<loop_ports, port_sizes> ports_of(const op_shape& shape, const void* in,
                                                  int64_t inputs, const std::vector<void*>& outputs,
                                                  int64_t room, int64_t lanes)
{
    loop_ports ports{in, {}, lanes, 0, 0, room};
    port_sizes sizes{inputs, shape.inputs[0].item_bytes(), {}};
    for (size_t port = 0; port < outputs.size(); port++) {
        ports.out[port] = outputs[port];
        sizes.output_bytes.at(port) = shape.outputs[port].item_bytes();
    }
    return {ports, sizes};
}

/// The first output and, unconnected unless they are wanted, the `others`.
template <class In, class Out>
op_shape loop_shape(const std::string& name, int64_t vlen, const std::vector<std::string>& others)
{
    op_shape shape = stream_shape<In, Out>(name, vlen);
    for (const std::string& type : others)
        shape.outputs.emplace_back(type, vector_dims(vlen));
    shape.optional_outputs = int(others.size());
    return shape;
}

} // namespace gr::gpudsp
