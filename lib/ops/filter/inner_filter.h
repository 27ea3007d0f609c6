#pragma once

#include "ops/filter/filter.h"

namespace gr::gpudsp {

/// A filter with complex taps that does a part of another op's work. Each output belongs to the
/// last of its `decimation` samples.
class inner_filter {
public:
    inner_filter(const op& owner, int64_t decimation, stock_form form) : d_owner(owner)
    {
        filter_settings settings{owner.shape().name, filter_kind::ccc, 1, decimation, 1, form};
        if (decimation > 1)
            settings.lead = decimation - 1;
        d_filter = filter_op::make(settings, std::vector{0.f}, owner.device().name());
    }

    filter_op* operator->() const { return d_filter.get(); }

    /// The filter has a queue of its own, which takes its turn within the owner's.
    void run(const cf32* in, cf32* out, int64_t samples)
    {
        queue &own = d_filter->queue(), &owners = d_owner.queue();
        const std::unique_ptr<queue, void (*)(queue*)> ends_dry_run(
            &own, [](queue* on) { on->set_dry_run(false); });
        own.set_dry_run(owners.is_dry_run());
        own.wait_for(*owners.record());
        d_filter->run({in}, {out}, samples);
        owners.wait_for(*own.record());
    }

private:
    const op& d_owner;
    std::unique_ptr<filter_op> d_filter;
};

} // namespace gr::gpudsp
