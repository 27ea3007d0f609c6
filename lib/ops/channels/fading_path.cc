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

template <class To, class From>
To with_bits_of(From value)
{
    To same;
    std::memcpy(&same, &value, sizeof same);
    return same;
}

/// As `steps` calls of stepped_phase(). Between two powers of two, floats are evenly spaced, and
/// every step after the first adds the same number of spaces. So only a few steps a turn are taken.
float phase_after(float phase, double increment, int steps)
{
    constexpr int fraction_bits = 23;
    constexpr int64_t octave = 1 << fraction_bits, sign = int64_t(1) << 31;
    const int64_t whole_turn = with_bits_of<uint32_t>(float(2 * pi));
    while (steps > 0) {
        const int64_t before = with_bits_of<uint32_t>(phase);
        phase = stepped_phase(phase, increment);
        steps--;
        const int64_t now = with_bits_of<uint32_t>(phase);
        const int64_t next = with_bits_of<uint32_t>(stepped_phase(phase, increment));
        if (((before ^ now) | (now ^ next)) >> fraction_bits)
            continue;
        if (next == now)
            break;
        const int64_t low = now & -octave, high = std::min(low + octave, (now & sign) + whole_turn);
        const auto room = int(std::max<int64_t>((next > now ? high - now : now - low) - 1, 0));
        const auto spaces = int(std::abs(next - now));
        const int even_steps = int64_t(spaces) * steps <= room ? steps : room / spaces;
        phase = with_bits_of<float>(uint32_t(now + even_steps * (next - now)));
        steps -= even_steps;
    }
    return phase;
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
    return std::clamp<double>(turn_between_changes / std::abs(step()), 1, angle_walk::batch / 2.0);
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
            const int length = d_walk.advance(std::min(count - first, longest), is_near);
            use(first, length);
            if (!is_near(d_walk.angle()))
                tune_rays();
            first += length;
        }
    });
}

void fading_path::compute(cf32* gains, int64_t count)
{
    for_each_stretch(count, angle_walk::batch, [&](int64_t first, int length) {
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

void fading_path::skip(int count)
{
    // With quicker turns, phase_after() saves less than the vectors of ray_group::step() do.
    constexpr double quickest_to_skip = 0.03;
    if (d_max_increment > quickest_to_skip) {
        for (int i = 0; i < count; i++) {
            d_direct.phase = stepped_phase(d_direct.phase, d_direct.increment);
            for (ray_group& group : d_groups)
                group.step();
        }
        return;
    }
    d_direct.phase = phase_after(d_direct.phase, d_direct.increment, count);
    for (ray_group& group : d_groups)
        for (int ray = 0; ray < ray_group::size; ray++)
            for (float* phase : {&group.in_phase[ray], &group.quadrature[ray]})
                *phase = phase_after(*phase, group.increments[ray], count);
}

int64_t fading_path::longest_stretch(int64_t count)
{
    // The host's time goes with their number, and a GPU's with their length.
    return std::clamp<int64_t>(std::llround(std::sqrt(double(count) / 2)), 1, angle_walk::batch);
}

void fading_path::plan(path_plan& made, int64_t count)
{
    made.stretches.clear();
    made.groups.clear();
    for_each_stretch(count, longest_stretch(count), [&](int64_t first, int length) {
        made.stretches.push_back({d_direct, int32_t(first), length});
        made.groups.insert(made.groups.end(), d_groups.begin(), d_groups.end());
        skip(length);
    });
}

} // namespace gr::gpudsp
