#include "ops/detect/first_floors.h"

#include <algorithm>
#include <climits>

namespace gr::gpudsp {
namespace {

/// These stand for the start of the stream. Their median outvotes a click.
constexpr int first_epochs = 5;
/// A bin that is this many times louder than in its quietest epochs holds a signal.
constexpr float signal_over_noise = 10;

/// Of those above 0; 0 if there is none.
float quantile(std::vector<float> values, double part)
{
    values.erase(std::remove(values.begin(), values.end(), 0.f), values.end());
    if (values.empty())
        return 0;
    const auto at = values.begin() + int64_t(part * double(values.size()));
    std::nth_element(values.begin(), at, values.end());
    return *at;
}

/// A stuck receiver's value shows in the three bins around 0 Hz, so those do not count.
bool is_silent(const spectrogram& cells, int64_t row)
{
    for (int64_t bin = 0; bin < cells.bins; bin++)
        if (std::abs(bin - cells.bins / 2) > 1 &&
            !(cells.power[row * cells.bins + bin] <= cells.silence_in(row)))
            return false;
    return true;
}

/// Each bin's mean in each epoch, or 0.
class epoch_means {
public:
    /// A last epoch of fewer rows scatters too much, and is left out unless it is the only one.
    explicit epoch_means(const spectrogram& cells)
        : d_epochs(int(std::max<int64_t>(cells.whole_epochs(), 1))), d_bins(cells.bins),
          d_means(d_epochs * d_bins)
    {
        for (int epoch = 0; epoch < d_epochs; epoch++)
            for (int64_t bin = 0; bin < d_bins; bin++)
                if (const float mean = cells.mean_in(epoch, bin); mean <= FLT_MAX)
                    at(epoch, bin) = mean;
    }

    std::vector<float> quiet_levels(int max_epochs = INT_MAX) const
    {
        std::vector<float> levels(d_bins);
        for (int64_t bin = 0; bin < d_bins; bin++)
            levels[bin] = quiet_level(&d_means[bin * d_epochs], std::min(d_epochs, max_epochs));
        return levels;
    }

    /// The factor by which each epoch's gain lies under that with which the stream begins, or under
    /// the median gain if it begins with a wide signal. It is 1 outside of dips.
    std::vector<float> dips() const
    {
        // The lower quartile of 64 bins scatters by 7 %, and a wide signal shifts it a little.
        constexpr float min_dip = 1.5f;
        // In noise, the upper quartile of the bins is 2 to 2.5 times their lowest twentieth.
        constexpr float uneven = 4;
        const std::vector<float> levels = quiet_levels();
        std::vector<float> gains, first_gains, first_spreads;
        for (int epoch = 0; epoch < d_epochs; epoch++) {
            const std::vector<float> ratios = some_ratios(epoch, levels);
            gains.push_back(quantile(ratios, 0.25));
            if (epoch < first_epochs && gains.back() > 0) {
                first_gains.push_back(gains.back());
                first_spreads.push_back(quantile(ratios, 0.75) / quantile(ratios, 0.05));
            }
        }
        float usual = quantile(first_gains, 0.5);
        if (quantile(first_spreads, 0.5) > uneven)
            usual = std::min(usual, quantile(gains, 0.5));
        for (float& gain : gains)
            gain = gain > 0 && min_dip * gain < usual ? usual / gain : 1;
        return gains;
    }

    void scale(const std::vector<float>& by_epoch)
    {
        for (int64_t bin = 0; bin < d_bins; bin++)
            for (int epoch = 0; epoch < d_epochs; epoch++)
                at(epoch, bin) *= by_epoch[epoch];
    }

private:
    /// Of an epoch's means to `levels`, at bins spread over the band.
    std::vector<float> some_ratios(int epoch, const std::vector<float>& levels) const
    {
        constexpr int64_t max_bins_read = 256;
        std::vector<float> ratios;
        for (int64_t bin = 0; bin < d_bins; bin += divide_up(d_bins, max_bins_read))
            ratios.push_back(levels[bin] > 0 ? d_means[bin * d_epochs + epoch] / levels[bin] : 0);
        return ratios;
    }

