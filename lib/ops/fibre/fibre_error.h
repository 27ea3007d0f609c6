#pragma once

#include "ops/fibre/fibre_field.h"
#include "ops/fibre/fibre_spans.h"

namespace gr::gpudsp {

/// Predicts the split step's relative RMS error from a field's spectrum, for a Gaussian field and
/// to first order in the Kerr effect.
///
/// Three frequencies mix to a fourth, whose phase slips by their mismatch in each km. Steps sum
/// that oscillation by the midpoint rule. Its error is a term at each end of a stage, and a
/// resonance wherever a step slips by whole turns.
class step_error_model {
public:
    step_error_model(const fibre_spans& spans, const field_statistics& field);

    double error(const step_plan& plan) const;
    /// The fewest graded steps a span for this error, or more than `most` if those do not reach it.
    int64_t steps_for(double error, int64_t most) const;
    /// Equal steps a span, in which nine tenths of the mixing slips by less than half a turn.
    int64_t steps_without_resonance() const;
    /// Whether the field and the link meet the assumptions. If not, the error is only a guess.
    bool holds() const { return d_holds; }

private:
    struct mixing {
        double mismatch, share; ///< in rad/km; of all products
    };
    void tally_mismatches(const field_statistics& field, double noise_power);
    double squared_error(const std::vector<stage>& span) const;

    const fibre_spans& d_spans;
    std::vector<mixing> d_mixings;
    double d_strength = 0; ///< the products' relative power, over the length squared, at launch
    double d_growth = 1;   ///< of an error, as the Kerr effect works on it
    bool d_holds = false;
};

} // namespace gr::gpudsp
