#include "ops/adaptive/canceller.h"

#include "core/history.h"
#include "core/window_sum.h"
#include "fft/fft_engine.h"
#include "ops/adaptive/least_squares.h"

namespace gr::gpudsp {
namespace {

constexpr int64_t max_unknowns = 2048;

struct one_thread {
    static constexpr int rank = 0, size = 1;
    static constexpr int depth = 16; // columns that the cache can stream at once
    GPUDSP_HD void sync() const {}
};

/// Overlap-save. A segment of `length` samples has `overlap` old ones and then `hop` new ones, or
/// fewer at the end of an interval. Segments and samples count from a batch's first interval.
struct segmentation {
    segmentation(int64_t taps, int64_t interval)
        : length_bits(length_bits_for(taps, interval)), length(int64_t(1) << length_bits),
          overlap(taps - 1), hop(length - overlap), interval(interval),
          per_interval(divide_up(interval, hop.by()))
    {
    }
    static int length_bits_for(int64_t taps, int64_t interval)
    {
        const int64_t efficient = std::max(std::clamp<int64_t>(8 * taps, 256, 4096), 4 * taps);
        return log2_up(std::clamp<int64_t>(interval + taps - 1, 8, efficient));
    }

    GPUDSP_HD row_range new_samples(int64_t segment) const
    {
        const int64_t which = per_interval.quotient(segment), start = which * interval.by();
        const int64_t begin = start + (segment - which * per_interval.by()) * hop.by();
        return {begin, minimum(begin + hop.by(), start + interval.by())};
    }
    /// Where a sample is new, in segments laid end to end.
    GPUDSP_HD int64_t place_of(int64_t sample) const
    {
        const int64_t which = interval.quotient(sample), within = sample - which * interval.by();
        return which * per_interval.by() * length + within + (hop.quotient(within) + 1) * overlap;
    }

    int length_bits;
    int64_t length, overlap;
    detail::divider hop, interval, per_interval;
};

/// An input from the first sample of a batch on.
struct batch_input {
    stream_view<cf32> stream;
    int64_t start;
    GPUDSP_HD cf32 operator[](int64_t sample) const { return stream[start + sample]; }
};

template <class T>
struct segment_samples {
    batch_input in;
    segmentation cut;
    int64_t first_segment;
    int64_t zeros; ///< in place of the first samples
    GPUDSP_HD cx<T> operator()(int64_t segment, int64_t place) const
    {
        const row_range fresh = cut.new_samples(first_segment + segment);
        const int64_t sample = fresh.begin - cut.overlap + place;
        return precision_cast<T>(place >= zeros && sample < fresh.end ? in[sample] : cf32{});
    }
};

/// A lane is a reference, an input and a bin. Each stream's spectra take `stride` values.
template <class T>
struct cross_spectrum {
    const cx<T>*with_overlap, *without;
    int64_t stride;
    int length_bits;
    detail::divider inputs;
    GPUDSP_HD cf64 operator()(int64_t segment, int64_t lane) const
    {
        const int64_t pair = lane >> length_bits, p = inputs.quotient(pair);
        const int64_t q = pair - p * inputs.by(), at = lane + (segment - pair) * (1 << length_bits);
        return conjugate(precision_cast<double>(with_overlap[p * stride + at])) *
               precision_cast<double>(without[q * stride + at]);
    }
};

struct sample_power {
    batch_input in;
    GPUDSP_HD double operator()(int64_t sample, int64_t /*lane*/) const
    {
        return power(precision_cast<double>(in[sample]));
    }
};

struct edge_samples {
    batch_input in;
    int64_t interval;
    GPUDSP_HD cf64 operator()(int64_t edge, int64_t age) const
    {
        return precision_cast<double>(in[edge * interval - 1 - age]);
    }
};

struct padded_weights {
    const cf64* weights;
    int64_t taps;
    double scale;
    GPUDSP_HD cf32 operator()(int64_t filter, int64_t delay) const
    {
        return delay < taps ? precision_cast<float>(scale * weights[filter * taps + delay])
                            : cf32{};
    }
};

struct estimated_spectrum {
    const cf32 *spectra, *responses;
    int64_t stride, references;
    segmentation cut;
    int64_t first_segment;
    GPUDSP_HD cf32 operator()(int64_t segment, int64_t bin) const
    {
        const int64_t filter = cut.per_interval.quotient(first_segment + segment) * references;
        cf32 sum{};
        for (int64_t p = 0; p < references; p++)
            sum = multiply_add(responses[(filter + p) * cut.length + bin],
                               spectra[p * stride + segment * cut.length + bin], sum);
        return sum;
    }
};

struct residual {
    batch_input desired;
    const cf32* estimates;
    segmentation cut;
    int64_t first_segment, first_sample;
    GPUDSP_HD cf32 operator()(int64_t i) const
    {
        const int64_t sample = first_sample + i;
        return desired[sample] - estimates[cut.place_of(sample) - first_segment * cut.length];
    }
};

class canceller final : public canceller_op {
public:
    canceller(const op_shape& shape, int taps, int references, const std::string& device)
        : canceller_op(shape, device), d_taps(taps), d_references(references),
          d_cut(taps, shape.frame_in), d_fft(this->device(), queue(), {d_cut.length}),
          d_wide_fft(this->device(), queue(), {d_cut.length}),
          d_sum(this->device(), queue(), d_cut.per_interval.by(), lanes()),
          d_energy_sum(this->device(), queue(), shape.frame_in, 1)
    {
        d_past.reserve(references + 1);
        for (int input = 0; input <= references; input++)
            d_past.emplace_back(*this, input < references ? taps : shape.delay);
        // So that a lack of memory shows now.
        reserve_fit(1);
        reserve_spectra<float>(std::min(segments_at_once<float>(), d_cut.per_interval.by()));
        on_reset();
    }

