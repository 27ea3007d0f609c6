#include "ops/fibre/fibre_field.h"

namespace gr::gpudsp {
namespace {

/// The root of the mean of the squared power, weighted by the power, over runs of slices.
double local_power_of(const slice_sums* sums, const slicing& cut, int64_t run)
{
    double total = 0, weighted = 0;
    for (int64_t first = 0; first < cut.slices; first += run) {
        double energy = 0;
        for (int64_t i = first; i < std::min(first + run, cut.slices); i++)
            energy += sums[i].power;
        const double mean = energy / double(std::min(run * cut.width, cut.size));
        total += energy;
        weighted += energy * mean * mean;
    }
    return std::sqrt(weighted / total);
}

} // namespace

field_statistics::field_statistics(const slice_sums* sums, const slicing& how)
    : cut(how), spectrum(how.slices)
{
    double cubed = 0, total = 0, squared = 0, lagged = 0, first_moment = 0, second_moment = 0;
    const double lowest = cut.frequency(0.5), spacing = double(cut.width) / double(cut.size);
    for (int64_t i = 0; i < cut.slices; i++) {
        const slice_sums& slice = sums[i];
        const double frequency = lowest + double(i) * spacing;
        power += slice.power;
        cubed += slice.cubed_power;
        peak_power = std::max<double>(peak_power, slice.peak_power);
        total += spectrum[i] = slice.spectral;
        squared += slice.spectral_squared;
        lagged += slice.spectral_lagged;
        first_moment += slice.spectral * frequency;
        second_moment += slice.spectral * frequency * frequency;
    }
    if (power > 0 && total > 0 && std::isfinite(total)) {
        rms_intensity = std::sqrt(cubed / power);
        centre = first_moment / total;
        width = std::sqrt(std::max(0.0, second_moment / total - centre * centre));
        // Runs of about 50 independent samples.
        const double run = std::min(16 / (width * double(cut.width)), double(cut.slices));
        local_power = local_power_of(sums, cut, int64_t(std::ceil(run)));
        // For Gaussian bins, the mean squared power is twice the squared mean.
        is_noise_like = squared > 1.5 * lagged && squared < 2.8 * lagged && width > 1.5 * spacing &&
                        width * double(cut.size) > 50;
    }
    power /= double(cut.size);
}

bool field_statistics::covers(const field_statistics& other) const
{
    if (other.power == 0)
        return true;
    // The jump where a frame wraps widens its spectrum by chance.
    const double slack = 0.05 * width + 0.2 / std::sqrt(double(cut.size));
    return other.local_power <= 1.1 * local_power && other.rms_intensity <= 1.2 * rms_intensity &&
           other.peak_power <= 2 * peak_power && other.width <= width + slack &&
           std::abs(other.centre - centre) <= width + slack &&
           (other.is_noise_like || !is_noise_like);
}

std::pair<double, double> field_statistics::edge_power_and_share() const
{
    double total = 0;
    int64_t bins = 0;
    for (int64_t i = 0; i < cut.slices; i++)
        if (std::abs(cut.frequency(double(i) + 0.5)) > 0.45) {
            total += spectrum[i];
            bins += std::min(cut.width, cut.size - i * cut.width);
        }
    return {total, double(bins) / double(cut.size)};
}

} // namespace gr::gpudsp
