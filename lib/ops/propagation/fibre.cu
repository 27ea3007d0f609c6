#include "ops/propagation/fibre.h"

#include "core/history.h"
#include "ops/propagation/stepper.h"

#include <deque>

namespace gr::gpudsp {
namespace {

constexpr double light_speed = 299792458, planck = 6.62607015e-34;

/// In s^2/km.
double beta2_of(const fibre_link& link)
{
    const double wavelength = link.wavelength_nm * 1e-9;
    return link.beta2 ? *link.beta2 * 1e-24
                      : -link.dispersion * 1e-3 * wavelength * wavelength / (2 * pi * light_speed);
}

/// How far either way, in samples, the link spreads one, with room for the response's tails.
double memory_of(const fibre_link& link, double sample_rate)
{
    const double edge = pi * sample_rate;
    const double delay =
        std::abs(beta2_of(link)) * edge + std::abs(link.beta3) * 1e-36 * edge * edge / 2;
    return std::ceil(1.25 * delay * link.length_km * sample_rate) + 256;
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

template <class T>
class fibre final : public op {
public:
    fibre(double sample_rate, const fibre_link& link, framing cut, const std::string& device)
        : op(shape_for(link, cut), device), d_link(link), d_rate(sample_rate), d_cut(cut),
          d_alpha(link.loss_db_km * std::log(10.0) / 10), d_past_x(*this, 2 * cut.guard),
          d_past_y(*this, link.polarisations == 2 ? 2 * cut.guard : 0)
    {
        const double span =
            link.span_km > 0 ? std::min(link.span_km, link.length_km) : link.length_km;
        d_spans = whole_parts(link.length_km, span);
        add_section(span);
        if (const double rest = link.length_km - double(d_spans - 1) * span;
            rest < span * (1 - 1e-9))
            add_section(rest);
        d_frames.reserve(this->device(), cut.frame * link.polarisations);
    }

private:
    struct section {
        double length;
        int64_t steps;
        double kerr;
        stepper<T> engine;
    };

    static op_shape shape_for(const fibre_link& link, framing cut)
    {
        const std::vector<port> ports(link.polarisations, port_of<cx<T>>());
        op_shape shape{"fibre", ports, ports};
        shape.frame_in = shape.frame_out = cut.hop();
        shape.delay = cut.guard;
        return shape;
    }

    static int64_t whole_parts(double length, double part)
    {
        return length > 0 ? std::max<int64_t>(1, int64_t(std::ceil(length / part - 1e-9))) : 1;
    }

    void add_section(double length)
    {
        const int64_t steps = whole_parts(length, d_link.step_km), size = d_cut.frame;
        const double dz = (d_link.backward ? -length : length) / double(steps),
                     decay = d_alpha * dz / 2;
        // The power is taken in mid-step, and this is its integral over the step.
        const double effective = decay == 0 ? dz : dz * std::sinh(decay) / decay;
        d_sections.push_back({length,
                              steps,
                              d_link.gamma * effective * (d_link.polarisations == 2 ? 8.0 / 9 : 1),
                              {device(), queue(), {size}, d_link.polarisations}});
        complex_values half(size);
        for (int64_t k = 0; k < size; k++) {
            const double w = 2 * pi * d_rate * double(2 * k < size ? k : k - size) / double(size);
            const double phase =
                beta2_of(d_link) / 2 * w * w - d_link.beta3 * 1e-36 / 6 * w * w * w;
            half[k] = std::polar(std::exp(-decay / 2), phase * dz / 2);
        }
        d_sections.back().engine.set_half_kinetic(half);
        d_sections.back().engine.potential().assign({1});
    }

    void on_restart() override
    {
        d_past_x.clear();
        d_past_y.clear();
    }

    int64_t ready(int64_t wanted) override
    {
        const int64_t points = d_cut.frame * d_link.polarisations,
                      steps = d_spans * d_sections.front().steps;
        return items_for_a_moment(*this, wanted,
                                  operations_a_point * double(points) * double(steps));
    }

    void process(const op_call& call) override
    {
        const int ports = d_link.polarisations, paired = ports - 1;
        const auto x = d_past_x.before(call.in<cx<T>>(0), call.items);
        const auto y = d_past_y.before(call.in<cx<T>>(paired), call.items);
        const int64_t hop = d_cut.hop(), values = d_cut.frame * ports;
        in_pieces(
            call.items / hop, scratch_items<cx<T>>(device(), values),
            [&](int64_t first, int64_t count) {
                cx<T>* frames = d_frames.reserve(device(), count * values);
                generate(queue(), frames, count * ports, d_cut.frame,
                         cut_frame<T>{x, y, d_cut, first, paired});
                propagate(frames, count, call.first + first * hop - 2 * d_cut.guard);
                for (int port = 0; port < ports; port++)
                    generate(queue(), call.out<cx<T>>(port) + first * hop, count, hop,
                             middle_of_frame<T>{frames + port * d_cut.frame + d_cut.guard, values});
            });
        d_past_x.advance();
        d_past_y.advance();
    }

    void propagate(cx<T>* frames, int64_t count, int64_t start)
    {
        for (int64_t i = 0; i < d_spans; i++) {
            const int64_t span = d_link.backward ? d_spans - 1 - i : i;
            section& part = span == d_spans - 1 ? d_sections.back() : d_sections.front();
            const auto amplify = [&](double gain, double noise_power) {
                if (d_link.span_km > 0)
                    generate(queue(), frames, count * d_link.polarisations, d_cut.frame,
                             amplified<T>{frames, d_cut, start, d_link.polarisations - 1,
                                          T(std::sqrt(gain)), T(noise_power),
                                          mixed(mixed(d_link.seed) + span)});
            };
            const double gain = std::exp(d_alpha * part.length);
            if (d_link.backward)
                amplify(1 / gain, 0);
            part.engine.run(frames, frames, count, part.steps, {0, part.kerr}, false);
            if (!d_link.backward)
                amplify(gain, noise_power(gain));
        }
    }

    /// Spontaneous emission in one polarisation, over the sampled band.
    double noise_power(double gain) const
    {
        if (!d_link.noise_figure_db)
            return 0;
        const double photon = planck * light_speed / (d_link.wavelength_nm * 1e-9);
        return (gain * std::pow(10, *d_link.noise_figure_db / 10) - 1) / 2 * photon * d_rate;
    }

    fibre_link d_link;
    double d_rate;
    framing d_cut;
    double d_alpha;
    int64_t d_spans = 0;
    history<cx<T>> d_past_x, d_past_y;
    std::deque<section> d_sections;
    device_array<cx<T>> d_frames;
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
    check.positive("step_km", link.step_km);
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

std::unique_ptr<op> make_fibre(double sample_rate, const fibre_link& link, int64_t frame,
                               bool periodic, const std::string& dtype, const std::string& device)
{
    const checks check("fibre");
    check.positive("sample_rate", sample_rate);
    check_link(check, link);
    const double memory = periodic ? 0 : memory_of(link, sample_rate);
    check.real_range("the dispersion's memory, in samples,", memory, 0, double(max_fft_size) / 8);
    const auto guard = int64_t(memory);
    // Odd-order dispersion jumps at the band's edge, so its response has long tails.
    if (frame == 0 && !periodic)
        frame = int64_t(1) << log2_up(
                    std::max<int64_t>(8 * guard, link.beta3 == 0 ? 1 << 13 : 1 << 17));
    check.range("frame", frame, 2 * guard + 1, max_fft_size);
    return make_in_precision<op, fibre>(check, dtype, sample_rate, link, framing{frame, guard},
                                        device);
}

} // namespace gr::gpudsp
