#pragma once

#include "core/history.h"
#include "core/stock_follower.h"
#include "ops/filter/inner_filter.h"
#include "ops/sources/noise.h"

namespace gr::gpudsp {

/// Stock's hier block as one op: a resampler, a filter, a mixer and added noise, in that order.
class channel_op final : public op, public stock_follower {
public:
    using complex_taps = std::vector<std::complex<float>>;

    struct settings {
        double noise_voltage, frequency_offset, epsilon;
        complex_taps taps;
        double noise_seed;
        bool blocks_tags;
    };

    /// `table` has the resampler's taps for each step from one sample to the next, both included.
    channel_op(const std::string& name, const settings& first,
               const std::vector<std::vector<float>>& table, stock_compiler compiler,
               const std::string& device);

    noise_pool<cf32>& noise() { return d_noise; }
    void set_frequency_offset(double cycles_a_sample);
    void set_epsilon(double inputs_an_output);
    double epsilon() const;
    /// Zeros are added to fewer than two.
    void set_taps(complex_taps taps);
    const complex_taps& taps() const { return d_taps; }

    bool passes_tags(int /*from*/, int /*to*/) const override { return !d_blocks_tags; }
    std::optional<int64_t> place_tag(int from, int to, int64_t item) const override;

private:
    /// Of the oldest input under the resampler's taps, with 32 bits below the point.
    using place = __int128_t;
    struct item_counts {
        int64_t in = 0, out = 0;
    };

    int64_t resampled_after(int64_t items) const;
    int64_t outputs_after(int64_t items) const override;
    place next_place() const;
    int64_t left_to_skip() const;
    void count_from_here(int64_t stride, int64_t skipped);
    int64_t load_taps(const complex_taps& taps);

    void start_as_stock(const stock_start& how) override;
    void on_restart() override;
    void on_reset() override;
    int64_t ready(int64_t wanted) override;
    void process(const op_call& call) override;
    void resample(stream_view<cf32> in, place first, cf32* out, int64_t count);
    void mix_and_add(const cf32* signal, const cf32* noise, cf32* out, int64_t count);

    std::vector<std::vector<float>> d_table;
    device_array<float> d_table_on_device;
    history<cf32> d_history;
    place d_first = 0; ///< of the first output since the counts began
    int64_t d_stride = 1;
    uint32_t d_fraction = 0; ///< of the next place; a new stream keeps it

    inner_filter d_multipath;
    complex_taps d_taps;
    stock_window d_window;
    int64_t d_length_in_last_call = 0;
    /// The filter's first outputs, which stock never computes: since the counts began, and in a
    /// run.
    int64_t d_skipped = 0, d_skipped_at_start = 0;

    fixed_phase d_phase = 0, d_step = 0;
    noise_pool<cf32> d_noise;
    device_array<cf32> d_scratch, d_filtered;

    bool d_blocks_tags;
    double d_tag_rate; ///< stock's tags keep to the first epsilon
    item_counts d_before_call, d_after_call;
};

} // namespace gr::gpudsp
