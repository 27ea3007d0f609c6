#include "ops/fibre/fibre_error.h"

#include <array>

namespace gr::gpudsp {
namespace {

struct tone {
    double frequency, phase, weight;
};

constexpr int tone_bits = 10;

/// Spaced by the root of the spectrum, and weighted to make up for it, so that weak skirts count.
std::vector<tone> tones_of(const field_statistics& field, double noise_power,
                           dispersion_curve dispersion)
{
    std::vector<double> roots;
    double total = 0;
    for (const float power : field.spectrum)
        total += roots.emplace_back(std::sqrt(power + noise_power / double(field.cut.slices)));
    std::vector<tone> tones;
    if (!(total > 0 && std::isfinite(total)))
        return tones;
    size_t slice = 0;
    double below = 0;
    for (int i = 0; i < 1 << tone_bits; i++) {
        const double wanted = (i + 0.5) * total / (1 << tone_bits);
        while (slice + 1 < roots.size() && below + roots[slice] < wanted)
            below += roots[slice++];
        const double frequency =
            field.cut.frequency(double(slice) + (wanted - below) / roots[slice]);
        tones.push_back({frequency, dispersion.at(frequency), roots[slice] / total});
    }
    return tones;
}

} // namespace

step_error_model::step_error_model(const fibre_spans& spans, const field_statistics& field)
    : d_spans(spans)
{
    const bool paired = spans.link().polarisations == 2;
    const double noise = spans.total_noise_power() / 2; // half way along
    tally_mismatches(field, noise);
    // Dispersion makes any data Gaussian, whose squared intensity is 6 or 3 times the mean's.
    const double power =
        std::max(field.local_power, field.rms_intensity / std::sqrt(paired ? 3 : 6)) + noise;
    d_strength = (paired ? 0.75 : 2) * std::pow(spans.gamma() * power * spans.launch_gain(), 2);

    const double reach = spans.effective_length(spans.length(0)),
                 squared_reach = spans.effective_length(spans.length(0), 2);
    double distortion = 0, squared_slip = 0; // the Kerr effect's relative power; over a span
    for (const auto [mismatch, share] : d_mixings) {
        const double slip = mismatch * reach;
        squared_slip += share * slip * slip;
        distortion += share * reach * reach / (1 + slip * slip * reach / (2 * squared_reach));
    }
    distortion *= d_strength * double(spans.count());
    // The bounds and the growth come from comparing the prediction with runs. With little slip,
    // the errors of spans add in phase.
    d_holds = field.is_noise_like && squared_slip > 4 && distortion < 0.05;
    d_growth = 1 + 8 * std::min(distortion, 0.1);
    // A field of few independent samples strays further from the mean of its kind.
    if (d_holds)
        d_growth *= 1 + 20 / (field.width * double(field.cut.size));
}

void step_error_model::tally_mismatches(const field_statistics& field, double noise_power)
{
    constexpr int triples = 8192, bins_an_octave = 8, bins = 24 * bins_an_octave;
    const dispersion_curve dispersion = d_spans.dispersion();
    const double largest = std::abs(dispersion.second) + std::abs(dispersion.third) / 2;
    const std::vector<tone> tones = tones_of(field, noise_power, dispersion);
    if (tones.empty() || largest == 0)
        return;
    std::array<mixing, bins> tally{};
    double total = 0;
    for (uint32_t i = 1; i <= triples; i++) {
        // Multiples of these three fractions of 2^32 fill a cube evenly.
        const auto pick = [&](uint32_t stride) { return tones[i * stride >> (32 - tone_bits)]; };
        const tone a = pick(0xd1b54a33), b = pick(0xabc98389), c = pick(0x8cb92ba7);
        const double sum = a.frequency + b.frequency - c.frequency;
        const double aliased = sum - (sum >= 0.5) + (sum < -0.5);
        const double mismatch = std::abs(a.phase + b.phase - c.phase - dispersion.at(aliased));
        const float below = -bins_an_octave * std::log2(float(mismatch / largest));
        const double weight = a.weight * b.weight * c.weight;
        mixing& bin = tally[below < bins ? std::max(0, int(below)) : bins - 1];
        bin.mismatch += weight * mismatch;
        bin.share += weight;
        total += weight;
    }
    for (const auto [weighted, weight] : tally)
        if (weight > 0)
            d_mixings.push_back({weighted / weight, weight / total});
}

double step_error_model::squared_error(const std::vector<stage>& span) const
{
    constexpr double half_width = 0.8; // over which the first resonance's density is taken
    double total = 0, squared_power = 1, last_end_term = 0;
    for (const auto [length, steps] : span) {
        const double step = length / double(steps);
        double resonant = 0, squared_end_term = 0;
        for (const auto [mismatch, share] : d_mixings) {
            const double slip = mismatch * step;
            const double nearness = std::max(0.0, 1 - std::abs(slip - 2 * pi) / half_width);
            resonant += share * (slip > 3 * pi ? 1 : nearness * 2 * pi / half_width);
            squared_end_term += share * power(std::min(slip / 24 * (1 + slip * slip / 25), 0.5));
        }
        const double end_term = step * std::sqrt(squared_end_term);
        total += squared_power * (resonant * step * d_spans.effective_length(length, 2) +
                                  power(end_term - last_end_term));
        last_end_term = end_term;
        squared_power *= std::exp(-2 * d_spans.alpha() * length);
    }
    return total + squared_power * power(last_end_term);
}

double step_error_model::error(const step_plan& plan) const
{
    const double earlier =
        d_spans.count() > 1 ? double(d_spans.count() - 1) * squared_error(plan.span) : 0;
    return d_growth * std::sqrt(d_strength * (earlier + squared_error(plan.last_span)));
}

int64_t step_error_model::steps_without_resonance() const
{
    double faster = 0;
    for (const auto [mismatch, share] : d_mixings) { // from the largest mismatch down
        faster += share;
        if (faster > 0.1)
            return int64_t(std::min(std::ceil(mismatch * d_spans.length(0) / pi), 1e15));
    }
    return 1;
}

int64_t step_error_model::steps_for(double error, int64_t most) const
{
    const auto suffice = [&](int64_t steps) {
        return this->error(d_spans.graded_steps(steps, d_spans.stages_for(steps))) <= error;
    };
    int64_t too_few = 0, enough = 1;
    while (!suffice(enough)) {
        if (enough >= most)
            return most + 1;
        too_few = std::exchange(enough, std::min(4 * enough, most));
    }
    while (enough - too_few > 1 + enough / 64) {
        const int64_t middle = (too_few + enough) / 2;
        (suffice(middle) ? enough : too_few) = middle;
    }
    return enough;
}

} // namespace gr::gpudsp
