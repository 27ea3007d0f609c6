#pragma once

#include "device/compiled_kernel.h"
#include "fft/array_job.h"
#include "fft/fft_planner.h"

namespace gr::gpudsp {

/// A kernel around a plan. `more_registers` are for what else a thread holds.
kernel_recipe recipe_for(const fft_plan& plan, std::string header, std::string type,
                         int more_registers = 0);
kernel_recipe recipe_for(const fold_plan& plan, std::string header, std::string type);

/// The types in array_rtc.h that load and store a job's arrays.
std::string input_name(const fft_job<float>& job);
std::string output_name(const fft_job<float>& job, const map_chain& maps);

/// The plan and the tables for one length, with which kernels are compiled as they are needed.
class compiled_fft {
public:
    /// Beyond this, a twiddle's angle is not exact in single precision.
    static constexpr int64_t longest = 1 << 24;

    /// Null if the length has no plan, or the device no compiler.
    static std::shared_ptr<compiled_fft> make(device& on, queue& through, int64_t length);
    compiled_fft(device& on, queue& through, const fft_plan& last, const fft_plan& down = {});

    /// With a `count` of 0, it only compiles.
    void run(const fft_job<float>& job, const map_chain& maps);
    void prepare_transposing();
    /// Not unless a thread block holds enough rows to write whole memory sectors.
    bool can_transpose() const { return d_transposing.passes() > 0; }
    /// Every `height` arrays are the rows of a matrix, which is written transposed.
    void run_transposing(const fft_job<float>& job, int64_t height, const map_chain& maps);

    // For kernels that build on it.

    /// Of the only pass, or of the second.
    const fft_plan& last_plan() const { return d_last; }
    const cf32* last_roots() const { return d_last_roots.get(); }
    bool has_two_passes() const { return d_down.passes() > 0; }
    const fft_plan& down_plan() const { return d_down; }
    const cf32* down_roots() const { return d_down_roots.get(); }
    int height() const { return d_down.length(); }
    int64_t size() const { return int64_t(height()) * d_last.length(); }
    /// The most arrays for run_down_pass().
    int64_t arrays_at_once() const;
    /// Returns the matrices whose rows the second pass takes. `input` is a type in `header`.
    template <class Source>
    cf32* run_down_pass(const std::string& header, const std::string& input, const Source& source,
                        int64_t arrays)
    {
        const fft_plan& plan = d_down;
        const int width = d_last.length();
        cf32* matrices = d_matrices.reserve(d_device, arrays * size());
        // A second pass that takes one row at a time wants it in one piece.
        const int strip = d_last.columns ? strip_width(width) : width;
        const std::string type =
            text("down_pass<", type_name(plan), ", ", width, ", ", strip, ", ", input, ">");
        compile_kernel(d_device, recipe_for(plan, header, type))
            .launch(d_queue, arrays * divide_up(width, plan.transforms),
                    down_pass_job<Source>{source, d_down_roots.get(), matrices});
        return matrices;
    }

private:
    device& d_device;
    queue& d_queue;
    fft_plan d_last, d_down; ///< the latter has no passes unless there are two
    fft_plan d_transposing{};
    device_array<cf32> d_transposing_roots;
    device_array<cf32> d_last_roots, d_down_roots, d_matrices;
};

} // namespace gr::gpudsp
