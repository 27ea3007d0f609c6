#pragma once

#include "io/udp/packet.h"

namespace gr::gpudsp {

/// Samples from a UDP socket, unpacked on the device.
class udp_source_op : public op {
public:
    using op::op;
    static std::unique_ptr<udp_source_op> make(const std::string& address, int port_number,
                                               const std::string& format, const std::string& header,
                                               int64_t stream_id, const std::string& device);

    // These need no hold().
    virtual int bound_port() const = 0;
    virtual const udp_counts& counts() const = 0;
};

} // namespace gr::gpudsp
