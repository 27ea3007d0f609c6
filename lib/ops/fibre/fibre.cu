#include "ops/fibre/fibre.h"

#include "core/history.h"
#include "ops/fibre/fibre_control.h"
#include "ops/fibre/fibre_survey.cuh"
#include "ops/split_step/stepper.h"

namespace gr::gpudsp {
namespace {

/// How far either way, in samples, the link spreads one, with room for the response's tails.
double memory_of(const fibre_spans& spans)
{
    const auto [second, third] = spans.dispersion();
    const double delay_at_edge = (std::abs(second) + 0.75 * std::abs(third)) / (2 * pi);
    return std::ceil(1.25 * delay_at_edge * spans.link().length_km) + 256;
}

struct framing {
    int64_t frame, guard;
    GPUDSP_HD int64_t hop() const { return frame - 2 * guard; }
};

/// Row r of the frames is polarisation r % polarisations of frame r / polarisations.
template <class T>
struct cut_frame {
    stream_view<cx<T>> x, y;
    framing cut;
    int64_t first;
    int paired;

    GPUDSP_HD cx<T> operator()(int64_t row, int64_t place) const
    {
        const int64_t at = (first + (row >> paired)) * cut.hop() - 2 * cut.guard + place;
        return row & paired ? y[at] : x[at];
    }
};

template <class T>
struct middle_of_frame {
    const cx<T>* first;
    int64_t stride;
    GPUDSP_HD cx<T> operator()(int64_t frame, int64_t place) const
    {
        return first[frame * stride + place];
    }
};

/// The noise is a function of a sample's place in the stream, so overlapping frames agree on it.
template <class T>
struct amplified {
    const cx<T>* frames;
    framing cut;
    int64_t start; ///< of the first frame in the stream
    int paired;
    T gain, noise_power;
    uint64_t key;

    GPUDSP_HD cx<T> operator()(int64_t row, int64_t place) const
    {
        const cx<T> signal = gain * frames[row * cut.frame + place];
        if (noise_power == 0)
            return signal;
        const auto sample = uint64_t(start + (row >> paired) * cut.hop() + place);
        const uint64_t bits = mixed(key ^ mixed(2 * sample + (row & paired)));
        const T uniform = (T(uint32_t(bits)) + T(0.5)) * T(0x1p-32);
        return signal +
               T(sqrt(-noise_power * log(uniform))) * phasor(T(int32_t(bits >> 32)) * T(0x1p-31));
    }
};

/// Loss and dispersion over half a step, in the order of a spectrum that lies in `rows` rows.
template <class T>
struct half_step {
    dispersion_curve half_turns; ///< by bin, and not by frequency
    double gain;
    int64_t size, rows;

    GPUDSP_HD cx<T> operator()(int64_t row, int64_t column) const
    {
        const int64_t bin = column * rows + row;
        return precision_cast<T>(gain *
                                 phasor(half_turns.at(double(2 * bin < size ? bin : bin - size))));
    }
};

template <class T>
class fibre final : public fibre_op {
public:
    fibre(const fibre_spans& spans, framing cut, const std::string& device)
        : fibre_op(shape_for(spans.link(), cut), device), d_spans(spans), d_link(d_spans.link()),
          d_cut(cut), d_values(cut.frame * d_link.polarisations),
          d_control(d_spans, cut.guard == 0, std::is_same_v<T, float> ? 2e-7 : 2e-16),
          d_past_x(*this, 2 * cut.guard),
          d_past_y(*this, d_link.polarisations == 2 ? 2 * cut.guard : 0),
          d_stepper(this->device(), queue(), {cut.frame}, d_link.polarisations),
          d_kept_steps(std::clamp<int64_t>(kept_values / cut.frame, 1, d_link.step_km > 0 ? 2 : 16))
    {
        d_stepper.potential().assign({1});
        d_half_steps.reserve(this->device(), int64_t(d_kept_steps.size()) * cut.frame);
        d_frames.reserve(this->device(), d_values);
        if (d_control.watches_frames())
            d_survey.emplace(*this, cut.frame, d_link.polarisations);
    }

    int64_t steps() const override { return d_control.plan().steps; }
    std::string take_warnings() override { return d_control.take_warnings(); }

private:
    static constexpr int64_t kept_values = 1 << 20; ///< of the factors for steps of several lengths

