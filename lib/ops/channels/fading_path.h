#pragma once

#include "ops/channels/angle_walk.h"
#include "ops/channels/sinusoids.h"

#include <random>

namespace gr::gpudsp {

/// All that a GPU needs to compute a path's gains, each stretch by itself.
struct path_plan {
    std::vector<steady_stretch> stretches;
    std::vector<ray_group> groups; ///< by stretch, as at its start
};

/// One path of stock's fading models: the sum of sinusoids of Alimohammad, Fard, Cockburn and
/// Schlegel, whose angles of arrival follow a random walk. Its state is on the host.
class fading_path {
public:
    fading_path(int rays, bool has_direct_ray, uint32_t seed);

    /// In cycles a sample. It also sets the walk's step.
    void set_max_doppler(float doppler);
    /// The power of the direct ray over that of the others.
    void set_rician_factor(float factor);
    void set_step(float radians) { d_walk.set_longest_step(radians); }
    float step() const { return d_walk.longest_step(); }
    const path_weights& weights() const { return d_weights; }
    /// A low estimate.
    double samples_in_a_stretch() const;
    int longest_stretch() const;

    /// Each of these moves on by `count` samples.
    void compute(cf32* gains, int64_t count);
    void plan(path_plan& made, int64_t count);

private:
    fading_path(int rays, bool has_direct_ray, uint32_t seed, std::mt19937 first_angles);

    template <class Use>
    void for_each_stretch(int64_t count, int64_t longest, const Use& use);
    int arrival_index(int ray, double angle) const;
    bool keeps_arrivals(double angle) const;
    void tune_rays();

    path_weights d_weights;
    angle_walk d_walk;
    double d_max_increment = 0;
    int d_direct_arrival;
    std::vector<int> d_arrivals; ///< each ray's angle, as a place in stock's table
    direct_ray d_direct{};
    std::vector<ray_group> d_groups;
};

} // namespace gr::gpudsp
