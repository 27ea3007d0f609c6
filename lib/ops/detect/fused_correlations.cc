#include "ops/detect/fused_correlations.h"

namespace gr::gpudsp {

std::unique_ptr<fused_correlations> fused_correlations::make(const op& owner, int64_t length)
{
    const auto target = compiler_target(owner.device());
    if (!target)
        return nullptr;
    const auto plan = plan_rows(length, target->shared_bytes, cost_of_arithmetic);
    return plan ? std::make_unique<fused_correlations>(owner, *plan, target->shared_bytes)
                : nullptr;
}

kernel_recipe fused_correlations::recipe(const fft_plan& plan, int shared_bytes)
{
    const int best_bytes = plan.values() * plan.threads() * int(sizeof(float));
    const bool in_shared =
        !has_registers(plan, plan.values()) && plan.shared_bytes() + best_bytes <= shared_bytes;
    kernel_recipe chosen =
        recipe_for(plan, "ops/detect/search_rtc.h",
                   text("best_correlations<", type_name(plan), ", ", in_shared, ">"),
                   in_shared ? 0 : plan.values());
    chosen.shared_bytes += in_shared ? best_bytes : 0;
    return chosen;
}

fused_correlations::fused_correlations(const op& owner, const fft_plan& plan, int shared_bytes)
    : d_owner(owner), d_plan(plan), d_roots(roots_for(plan, owner.device(), owner.queue())),
      d_kernel(&compile_kernel(owner.device(), recipe(plan, shared_bytes)))
{
}

/// Long groups store less often, and short ones fill the GPU.
int fused_correlations::fastest_group(correlation_job job) const
{
    const int64_t wave = int64_t(std::max(d_kernel->resident_blocks(), 1)) * d_plan.transforms;
    const int longest = std::min(job.dopplers, 1 << map_point::place_bits);
    int fastest = 1;
    int64_t least = INT64_MAX;
    for (job.group = longest; job.group > 0; job.group--)
        if (const int64_t rounds = divide_up(job.tasks(), wave) * (job.group + 1); rounds < least) {
            least = rounds;
            fastest = job.group;
        }
    return fastest;
}

void fused_correlations::run(correlation_job job, bool is_whole) const
{
    job.roots = d_roots.get();
    job.group = fastest_group(job);
    job.is_only_group = is_whole && job.groups() == 1;
    if (job.first_doppler == 0 && !job.is_only_group)
        d_owner.queue().zero(job.best,
                             sizeof *job.best * job.frames * job.template_count * d_plan.length());
    d_kernel->launch(d_owner.queue(), divide_up(job.tasks(), d_plan.transforms), job);
}

} // namespace gr::gpudsp
