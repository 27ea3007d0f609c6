#include "ops/measure/spectrometer.h"

#include "core/history.h"
#include "core/unpack.h"
#include "core/window_sum.h"
#include "fft/fft_engine.h"
#include "ops/measure/fused_spectra.h"

#include <array>
#include <numeric>
#include <optional>

namespace gr::gpudsp {
namespace {

/// In the order of frame_format.
constexpr std::array frame_format_names{"cf32", "rf32", "ci8", "cu8", "ci16"};

template <class S>
struct folded_frame {
    frame_source frames;

    GPUDSP_HD cf32 operator()(int64_t frame, int64_t place) const
    {
        const S* in = reinterpret_cast<const S*>(frames.frame(frame));
        cf32 sum = frames.window[place] * unscaled(in[place]);
        for (int64_t at = place + frames.size; at < frames.taps * frames.size; at += frames.size)
            sum = multiply_add(frames.window[at], unscaled(in[at]), sum);
        return sum;
    }
};

struct bin_power {
    const cf32* spectra;
    int64_t size;
    GPUDSP_HD double operator()(int64_t frame, int64_t bin) const
    {
        return power(spectra[frame * size + bin]);
    }
};

/// Where two real frames share a transform, the sum of their powers is the even part of its power.
struct partial_power {
    const float* partials;
    int64_t size;
    bool is_paired;

    GPUDSP_HD float operator()(int64_t piece, int64_t bin) const
    {
        const float* row = partials + piece * size;
        return is_paired ? 0.5f * row[bin] + 0.5f * row[bin ? size - bin : 0] : row[bin];
    }
};

/// A bin's power as the real part, and its square as the imaginary one.
struct bin_moments {
    bin_power powers;
    GPUDSP_HD cf64 operator()(int64_t frame, int64_t bin) const
    {
        const double once = powers(frame, bin);
        return {once, once * once};
    }
};

/// Nita and Gary's estimator, whose mean is 1 for Gaussian noise.
struct emit_kurtosis {
    emit_spectrum layout;
    double count;

    GPUDSP_HD void operator()(int64_t spectrum, int64_t bin, cf64 sums) const
    {
        const int64_t size = layout.size, place = layout.real_input ? bin : (bin + size / 2) % size;
        // Real samples have real bins at both ends, with half the degrees of freedom.
        const double freedom = layout.real_input && (bin == 0 || 2 * bin == size) ? 0.5 : 1;
        const double spread = count * sums.im / (sums.re * sums.re) - 1;
        if (place < layout.bins)
            layout.out[spectrum * layout.bins + place] =
                sums.re == 0 ? 1 : float((count * freedom + 1) / (count - 1) * spread);
    }
};

/// emit_spectrum gives real samples' inner bins four times their power, and a density wants twice.
/// So the window halves all, and this restores the bins at the ends.
struct double_end_bins {
    emit_spectrum layout;

    GPUDSP_HD void operator()(int64_t spectrum) const
    {
        constexpr float silence_db = -299.99f, twice_db = 3.0103f;
        for (int end = 0; end < 2 - layout.size % 2; end++) {
            float& level = layout.out[spectrum * layout.bins + end * (layout.bins - 1)];
            level = !layout.db ? 2 * level : level > silence_db ? level + twice_db : level;
        }
    }
};

void check_average(int64_t average, int64_t size, const std::string& mode)
{
    checks("spectrometer").range("average", average, mode == "kurtosis" ? 2 : 1, max_window / size);
}

/// Hann; for a filter bank, times a sinc one bin wide.
std::vector<float> default_window(int64_t size, int64_t taps)
{
    const int64_t length = size * taps;
    std::vector<float> window(length, 1);
    for (int64_t n = 0; n < length && length > 2; n++) {
        const double phase = pi * (double(n) - double(length - 1) / 2) / double(size);
        const double sinc = taps == 1 || phase == 0 ? 1 : std::sin(phase) / phase;
        window[n] = float(sinc * (0.5 - 0.5 * std::cos(2 * pi * double(n) / double(length - 1))));
    }
    return window;
}

class spectrometer final : public spectrometer_op {
public:
    spectrometer(const op_shape& shape, const spectrometer_settings& settings, frame_format format,
                 const std::string& device)
        : spectrometer_op(shape, device), d_size(settings.fft_size), d_span(d_size * settings.taps),
          d_hop(d_size - settings.overlap), d_mode(settings.mode),
          d_bytes(shape.inputs[0].item_bytes()), d_combine{settings.mode == "max"},
          d_history(*this, (d_span - shape.step) * d_bytes, d_span * d_bytes)
    {
        set_window(settings.window, true);
        d_frames.format = format;
        d_frames.sample_bytes = int(d_bytes);
        d_frames.taps = int(settings.taps);
        d_frames.size = d_emit.size = d_size;
        d_frames.hop = d_hop;
        d_emit.bins = shape.outputs[0].dims[0];
        d_emit.real_input = format == frame_format::rf32;
        d_emit.db = settings.db;
        plan_for(settings.average);
    }

