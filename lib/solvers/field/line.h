#pragma once

#include "solvers/field/solver.h"

namespace gr::gpudsp {

/// The energy along the line from a field p in a direction d, with each component held to its
/// norm. A density there mixes |p|², Re p* d and |d|², so a few integrals give the whole line.
class field_line {
public:
    using mix = std::array<double, 3>; ///< a coefficient each for |p|², Re p* d and |d|²

    struct component {
        double wanted_norm;
        mix norm, linear_energy;
    };
    /// The interaction of two components: energy[i][j] is g times the integral of the first one's
    /// term i and the second one's term j.
    struct pair {
        size_t first, second;
        std::array<mix, 3> energy;
    };
    /// A component at a place on the line: of_field p + of_direction d.
    struct place {
        double of_field, of_direction;
        double linear_energy, mean_field; ///< per unit of norm
    };

    field_line(std::vector<component> components, std::vector<pair> pairs);

    /// The distance to the nearest minimum, or 0 if the line begins uphill.
    double downhill() const;
    std::vector<place> at(double distance) const;
    /// The share of p in a component's d, which the line leaves out.
    double parallel_share(size_t which) const;

private:
    double slope(double distance) const;

    std::vector<component> d_components;
    std::vector<pair> d_pairs;
};

} // namespace gr::gpudsp
