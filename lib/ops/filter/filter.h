#pragma once

#include "core/support.h"
#include "ops/filter/translation.h"

#include <complex>
#include <optional>

namespace gr::gpudsp {

class shared_bank;

enum class filter_kind { ccf, ccc, fff, fcc };

/// How the stock block computes. Only the direct form leaves its history to the scheduler, and has
/// errors that follow the samples under its taps.
enum class stock_form { direct, by_fft, recursive };

struct filter_settings {
    std::string name;
    filter_kind kind;
    int64_t interpolation, decimation, vlen;
    stock_form form = stock_form::direct;
    /// For a resampler: how far its output runs ahead. It gives each item as soon as it can.
    std::optional<int64_t> lead = {};
};

/// out[k] = sum over j of taps[k D mod I + j I] in[k D / I + lead - j], for each of `vlen` lanes.
class filter_op : public op, public stock_follower {
public:
    using complex_taps = std::vector<std::complex<float>>;

    using op::op;
    template <class Tap>
    static std::unique_ptr<filter_op> make(const filter_settings& settings,
                                           const std::vector<Tap>& taps, const std::string& device)
    {
        auto made = without_taps(settings, device);
        made->set_taps(taps);
        return made;
    }
    /// One that first moves `center_freq` to 0, and tags its output with each new value.
    template <class Tap>
    static std::unique_ptr<filter_op>
    make_translating(const filter_settings& settings, const std::vector<Tap>& taps,
                     double center_freq, double sampling_freq, const std::string& device)
    {
        checks(settings.name).positive("sampling_freq", sampling_freq);
        auto made = without_taps(settings, device);
        made->d_sampling_freq = sampling_freq;
        made->tune({taps.begin(), taps.end()}, 1, center_freq);
        return made;
    }

    /// Real kinds ignore the imaginary parts.
    template <class Tap>
    void set_taps(const std::vector<Tap>& taps)
    {
        replace_taps({taps.begin(), taps.end()}, 1);
    }
    template <class Tap>
    void set_lane_taps(const std::vector<std::vector<Tap>>& rows)
    {
        const checks check(shape().name);
        check.that(int64_t(rows.size()) == d_settings.vlen, "the number of rows in taps",
                   rows.size(), text("vlen, which is ", d_settings.vlen));
        complex_taps all;
        for (size_t lane = 0; lane < rows.size(); lane++) {
            const auto length = int64_t(rows[0].size());
            check.values(text("taps[", lane, "]"), rows[lane], std::max<int64_t>(length, 1),
                         length);
            all.insert(all.end(), rows[lane].begin(), rows[lane].end());
        }
        replace_taps(all, d_settings.vlen);
    }
    /// For a stock block that changes its history in set_taps(), and not in its next call.
    void declare_length() { d_length_in_last_call.reset(); }
    void set_center_freq(double center_freq)
    {
        tune(d_taps, d_rows, center_freq);
        d_owes_tag = true;
    }

    /// With zeros added, so that every phase has as many. Lanes' own come one after another.
    template <class Tap>
    std::vector<Tap> taps() const
    {
        const size_t given = d_taps.size() / d_rows,
                     each = taps_per_phase() * d_settings.interpolation;
        std::vector<Tap> padded(each * d_rows);
        for (size_t n = 0; n < d_taps.size(); n++)
            if constexpr (std::is_same_v<Tap, float>)
                padded[n / given * each + n % given] = d_taps[n].real();
            else
                padded[n / given * each + n % given] = d_taps[n];
        return padded;
    }
    int64_t taps_per_phase() const
    {
        return divide_up(int64_t(d_taps.size()) / d_rows, d_settings.interpolation);
    }
    const filter_settings& settings() const { return d_settings; }

    /// Its place in a bank, for one run.
    struct bank_seat {
        std::shared_ptr<shared_bank> bank;
        int64_t channel;
        int64_t first_output; ///< of the run, in the bank's count
    };
    bool suits_a_bank() const;
    void join(bank_seat seat);
    void conclude() override { d_seat = {}; }

protected:
    virtual void load_taps(const complex_taps& taps) = 0;
    /// One lane's after another.
    virtual void load_lane_taps(const complex_taps& taps) = 0;
    virtual void clear_history() = 0;
    /// Turns the phase on by a call's outputs, and tags the first of them after a retuning.
    void note_outputs(int64_t produced);

    bool translates() const { return d_sampling_freq != 0; }

    filter_settings d_settings{};
    translation d_translation;
    bank_seat d_seat{};

private:
    int64_t ready(int64_t wanted) override;
    void share_taps();
    static std::unique_ptr<filter_op> without_taps(const filter_settings& settings,
                                                   const std::string& device);
    /// `rows` is 1, or the number of lanes where each has taps of its own.
    void replace_taps(const complex_taps& taps, int64_t rows);
    void tune(const complex_taps& taps, int64_t rows, double center_freq);
    void start_as_stock(const stock_start& how) override;
    void on_restart() override;
    void on_reset() override;

    complex_taps d_taps, d_loaded_taps;
    int64_t d_rows = 1;
    double d_sampling_freq = 0; ///< 0 unless it translates
    bool d_owes_tag = false;
    bool d_has_started = false; ///< in a flowgraph
    rotator_step_function d_stock_step = nullptr;
    stock_window d_window;
    std::optional<int64_t> d_length_in_last_call; ///< a stock block changes its history in a call
};

/// Those of a stock rational resampler with `taps` taps. It reduces the ratio only if it designed
/// them, and it begins with its taps full of samples, not of zeros.
filter_settings resampler_settings(filter_settings asked, bool is_designed, int64_t taps);

/// The taps of the stock DC blocker: a delay, less two or four moving averages in a row.
std::vector<float> dc_blocker_taps(int64_t length, bool long_form);

} // namespace gr::gpudsp
