#pragma once

#include "core/window_sum.h"
#include "fft/fft_engine.h"
#include "ops/split_step/stepper_job.h"

#include <optional>

namespace gr::gpudsp {

/// Roughly what one step costs.
constexpr double operations_a_point = 100;

/// Strang splitting on a grid of one to three axes.
template <class T>
class stepper {
public:
    stepper(device& on, queue& through, const std::vector<int64_t>& shape, int components);

    /// In FFT order: one value a point, or one for all.
    void set_half_kinetic(const complex_values& values);
    /// The outer product of one list of values for each axis of the shape.
    void set_half_kinetic_by_axis(const std::vector<complex_values>& axes);
    /// One value a point in the device's memory, which the caller keeps. Bin k of a 1-D grid lies
    /// in row k % spectrum_rows() of a matrix, and column k / spectrum_rows().
    void use_half_kinetic(const cx<T>* values) { d_half_kinetic.refer_to(values); }
    int64_t spectrum_rows() const { return d_grid[0]; }
    grid_factor<T>& potential() { return d_potential; }

    /// `in` may be `out`.
    void run(const cx<T>* in, cx<T>* out, int64_t fields, int64_t steps,
             std::complex<double> nonlinear, bool renormalise);

private:
    void run_fused(split_pass<T> pass, int64_t steps);
    void run_general(split_pass<T> pass, int64_t steps);

    device& d_device;
    queue& d_queue;
    int d_components;
    grid_lengths d_grid; ///< the shape as three axes
    bool d_is_four_step;
    grid_factor<T> d_half_kinetic, d_potential;
    std::array<device_array<cx<T>>, 3> d_roots;
    std::optional<axes_fft<T>> d_fft;
    device_array<field_norms> d_norms;
    std::shared_ptr<window_sum<double>> d_norm_sum;
};

} // namespace gr::gpudsp
