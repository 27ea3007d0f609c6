#include "ops/detect/template_search.h"

#include "ops/detect/search_maps.h"

namespace gr::gpudsp {
namespace {

const char* const block_name = "template_search";

constexpr int64_t max_templates = 4096, max_template_length = 1 << 20;
constexpr int64_t max_template_samples = 1 << 24, max_map_points = int64_t(1) << 34;

class template_search_op final : public op {
public:
    template_search_op(const search_settings& settings, const search_framing& framing,
                       const std::string& device)
        : op({block_name, {port_of<cf32>()}, {}}, device, reporting_traits({"peaks"})),
          d_framing(framing), d_sample_rate(settings.sample_rate), d_dopplers(settings.dopplers),
          d_undecided(settings.templates.size())
    {
        const auto lock = hold();
        d_maps.emplace(*this, settings, framing);
        d_held.reserve(this->device(), framing.length);
        d_spare.reserve(this->device(), framing.length);
        set_threshold(settings.threshold_db);
    }

    void set_threshold(double db)
    {
        d_threshold = float(std::pow(10, db / 10));
        const float perfect =
            local_level(max_match_over_rest, 1, float(d_framing.template_length - 1));
        if (!d_framing.is_periodic && d_threshold > perfect)
            notify(text(block_name, ": a perfect match of ", d_framing.template_length,
                        " samples has a level of about ",
                        std::round(100 * std::log10(double(perfect))) / 10,
                        " dB, so lower threshold_db from ", db));
    }

private:
    struct peak {
        int64_t sample;
        cell_peak found;
    };

    bool finished() const override { return d_finished; }
    void on_restart() override
    {
        d_held_count = d_first_held = 0;
        d_finished = d_has_warned = false;
        std::fill(d_undecided.begin(), d_undecided.end(), std::nullopt);
    }
    void prepare(const op_offer& largest) override
    {
        const int64_t frames =
            std::min(largest.available[0] / d_framing.hop + 1, d_maps->frames_at_once());
        d_maps->find_peaks({}, 0, frames, d_threshold);
    }

    op_counts work(const op_offer& given) override
    {
        const int64_t length = d_framing.length, hop = d_framing.hop;
        joined_samples samples{d_held.get(), static_cast<const cf32*>(given.inputs[0]),
                               d_held_count, d_held_count + given.available[0]};
        const int64_t whole = samples.count < length ? 0 : (samples.count - length) / hop + 1;
        int64_t frames = items_for_a_moment(*this, whole, operations_in_frame());
        if (frames < whole)
            samples.count = (frames - 1) * hop + length;
        const bool ends = given.is_last && frames == whole;
        if (ends && !d_framing.is_periodic)
            frames =
                divide_up(std::max<int64_t>(samples.count - d_framing.template_length + 1, 0), hop);

        in_pieces(frames, d_maps->frames_at_once(), [&](int64_t first, int64_t count) {
            d_maps->find_peaks(samples, first, count, d_threshold);
            judge(d_maps->peaks(count), d_first_held + first * hop);
        });
        if (ends)
            finish(d_first_held + samples.count);
        else
            hold_from(samples, frames * hop);
        return {{samples.count - samples.held_count}, {}};
    }

    double operations_in_frame() const
    {
        constexpr double for_each_point = 50;
        return for_each_point * double(d_undecided.size() + 1) * double(d_dopplers.size()) *
               double(d_framing.length);
    }

    void hold_from(const joined_samples& samples, int64_t first)
    {
        const int64_t old = std::max<int64_t>(samples.held_count - first, 0);
        d_held_count = samples.count - first;
        d_first_held += first;
        if (first > 0 && old > 0) {
            std::swap(d_held, d_spare);
            queue().copy(d_held.get(), samples.held + first, old * sizeof(cf32));
        }
        if (d_held_count > old)
            queue().copy(d_held.get() + old, samples.fresh + (first + old - samples.held_count),
                         (d_held_count - old) * sizeof(cf32));
    }

    /// Goes through the cells in the order of time, however many frames come at once.
    void judge(const std::vector<cell_peak>& peaks, int64_t start)
    {
        const size_t templates = d_undecided.size(), cells = d_framing.cells();
        for (size_t first = 0; first < peaks.size(); first += templates * cells) {
            if (is_idle(&peaks[first], templates * cells)) {
                start += d_framing.hop;
                continue;
            }
            for (size_t cell = 0; cell < cells; cell++)
                for (size_t pattern = 0; pattern < templates; pattern++) {
                    const cell_peak& found = peaks[first + pattern * cells + cell];
                    if (std::isnan(found.level))
                        warn_of_bad_samples(start);
                    else if (found.level > 0)
                        weigh(pattern, {start + found.point.delay(), found});
                    send_if_beyond_reach(pattern, start + int64_t(cell + 1) * d_framing.cell);
                }
            start += d_framing.hop;
        }
    }

