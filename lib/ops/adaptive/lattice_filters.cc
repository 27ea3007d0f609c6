#include "ops/adaptive/lattice_filters.h"

namespace gr::gpudsp {
namespace {

using filter = std::vector<std::complex<double>>;

struct predictors {
    filter forward;               ///< of the last stage
    std::vector<filter> backward; ///< of each stage
};

/// The step-up recursion. A stage builds on the backward predictor of one sample earlier, which
/// least squares has since moved along its Kalman gain.
predictors step_up(const std::vector<lattice_stage>& stages)
{
    predictors all{{1}, {{1}}};
    filter gain;
    for (size_t order = 0; order + 1 < stages.size(); order++) {
        const lattice_stage& stage = stages[order];
        const filter& now = all.backward[order];
        filter next(order + 2);
        gain.emplace_back();
        all.forward.emplace_back();
        for (size_t delay = 0; delay <= order; delay++) {
            next[delay + 1] = now[delay];
            if (stage.last_step > 0) {
                next[delay + 1] += stage.last_error * gain[delay];
                gain[delay] += stage.last_step * std::conj(stage.last_error) * now[delay];
            }
        }
        for (size_t delay = 0; delay < next.size(); delay++) {
            const std::complex<double> late = next[delay];
            next[delay] += stage.backward * all.forward[delay];
            all.forward[delay] += std::conj(stage.forward) * late;
        }
        all.backward.push_back(std::move(next));
    }
    return all;
}

} // namespace

lattice_filters filters_of(const std::vector<lattice_stage>& stages)
{
    predictors all = step_up(stages);
    filter estimate(stages.size());
    for (size_t order = 0; order < stages.size(); order++)
        for (size_t delay = 0; delay <= order; delay++)
            estimate[delay] += std::conj(stages[order].tap) * all.backward[order][delay];
    return {std::move(estimate), std::move(all.forward)};
}

std::vector<std::complex<double>> standing_taps(std::vector<lattice_stage> stages)
{
    filter left = filters_of(stages).estimate;
    for (lattice_stage& stage : stages)
        stage.last_step = 0;
    const predictors standing = step_up(stages);
    filter taps(stages.size());
    // A backward predictor's last coefficient is 1.
    for (size_t order = stages.size(); order-- > 0;) {
        taps[order] = std::conj(left[order]);
        for (size_t delay = 0; delay < order; delay++)
            left[delay] -= left[order] * standing.backward[order][delay];
    }
    return taps;
}

} // namespace gr::gpudsp
