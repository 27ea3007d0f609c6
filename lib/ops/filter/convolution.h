#pragma once

#include "fft/compiled_fft.h"
#include "ops/elementwise/fusion.h"
#include "ops/filter/convolution_job.h"

namespace gr::gpudsp {

/// Filters one lane by FFT, in one compiled kernel.
template <class S>
class convolution {
public:
    /// `size` is a power of two.
    static bool exists(const device& on, int64_t size)
    {
        const auto target = compiler_target(on);
        return target && plan_rows(size, target->shared_bytes);
    }

    convolution(const op& owner, int64_t size, bool decimates_or_turns)
        : d_owner(owner), d_fft(compiled_fft::make(owner.device(), owner.queue(), size)),
          d_is_gathered(decimates_or_turns)
    {
    }

    /// Turns a block's worth of taps into their response.
    void transform(cf32* taps) const
    {
        convolution_job<S> job{};
        job.hop = job.decimation = 1;
        job.response = taps;
        job.finds_response = true;
        launch(job, 1);
    }

    void run(const convolution_job<S>& job) const
    {
        launch(job, divide_up(job.outputs, job.hop / job.decimation * (is_complex<S> ? 1 : 2)));
    }

private:
    void launch(convolution_job<S> job, int64_t transforms) const
    {
        constexpr int for_blocks = 16; // registers, for where their samples come from and go
        const fft_plan& plan = d_fft->last_plan();
        const std::string type =
            text("convolve<", type_name(plan), is_complex<S> ? ", cf32, " : ", float, ",
                 d_is_gathered, ", ", type_name(job.maps), ">");
        const kernel_recipe recipe =
            recipe_for(plan, "ops/filter/convolution_rtc.h", type, for_blocks);
        const compiled_kernel& kernel = compile_kernel(d_owner.device(), recipe);
        job.roots = d_fft->last_roots();
        job.resident_transforms = kernel.resident_blocks() * plan.transforms;
        kernel.launch(d_owner.queue(), divide_up(transforms, plan.transforms), job);
    }

    const op& d_owner;
    std::shared_ptr<compiled_fft> d_fft;
    bool d_is_gathered;
};

} // namespace gr::gpudsp
