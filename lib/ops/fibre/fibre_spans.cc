#include "ops/fibre/fibre_spans.h"

namespace gr::gpudsp {
namespace {

constexpr double light_speed = 299792458, planck = 6.62607015e-34;

/// Steps go as the power to minus this. The best is 1/3 for a narrow band, and 1/2 for a wide one.
constexpr double grading = 0.4;

int64_t whole_parts(double length, double part)
{
    return length > 0 ? std::max<int64_t>(1, int64_t(std::ceil(length / part - 1e-9))) : 1;
}

dispersion_curve dispersion_of(const fibre_link& link, double sample_rate)
{
    const double wavelength = link.wavelength_nm * 1e-9, w = 2 * pi * sample_rate;
    const double beta2 =
        link.beta2 ? *link.beta2 * 1e-24
                   : -link.dispersion * 1e-3 * wavelength * wavelength / (2 * pi * light_speed);
    return {beta2 / 2 * w * w, -link.beta3 * 1e-36 / 6 * w * w * w};
}

} // namespace

fibre_spans::fibre_spans(const fibre_link& link, double sample_rate)
    : d_link(link), d_sample_rate(sample_rate),
      d_length(link.span_km > 0 ? std::min(link.span_km, link.length_km) : link.length_km),
      d_count(whole_parts(link.length_km, d_length)),
      d_last_length(link.length_km - double(d_count - 1) * d_length),
      d_dispersion(dispersion_of(link, sample_rate))
{
    if (d_last_length >= d_length * (1 - 1e-9))
        d_last_length = d_length;
}

double fibre_spans::effective_length(double length, double exponent) const
{
    const double rate = exponent * alpha();
    return rate == 0 ? length : -std::expm1(-rate * length) / rate;
}

double fibre_spans::launch_gain() const
{
    return d_link.backward && d_link.span_km == 0 ? std::exp(alpha() * d_length) : 1;
}

double fibre_spans::phase_a_watt() const
{
    return std::abs(gamma()) * launch_gain() *
           (double(d_count - 1) * effective_length(d_length) + effective_length(d_last_length));
}

double fibre_spans::noise_power(int64_t span) const
{
    if (!d_link.noise_figure_db || d_link.backward)
        return 0;
    const double photon = planck * light_speed / (d_link.wavelength_nm * 1e-9);
    const double gain = std::exp(alpha() * length(span));
    return (gain * std::pow(10, *d_link.noise_figure_db / 10) - 1) / 2 * photon * d_sample_rate;
}

double fibre_spans::total_noise_power() const
{
    return d_link.polarisations * (double(d_count - 1) * noise_power(0) + noise_power(d_count - 1));
}

step_plan fibre_spans::equal_steps(double longest) const
{
    return plan_of({{d_length, whole_parts(d_length, longest)}},
                   {{d_last_length, whole_parts(d_last_length, longest)}});
}

step_plan fibre_spans::graded_steps(int64_t steps, int64_t stages) const
{
    const int64_t last_steps = whole_parts(effective_length(d_last_length, grading),
                                           effective_length(d_length, grading) / double(steps));
    return plan_of(graded(d_length, steps, stages), graded(d_last_length, last_steps, stages));
}

int64_t fibre_spans::stages_for(int64_t steps) const
{
    const auto by_loss = int64_t(d_link.loss_db_km * d_length / 2.5);
    return std::clamp<int64_t>(std::min(steps / 10, by_loss), 1, 8);
}

std::vector<stage> fibre_spans::graded(double length, int64_t steps, int64_t stages) const
{
    const double rate = grading * alpha();
    const auto place_after = [&](int64_t taken) {
        const double share = double(taken) / double(steps);
        return taken == steps || rate == 0 ? share * length
                                           : -std::log1p(share * std::expm1(-rate * length)) / rate;
    };
    std::vector<stage> all;
    for (int64_t i = 0; i < stages; i++)
        if (const int64_t from = i * steps / stages, to = (i + 1) * steps / stages; to > from)
            all.push_back({place_after(to) - place_after(from), to - from});
    return all;
}

step_plan fibre_spans::plan_of(std::vector<stage> span, std::vector<stage> last_span) const
{
    step_plan plan{std::move(span), std::move(last_span)};
    for (const stage& each : plan.span)
        plan.steps += (d_count - 1) * each.steps;
    for (const stage& each : plan.last_span)
        plan.steps += each.steps;
    return plan;
}

} // namespace gr::gpudsp
