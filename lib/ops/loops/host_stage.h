#pragma once

#include "ops/loops/loop.h"

#include <gnuradio/gpudsp/op.h>

#include <array>

namespace gr::gpudsp {

/// The sizes of what a loop_ports leads to.
struct port_sizes {
    int64_t inputs, input_bytes;
    std::array<int64_t, max_loop_outputs> output_bytes;
};

/// A window on a call's ports, in the host's memory, for a loop that goes on there.
class host_stage {
public:
    static constexpr int64_t window = 1 << 16;

    explicit host_stage(const op& owner) : d_owner(owner) {}

    void begin_call(const loop_ports& on_device, const port_sizes& sizes);
    /// With the inputs from `begin` to `end`, and room for `outputs` from `written` on, as far as
    /// the call has them.
    const loop_ports& covering(int64_t begin, int64_t end, int64_t written, int64_t outputs);
    /// Sends the outputs before `written` to the device.
    void flush(int64_t written);

private:
    const op& d_owner;
    loop_ports d_device{}, d_host{};
    port_sizes d_sizes{};
    bool d_is_open = false;
    int64_t d_input_end = 0;
    std::vector<char> d_input;
    std::array<std::vector<char>, max_loop_outputs> d_outputs;
};

} // namespace gr::gpudsp
