// The device lists the crests of the correlation that pass the threshold, and the host leaves out
// those that follow another too closely. Stock takes its mean power and its largest sample from
// each of its calls, so our long calls are cut into stretches as long as those.

#include "ops/detect/correlation_estimator.h"

#include "core/history.h"
#include "ops/filter/inner_filter.h"

#include <gnuradio/gpudsp/generate.h>

namespace gr::gpudsp {
namespace {

struct stretch_levels {
    float correlation_sum, largest_input; ///< both of powers
};

/// Neighbouring threads take neighbouring samples, and each every `columns`th of a stretch.
struct column_levels {
    const cf32 *correlation, *delayed;
    int64_t items, stretch, columns;

    GPUDSP_HD stretch_levels operator()(int64_t row, int64_t column) const
    {
        stretch_levels found{};
        const int64_t end = minimum(items, (row + 1) * stretch);
#pragma unroll 4
        for (int64_t at = row * stretch + column; at < end; at += columns)
            found = {found.correlation_sum + power(correlation[at]),
                     maximum(found.largest_input, power(delayed[at]))};
        return found;
    }
};

struct stretch_scales {
    float least_power, amplitude_scale;
};

struct scales_of_stretch {
    const stretch_levels* levels;
    int64_t items, stretch, columns;
    bool is_dynamic;
    float threshold; ///< a power, or if dynamic a multiple of the mean

    GPUDSP_HD stretch_scales operator()(int64_t row) const
    {
        float sum = 0, largest = 0;
        for (int64_t at = row * columns; at < (row + 1) * columns; at++) {
            sum += levels[at].correlation_sum;
            largest = maximum(largest, levels[at].largest_input);
        }
        const float mean = sum / float(minimum(stretch, items - row * stretch));
        return {is_dynamic ? threshold * mean : threshold, 1 / sqrtf(largest)};
    }
};

struct crest {
    int32_t item, last_over; ///< the crest, and the last item up to it that passes the threshold
    float power_before, power_after, amplitude_scale;
    cf32 value;
};

/// It lies before the crests in memory, so that one download brings both.
struct crest_summary {
    uint32_t count;
    float least_power;
};

struct list_crests {
    const cf32* correlation;
    const stretch_scales* scales;
    int64_t items;
    detail::divider stretch;
    bool is_dynamic;
    crest_summary* summary;
    crest* crests; ///< in any order
    uint32_t capacity;

    GPUDSP_HD void operator()(int64_t at) const
    {
        const stretch_scales own = scales[stretch.quotient(at)];
        if (at == items - 1)
            summary->least_power = own.least_power;
        const float here = power(correlation[at]);
        const float before = power(correlation[maximum<int64_t>(at - 1, 0)]);
        const float after = power(correlation[minimum(at + 1, items - 1)]);
        // A dynamic threshold is for the mean of two neighbours. As in stock, a NaN passes.
        const bool is_over = !((is_dynamic ? (here + after) / 2 : here) <= own.least_power);
        const bool was_over = is_dynamic && (before + here) / 2 > own.least_power && before < here;
        if (!(is_over || was_over) || here < after)
            return;
#ifdef __CUDA_ARCH__
        const uint32_t place = atomicAdd(&summary->count, 1u);
#else
        const uint32_t place = summary->count++;
#endif
        if (place < capacity)
            crests[place] = {int32_t(at), int32_t(at - !is_over), before,
                             after,       own.amplitude_scale,    correlation[at]};
    }
};

/// Stock filters by FFT, and takes whole blocks of this many samples.
int64_t block_items_for(int64_t taps) { return (int64_t(2) << log2_up(taps)) - taps + 1; }

class estimator final : public correlation_estimator, public stock_follower {
public:
    estimator(const op_shape& shape, const symbol_list& taps, float sps, bool is_dynamic,
              const std::string& device)
        : correlation_estimator(shape, device), d_spacing(int64_t(std::floor(sps + 0.5f))),
          d_is_dynamic(is_dynamic), d_filter(*this, 1, stock_form::by_fft), d_history(*this, 0)
    {
        set_taps(taps);
    }

    void set_taps(const symbol_list& taps) override
    {
        constexpr int64_t longest_in_stock = 1 << 14;
        checks(shape().name).values("symbols", taps, 1, longest_in_stock);
        load(taps);
        d_filter->reset();
        op_shape changed = shape();
        changed.delay = int64_t(taps.size());
        changed.frame_in = changed.frame_out = changed.step = block_items_for(changed.delay);
        reshape(changed);
    }
    symbol_list taps() const override { return d_taps; }
    void set_mark_delay(int64_t items) override { d_mark_delay = items; }
    int64_t mark_delay() const override { return std::min(d_mark_delay, shape().delay - 1); }
    void set_threshold(float threshold) override { d_threshold = threshold; }
    float least_power() const override
    {
        return d_is_dynamic ? d_last_least_power : d_threshold * d_energy * d_energy;
    }

private:
    void load(const symbol_list& taps)
    {
        const auto length = int64_t(taps.size());
        stock_window window = d_window;
        // What was still to be discarded may not be whole blocks of the new length.
        const int64_t block = block_items_for(length), waiting = discarded_items();
        const int64_t discarded =
            divide_up(waiting + window.discarded_for(length + 1, 1), block) * block;
        window.resize_with(length + 1, discarded - waiting);
        symbol_list lagging(window.lag());
        lagging.insert(lagging.end(), taps.begin(), taps.end());
        d_history.lengthen(int64_t(lagging.size()), 0);
        d_filter->set_taps(lagging);
        set_discarded_items(discarded);
        d_window = window;
        d_taps = taps;
        d_energy = 0;
        for (const auto& tap : taps)
            d_energy += std::norm(tap);
    }

