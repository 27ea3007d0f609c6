#include "ops/detect/search_maps.h"

#include <gnuradio/gpudsp/generate.h>

namespace gr::gpudsp {
namespace {

/// A reduction of `count` values takes two steps, with this many partial results between them.
int64_t lanes_for(int64_t count) { return int64_t(1) << log2_up(count) / 2; }

template <class S, class Element>
struct stored {
    S* out;
    Element element;
    GPUDSP_HD void operator()(int64_t index) const { out[index] = element(index); }
};

/// As generate(), for elements that are each a long loop: a GPU's thread takes only one.
template <class S, class Element>
void reduce(queue& on, S* out, int64_t count, const Element& element)
{
    for_each(on, count, stored<S, Element>{out, element});
}
template <class S, class Element>
void reduce(queue& on, S* out, int64_t rows, int64_t columns, const Element& element)
{
    if (!on.cuda_stream())
        return generate(on, out, rows, columns, element);
    reduce(on, out, rows * columns,
           detail::by_row_and_column<Element>{element, detail::divider(columns)});
}

/// A row is a frame, moved down by one of the shifts.
struct shifted_frames {
    joined_samples samples;
    const fixed_phase* steps;
    int64_t start, hop;
    int dopplers;

    GPUDSP_HD cf32 operator()(int64_t row, int64_t index) const
    {
        const int frame = int(row) / dopplers;
        const fixed_phase phase = steps[int(row) - frame * dopplers] * uint64_t(index);
        return samples[start + frame * hop + index] * phasor(half_turns_of(phase));
    }
};

/// Each bin's power, summed over the shifts.
struct summed_power {
    const cf32* spectra;
    const float* earlier; ///< or null
    int64_t dopplers, length;

    GPUDSP_HD float operator()(int64_t frame, int64_t bin) const
    {
        const cf32* column = spectra + frame * dopplers * length + bin;
        float sum = earlier ? earlier[frame * length + bin] : 0;
#pragma unroll 16
        for (int64_t doppler = 0; doppler < dopplers; doppler++)
            sum += power(column[doppler * length]);
        return sum;
    }
};

/// By Parseval's theorem, a map's mean is the bins' power weighted by the template's. After a
/// frame's templates comes a row for the mean power of its samples.
struct partial_means {
    const float* bin_power;
    const cf32* templates;
    int64_t template_count, length, lanes;
    float scale;

    GPUDSP_HD float operator()(int64_t row, int64_t lane) const
    {
        const int64_t frame = row / (template_count + 1), pattern = row % (template_count + 1);
        const float* bins = bin_power + frame * length;
        const cf32* weights = templates + minimum(pattern, template_count - 1) * length;
        const float flat = 1 / (float(length) * float(length));
        float sum = 0;
#pragma unroll 16
        for (int64_t bin = lane; bin < length; bin += lanes) {
            const float weight = power(weights[bin]);
            sum += bins[bin] * (pattern < template_count ? weight : flat);
        }
        return scale * sum;
    }
};

struct sum_of_lanes {
    const float* partials;
    int64_t lanes;

    GPUDSP_HD float operator()(int64_t row) const
    {
        float sum = 0;
#pragma unroll 16
        for (int64_t lane = 0; lane < lanes; lane++)
            sum += partials[row * lanes + lane];
        return sum;
    }
};

/// A pair is a frame and a template, and has a row for each shift.
struct products {
    correlation_job job;
    int64_t first_pair, length;

    GPUDSP_HD cf32 operator()(int64_t row, int64_t bin) const
    {
        const int pair = int(first_pair) + int(row) / job.dopplers;
        const int64_t spectrum =
            int64_t(pair / job.template_count) * job.dopplers + int(row) % job.dopplers;
        return conjugate(job.spectra[spectrum * length + bin]) *
               job.templates[pair % job.template_count * length + bin];
    }
};

struct best_shift {
    const cf32* correlations;
    const uint64_t* earlier;
    int first_doppler, dopplers;
    int64_t length;

    GPUDSP_HD uint64_t operator()(int64_t pair, int64_t delay) const
    {
        const cf32* column = correlations + pair * dopplers * length + delay;
        uint64_t best = first_doppler > 0 ? earlier[pair * length + delay] : 0;
#pragma unroll 4
        for (int doppler = 0; doppler < dopplers; doppler++) {
            const uint32_t bits = map_point::bits_of(power(column[doppler * length]));
            best = maximum(best, map_point::of(bits, first_doppler + doppler, int(delay)).key);
        }
        return best;
    }
};

/// A row is a cell of a pair's map.
struct partial_best {
    const uint64_t* best;
    search_framing framing;
    int cells, template_count;
    int64_t lanes, delays; ///< the latter at which a whole template lies within the samples

