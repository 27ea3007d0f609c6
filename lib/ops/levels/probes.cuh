#pragma once

// Blocks that keep a reading on the device, where it stays until the program asks for it.

#include "core/scan.cuh"
#include "core/stream_observer.h"

namespace gr::gpudsp {
namespace maths {

/// Gives the mean power before each sample.
template <class S>
struct mean_power : one_pole<mean_power<S>, double, float> {
    using output = float;

    const S* in;
    double alpha;

    GPUDSP_HD float load(int64_t index) const { return power(in[index]); }
    GPUDSP_HD double pull(float x) const { return alpha * x; }
    GPUDSP_HD float step(double& mean, float x, int64_t /*index*/) const
    {
        const auto before = float(mean);
        mean = this->stepped(mean, x);
        return before;
    }
};

} // namespace maths

class probe_op : public op, public stream_observer {
public:
    using op::op;
    bool observes_its_input() const final { return true; }
};

template <class S>
class signal_probe_op final : public probe_op {
public:
    signal_probe_op(const std::string& name, int64_t size, const std::string& device)
        : probe_op({name, {port_of<S>(vector_dims(size))}, {}}, device), d_size(size)
    {
        queue().zero(d_last.reserve(this->device(), size), size * sizeof(S));
    }

    template <class Value>
    std::vector<Value> last_item() const
    {
        using stored = std::conditional_t<is_complex<S>, Value, S>;
        std::vector<stored> item(d_size);
        queue().download(item.data(), d_last.get(), d_size * sizeof(S));
        queue().finish();
        return {item.begin(), item.end()};
    }

private:
    void on_reset() override { queue().zero(d_last.get(), d_size * sizeof(S)); }
    void process(const op_call& call) override
    {
        queue().copy(d_last.get(), call.in<S>() + (call.items - 1) * d_size, d_size * sizeof(S));
    }

    int64_t d_size;
    device_array<S> d_last;
};

template <class S>
class power_probe_op final : public probe_op {
public:
    power_probe_op(const std::string& name, bool has_output, const std::string& device)
        : probe_op({name, {port_of<S>()}, std::vector(has_output ? 1 : 0, port_of<float>())},
                   device),
          d_scanner(*this, 1)
    {
    }

    struct reading {
        double level = 0;
        bool is_unmuted = false;
    };
    /// That of the last call, which neither a new threshold nor a reset changes.
    reading last_reading()
    {
        if (d_is_outdated) {
            const double level = d_scanner.first_lane();
            d_reading = {level, level >= d_threshold};
            d_is_outdated = false;
        }
        return d_reading;
    }
    void set_threshold(double decibels)
    {
        last_reading();
        d_threshold = std::pow(10, decibels / 10);
    }
    void set_alpha(double alpha)
    {
        d_recursion.alpha = alpha;
        d_recursion.pole = 1 - alpha;
    }

private:
    void on_reset() override
    {
        last_reading();
        d_scanner.fill(0);
    }
    void process(const op_call& call) override
    {
        d_recursion.in = call.in<S>();
        float* means =
            call.outputs.empty() ? d_unread.reserve(device(), call.items) : call.out<float>();
        d_scanner.run(d_recursion, means, call.items);
        d_is_outdated |= !queue().is_dry_run();
    }

    double d_threshold = 0;
    reading d_reading;
    bool d_is_outdated = false;
    maths::mean_power<S> d_recursion{};
    scanner<maths::mean_power<S>> d_scanner;
    device_array<float> d_unread;
};

} // namespace gr::gpudsp
