#pragma once

#include <gnuradio/gpudsp/device.h>

#include <array>
#include <complex>
#include <tuple>
#include <vector>

namespace gr::gpudsp {

constexpr int max_field_components = 8;
constexpr int max_field_drives = 8;

/// i dψ/dt = (-∇²/2 + V + Σ g |ψ|² - Ω L) ψ for each component, in a periodic box.
struct field_problem {
    std::vector<int64_t> shape;
    std::vector<double> spacing;
    std::vector<std::vector<double>> interaction; ///< a row for each component
    double rotation;
    std::string method; ///< "descent", "imaginary time" or "real time"
    int64_t drives;
};

/// Integrals over one component, not divided by its norm. Rotation is left out.
struct field_measures {
    double norm, kinetic, potential, interaction; ///< the potential counts from its lowest value
    double at_box_edge, at_band_edge;             ///< the norm in the outermost cells
    std::array<double, 3> position, squared_position;
};

/// Where a descent stands, per unit of norm.
struct descent_report {
    double energy;
    double residual; ///< of the worst component
    double scale;    ///< the energy's parts, summed without their signs or the lowest potential
    std::vector<double> chemical_potentials;
    bool is_stuck; ///< no step went downhill
};

/// A component, its periods across each axis of the box, an amplitude and a phase.
using field_ripple = std::tuple<int, std::array<int, 3>, std::complex<double>, double>;

/// A field on a device. Host arrays are in the solver's precision, with the component first.
class GPUDSP_API field_solver {
public:
    /// Refuses a grid that cannot fit, before it allocates anything.
    static std::unique_ptr<field_solver> make(const field_problem& problem,
                                              const std::string& dtype, const std::string& device);
    virtual ~field_solver() = default;

    /// Returns each component's lowest value, or NaN where any is not finite.
    virtual std::vector<double> set_potential(const void* real_values, bool per_component) = 0;
    /// The potential's imaginary part.
    virtual void set_gain(const void* real_values, bool per_component) = 0;
    virtual void add_drive(const void* real_values, bool per_component) = 0;
    virtual void set_field(const void* complex_values) = 0;
    virtual void get_field(void* complex_values) = 0;

    /// exp(-(V - Ω² r² / 2 - base) / height), at most 1, with a vortex at each x + j y.
    virtual void guess(const std::vector<double>& bases, const std::vector<double>& heights,
                       const std::vector<std::complex<double>>& vortices) = 0;
    /// Multiplies the field by 1 plus the ripples.
    virtual void perturb(const std::vector<field_ripple>& ripples) = 0;
    virtual void normalise(const std::vector<double>& norms) = 0;

    /// Sets a copy of the field aside.
    virtual void keep() = 0;
    virtual void swap_with_kept() = 0;
    virtual double squared_distance_to_kept() = 0;

    /// `strengths` has each drive's, in the middle of each step. In imaginary time, the norm is
    /// restored after each step.
    virtual void advance(double dt, int64_t steps, const std::vector<double>& strengths) = 0;
    virtual std::vector<field_measures> measure(const std::vector<double>& strengths) = 0;

    /// Needed after any other call that changes or measures the field.
    virtual descent_report begin_descent() = 0;
    /// One step of conjugate gradients.
    virtual descent_report descend() = 0;
    /// Computes afresh what the steps only update, and so clears their rounding errors.
    virtual descent_report refresh_descent() = 0;
};

} // namespace gr::gpudsp
