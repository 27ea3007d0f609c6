#pragma once

#include <gnuradio/gpudsp/device.h>

#include <complex>
#include <vector>

namespace gr::gpudsp {

/// Integrals over a field. The energies are not divided by the norm.
struct field_measures {
    double norm, kinetic, potential, interaction;
    /// The shares of the norm in the outermost cells of the box, and of the band.
    double at_box_edge, at_band_edge;
};

/// A field on a device, under i dψ/dt = (-∇²/2 + V + g |ψ|²) ψ in a periodic box.
class GPUDSP_API field_solver {
public:
    /// Refuses a grid that cannot fit, before it allocates anything.
    static std::unique_ptr<field_solver> make(const std::vector<int64_t>& shape,
                                              const std::vector<double>& spacing,
                                              double interaction, bool imaginary_time,
                                              const std::string& dtype, const std::string& device);
    virtual ~field_solver() = default;

    /// Host arrays of the grid's shape, in the solver's precision.
    virtual void set_potential(const void* real_values) = 0;
    virtual void set_field(const void* complex_values) = 0;
    virtual void get_field(void* complex_values) = 0;

    /// In imaginary time, the norm is restored after each step.
    virtual void advance(double dt, int64_t steps) = 0;
    virtual field_measures measure() = 0;
};

} // namespace gr::gpudsp
