#include "ops/channels/fading_path.h"

#include <gnuradio/gpudsp/generate.h>

#include <array>

namespace gr::gpudsp {
namespace {

double drawn_angle(std::mt19937& generator)
{
    return std::uniform_real_distribution<double>(-pi, pi)(generator);
}

/// To the bit, since a frequency's error builds up.
float table_cosine(int index)
{
    static const auto table = [] {
        std::array<float, cosine_table_size> cosines{};
        for (int i = 0; i < cosine_table_size; i++)
            cosines[i] = float(std::cos(2 * pi * i / cosine_table_size));
        return cosines;
    }();
    return table[index & (cosine_table_size - 1)];
}

} // namespace

fading_path::fading_path(int rays, bool has_direct_ray, uint32_t seed)
    : fading_path(rays, has_direct_ray, seed, std::mt19937(seed))
{
}

fading_path::fading_path(int rays, bool has_direct_ray, uint32_t seed, std::mt19937 first_angles)
    : d_weights{rays, has_direct_ray}, d_walk(drawn_angle(first_angles), seed + 1),
      d_direct_arrival(table_index(float(drawn_angle(first_angles)))), d_arrivals(rays),
      d_groups(d_weights.groups())
{
    d_direct.phase = float(drawn_angle(first_angles));
    drawn_angle(first_angles); // stock draws a second phase for the direct ray, and never uses it
    for (int ray = 0; ray < rays; ray++) {
        ray_group& group = d_groups[ray / ray_group::size];
        group.in_phase[ray % ray_group::size] = float(drawn_angle(first_angles));
        group.quadrature[ray % ray_group::size] = float(drawn_angle(first_angles));
    }
}

void fading_path::set_max_doppler(float doppler)
{
    d_max_increment = 2 * pi * doppler;
    d_direct.increment = d_max_increment * table_cosine(d_direct_arrival);
    set_step(std::pow(float(0.00125 * doppler), 1.1f));
    tune_rays();
}

void fading_path::set_rician_factor(float factor)
{
    const float total = d_weights.has_direct_ray ? std::sqrt(factor + 1) : 1;
    d_weights.direct = std::sqrt(factor) / total;
    d_weights.scattered = 1 / std::sqrt(float(d_weights.rays)) / total;
}

double fading_path::samples_in_a_stretch() const
{
    constexpr double turn_between_changes = 4 * 2 * pi / cosine_table_size; // of any of the rays
    return std::clamp<double>(turn_between_changes / std::abs(step()), 1, 4096);
}

int fading_path::longest_stretch() const
{
    // The host's time goes with their number, and a GPU's with the turns in each.
    return std::max(2 * int(samples_in_a_stretch()), 256);
}

/// The rays share a quarter of a turn, and the walk moves each within its part.
int fading_path::arrival_index(int ray, double angle) const
{
    return table_index(float((2 * pi * (ray + 1) - pi + angle) / (4 * d_weights.rays)));
}

bool fading_path::keeps_arrivals(double angle) const
{
    int changes = 0;
    for (int ray = 0; ray < d_weights.rays; ray++)
        changes |= arrival_index(ray, angle) ^ d_arrivals[ray];
    return changes == 0;
}

void fading_path::tune_rays()
{
    for (int ray = 0; ray < d_weights.rays; ray++) {
        d_arrivals[ray] = arrival_index(ray, d_walk.angle());
        d_groups[ray / ray_group::size].increments[ray % ray_group::size] =
            d_max_increment * table_cosine(d_arrivals[ray]);
    }
}

/// `use` must move the rays on by the stretch that it is given.
template <class Use>
void fading_path::for_each_stretch(int64_t count, int64_t longest, const Use& use)
{
    detail::vectorised([&] {
        const auto is_near = [&](double angle) { return keeps_arrivals(angle); };
        for (int64_t first = 0; first < count;) {
            const int length = d_walk.advance(int(std::min(count - first, longest)), is_near);
            use(first, length);
            if (!is_near(d_walk.angle()))
                tune_rays();
            first += length;
        }
    });
}

void fading_path::compute(cf32* gains, int64_t count)
{
    constexpr int64_t fits_in_cache = 1024;
    for_each_stretch(count, fits_in_cache, [&](int64_t first, int length) {
        if (d_weights.has_direct_ray)
            d_direct.write_to(gains + first, length, d_weights.direct);
        else
            std::fill_n(gains + first, length, cf32{});
        int rays_left = d_weights.rays;
        for (ray_group& group : d_groups) {
            ray_group local = group; // a local cannot alias the gains
            local.add_to(gains + first, length, rays_left, d_weights.scattered);
            group = local;
            rays_left -= ray_group::size;
        }
    });
}

void fading_path::plan(path_plan& made, int64_t count)
{
    made.stretches.clear();
    made.groups.clear();
    for_each_stretch(count, longest_stretch(), [&](int64_t first, int length) {
        made.stretches.push_back({d_direct, int32_t(first), length});
        made.groups.insert(made.groups.end(), d_groups.begin(), d_groups.end());
        if (d_weights.has_direct_ray)
            d_direct.skip(length);
        for (ray_group& group : d_groups)
            group.skip(length);
    });
}

} // namespace gr::gpudsp