    void set_average(int64_t average) override
    {
        check_average(average, d_size, d_mode);
        if (average == d_average)
            return;
        plan_for(average);
        // The count begins anew, with the samples that wait for the next transform.
        d_carried_over = taken() - frames_within(taken()) * d_hop;
        op_shape changed = shape();
        changed.frame_in = d_hop * average;
        reshape(changed);
        restart();
        d_carried_over = 0;
    }

    void set_window(std::vector<float> window, bool normalize) override
    {
        const checks check("spectrometer");
        if (window.empty())
            window = default_window(d_size, d_span / d_size);
        check.values("window", window, d_span, d_span);
        double gain = normalize ? gain_of(window) : 1;
        check.that(gain != 0, "the sum of window", gain, "other than 0");
        with_component(shape().inputs[0].type, [&](auto c) { gain *= full_scale<decltype(c)>; });
        for (float& weight : window)
            weight = float(weight / gain);
        d_window.assign(*this, window);
        d_frames.window = d_window.get();
    }

private:
    int64_t frames_within(int64_t samples) const
    {
        return samples < d_span ? 0 : (samples - d_span) / d_hop + 1;
    }
    bool is_one_sided_density() const
    {
        return d_mode == "density" && !shape().inputs[0].type.complex;
    }
    double gain_of(const std::vector<float>& window) const
    {
        if (d_mode != "density")
            return std::accumulate(window.begin(), window.end(), 0.0);
        const double energy = std::inner_product(window.begin(), window.end(), window.begin(), 0.0);
        return std::sqrt(is_one_sided_density() ? 2 * energy : energy);
    }

    void plan_for(int64_t average)
    {
        // The compiled kernels sum only the powers.
        const bool is_kurtosis = d_mode == "kurtosis";
        auto fused =
            is_kurtosis ? nullptr : fused_spectra::make(*this, d_frames, average, d_combine.hold);
        if (fused)
            d_history.lengthen(0, fused->samples_in_one_read() * d_bytes);
        else if (!d_fft)
            d_fft.emplace(device(), queue(), std::vector{d_size});
        if (is_kurtosis)
            d_moments = std::make_unique<window_sum<cf64>>(device(), queue(), average, d_size);
        else
            d_sum = std::make_unique<power_sum>(device(), queue(), average, d_size, d_combine);
        d_fused = std::move(fused);
        d_average = average;
        d_emit.scale = d_combine.hold ? 1 : 1 / double(average);
    }

    int64_t items_carried_over() const override { return d_carried_over; }
    void on_restart() override { d_sum ? d_sum->restart() : d_moments->restart(); }

    void process(const op_call& call) override
    {
        const int64_t done = frames_within(call.first),
                      frames = frames_within(call.first + call.items) - done;
        d_frames.bytes = d_history.before(call.in<char>(), call.items * d_bytes);
        d_emit.out = call.out<float>();

        const int64_t at_once =
            d_fused ? d_fused->frames_at_once() : scratch_items<cf32>(device(), d_size);
        in_pieces(frames, at_once, [&](int64_t first, int64_t count) {
            d_frames.start = (done + first) * d_hop - call.first;
            const int64_t ended =
                d_sum ? d_sum->windows_ended_by(count) : d_moments->windows_ended_by(count);
            d_fused ? add_fused(count) : add_in_passes(count);
            if (is_one_sided_density())
                for_each(queue(), ended, double_end_bins{d_emit});
            d_emit.out += ended * d_emit.bins;
        });
        d_history.advance();
    }