    /// Its runs go to two buffers in turn, and leave the frame as it is.
    class trials final : public fibre_trials {
    public:
        trials(fibre& owner, const cx<T>* frame, int64_t start)
            : d_owner(owner), d_frame(frame), d_start(start)
        {
        }
        field_statistics run(const step_plan& plan) override
        {
            std::swap(d_owner.d_latest_trial, d_owner.d_earlier_trial);
            cx<T>* result = d_owner.d_latest_trial.reserve(d_owner.device(), d_owner.d_values);
            d_owner.queue().copy(result, d_frame, d_owner.d_values * sizeof(cx<T>));
            d_owner.propagate(plan, result, 1, d_start);
            return d_owner.d_survey->statistics(result, 1)[0];
        }
        double difference() override
        {
            return d_owner.d_survey->difference(d_owner.d_earlier_trial.get(),
                                                d_owner.d_latest_trial.get());
        }

    private:
        fibre& d_owner;
        const cx<T>* d_frame;
        int64_t d_start;
    };

    static op_shape shape_for(const fibre_link& link, framing cut)
    {
        const std::vector<port> ports(link.polarisations, port_of<cx<T>>());
        op_shape shape{"fibre", ports, ports};
        shape.frame_in = shape.frame_out = cut.hop();
        shape.delay = cut.guard;
        return shape;
    }

    void on_restart() override
    {
        d_past_x.clear();
        d_past_y.clear();
    }

    void on_reset() override { d_control.reset(); }

    int64_t ready(int64_t wanted) override
    {
        // The next frames may need more steps than the last did.
        const double usual = d_link.step_km == 0 && d_survey ? 2 * d_link.length_km : 0;
        return items_for_a_moment(*this, wanted,
                                  operations_a_point * double(d_values) *
                                      std::max(double(steps()), usual));
    }

    void process(const op_call& call) override
    {
        const int ports = d_link.polarisations, paired = ports - 1;
        const auto x = d_past_x.before(call.in<cx<T>>(0), call.items);
        const auto y = d_past_y.before(call.in<cx<T>>(paired), call.items);
        const int64_t hop = d_cut.hop(), values = d_values;
        in_pieces(
            call.items / hop, scratch_items<cx<T>>(device(), values),
            [&](int64_t first, int64_t count) {
                cx<T>* frames = d_frames.reserve(device(), count * values);
                generate(queue(), frames, count * ports, d_cut.frame,
                         cut_frame<T>{x, y, d_cut, first, paired});
                propagate_watched(frames, count, call.first + first * hop - 2 * d_cut.guard);
                for (int port = 0; port < ports; port++)
                    generate(queue(), call.out<cx<T>>(port) + first * hop, count, hop,
                             middle_of_frame<T>{frames + port * d_cut.frame + d_cut.guard, values});
            });
        d_past_x.advance();
        d_past_y.advance();
    }

    /// Frames that the plan suits go together. Any other goes alone, and may change the plan.
    void propagate_watched(cx<T>* frames, int64_t count, int64_t start)
    {
        int64_t done = 0;
        const auto propagate_up_to = [&](int64_t end) {
            if (end > done)
                propagate(d_control.plan(), frames + done * d_values, end - done,
                          start + done * d_cut.hop());
        };
        const auto fields =
            d_survey ? d_survey->statistics(frames, count) : std::vector<field_statistics>();
        for (int64_t i = 0; i < int64_t(fields.size()); i++) {
            if (d_control.accepts(fields[i]))
                continue;
            propagate_up_to(i);
            trials runs(*this, frames + i * d_values, start + i * d_cut.hop());
            d_control.adapt(fields[i], runs);
            queue().copy(frames + i * d_values, d_latest_trial.get(), d_values * sizeof(cx<T>));
            done = i + 1;
        }
        propagate_up_to(count);
        if (d_survey && queue().is_dry_run())
            d_survey->difference(d_earlier_trial.reserve(device(), d_values),
                                 d_latest_trial.reserve(device(), d_values));
    }

    void propagate(const step_plan& plan, cx<T>* frames, int64_t count, int64_t start)
    {
        const int64_t last = d_spans.count() - 1;
        for (int64_t i = 0; i <= last; i++) {
            const int64_t span = d_link.backward ? last - i : i;
            const auto amplify = [&](double gain) {
                if (d_link.span_km > 0)
                    generate(queue(), frames, count * d_link.polarisations, d_cut.frame,
                             amplified<T>{frames, d_cut, start, d_link.polarisations - 1,
                                          T(std::sqrt(gain)), T(d_spans.noise_power(span)),
                                          mixed(mixed(d_link.seed) + span)});
            };
            const std::vector<stage>& stages = span == last ? plan.last_span : plan.span;
            const double gain = std::exp(d_spans.alpha() * d_spans.length(span));
            if (d_link.backward) {
                amplify(1 / gain);
                for (auto each = stages.rbegin(); each != stages.rend(); ++each)
                    take_steps(frames, count, -each->length / double(each->steps), each->steps);
            } else {
                for (const stage& each : stages)
                    take_steps(frames, count, each.length / double(each.steps), each.steps);
                amplify(gain);
            }
        }
    }

