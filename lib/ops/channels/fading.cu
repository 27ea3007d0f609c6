// Stock's rounding makes each phase a serial recursion, which the host can skip through in a few
// steps a turn. So the host notes the phases at the start of each stretch of up to some thousand
// samples. Each of a GPU's threads skips to its own part of a stretch, and steps through that.

#include "ops/channels/fading.h"

#include <gnuradio/gpudsp/generate.h>

#include <future>
#include <thread>

namespace gr::gpudsp {
namespace {

/// Stock's sinc takes its sine from a short table.
float stock_sinc(float samples)
{
    constexpr int size = 1024;
    const auto radians = float(pi * samples);
    const int index = (table_index(radians, size) - size / 4) & (size - 1);
    return radians == 0 ? 1 : float(std::cos(2 * pi * index / size)) / radians;
}

struct gains_of_part {
    static constexpr int samples = 64;

    const steady_stretch* stretches;
    const ray_group* groups;
    path_weights first_path, other_paths;
    int64_t path_samples, parts_of_a_stretch;
    cf32* gains;

    GPUDSP_HD void operator()(int64_t part) const
    {
        const int64_t index = part / parts_of_a_stretch;
        steady_stretch stretch = stretches[index];
        const int skipped = int(part % parts_of_a_stretch) * samples;
        const int count = minimum(samples, stretch.count - skipped);
        if (count <= 0)
            return;
        const path_weights weights = stretch.first < path_samples ? first_path : other_paths;
        cf32* own = gains + stretch.first + skipped;
        if (weights.has_direct_ray) {
            stretch.direct.skip(skipped);
            stretch.direct.write_to(own, count, weights.direct);
        } else {
            for (int i = 0; i < count; i++)
                own[i] = {};
        }
        for (int k = 0; k < weights.groups(); k++) {
            ray_group group = groups[index * weights.groups() + k];
            group.skip(skipped);
            group.add_to(own, count, weights.rays - k * ray_group::size, weights.scattered);
        }
    }
};

struct sum_of_paths {
    stream_view<cf32> in;
    int64_t oldest; ///< input of the first output
    const float* taps;
    const cf32* gains;
    int64_t path_samples;
    int paths, length;

