// Generated from the declarations in lib/ops by ./run generate. Do not edit.
// clang-format off
#pragma once

#include <gnuradio/gpudsp/block.h>

#include <optional>

namespace gr::gpudsp {

/// Finds bursts above each frequency's own noise floor. Each becomes a message on `bursts`, and a
/// "burst" tag on the optional output, which repeats the input. Both are dictionaries of start_s,
/// duration_s, frequency_hz, offset_hz, bandwidth_hz, snr_db, sample_start and sample_count.
/// With `cut`, each burst's samples go to `pdus`, tuned and decimated to the sample_rate that the
/// PDU names. An `fft_size` of 0 is chosen from the rate. A signal that outlasts `max_duration`
/// seconds becomes part of the floor; 0 means 2^26 samples. Pulses on one frequency are one burst
/// if at most `gap` seconds lie between them; 0 means 100 divided by their width in Hz, or 200
/// within a train of pulses, up to 0.1 s.
/// A stream whose imaginary part is 0 has its bursts above the centre, or with `lower_sideband`
/// below it.
class GPUDSP_API burst_detector : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<burst_detector>;
    static sptr make(
        double sample_rate, double center_freq = 0.0, double threshold_db = 11.0,
        int64_t fft_size = 0, double max_duration = 0.0, bool cut = false, double gap = 0.0,
        bool lower_sideband = false, const std::string& device = "");
    void set_center_freq(double center_freq);
    double center_freq();
    void set_threshold_db(double threshold_db);
    double threshold_db();
    int64_t fft_size() const;

private:
    double d_center_freq{};
    double d_threshold_db{};
};

} // namespace gr::gpudsp