    std::vector<std::complex<double>> taps() override
    {
        std::vector<std::complex<double>> all;
        for (const cf64 weight : d_last_weights.read(queue(), unknowns()))
            all.emplace_back(weight.re, weight.im);
        return all;
    }

private:
    using batch_inputs = std::vector<batch_input>;

    int64_t unknowns() const { return d_references * d_taps; }
    int64_t lanes() const { return d_references * (d_references + 1) * d_cut.length; }
    int64_t values_per_segment() const { return (2 * d_references + 1) * d_cut.length; }
    template <class T>
    int64_t segments_at_once() const
    {
        return scratch_items<cx<T>>(device(), values_per_segment());
    }
    template <class T>
    cx<T>* reserve_spectra(int64_t segments)
    {
        const int64_t bytes = segments * values_per_segment() * int64_t(sizeof(cx<T>));
        return reinterpret_cast<cx<T>*>(d_spectra.reserve(device(), bytes));
    }

    void on_restart() override
    {
        for (history<cf32>& past : d_past)
            past.clear();
        d_sum.restart();
        d_energy_sum.restart();
    }
    void on_reset() override { d_last_weights.assign(*this, std::vector<cf64>(unknowns())); }

    least_squares_job reserve_fit(int64_t intervals)
    {
        least_squares_job fit{};
        fit.intervals = intervals;
        fit.lags = d_cut.length;
        fit.references = int(d_references);
        fit.taps = int(d_taps);
        fit.correlations = d_correlations.reserve(device(), intervals * lanes());
        fit.edges = d_edges.reserve(device(), (intervals + 1) * unknowns());
        fit.desired_energies = d_desired_energies.reserve(device(), intervals);
        fit.weights = d_weights.reserve(device(), intervals * unknowns());
        fit.matrices = d_matrices.reserve(device(), intervals * fit.matrix_size());
        fit.diagonals = d_diagonals.reserve(device(), intervals * fit.diagonal_size());
        fit.too_coarse = d_too_coarse.reserve(device(), intervals);
        return fit;
    }

    int64_t ready(int64_t wanted) override
    {
        const double transforms = 200 * double(lanes()) * double(d_cut.per_interval.by());
        return items_for_a_moment(*this, wanted, std::pow(double(unknowns()), 3) + transforms);
    }

    void process(const op_call& call) override
    {
        const int64_t interval = shape().frame_in;
        batch_inputs in;
        for (size_t input = 0; input < d_past.size(); input++)
            in.push_back({d_past[input].before(call.in<cf32>(input), call.items), 0});
        in.back().start = -shape().delay;
        const int64_t at_once =
            scratch_items<cf64>(device(), std::max(lanes(), unknowns() * unknowns()));
        in_pieces(call.items / interval, at_once, [&](int64_t first, int64_t intervals) {
            find_weights(in, intervals);
            subtract(in, intervals, call.out<cf32>() + first * interval);
            queue().copy(d_last_weights.get(), d_weights.get() + (intervals - 1) * unknowns(),
                         unknowns() * sizeof(cf64));
            for (batch_input& each : in)
                each.start += intervals * interval;
        });
        for (history<cf32>& past : d_past)
            past.advance();
    }

    /// With single-precision FFTs, unless the solver finds their rounding too coarse.
    void find_weights(const batch_inputs& in, int64_t intervals)
    {
        least_squares_job fit = reserve_fit(intervals);
        for (int64_t p = 0; p < d_references; p++)
            generate(queue(), d_edges.get() + p * (intervals + 1) * d_taps, intervals + 1, d_taps,
                     edge_samples{in[p], shape().frame_in});
        d_energy_sum.add_rows(intervals * shape().frame_in, sample_power{in.back()},
                              detail::matrix_cell<double>{d_desired_energies.get(), 1});
        correlate<float>(in, intervals);
        enqueue(queue(), fit);
        if (!queue().is_dry_run() &&
            d_too_coarse.read(queue(), intervals) == std::vector<int>(intervals, 0))
            return;
        fit.is_second_attempt = true;
        correlate<double>(in, intervals);
        enqueue(queue(), fit);
    }