    void add_fused(int64_t frames)
    {
        const window_split cut =
            d_sum->split(frames, d_fused->piece_rows_for(d_sum->split(frames, 1)));
        if (const float* partials = d_fused->run(d_frames, cut, d_emit))
            d_sum->add_pieces(cut, partial_power{partials, d_size, d_fused->is_paired()}, d_emit);
    }

    void add_in_passes(int64_t frames)
    {
        cf32* spectra = d_spectra.reserve(device(), frames * d_size);
        switch (d_frames.format) {
        case frame_format::cf32:
            generate(queue(), spectra, frames, d_size, folded_frame<cf32>{d_frames});
            break;
        case frame_format::rf32:
            generate(queue(), spectra, frames, d_size, folded_frame<float>{d_frames});
            break;
        case frame_format::ci8:
            generate(queue(), spectra, frames, d_size, folded_frame<cx<int8_t>>{d_frames});
            break;
        case frame_format::cu8:
            generate(queue(), spectra, frames, d_size, folded_frame<cx<uint8_t>>{d_frames});
            break;
        case frame_format::ci16:
            generate(queue(), spectra, frames, d_size, folded_frame<cx<int16_t>>{d_frames});
        }
        d_fft->run({spectra, spectra, frames, true});
        const bin_power powers{spectra, d_size};
        if (d_sum)
            d_sum->add_rows(frames, powers, d_emit);
        else
            d_moments->add_rows(frames, bin_moments{powers},
                                emit_kurtosis{d_emit, double(d_average)});
    }

    using power_sum = window_sum<double, sum_or_hold>;

    int64_t d_size, d_span, d_hop;
    std::string d_mode;
    int64_t d_bytes, d_average = 0, d_carried_over = 0;
    sum_or_hold d_combine;
    history<char> d_history;
    std::unique_ptr<power_sum> d_sum;
    std::unique_ptr<window_sum<cf64>> d_moments; ///< instead, for the kurtosis
    frame_source d_frames{};
    emit_spectrum d_emit{};
    std::optional<array_fft<float>> d_fft;
    std::unique_ptr<fused_spectra> d_fused;
    device_array<float> d_window;
    device_array<cf32> d_spectra;
};

} // namespace

std::unique_ptr<spectrometer_op> spectrometer_op::make(const spectrometer_settings& settings,
                                                       const std::string& device)
{
    const checks check("spectrometer");
    const int64_t size = settings.fft_size;
    check.range("fft_size", size, 1, max_fft_size);
    check_average(settings.average, size, settings.mode);
    check.range("taps", settings.taps, 1, std::min<int64_t>(64, max_fft_size / size));
    check.range("overlap", settings.overlap, 0, size - 1);
    check.one_of("mode", settings.mode, {"mean", "max", "density", "kurtosis"});
    check.that(!settings.db || settings.mode != "kurtosis", "db", "true", "false for the kurtosis");
    const std::vector<std::string> formats(frame_format_names.begin(), frame_format_names.end());
    check.one_of("dtype", settings.dtype, formats);
    const int64_t span = size * settings.taps, hop = size - settings.overlap;
    if (!settings.window.empty())
        check.values("window", settings.window, span, span);

    const auto format =
        frame_format(std::find(formats.begin(), formats.end(), settings.dtype) - formats.begin());
    const port spectrum("rf32", {format == frame_format::rf32 ? size / 2 + 1 : size});
    op_shape shape{"spectrometer", {port(settings.dtype)}, {spectrum}};
    shape.frame_in = hop * settings.average;
    shape.step = std::gcd(hop, span);
    shape.lead_in = span - hop;
    return std::make_unique<spectrometer>(shape, settings, format, device);
}

} // namespace gr::gpudsp
