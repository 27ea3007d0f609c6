#include "ops/fibre/fibre_control.h"

#include <iomanip>
#include <sstream>

namespace gr::gpudsp {
namespace {

constexpr int64_t max_steps = 1 << 20;
constexpr double max_phase = 1000;       // radians over a link, at the peak
constexpr double max_phase_a_step = 0.1; // at this, a field is wrong by a few per cent
constexpr double fallback_step_km = 0.5;
constexpr double aim = 0.75; // of the tolerance, since predictions are not exact
/// Of the tolerance, what trials accept and aim at. The error of few steps falls more slowly than
/// their square, so its estimate is low.
constexpr double trials_accept = 0.65, trials_aim = 0.5;
/// Steps only grow in number until so many weak frames, or each burst would choose anew.
constexpr int64_t lull = 256;

std::string rounded(double value, int digits = 2)
{
    std::ostringstream out;
    out << std::setprecision(digits) << value;
    return out.str();
}

} // namespace

step_control::step_control(const fibre_spans& spans, bool periodic, double rounding)
    : d_spans(spans), d_periodic(periodic), d_tolerance(spans.link().tolerance),
      d_rounding(rounding)
{
    reset();
}

void step_control::reset()
{
    const double given = d_spans.link().step_km;
    d_plan = given > 0 ? d_spans.equal_steps(given) : d_spans.graded_steps(1, 1);
    d_suited.clear();
    d_strongest = 0;
    d_weak_frames = 0;
}

bool step_control::watches_frames() const
{
    // Back-propagation takes long steps on purpose.
    return d_spans.phase_a_watt() > 0 && !(d_spans.link().backward && d_spans.link().step_km > 0);
}

bool step_control::accepts(const field_statistics& field)
{
    if (std::isnan(field.power))
        return true;
    d_weak_frames = field.local_power < 0.5 * d_strongest ? d_weak_frames + 1 : 0;
    return d_weak_frames < lull &&
           std::any_of(d_suited.begin(), d_suited.end(),
                       [&](const field_statistics& known) { return known.covers(field); });
}

void step_control::adapt(const field_statistics& field, fibre_trials& trials)
{
    if (d_weak_frames >= lull)
        reset();
    if (d_spans.link().step_km > 0) {
        const field_statistics result = trials.run(d_plan);
        if (judge_given_step(field)) // the error of long steps reaches the edge too
            judge_band(field, result);
    } else {
        outcome chosen = choose(field, trials);
        judge_band(field, chosen.result);
        if (chosen.plan.steps > d_plan.steps)
            d_plan = std::move(chosen.plan);
        if (const double lost = d_rounding * double(d_plan.steps); lost > d_tolerance)
            warn(trouble::rounding,
                 text("rounding in ", d_plan.steps, " steps may add an error of ", rounded(lost),
                      ", which is over the tolerance; raise that, or use cf64 instead of cf32"));
    }
    if (d_suited.size() == 16)
        d_suited.pop_front();
    d_suited.push_back(field);
    d_strongest = std::max(d_strongest, field.local_power);
}

int64_t step_control::max_steps_a_span() const { return max_steps / d_spans.count(); }

step_control::outcome step_control::choose(const field_statistics& field, fibre_trials& trials)
{
    const auto run = [&](int64_t steps) {
        const step_plan plan = d_spans.graded_steps(steps, d_spans.stages_for(steps));
        return outcome{plan, trials.run(plan)};
    };
    const double phase =
        d_spans.phase_a_watt() * (field.peak_power + 10 * d_spans.total_noise_power());
    const auto [second, third] = d_spans.dispersion();
    const double slip = (std::abs(second) / 4 + std::abs(third) / 8) * d_spans.link().length_km;
    // Either effect alone is exact in one step.
    if (slip * phase * (1 + phase) < d_tolerance)
        return run(1);
    if (!(phase <= max_phase))
        return fall_back(text("at a peak of ", rounded(field.peak_power, 3),
                              " W, the link turns the phase by ", rounded(phase), " rad"),
                         trials);

    const step_error_model model(d_spans, field);
    const int64_t steps = model.holds() ? model.steps_for(aim * d_tolerance, max_steps_a_span())
                                        : first_trial_steps(field, model, phase);
    if (steps * (model.holds() ? 1 : 2) > max_steps_a_span())
        return fall_back(text("the link needs more than ", max_steps, " steps"), trials);
    return model.holds() ? run(steps) : refine(model, steps, trials);
}

/// Trials start coarse, but not so coarse that two of them agree and are both wrong.
int64_t step_control::first_trial_steps(const field_statistics& field,
                                        const step_error_model& model, double phase) const
{
    const int64_t for_instability = int64_t(phase / 0.4) / d_spans.count() + 1;
    // The error does not go as the step squared while a step loses more than about 9 dB.
    const auto for_loss = int64_t(std::ceil(d_spans.alpha() * d_spans.length(0) / 2));
    // Tones have so few products that resonant runs can agree by chance. Pulses have many.
    const bool may_be_tones = !field.is_noise_like && field.rms_intensity < 3 * field.power;
    const int64_t for_resonance =
        may_be_tones ? std::min(model.steps_without_resonance(),
                                model.steps_for(d_tolerance / 4, max_steps_a_span() / 4))
                     : 0;
    return std::max({model.steps_for(16 * d_tolerance, max_steps_a_span()), for_instability,
                     for_loss, for_resonance});
}

/// Takes ever more steps, and finds each run's error from its difference from the one before.
step_control::outcome step_control::refine(const step_error_model& model, int64_t steps,
                                           fibre_trials& trials)
{
    constexpr double unrelated = 0.3; // a difference that tells nothing of the order of the error
    const int64_t first_steps = steps, stages = std::min(steps, d_spans.stages_for(4 * steps));
    step_plan coarse = d_spans.graded_steps(steps, stages);
    trials.run(coarse);
    // With twice as many, a product could resonate with the steps of both runs alike.
    for (int64_t next = 2 * steps + 1;;) {
        const step_plan fine = d_spans.graded_steps(next, stages);
        const field_statistics result = trials.run(fine);
        const double difference = trials.difference();
        // The error goes as the step squared, but falls more slowly while steps resonate.
        double fall = power(double(next) / double(steps));
        const step_error_model broadened(d_spans, result);
        for (const step_error_model* each : {&model, &broadened})
            if (const double left = each->error(fine); left > 0)
                fall = std::min(fall, each->error(coarse) / left);
        const double error = difference / (difference < unrelated ? std::max(fall - 1, 1.0) : 1);
        if (error <= std::max(trials_accept * d_tolerance, d_rounding * double(fine.steps)))
            return {fine, result};

        const double needed = std::sqrt(error / (trials_aim * d_tolerance));
        // Runs that have begun to resemble each other, as in a soliton's fission, get one more.
        if (!(difference < unrelated) && next >= (difference < 1 ? 128 : 32) * first_steps)
            return fall_back(text("runs of ", coarse.steps, " and ", fine.steps,
                                  " steps still disagree, as in a chaotic field"),
                             trials);
        if (!(double(next) * std::max(needed, 1.5) <= double(max_steps_a_span())))
            return fall_back(text("the link needs more than ", max_steps, " steps"), trials);
        // A run that must be followed by another is best kept short.
        const double growth = difference >= unrelated ? 4
                              : needed <= 6           ? std::max(needed, 1.5)
                                                      : std::clamp(needed / 5, 1.5, 6.0);
        steps = std::exchange(next, int64_t(std::ceil(double(next) * growth)));
        coarse = fine;
    }
}

step_control::outcome step_control::fall_back(const std::string& cause, fibre_trials& trials)
{
    const double step = std::max(fallback_step_km, d_spans.link().length_km / max_steps);
    warn(trouble::unreachable,
         text(cause, ", so the result is inaccurate, from steps of ", rounded(step),
              " km; scale the signal to sqrt(W), raise the tolerance, or give a step"));
    const step_plan plan = d_spans.equal_steps(step);
    return {plan, trials.run(plan)};
}

bool step_control::judge_given_step(const field_statistics& field)
{
    const double step = d_plan.span[0].length / double(d_plan.span[0].steps);
    if (const double phase = std::abs(d_spans.gamma()) * field.peak_power * step;
        phase > max_phase_a_step)
        warn(trouble::long_step,
             text("at ", rounded(field.peak_power, 3), " W, one step turns the phase by ",
                  rounded(phase),
                  " rad, so the result is inaccurate; shorten the step, or scale the signal to "
                  "sqrt(W)"));
    else if (const double error = step_error_model(d_spans, field).error(d_plan);
             error > 10 * d_tolerance)
        warn(trouble::long_step,
             text("steps of ", rounded(step),
                  " km are too long for the dispersion across the signal's band, and give a "
                  "relative error of about ",
                  rounded(error, 1), "; shorten the step, or give none"));
    else
        return true;
    return false;
}

void step_control::judge_band(const field_statistics& field, const field_statistics& result)
{
    if (!(field.power > 0 && result.power > 0))
        return;
    const auto [edge_before, share] = field.edge_power_and_share();
    const auto size = double(field.cut.size);
    // Noise lies at the edge too, and so does the jump where a frame wraps. An input's floor is
    // taken as noise, unless the input fills the band.
    const double floor = edge_before / field.power, chance = 1.2 + 5 / std::sqrt(share * size + 1);
    const double excused =
        chance * ((floor < 0.3 * share ? floor : 0) +
                  share * d_spans.total_noise_power() / result.power + (d_periodic ? 0 : 1 / size));
    const double at_edge = result.edge_power_and_share().first / result.power;
    const double phase = std::min(1.0, d_spans.phase_a_watt() * field.rms_intensity);
    if (phase * phase * (at_edge - excused) > 1e-4)
        warn(trouble::aliasing,
             text("the field reaches the edge of its band, with ", rounded(at_edge),
                  " of its power in the outer tenth, so the result is aliased; raise the sample "
                  "rate"));
}

void step_control::warn(trouble kind, const std::string& message)
{
    if (std::find(d_told.begin(), d_told.end(), kind) != d_told.end())
        return;
    d_told.push_back(kind);
    if (d_warnings)
        *d_warnings += message + "\n";
    else
        notify("fibre: " + message);
}

std::string step_control::take_warnings()
{
    return std::exchange(d_warnings, std::string()).value_or("");
}

} // namespace gr::gpudsp
