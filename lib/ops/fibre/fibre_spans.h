#pragma once

// A link's constants, and its division into spans, stages and steps. Lengths are in km.

#include "core/support.h"

#include <gnuradio/gpudsp/fibre_link.h>

namespace gr::gpudsp {

struct dispersion_curve {
    double second, third;
    /// In rad/km, at a frequency in cycles a sample.
    GPUDSP_HD double at(double frequency) const
    {
        return (second + third * frequency) * frequency * frequency;
    }
};

/// A stretch of fibre with equal steps.
struct stage {
    double length;
    int64_t steps;
};

/// The stages of a link's spans, from the launch on. The last span may be short.
struct step_plan {
    std::vector<stage> span, last_span;
    int64_t steps = 0; ///< of the whole link
};

class fibre_spans {
public:
    fibre_spans(const fibre_link& link, double sample_rate);

    const fibre_link& link() const { return d_link; }
    int64_t count() const { return d_count; }
    double length(int64_t span) const { return span == d_count - 1 ? d_last_length : d_length; }
    /// Of the power, in 1/km.
    double alpha() const { return d_link.loss_db_km * std::log(10.0) / 10; }
    /// With Manakov's factor for two polarisations.
    double gamma() const { return d_link.gamma * (d_link.polarisations == 2 ? 8.0 / 9 : 1); }
    dispersion_curve dispersion() const { return d_dispersion; }

    /// The integral over `length` of the power, relative to its start and raised to `exponent`.
    double effective_length(double length, double exponent = 1) const;
    /// The non-linear phase over the whole link, for each watt of the input.
    double phase_a_watt() const;
    /// The launch power for each watt of the input.
    double launch_gain() const;
    /// What the amplifier after a span adds to one polarisation, over the sampled band.
    double noise_power(int64_t span) const;
    /// The same for all amplifiers and polarisations.
    double total_noise_power() const;

    step_plan equal_steps(double longest) const;
    /// `steps` a span, in `stages` whose steps lengthen as the power falls.
    step_plan graded_steps(int64_t steps, int64_t stages) const;
    /// The number of stages for a span. Each costs an extra FFT and its inverse, and must save
    /// more.
    int64_t stages_for(int64_t steps) const;

private:
    std::vector<stage> graded(double length, int64_t steps, int64_t stages) const;
    step_plan plan_of(std::vector<stage> span, std::vector<stage> last_span) const;

    fibre_link d_link;
    double d_sample_rate, d_length;
    int64_t d_count;
    double d_last_length;
    dispersion_curve d_dispersion;
};

} // namespace gr::gpudsp