    float& at(int epoch, int64_t bin) { return d_means[bin * d_epochs + epoch]; }

    int d_epochs;
    int64_t d_bins;
    std::vector<float> d_means;
};

/// The quietest epochs may lie in a dip of the gain, where the noise has another shape too. So dips
/// count only for a bin that is quiet nowhere else.
std::vector<float> levels_outside_dips(epoch_means means)
{
    std::vector<float> factors = means.dips();
    // A dip's first and last epochs lie in it only in part, and scatter too much to be scaled.
    const std::vector<float> found = factors;
    for (size_t epoch = 0; epoch < found.size(); epoch++)
        if (found[epoch] > 1 && ((epoch > 0 && found[epoch - 1] == 1) ||
                                 (epoch + 1 < found.size() && found[epoch + 1] == 1)))
            factors[epoch] = 0;
    means.scale(factors);
    const std::vector<float> with_dips = means.quiet_levels();
    for (float& factor : factors)
        factor = factor == 1 ? 1 : 0;
    means.scale(factors);
    std::vector<float> levels = means.quiet_levels();
    for (size_t bin = 0; bin < levels.size(); bin++)
        if (levels[bin] == 0 || levels[bin] > signal_over_noise * with_dips[bin])
            levels[bin] = with_dips[bin];
    return levels;
}

/// As in a generated or squelched stream, whose noise is never seen alone.
bool lies_in_silence(const spectrogram& cells, bool follows_silence)
{
    int64_t silent = 0;
    for (int64_t row = 0; row < cells.rows; row++)
        silent += is_silent(cells, row);
    return 2 * silent > cells.rows || (follows_silence && is_silent(cells, cells.rows - 1));
}

} // namespace

int64_t leading_silent_rows(const spectrogram& cells)
{
    int64_t rows = 0;
    while (rows < cells.rows && is_silent(cells, rows))
        rows++;
    // A stuck value also shows in the two rows in which it ends. If those are yet to come, one
    // silent row is left to announce them.
    constexpr int64_t edge_rows = 2;
    if (rows + edge_rows > learning_rows)
        return rows - 1;
    const bool is_stuck =
        rows > 0 && cells.power[(rows - 1) * cells.bins + cells.bins / 2] > silence;
    return std::min(is_stuck ? rows + edge_rows : rows, cells.rows);
}

std::vector<float> first_floors(const spectrogram& cells, bool follows_silence)
{
    const epoch_means means(cells);
    std::vector<float> floors = levels_outside_dips(means);
    std::replace(floors.begin(), floors.end(), 0.f, silence);
    const float usual = quantile(floors, 0.5);
    // A later signal that clips hushes some bins only, which is no dip of the whole band.
    const std::vector<float> at_start = means.quiet_levels(first_epochs);
    for (int64_t bin = 0; bin < cells.bins; bin++)
        if (at_start[bin] > 2 * floors[bin] && at_start[bin] < 2 * usual)
            floors[bin] = std::min(at_start[bin], signal_over_noise * floors[bin]);
    // Between silences, whatever stands over the rest of the band is the signal.
    constexpr float noiseless = 1e10f; // no receiver has a range of 100 dB
    const bool is_signal =
        lies_in_silence(cells, follows_silence) ||
        (follows_silence && *std::max_element(floors.begin(), floors.end()) > noiseless * usual);
    const float highest = is_signal ? 2 * usual : FLT_MAX;
    for (float& floor : floors)
        floor = std::min(floor, highest);
    return floors;
}

bool is_mirrored(const spectrogram& cells)
{
    // The two sides of real samples differ by rounding, and those of complex noise by half.
    constexpr float alike = 0.01f;
    int64_t pairs = 0, matches = 0;
    for (int64_t row = 0; row < cells.rows; row += rows_in_epoch)
        for (int64_t bin = 1; bin < cells.bins / 2; bin++) {
            const float* power = cells.power + row * cells.bins;
            const float a = power[bin], b = power[cells.bins - bin];
            if (a + b > cells.silence_in(row)) {
                pairs++;
                matches += std::abs(a - b) < alike * (a + b);
            }
        }
    return 4 * matches > pairs;
}

} // namespace gr::gpudsp
