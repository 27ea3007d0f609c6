#include "fft/compiled_fft.h"

#include "fusion/fusion.h"

namespace gr::gpudsp {

kernel_recipe recipe_for(const fft_plan& plan, std::string header, std::string type,
                         int more_registers)
{
    return {std::move(header), std::move(type), plan.threads(), registers_for(plan, more_registers),
            plan.shared_bytes()};
}

kernel_recipe recipe_for(const fold_plan& plan, std::string header, std::string type)
{
    constexpr int for_folding = 64;
    return {std::move(header), std::move(type), plan.fft.threads(),
            std::max(registers_for(plan.fft), for_folding), plan.shared_bytes()};
}

std::string input_name(const fft_job<float>& job)
{
    const char* weight = job.real_before ? "float" : job.before ? "cf32" : "void";
    return text("array_input<", job.real_input ? "float, " : "cf32, ", weight, ", ",
                type_name(job.unmapped.maps), ">");
}

std::string output_name(const fft_job<float>& job, const map_chain& maps)
{
    return text("array_output<", job.after ? "true, " : "false, ", type_name(maps), ">");
}

std::shared_ptr<compiled_fft> compiled_fft::make(device& on, queue& through, int64_t length)
{
    const auto target = compiler_target(on);
    if (!target)
        return nullptr;
    if (const auto plan = plan_rows(length, target->shared_bytes))
        return std::make_shared<compiled_fft>(on, through, *plan);
    if (const auto plans =
            length <= longest ? plan_two_passes(length, target->shared_bytes) : std::nullopt)
        return std::make_shared<compiled_fft>(on, through, plans->across, plans->down);
    return nullptr;
}

compiled_fft::compiled_fft(device& on, queue& through, const fft_plan& last, const fft_plan& down)
    : d_device(on), d_queue(through), d_last(last), d_down(down),
      d_last_roots(roots_for(last, on, through))
{
    if (has_two_passes())
        d_down_roots = roots_for(down, on, through);
}

int64_t compiled_fft::arrays_at_once() const
{
    // With fewer, the last wave of each pass leaves much of a large GPU idle.
    return 2 * scratch_items<cf32>(d_device, size());
}

void compiled_fft::run(const fft_job<float>& job, const map_chain& maps)
{
    const char* header = "fft/array_rtc.h";
    const std::string input = input_name(job), output = output_name(job, maps);
    const std::string type =
        has_two_passes()
            ? text("across_pass<", type_name(d_last), ", ", height(), ", ", output, ">")
            : text("row_fft<", type_name(d_last), ", ", input, ", ", output, ">");
    const kernel_recipe recipe = recipe_for(d_last, header, type);
    const compiled_kernel& last = compile_kernel(d_device, recipe);
    if (!has_two_passes())
        return last.launch(d_queue, divide_up(job.count, d_last.transforms),
                           row_fft_job{job, last_roots(),
                                       int64_t(last.resident_blocks()) * d_last.transforms, maps});

    if (job.count == 0)
        run_down_pass(header, input, job, 0);
    in_pieces(job.count, arrays_at_once(), [&](int64_t first, int64_t count) {
        fft_job<float> piece = job;
        piece.count = count;
        const int64_t skipped = first * size();
        if (const auto* unmapped = static_cast<const char*>(job.unmapped.samples))
            piece.unmapped.samples = unmapped + skipped * job.unmapped.sample_bytes;
        else
            piece.in = static_cast<const float*>(job.in) + skipped * (job.real_input ? 1 : 2);
        piece.out = reinterpret_cast<cf32*>(reinterpret_cast<char*>(job.out) +
                                            skipped * bytes_after(maps, sizeof(cf32)));
        const cf32* matrices = run_down_pass(header, input, piece, count);
        last.launch(d_queue, count * divide_up(height(), d_last.transforms),
                    across_pass_job{matrices, last_roots(), piece, maps});
    });
}

void compiled_fft::prepare_transposing()
{
    const int shared_bytes = compiler_target(d_device).value().shared_bytes;
    std::optional<fft_plan> plan = plan_columns(d_last.length(), shared_bytes);
    if (!plan || has_two_passes())
        return;
    // As many rows as it would take columns. Whole lines are then read, and sectors written.
    plan->columns = false;
    if (plan->shared_bytes() > shared_bytes)
        return;
    d_transposing_roots = roots_for(*plan, d_device, d_queue);
    d_transposing = *plan;
}

void compiled_fft::run_transposing(const fft_job<float>& job, int64_t height, const map_chain& maps)
{
    const std::string type = text("transposing_fft<", type_name(d_transposing), ", ",
                                  input_name(job), ", ", output_name(job, maps), ">");
    compile_kernel(d_device, recipe_for(d_transposing, "fft/array_rtc.h", type))
        .launch(d_queue, divide_up(job.count, d_transposing.transforms),
                transposing_fft_job{job, d_transposing_roots.get(), int(height), maps});
}

} // namespace gr::gpudsp
