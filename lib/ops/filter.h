#pragma once

#include <gnuradio/gpudsp/op.h>

#include <complex>
#include <optional>

namespace gr::gpudsp {

enum class filter_kind { ccf, ccc, fff };

struct filter_settings {
    std::string name;
    filter_kind kind;
    int64_t interpolation, decimation, vlen;
    /// For a resampler: how far its output runs ahead. It gives each item as soon as it can.
    std::optional<int64_t> lead = {};
};

/// out[k] = sum over j of taps[k D mod I + j I] in[k D / I + lead - j], for each of `vlen` lanes.
class filter_op : public op {
public:
    using op::op;
    static std::unique_ptr<filter_op> make(const filter_settings& settings,
                                           const std::string& device);

    /// Needed before the first run. Real kinds ignore the imaginary parts.
    virtual void set_taps(const std::vector<std::complex<float>>& taps) = 0;

    /// Turns the output's phase by `jump` now and by `step` with every item; reset() sets it to
    /// `at_reset`. All are in turns.
    void rotate(long double jump, long double step, long double at_reset);

protected:
    void on_reset() override { d_phase = d_first_phase; }

    // Fractions of a turn, over 2^64: the phase wraps by itself and never drifts.
    uint64_t d_phase = 0, d_phase_step = 0, d_first_phase = 0;
};

} // namespace gr::gpudsp