    void take_steps(cx<T>* frames, int64_t count, double step, int64_t steps)
    {
        // The power is taken in mid-step, and this is its integral over the step.
        const double decay = d_spans.alpha() * step / 2;
        const double effective = decay == 0 ? step : step * std::sinh(decay) / decay;
        d_stepper.use_half_kinetic(half_step_of(step));
        d_stepper.run(frames, frames, count, steps, {0, d_spans.gamma() * effective}, false);
    }

    const cx<T>* half_step_of(double step)
    {
        const auto kept = std::find(d_kept_steps.begin(), d_kept_steps.end(), step);
        if (kept != d_kept_steps.end())
            return d_half_steps.get() + (kept - d_kept_steps.begin()) * d_cut.frame;
        const int64_t size = d_cut.frame, rows = d_stepper.spectrum_rows();
        const auto [second, third] = d_spans.dispersion();
        const double scale = step / (2 * pi * double(size) * double(size));
        cx<T>* factors = d_half_steps.get() + int64_t(d_oldest_kept) * size;
        generate(queue(), factors, rows, size / rows,
                 half_step<T>{{scale * second, scale * third / double(size)},
                              std::exp(-d_spans.alpha() * step / 4),
                              size,
                              rows});
        if (!queue().is_dry_run()) {
            d_kept_steps[d_oldest_kept] = step;
            d_oldest_kept = (d_oldest_kept + 1) % d_kept_steps.size();
        }
        return factors;
    }

    fibre_spans d_spans;
    const fibre_link& d_link;
    framing d_cut;
    int64_t d_values; ///< in a frame
    step_control d_control;
    history<cx<T>> d_past_x, d_past_y;
    stepper<T> d_stepper;
    std::optional<fibre_survey<T>> d_survey;
    std::vector<std::optional<double>> d_kept_steps; ///< whose factors d_half_steps holds
    size_t d_oldest_kept = 0;
    device_array<cx<T>> d_frames, d_half_steps, d_latest_trial, d_earlier_trial;
};

void check_link(const checks& check, const fibre_link& link)
{
    check.real_range("length_km", link.length_km, 0, 1e6);
    check.real_range("loss_db_km", link.loss_db_km, 0, 1e6);
    check.finite("dispersion", link.dispersion);
    check.finite("beta2", link.beta2.value_or(0));
    check.finite("beta3", link.beta3);
    check.finite("gamma", link.gamma);
    check.positive("wavelength_nm", link.wavelength_nm);
    check.real_range("tolerance", link.tolerance, 1e-9, 0.1);
    if (link.step_km != 0)
        check.real_range("step_km", link.step_km, link.length_km * 1e-7, 1e6);
    if (link.span_km != 0)
        check.real_range("span_km", link.span_km, link.length_km * 1e-5, 1e6);
    const double unamplified =
        link.span_km > 0 ? std::min(link.span_km, link.length_km) : link.length_km;
    check.real_range("the loss in dB between amplifiers", link.loss_db_km * unamplified, 0, 300);
    if (link.noise_figure_db) {
        check.real_range("noise_figure_db", *link.noise_figure_db, 0, 100);
        check.that(link.span_km > 0, "span_km", link.span_km,
                   "above 0 when noise_figure_db is given");
    }
    check.range("polarisations", link.polarisations, 1, 2);
}

} // namespace

std::unique_ptr<fibre_op> fibre_op::make(double sample_rate, const fibre_link& link, int64_t frame,
                                         bool periodic, const std::string& dtype,
                                         const std::string& device)
{
    const checks check("fibre");
    check.positive("sample_rate", sample_rate);
    check_link(check, link);
    const fibre_spans spans(link, sample_rate);
    const double memory = periodic ? 0 : memory_of(spans);
    check.real_range("the dispersion's memory, in samples,", memory, 0, double(max_fft_size) / 8);
    const auto guard = int64_t(memory);
    // Odd-order dispersion jumps at the band's edge, so its response has long tails.
    if (frame == 0 && !periodic)
        frame = int64_t(1) << log2_up(
                    std::max<int64_t>(8 * guard, link.beta3 == 0 ? 1 << 13 : 1 << 17));
    check.range("frame", frame, 2 * guard + 1, max_fft_size);
    return make_in_precision<fibre_op, fibre>(check, dtype, spans, framing{frame, guard}, device);
}

} // namespace gr::gpudsp