    GPUDSP_HD uint64_t operator()(int64_t row, int64_t lane) const
    {
        const int pair = int(row) / cells;
        const int64_t begin = int(row) % cells * framing.cell;
        const int64_t end =
            minimum(begin + framing.cell, delays - pair / template_count * framing.hop);
        uint64_t found = 0;
#pragma unroll 8
        for (int64_t delay = begin + lane; delay < end; delay += lanes)
            found = maximum(found, best[pair * framing.length + delay]);
        return found;
    }
};

/// Also lists the cell's candidate, if it has one.
struct peak_of_cell {
    const uint64_t *best, *partials;
    const float* means;
    joined_samples samples;
    search_framing framing;
    int64_t start, template_count, lanes, delays;
    float threshold, min_ratio;
    candidate_list list;

    GPUDSP_HD cell_peak operator()(int64_t row) const
    {
        map_point point{0};
#pragma unroll 8
        for (int64_t lane = 0; lane < lanes; lane++)
            point.key = maximum(point.key, partials[row * lanes + lane]);
        const int64_t pair = row / framing.cells(), frame = pair / template_count;
        const float mean = means[pair + frame];
        const float frame_power = means[frame * (template_count + 1) + template_count];
        if (!(mean + frame_power + point.power() < INFINITY))
            return {point, NAN};
        const candidate_finder finder{samples, framing, min_ratio};
        const int64_t frame_start = start + frame * framing.hop;
        const int64_t begin = (row - pair * framing.cells()) * framing.cell;
        if (!framing.is_periodic && finder.could_pass(point.power(), frame_start + begin)) {
            const auto [fit, mean_power] = finder.search(
                best + pair * framing.length + begin,
                minimum(framing.cell, delays - frame * framing.hop - begin), frame_start + begin);
            // In steady noise, the whole frame tells the colour far better than a few shifts do.
            const bool is_like_frame = mean_power < 2 * frame_power && frame_power < 2 * mean_power;
            if (fit.key)
                list.append({fit, row, frame_start + fit.delay(), pair - frame * template_count,
                             is_like_frame ? mean / frame_power : 0});
        }
        float level = mean > 0 ? point.power() / mean : 0;
        // A burst of anything correlates more than the quiet rest of its frame.
        if (level >= threshold && !framing.is_periodic)
            level /= maximum(local_power(frame, point.delay()) / frame_power, 1.f);
        return {point, level >= threshold ? level : 0};
    }

