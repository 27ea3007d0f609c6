#pragma once

#include "core/history.h"
#include "core/stock_follower.h"
#include "ops/channels/fading_path.h"

namespace gr::gpudsp {

/// Paths that fade each by itself, and reach the output through a delay and a magnitude.
class fading_op final : public op, public stock_follower {
public:
    struct settings {
        int64_t rays;
        float max_doppler;
        bool has_line_of_sight; ///< on the first path
        float rician_factor;
        int64_t seed;
        std::vector<float> delays = {0}, magnitudes = {1};
        int64_t taps = 1; ///< that interpolate the delays
    };

    fading_op(const std::string& name, settings first, const std::string& device);

    void set_max_doppler(float doppler);
    void set_rician_factor(float factor);
    void set_step(float radians);
    float step() const { return d_paths[0].step(); }
    int64_t taps() const { return d_settings.taps; }

private:
    void start_as_stock(const stock_start& how) override;
    void on_restart() override { d_history.clear(); }
    void on_reset() override;
    int64_t ready(int64_t wanted) override;
    void process(const op_call& call) override;

    int64_t longest_piece() const;
    void compute_gains_on_cpu(cf32* gains, int64_t count);
    void plan_paths(int64_t count);
    void compute_gains_from_plans(cf32* gains, int64_t count);

    settings d_settings;
    std::vector<fading_path> d_paths;
    std::vector<path_plan> d_plans; ///< before the device's arrays, whose release ends their upload
    event_ptr d_plans_uploaded;

    history<cf32> d_history;
    device_array<float> d_path_taps; ///< by path, oldest sample first
    device_array<cf32> d_gains;      ///< by path
    device_array<steady_stretch> d_stretches;
    device_array<ray_group> d_groups;
};

} // namespace gr::gpudsp
