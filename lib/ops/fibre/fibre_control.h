#pragma once

#include "ops/fibre/fibre_error.h"

#include <deque>
#include <optional>

namespace gr::gpudsp {

/// Runs of one frame through the whole link.
class fibre_trials {
public:
    virtual ~fibre_trials() = default;
    /// Returns the statistics of the result.
    virtual field_statistics run(const step_plan& plan) = 0;
    /// Between the last two results, as a relative RMS value.
    virtual double difference() = 0;
};

/// Chooses a link's steps, or judges the given ones, from the frames in their order. So the steps
/// do not depend on how a stream is cut into calls.
class step_control {
public:
    /// `rounding` is the relative error that the precision adds in a step.
    step_control(const fibre_spans& spans, bool periodic, double rounding);

    const step_plan& plan() const { return d_plan; }
    /// If not, plan() serves every frame, and there is nothing to warn of.
    bool watches_frames() const;
    /// Whether plan() is known to suit the next frame. If not, adapt() must follow.
    bool accepts(const field_statistics& field);
    /// The last of the trials is the frame's result.
    void adapt(const field_statistics& field, fibre_trials& trials);
    void reset();

    /// Those since the last call, a line each. Until the first call, they are printed instead.
    std::string take_warnings();

private:
    enum class trouble : uint8_t { long_step, unreachable, rounding, aliasing };
    struct outcome {
        step_plan plan;
        field_statistics result;
    };

    outcome choose(const field_statistics& field, fibre_trials& trials);
    int64_t first_trial_steps(const field_statistics& field, const step_error_model& model,
                              double phase) const;
    outcome refine(const step_error_model& model, int64_t steps, fibre_trials& trials);
    outcome fall_back(const std::string& cause, fibre_trials& trials);
    /// Whether it is short enough.
    bool judge_given_step(const field_statistics& field);
    void judge_band(const field_statistics& field, const field_statistics& result);
    void warn(trouble kind, const std::string& message);
    int64_t max_steps_a_span() const;

    const fibre_spans& d_spans;
    bool d_periodic;
    double d_tolerance, d_rounding;
    step_plan d_plan;
    std::deque<field_statistics> d_suited; ///< fields that d_plan suits
    double d_strongest = 0;                ///< their highest local power
    int64_t d_weak_frames = 0;             ///< in a row
    std::vector<trouble> d_told;
    std::optional<std::string> d_warnings;
};

} // namespace gr::gpudsp
