#pragma once

#include "device/profiler_range.h"

#include <gnuradio/gpudsp/op.h>

#include <complex>
#include <optional>
#include <utility>

namespace gr::gpudsp {

/// A message from an op: a dictionary, or with `samples` a PDU.
struct report {
    std::string port;
    op_fields fields;
    std::optional<std::vector<std::complex<float>>> samples = {};
};

/// An op whose counts, tags and messages depend on the samples.
class GPUDSP_API reporting_op : public op {
public:
    struct offer {
        std::vector<const void*> inputs;
        std::vector<void*> outputs;     ///< those that are connected
        std::vector<int64_t> available; ///< on each input; may be 0
        int64_t room = 0;               ///< on each output
        bool is_last = false;           ///< an input ends here, and so may have less than it needs
    };
    /// By port.
    struct counts {
        std::vector<int64_t> taken, produced;
    };

    reporting_op(op_shape shape, std::vector<std::string> message_ports, const std::string& device)
        : op(std::move(shape), device), d_message_ports(std::move(message_ports))
    {
    }

    const std::vector<std::string>& message_ports() const { return d_message_ports; }

    /// Enqueues the work, and waits for as much of it as the counts and reports depend on. Last
    /// offers are repeated until finished(), but a sink that takes all gets one more, empty one.
    counts serve(const offer& given)
    {
        const profiler_range range(shape().name.c_str());
        clear_tags();
        return take(given);
    }
    std::vector<report> take_reports() { return std::exchange(d_reports, {}); }

    /// The items on each input without which an offer is of no use.
    virtual std::vector<int64_t> needs(size_t inputs) { return std::vector<int64_t>(inputs, 1); }
    /// Whether it must be told of its stream's end.
    virtual bool drains() const { return true; }

protected:
    virtual counts take(const offer& given) = 0;
    void send(report message) { d_reports.push_back(std::move(message)); }

private:
    /// Only dry runs come here. An op may load its kernels and reserve its memory in them.
    void process(const op_call& /*call*/) override {}

    std::vector<std::string> d_message_ports;
    std::vector<report> d_reports;
};

} // namespace gr::gpudsp
