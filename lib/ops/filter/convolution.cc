#include "ops/filter/convolution.h"

#include "fusion/fusion.h"

namespace gr::gpudsp {
namespace {

const char* const header = "ops/filter/convolution_rtc.h";
constexpr int for_blocks = 16; // registers, for where their samples come from and go

template <class S>
const char* const sample_name = is_complex<S> ? "cf32" : "float";

std::optional<fft_plan> plan_block(const device& on, int64_t size, int64_t lanes)
{
    const auto target = compiler_target(on);
    if (!target)
        return {};
    return lanes > 1 ? plan_columns(size, target->shared_bytes)
                     : plan_rows(size, target->shared_bytes);
}

/// Wide rows leave short columns, of which a thread block takes enough to read whole lines.
std::optional<two_pass_plan> plan_matrix(const device& on, int64_t size)
{
    constexpr int64_t width = 4096;
    const auto target = compiler_target(on);
    if (!target)
        return {};
    const auto columns = plan_columns(size / width, target->shared_bytes);
    auto rows = plan_rows(width, target->shared_bytes);
    if (!columns || !rows || size > compiled_fft::longest)
        return {};
    rows->transforms = 1;
    return two_pass_plan{*columns, *rows};
}

} // namespace

template <class S>
bool convolution<S>::takes_one_pass(const device& on, int64_t size, int64_t lanes)
{
    return plan_block(on, size, lanes).has_value();
}

template <class S>
bool convolution<S>::takes_three_passes(const device& on, int64_t size)
{
    return plan_matrix(on, size).has_value();
}

template <class S>
convolution<S>::convolution(const op& owner, int64_t size, int64_t lanes, bool decimates_or_turns)
    : d_owner(owner), d_decimates_or_turns(decimates_or_turns)
{
    device& on = owner.device();
    if (const auto plan = plan_block(on, size, lanes)) {
        d_fft = std::make_shared<compiled_fft>(on, owner.queue(), *plan);
    } else {
        const two_pass_plan plans = plan_matrix(on, size).value();
        d_fft = std::make_shared<compiled_fft>(on, owner.queue(), plans.across, plans.down);
    }
}

template <class S>
void convolution<S>::transform(cf32* taps)
{
    convolution_job<S> job{};
    job.hop = job.decimation = job.lanes = 1;
    job.response = taps;
    job.finds_response = true;
    if (!d_fft->has_two_passes())
        return run_one_pass(job, 1);
    cf32* matrix = d_fft->run_down_pass(header, "array_input<cf32, void>",
                                        fft_job<float>{taps, {}, 1, true}, 1);
    run_rows({matrix, taps, true, d_fft->last_roots()}, 1);
    run_three_passes(job, 0); // compiles them
}

template <class S>
void convolution<S>::run(const convolution_job<S>& job)
{
    const int64_t transforms =
        divide_up(job.outputs, job.hop / job.decimation * (is_complex<S> ? 1 : 2));
    if (!d_fft->has_two_passes())
        return run_one_pass(job, transforms * job.lanes);
    // Pieces of equal length, since a short last one would leave much of the GPU idle.
    const int64_t pieces = std::max<int64_t>(divide_up(transforms, d_fft->arrays_at_once()), 1);
    if (transforms == 0)
        run_three_passes(job, 0); // compiles them
    in_pieces(transforms, divide_up(transforms, pieces), [&](int64_t first, int64_t count) {
        convolution_job<S> piece = job;
        piece.first_transform = first;
        run_three_passes(piece, count);
    });
}

template <class S>
void convolution<S>::run_one_pass(convolution_job<S> job, int64_t transforms)
{
    const fft_plan& plan = d_fft->last_plan();
    const std::string type =
        text("convolve<", type_name(plan), ", ", sample_name<S>, ", ", d_decimates_or_turns, ", ",
             type_name(job.maps), ", ", type_name(job.unmapped.maps), ", ",
             job.demodulated.samples != nullptr, ">");
    const kernel_recipe recipe = recipe_for(plan, header, type, for_blocks);
    const compiled_kernel& kernel = compile_kernel(d_owner.device(), recipe);
    job.roots = d_fft->last_roots();
    job.resident_transforms = kernel.resident_blocks() * plan.transforms;
    kernel.launch(d_owner.queue(), divide_up(transforms, plan.transforms), job);
}

template <class S>
void convolution<S>::run_rows(const row_convolution_job& job, int64_t matrices)
{
    const fft_plan& plan = d_fft->last_plan();
    const std::string type = text("convolve_rows<", type_name(plan), ", ", d_fft->height(), ">");
    compile_kernel(d_owner.device(), recipe_for(plan, header, type, for_blocks))
        .launch(d_owner.queue(), matrices * d_fft->height(), job);
}

template <class S>
void convolution<S>::run_three_passes(convolution_job<S> job, int64_t transforms)
{
    const std::string input = text("long_block_input<", sample_name<S>, ", ", d_fft->size(), ">");
    cf32* matrices = d_fft->run_down_pass(header, input, job, transforms);
    float* const energies = job.energies ? job.energies + job.first_transform : nullptr;
    run_rows({matrices, job.response, false, d_fft->last_roots(), energies}, transforms);

    const fft_plan& plan = d_fft->down_plan();
    const int width = d_fft->last_plan().length();
    const std::string type = text("up_pass<", type_name(plan), ", ", width, ", ", sample_name<S>,
                                  ", ", d_decimates_or_turns, ", ", type_name(job.maps), ">");
    compile_kernel(d_owner.device(), recipe_for(plan, header, type, for_blocks))
        .launch(d_owner.queue(), transforms * width / plan.transforms,
                down_pass_job<convolution_job<S>>{job, d_fft->down_roots(), matrices});
}

template class convolution<float>;
template class convolution<cf32>;

} // namespace gr::gpudsp