    /// The spectra of the references' segments and, for correlating, of each input's new samples.
    template <class T>
    cx<T>* transform(const batch_inputs& in, int64_t first, int64_t count, bool correlating)
    {
        cx<T>* spectra = reserve_spectra<T>(count);
        const int64_t streams = correlating ? 2 * d_references + 1 : d_references;
        for (int64_t stream = 0; stream < streams; stream++) {
            const bool is_whole = stream < d_references;
            generate(queue(), spectra + stream * count * d_cut.length, count, d_cut.length,
                     segment_samples<T>{in[is_whole ? stream : stream - d_references], d_cut, first,
                                        is_whole ? 0 : d_cut.overlap});
        }
        if constexpr (std::is_same_v<T, float>)
            d_fft.run({spectra, spectra, streams * count, true});
        else
            d_wide_fft.run({spectra, spectra, streams * count, true});
        return spectra;
    }

    /// Whatever T, the sums and the lags are in double precision.
    template <class T>
    void correlate(const batch_inputs& in, int64_t intervals)
    {
        const int64_t per_interval = d_cut.per_interval.by();
        cf64* sums = d_correlations.get();
        in_pieces(
            intervals * per_interval, segments_at_once<T>(), [&](int64_t first, int64_t count) {
                const cx<T>* spectra = transform<T>(in, first, count, true);
                const int64_t stride = count * d_cut.length;
                d_sum.add_rows(
                    count,
                    cross_spectrum<T>{spectra, spectra + d_references * stride, stride,
                                      d_cut.length_bits, detail::divider(d_references + 1)},
                    detail::matrix_cell<cf64>{sums + first / per_interval * lanes(), lanes()});
            });
        fft_job<double> to_lags{sums, sums, intervals * lanes() / d_cut.length, false};
        to_lags.scale = 1 / double(d_cut.length);
        d_wide_fft.run(to_lags);
    }

    void subtract(const batch_inputs& in, int64_t intervals, cf32* out)
    {
        const int64_t filters = intervals * d_references, length = d_cut.length;
        cf32* responses = d_responses.reserve(device(), filters * length);
        generate(queue(), responses, filters, length,
                 padded_weights{d_weights.get(), d_taps, 1 / double(length)});
        d_fft.run({responses, responses, filters, true});
        const int64_t segments = intervals * d_cut.per_interval.by();
        in_pieces(segments, segments_at_once<float>(), [&](int64_t first, int64_t count) {
            cf32* spectra = transform<float>(in, first, count, false);
            cf32* estimates = spectra + d_references * count * length;
            generate(
                queue(), estimates, count, length,
                estimated_spectrum{spectra, responses, count * length, d_references, d_cut, first});
            d_fft.run({estimates, estimates, count, false});
            const int64_t begin = d_cut.new_samples(first).begin;
            generate(queue(), out + begin, d_cut.new_samples(first + count).begin - begin,
                     residual{in.back(), estimates, d_cut, first, begin});
        });
    }

    int64_t d_taps, d_references;
    segmentation d_cut;
    array_fft<float> d_fft;
    array_fft<double> d_wide_fft;
    window_sum<cf64> d_sum;
    window_sum<double> d_energy_sum;
    std::vector<history<cf32>> d_past;
    device_array<char> d_spectra; ///< in either precision
    device_array<cf32> d_responses;
    device_array<int> d_too_coarse;
    device_array<cf64> d_correlations, d_edges, d_matrices, d_weights, d_last_weights;
    device_array<double> d_desired_energies, d_diagonals;
};

} // namespace

void run_cpu(const least_squares_job& job)
{
    detail::vectorised([&] {
        for (int64_t interval = 0; interval < job.intervals; interval++)
            normal_equations(job, interval, one_thread{}).solve();
    });
}

std::unique_ptr<canceller_op> canceller_op::make(int64_t taps, int64_t interval, int64_t lead,
                                                 int64_t references, const std::string& device)
{
    const checks check("canceller");
    check.range("taps", taps, 1, max_unknowns);
    check.range("interval", interval, 1, 1 << 26);
    check.range("lead", lead, 0, 1 << 26);
    check.range("references", references, 1, 8);
    const int64_t unknowns = references * taps;
    check.range("references times taps", unknowns, 1, max_unknowns);
    if (interval < 4 * unknowns)
        notify(text("canceller: a fit of ", unknowns, " taps to ", interval,
                    " samples also takes about ", std::min<int64_t>(100, 100 * unknowns / interval),
                    " % of the wanted signal's power; lengthen the interval"));
    op_shape shape{"canceller", std::vector<port>(references + 1, port("cf32")), {port("cf32")}};
    shape.frame_in = shape.frame_out = interval;
    shape.delay = lead;
    return std::make_unique<canceller>(shape, int(taps), int(references), device);
}

} // namespace gr::gpudsp
