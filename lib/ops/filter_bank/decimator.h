#pragma once

#include "ops/filter/inner_filter.h"

namespace gr::gpudsp {

/// One channel of a polyphase filter bank: a decimating filter whose taps are moved up to it.
class polyphase_decimator final : public op, public stock_follower {
public:
    struct settings {
        int64_t decimation, channel;
        bool is_tunable;     ///< stock follows set_channel() only with its FFT rotator
        bool filters_by_fft; ///< in stock, which then keeps its history itself
        bool has_single_input;
    };

    polyphase_decimator(const settings& chosen, const std::vector<float>& taps,
                        const std::string& device);

    void set_taps(const std::vector<float>& taps);
    void set_channel(int64_t channel);
    std::vector<std::vector<float>> taps_by_phase() const;

private:
    int64_t rows_of(const std::vector<float>& taps) const;
    void load(const std::vector<float>& taps, int64_t channel, int64_t lag);
    void follow_window(const std::vector<float>& taps);
    void start_as_stock(const stock_start& how) override;
    void on_restart() override { d_filter->restart(); }
    void on_reset() override { d_filter->reset(); }
    void process(const op_call& call) override;

    settings d_settings;
    std::vector<float> d_taps;
    int64_t d_lag = 0; ///< in outputs
    bool d_has_new_taps = false;
    stock_window d_window;
    inner_filter d_filter;
    device_array<cf32> d_merged;
};

} // namespace gr::gpudsp
