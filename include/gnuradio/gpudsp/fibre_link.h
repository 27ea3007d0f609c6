#pragma once

#include <cstdint>
#include <optional>

namespace gr::gpudsp {

/// An optical link. The defaults are standard single-mode fibre at 1550 nm.
struct fibre_link {
    double length_km = 0;
    double loss_db_km = 0.2;
    double dispersion = 17;      ///< D, in ps/(nm km)
    std::optional<double> beta2; ///< in ps^2/km; replaces D
    double beta3 = 0;            ///< in ps^3/km
    double gamma = 1.3;          ///< in 1/(W km)
    double wavelength_nm = 1550;
    double step_km = 0; ///< the longest step; 0 chooses steps that meet `tolerance`
    /// An amplifier makes good the loss after each span; 0 for no amplifiers.
    double span_km = 0;
    std::optional<double> noise_figure_db; ///< none for noiseless amplifiers
    uint64_t seed = 0;
    int polarisations = 1;
    bool backward = false;   ///< undoes the link, and adds no noise
    double tolerance = 1e-3; ///< of the output field, as a relative RMS error
};

} // namespace gr::gpudsp