    GPUDSP_HD float local_power(int64_t frame, int64_t delay) const
    {
        const int64_t first = start + frame * framing.hop + delay;
        float sum = 0;
#pragma unroll 8
        for (int64_t i = 0; i < framing.template_length; i++)
            sum += power(samples[first + i]);
        return sum / float(framing.template_length);
    }
};

} // namespace

search_framing search_framing::of(int64_t template_length, bool is_periodic)
{
    if (is_periodic)
        return {template_length, template_length, template_length, template_length, true};
    // A frame is also the stretch over which the noise is measured.
    constexpr int64_t shortest = 4096;
    const int64_t length = std::max(shortest, int64_t(1) << log2_up(4 * template_length));
    const int64_t cell = template_length / 2;
    return {template_length, length, (length - template_length + 1) / cell * cell, cell, false};
}

search_maps::search_maps(const op& owner, const search_settings& settings,
                         const search_framing& framing)
    : d_owner(owner), d_framing(framing), d_templates(int64_t(settings.templates.size())),
      d_dopplers(int64_t(settings.dopplers.size())),
      d_dopplers_at_once(std::min(d_dopplers, scratch_items<cf32>(owner.device(), framing.length))),
      d_frames_at_once(
          scratch_items<cf32>(owner.device(), framing.length * std::max(d_dopplers, d_templates))),
      d_fft(owner.device(), owner.queue(), {framing.length}),
      d_fused(fused_correlations::make(owner, framing.length))
{
    std::vector<fixed_phase> steps;
    steps.reserve(d_dopplers);
    for (const double doppler : settings.dopplers)
        steps.push_back(fixed_phase_of(-doppler / settings.sample_rate));
    d_steps.assign(owner, steps);
    transform_templates(settings);
}

/// Each is scaled to an energy of 1, and takes the inverse transform's factor too.
void search_maps::transform_templates(const search_settings& settings)
{
    const int64_t length = d_framing.length;
    std::vector<cf32> padded(d_templates * length), waveforms;
    auto row = padded.begin();
    for (const auto& each : settings.templates) {
        double energy = 0;
        for (const std::complex<double> sample : each)
            energy += std::norm(sample);
        const double scale = 1 / (std::sqrt(energy) * double(length));
        std::transform(each.begin(), each.end(), row,
                       [&](std::complex<double> sample) { return to_cx<float>(scale * sample); });
        row += length;
        if (!d_framing.is_periodic)
            for (const std::complex<double> sample : each)
                waveforms.push_back(to_cx<float>(sample / std::sqrt(energy)));
    }
    if (!d_framing.is_periodic)
        d_waveforms.assign(d_owner, waveforms);
    d_template_spectra.assign(d_owner, padded);
    d_fft.run({d_template_spectra.get(), d_template_spectra.get(), d_templates, true});
    d_owner.queue().finish();
}

void search_maps::find_peaks(const joined_samples& samples, int64_t first, int64_t frames,
                             float threshold)
{
    queue& on = d_owner.queue();
    const int64_t length = d_framing.length, start = first * d_framing.hop;
    cf32* spectra = room(d_spectra, frames * d_dopplers_at_once * length);
    float* bin_power = room(d_power, frames * length);
    uint64_t* best = room(d_best, frames * d_templates * length);
    in_pieces(d_dopplers, d_dopplers_at_once, [&](int64_t doppler, int64_t count) {
        generate(
            on, spectra, frames * count, length,
            shifted_frames{samples, d_steps.get() + doppler, start, d_framing.hop, int(count)});
        d_fft.run({spectra, spectra, frames * count, true});
        reduce(on, bin_power, frames, length,
               summed_power{spectra, doppler > 0 ? bin_power : nullptr, count, length});
        const correlation_job job{spectra,     d_template_spectra.get(), best,
                                  int(frames), int(d_templates),         int(doppler),
                                  int(count)};
        if (d_fused)
            d_fused->run(job, count == d_dopplers);
        else
            correlate_in_passes(job);
    });

    const int64_t cells = frames * d_templates * d_framing.cells();
    const int64_t lanes = lanes_for(d_framing.cell);
    const int64_t delays =
        samples.count - start - (d_framing.is_periodic ? 0 : d_framing.template_length - 1);
    uint64_t* partials = room(d_partial_best, cells * lanes);
    reduce(on, partials, cells, lanes,
           partial_best{best, d_framing, int(d_framing.cells()), int(d_templates), lanes, delays});
    const float* means = find_means(frames);
    const candidate_list list{room(d_candidates, cells), room(d_candidate_count, 1)};
    if (!d_framing.is_periodic)
        on.zero(list.count, sizeof *list.count);
    reduce(on, room(d_peaks, cells), cells,
           peak_of_cell{best, partials, means, samples, d_framing, start, d_templates, lanes,
                        delays, threshold, ratio_for_level(threshold, d_framing.template_length),
                        list});
    if (!d_framing.is_periodic)
        judge_locally(list, samples, cells, threshold);
}

/// Only the device knows how many candidates there are, so a fixed number of threads share them.
void search_maps::judge_locally(const candidate_list& list, const joined_samples& samples,
                                int64_t cells, float threshold)
{
    constexpr int64_t rows_on_gpu = 1024;
    queue& on = d_owner.queue();
    const int64_t length = d_framing.template_length;
    const int64_t rows = std::min<int64_t>(cells, on.cuda_stream() ? rows_on_gpu : 2);
    for_each(on, rows * shifts_for(length),
             measure_candidates{list, samples, d_waveforms.get(), d_steps.get(), length, rows});
    for_each(on, rows, judge_candidates{list, d_peaks.get(), length, rows, threshold});
}

/// The transform of conj(X) T is the conjugate of the correlation, and has the same power.
void search_maps::correlate_in_passes(const correlation_job& job)
{
    const int64_t length = d_framing.length, pairs = int64_t(job.frames) * job.template_count;
    const int64_t at_once =
        std::min(pairs, scratch_items<cf32>(d_owner.device(), length * job.dopplers));
    cf32* rows = room(d_products, at_once * job.dopplers * length);
    in_pieces(pairs, at_once, [&](int64_t first, int64_t count) {
        generate(d_owner.queue(), rows, count * job.dopplers, length, products{job, first, length});
        d_fft.run({rows, rows, count * job.dopplers, true});
        uint64_t* best = job.best + first * length;
        reduce(d_owner.queue(), best, count, length,
               best_shift{rows, best, job.first_doppler, job.dopplers, length});
    });
}

const float* search_maps::find_means(int64_t frames)
{
    const int64_t rows = frames * (d_templates + 1), lanes = lanes_for(d_framing.length);
    float* partials = room(d_partial_means, rows * lanes);
    reduce(d_owner.queue(), partials, rows, lanes,
           partial_means{d_power.get(), d_template_spectra.get(), d_templates, d_framing.length,
                         lanes, 1 / float(d_dopplers)});
    reduce(d_owner.queue(), room(d_means, rows), rows, sum_of_lanes{partials, lanes});
    return d_means.get();
}

std::vector<cell_peak> search_maps::peaks(int64_t frames) const
{
    return d_peaks.read(d_owner.queue(), frames * d_templates * d_framing.cells());
}

} // namespace gr::gpudsp