    void start_as_stock(const stock_start& how) override
    {
        d_window.start(how, shape().delay + 1);
        set_discarded_items(0);
        load(d_taps);
    }
    void on_restart() override { d_history.clear(); }
    void on_reset() override { d_filter->reset(); }

    /// Unlike most, it waits for the device, since its tags depend on the samples.
    void process(const op_call& call) override
    {
        cf32 *delayed = call.out<cf32>(0), *correlation = call.out<cf32>(1);
        if (!correlation)
            correlation = d_correlation.reserve(device(), call.items);
        const stream_view<cf32> in = d_history.before(call.in<cf32>(), call.items);
        const int64_t delay = shape().delay + d_window.lag(), old = std::min(delay, call.items);
        copy_together(queue(), {{{delayed, in.from(-delay), old * sizeof(cf32)},
                                 {delayed + old, in.now, (call.items - old) * sizeof(cf32)}}});
        d_filter.run(in.now, correlation, call.items);
        if (discarded_items() == 0 && (are_tags_read() || d_is_dynamic)) {
            int64_t next_allowed = 0;
            for (const crest& each : crests_of(correlation, delayed, call.items))
                if (each.last_over >= next_allowed && are_tags_read()) {
                    tag(each);
                    next_allowed = each.item + d_spacing;
                }
        }
        d_history.advance();
    }

    const stretch_scales* scales_of(const cf32* correlation, const cf32* delayed, int64_t items,
                                    int64_t stretch)
    {
        const int64_t rows = divide_up(items, stretch), columns = device().is_host() ? 1 : 2 * warp;
        stretch_levels* levels = d_levels.reserve(device(), rows * columns);
        stretch_scales* scales = d_scales.reserve(device(), rows);
        generate(queue(), levels, rows, columns,
                 column_levels{correlation, delayed, items, stretch, columns});
        const float threshold = d_is_dynamic ? -2 * std::log(1 - d_threshold) : least_power();
        generate(queue(), scales, rows,
                 scales_of_stretch{levels, items, stretch, columns, d_is_dynamic, threshold});
        return scales;
    }

    std::vector<crest> crests_of(const cf32* correlation, const cf32* delayed, int64_t items)
    {
        constexpr int64_t longest_stock_call = 4096; // half of a buffer of the usual size
        const int64_t block = shape().frame_in;
        const int64_t stretch = std::max(block, longest_stock_call / block * block);
        const stretch_scales* scales = scales_of(correlation, delayed, items, stretch);
        for (;;) { // twice, if there are far more than in the last call
            const uint32_t capacity = d_capacity;
            crest* slots = d_crests.reserve(device(), 1 + int64_t(capacity));
            queue().zero(slots, sizeof(crest));
            for_each(queue(), items,
                     list_crests{correlation, scales, items, detail::divider(stretch), d_is_dynamic,
                                 reinterpret_cast<crest_summary*>(slots), slots + 1, capacity});
            if (queue().is_dry_run())
                return {};
            std::vector<crest> listed = d_crests.read(queue(), 1 + int64_t(capacity));
            crest_summary summary{};
            std::memcpy(&summary, listed.data(), sizeof summary);
            d_capacity = std::max(least_capacity, 2 * summary.count);
            if (summary.count > capacity)
                continue;
            d_last_least_power = summary.least_power;
            listed = {listed.begin() + 1, listed.begin() + 1 + summary.count};
            std::sort(listed.begin(), listed.end(),
                      [](const crest& a, const crest& b) { return a.item < b.item; });
            return listed;
        }
    }

    void tag(const crest& peak)
    {
        const double before = peak.power_before, here = power(peak.value), after = peak.power_after;
        add_tag({peak.item, "corr_start", here, true, 0});
        const std::pair<const char*, double> estimates[] = {
            {"phase_est", argument_of(peak.value)},
            {"time_est", (after - before) / (before + here + after)}, // the centre of mass
            {"corr_est", here},
            {"amp_est", peak.amplitude_scale}};
        for (const auto& [key, value] : estimates) {
            add_tag({peak.item + mark_delay(), key, value, true, 0});
            add_tag({peak.item, key, value, true, 1});
        }
    }

    static constexpr uint32_t least_capacity = 127; // a download of this size costs no more

    int64_t d_spacing, d_mark_delay = 0;
    bool d_is_dynamic;
    float d_threshold = 0, d_energy = 0, d_last_least_power = 0;
    uint32_t d_capacity = least_capacity;
    symbol_list d_taps;
    stock_window d_window;
    inner_filter d_filter;
    history<cf32> d_history;
    device_array<cf32> d_correlation;
    device_array<stretch_levels> d_levels;
    device_array<stretch_scales> d_scales;
    device_array<crest> d_crests;
};

} // namespace

std::unique_ptr<correlation_estimator> correlation_estimator::make(const symbol_list& symbols,
                                                                   float sps, bool is_dynamic,
                                                                   const std::string& device)
{
    op_shape shape{"corr_est_cc", {port("cf32")}, {port("cf32"), port("cf32")}};
    shape.optional_outputs = 1;
    symbol_list matched(symbols.rbegin(), symbols.rend());
    for (auto& tap : matched)
        tap = std::conj(tap);
    return std::make_unique<estimator>(shape, matched, sps, is_dynamic, device);
}

} // namespace gr::gpudsp