    /// Most frames have no peak, and follow none.
    bool is_idle(const cell_peak* frame, size_t cells) const
    {
        return std::all_of(frame, frame + cells,
                           [](const cell_peak& each) { return each.level == 0; }) &&
               std::none_of(d_undecided.begin(), d_undecided.end(),
                            [](const std::optional<peak>& each) { return each.has_value(); });
    }

    void weigh(size_t pattern, const peak& next)
    {
        send_if_beyond_reach(pattern, next.sample);
        std::optional<peak>& kept = d_undecided[pattern];
        if (!kept || next.found.point.power() > kept->found.point.power())
            kept = next;
    }

    /// Sends the template's undecided peak, if none from `sample` on can replace it.
    void send_if_beyond_reach(size_t pattern, int64_t sample)
    {
        const int64_t reach = d_framing.is_periodic ? 0 : d_framing.template_length * 3 / 4;
        std::optional<peak>& kept = d_undecided[pattern];
        if (!kept || sample - kept->sample <= reach)
            return;
        send({"peaks",
              {{"template", int64_t(pattern)},
               {"sample", kept->sample},
               {"time_s", double(kept->sample) / d_sample_rate},
               {"doppler_hz", d_dopplers.at(kept->found.point.doppler())},
               {"level_db", 10 * std::log10(double(kept->found.level))}}});
        kept.reset();
    }

    void warn_of_bad_samples(int64_t start)
    {
        if (!std::exchange(d_has_warned, true))
            notify(text(block_name, ": samples ", start, " to ", start + d_framing.length - 1,
                        " hold a NaN, an infinity or values too large to square; no such frame is "
                        "searched"));
    }

    void finish(int64_t total)
    {
        for (size_t pattern = 0; pattern < d_undecided.size(); pattern++)
            send_if_beyond_reach(pattern, INT64_MAX);
        if (total > 0 && total < d_framing.template_length)
            notify(text(block_name, ": the stream ended after ", total, " samples, short of the ",
                        d_framing.template_length, " of a template, so nothing was searched"));
        d_finished = true;
    }

    search_framing d_framing;
    double d_sample_rate;
    std::vector<double> d_dopplers;
    float d_threshold = 0;
    std::optional<search_maps> d_maps;

    device_array<cf32> d_held, d_spare; ///< the start of the next frame
    int64_t d_held_count = 0, d_first_held = 0;
    std::vector<std::optional<peak>> d_undecided; ///< by template
    bool d_finished = false, d_has_warned = false;
};

/// Returns their length.
int64_t check_templates(const checks& check,
                        const std::vector<std::vector<std::complex<float>>>& templates)
{
    check.range("the number of templates", int64_t(templates.size()), 1, max_templates);
    const auto length = int64_t(templates[0].size());
    check.range("the length of a template", length, 2, max_template_length);
    check.range("the number of samples in all templates", length * int64_t(templates.size()), 2,
                max_template_samples);
    for (size_t row = 0; row < templates.size(); row++) {
        const auto& each = templates[row];
        const std::string argument = text("templates[", row, ']');
        check.values(argument, each, length, length);
        check.that(std::count(each.begin(), each.end(), 0.f) < length, argument, "all zeros",
                   "a waveform");
    }
    return length;
}

} // namespace

std::unique_ptr<op> make_template_search(const search_settings& settings, const std::string& device)
{
    const checks check(block_name);
    const auto framing =
        search_framing::of(check_templates(check, settings.templates), settings.periodic);
    const std::vector<double> dopplers =
        settings.dopplers.empty() ? std::vector{0.0} : settings.dopplers;
    check.values("dopplers", dopplers, 1, 1 << map_point::doppler_bits);
    for (size_t i = 0; i < dopplers.size(); i++)
        check.real_range(text("dopplers[", i, ']'), dopplers[i], -settings.sample_rate / 2,
                         settings.sample_rate / 2);
    check.range(text("templates x dopplers x a frame of ", framing.length, " samples"),
                int64_t(settings.templates.size() * dopplers.size()) * framing.length, 1,
                max_map_points);
    return std::make_unique<template_search_op>(
        search_settings{settings.templates, settings.sample_rate, dopplers, settings.threshold_db,
                        settings.periodic},
        framing, device);
}

void set_search_threshold(op& search, double threshold_db)
{
    dynamic_cast<template_search_op&>(search).set_threshold(threshold_db);
}

} // namespace gr::gpudsp