    GPUDSP_HD cf32 operator()(int64_t index) const
    {
        const cf32* x = in.from(oldest + index);
        cf32 sum{};
        for (int path = 0; path < paths; path++) {
            cf32 delayed{};
            for (int j = 0; j < length; j++)
                delayed = multiply_add(taps[path * length + j], x[j], delayed);
            sum = multiply_add(gains[path * path_samples + index], delayed, sum);
        }
        return sum;
    }
};

} // namespace

fading_op::fading_op(const std::string& name, settings first, const std::string& device)
    : op(stream_shape<cf32>(name, 1), device), d_settings(std::move(first)),
      d_history(*this, d_settings.taps - 1, d_settings.taps - 1)
{
    constexpr int64_t max_paths = 1024;
    constexpr double longest_delay = 1e6;
    const checks check(name);
    const auto paths = int64_t(d_settings.delays.size());
    check.values("delays", d_settings.delays, 1, max_paths);
    check.values("mags", d_settings.magnitudes, paths, paths);
    std::vector<float> taps;
    for (int64_t path = 0; path < paths; path++) {
        const float delay = d_settings.delays[path];
        check.real_range(text("delays[", path, ']'), delay, -longest_delay, longest_delay);
        for (int64_t age = d_settings.taps - 1; age >= 0; age--)
            taps.push_back(stock_sinc(float(age) - delay) * d_settings.magnitudes[path]);
    }
    d_path_taps.assign(*this, taps);
    d_plans.resize(paths);
    on_reset();
}

void fading_op::set_max_doppler(float doppler)
{
    d_settings.max_doppler = doppler;
    for (fading_path& path : d_paths)
        path.set_max_doppler(doppler);
}

void fading_op::set_rician_factor(float factor)
{
    d_settings.rician_factor = factor;
    for (fading_path& path : d_paths)
        path.set_rician_factor(factor);
}

void fading_op::set_step(float radians)
{
    checks(shape().name).finite("step", radians);
    for (fading_path& path : d_paths)
        path.set_step(radians);
}

void fading_op::start_as_stock(const stock_start& how)
{
    set_discarded_items(how.follows_unlock ? taps() - 1 : 0);
}

void fading_op::on_reset()
{
    d_paths.clear();
    for (size_t path = 0; path < d_plans.size(); path++)
        d_paths.emplace_back(int(d_settings.rays), d_settings.has_line_of_sight && path == 0,
                             uint32_t(d_settings.seed + path));
    set_max_doppler(d_settings.max_doppler);
    set_rician_factor(d_settings.rician_factor);
}

int64_t fading_op::ready(int64_t wanted)
{
    constexpr int64_t for_a_ray = 50, for_a_tap = 4;
    const int64_t for_a_path = for_a_ray * d_settings.rays + for_a_tap * taps();
    return items_for_a_moment(*this, wanted, double(d_paths.size() * for_a_path));
}

/// Neither its gains nor its plans may outgrow the scratch memory.
int64_t fading_op::longest_piece() const
{
    const auto paths = int64_t(d_paths.size());
    if (device().is_host())
        return scratch_items<cf32>(device(), paths);
    constexpr int64_t bytes = 64 << 20;
    const int64_t for_gains = bytes / (paths * int64_t(sizeof(cf32)));
    const int64_t stretches =
        bytes / (paths * d_paths[0].weights().groups() * int64_t(sizeof(ray_group)));
    return std::min(for_gains, int64_t(double(stretches) * d_paths[0].samples_in_a_stretch()));
}

void fading_op::compute_gains_on_cpu(cf32* gains, int64_t count)
{
    queue().call([this, gains, count] {
        for (size_t path = 0; path < d_paths.size(); path++)
            d_paths[path].compute(gains + path * count, count);
    });
}

void fading_op::plan_paths(int64_t count)
{
    constexpr int64_t repays_a_thread = 1 << 16;
    const size_t cores = count < repays_a_thread ? 1 : std::thread::hardware_concurrency();
    const size_t threads = std::clamp<size_t>(cores, 1, d_paths.size());
    const auto plan_share = [&](size_t thread) {
        for (size_t path = thread; path < d_paths.size(); path += threads) {
            d_paths[path].plan(d_plans[path], count);
            for (steady_stretch& stretch : d_plans[path].stretches)
                stretch.first += int32_t(path * count);
        }
    };
    std::vector<std::future<void>> others;
    for (size_t thread = 1; thread < threads; thread++)
        others.push_back(std::async(std::launch::async, plan_share, thread));
    plan_share(0);
    for (std::future<void>& each : others)
        each.get();
}

void fading_op::compute_gains_from_plans(cf32* gains, int64_t count)
{
    const int64_t groups = d_paths[0].weights().groups();
    const int64_t longest = std::min<int64_t>(count, d_paths[0].longest_stretch());
    const int64_t parts = divide_up(longest, gains_of_part::samples);
    int64_t total = 0;
    if (queue().is_dry_run()) {
        total = int64_t(d_paths.size()) * 2 * divide_up(count, longest);
    } else {
        if (d_plans_uploaded)
            d_plans_uploaded->wait();
        plan_paths(count);
        for (const path_plan& plan : d_plans)
            total += int64_t(plan.stretches.size());
    }
    const gains_of_part action{d_stretches.reserve(device(), total),
                               d_groups.reserve(device(), total * groups),
                               d_paths.front().weights(),
                               d_paths.back().weights(),
                               count,
                               parts,
                               gains};
    if (!queue().is_dry_run()) {
        int64_t first = 0;
        for (const path_plan& plan : d_plans) {
            queue().upload(d_stretches.get() + first, plan.stretches.data(),
                           plan.stretches.size() * sizeof(steady_stretch));
            queue().upload(d_groups.get() + first * groups, plan.groups.data(),
                           plan.groups.size() * sizeof(ray_group));
            first += int64_t(plan.stretches.size());
        }
        d_plans_uploaded = queue().record();
    }
    for_each(queue(), total * parts, action);
}

void fading_op::process(const op_call& call)
{
    const stream_view<cf32> in = d_history.before(call.in<cf32>(), call.items);
    const auto paths = int(d_paths.size()), length = int(taps());
    // The paths stand still while the history fills.
    const int64_t outputs = discarded_items() > 0 ? 0 : call.items;
    in_pieces(outputs, longest_piece(), [&](int64_t first, int64_t count) {
        cf32* gains = d_gains.reserve(device(), paths * count);
        if (device().is_host())
            compute_gains_on_cpu(gains, count);
        else
            compute_gains_from_plans(gains, count);
        generate(
            queue(), call.out<cf32>() + first, count,
            sum_of_paths{in, first - length + 1, d_path_taps.get(), gains, count, paths, length});
    });
    d_history.advance();
}

} // namespace gr::gpudsp
