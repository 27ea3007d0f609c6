#pragma once

// A frequency-locked loop, whose error is the difference in power between the band's two edges.

#include "core/stock_follower.h"
#include "ops/loops/held_input.h"
#include "ops/loops/sample_loop.cuh"

namespace gr::gpudsp {
namespace maths {

/// The two filters are a + jb and a - jb. With A and B the outputs of the real filters a and b, the
/// difference of their powers is 4 Im(A conj(B)).
struct band_edge_loop : oscillator_loop {
    struct state : oscillator_state {
        sample_ring ring{}; ///< of the outputs
    };
    // The detector does not see the phase.
    static constexpr bool has_history = true, has_ring = true, shifts_freely = true;
    /// Each older sample is loaded once for so many errors.
    static constexpr int batch = 8;

    static constexpr int padding = warp;

    /// By age, between `padding` zeros on either side.
    const float *real_taps = nullptr, *imaginary_taps = nullptr;
    float slope = 0; ///< of the error against the frequency, for an input of power 1

    GPUDSP_HD void run(state& now, int64_t end, int64_t lane, bool writes) const
    {
        for (; now.index < end; now.written = now.index) {
            edge_sums sums{};
            for (int age = now.ring.length, place = now.ring.oldest; age > 0;
                 age--, place = now.ring.after(place)) {
                add(sums, now.ring.at(place), age);
                keep_as_written();
            }
            const int count = int(minimum<int64_t>(batch, end - now.index));
            cf32 samples[batch];
            GPUDSP_UNROLL
            for (int i = 0; i < batch; i++)
                samples[i] = *ports.input<cf32>(now.index + minimum(i, count - 1), lane);
            GPUDSP_UNROLL
            for (int i = 0; i < batch; i++)
                if (i < count)
                    step(now, sums, samples[i], i, lane, writes);
        }
    }

#ifdef __CUDA_ARCH__
    /// Each thread keeps the filters' sums for its own sample's error.
    __device__ void run_in_warp(state& now, int64_t end, int64_t lane) const
    {
        const int own = place_in_warp(), length = now.ring.length;
        const float *real = real_taps + padding + own, *imaginary = imaginary_taps + padding + own;
        const cf32 newest = first_taps();
        in_warp_batches<cf32>(ports, now, end, lane, [&](cf32 own_x, int count) {
            cf32 a{}, b{}, own_y{};
            const auto add_own = [&](cf32 y, float real_tap, float imaginary_tap) {
                a = a + real_tap * y;
                b = b + imaginary_tap * y;
            };
            for (int oldest_age = length; oldest_age > 0; oldest_age -= warp) {
                const cf32 held =
                    now.ring.at(now.ring.place_of(minimum(length - oldest_age + own, length)));
#pragma unroll 8
                for (int i = 0; i < minimum(warp, oldest_age); i++)
                    add_own(shuffled(held, i), real[oldest_age - i], imaginary[oldest_age - i]);
            }
            oscillator_state after_own = now;
            cf32 x = shuffled(own_x, 0);
            const float *next_real = real, *next_imaginary = imaginary;
#pragma unroll 2
            for (int i = 0; i < count; i++) {
                const cf32 next_x = shuffled(own_x, i + 1);
                const float real_tap = *next_real--, imaginary_tap = *next_imaginary--;
                const cf32 y = corrected(now, x, newest, shuffled(a, i), shuffled(b, i));
                add_own(y, real_tap, imaginary_tap);
                if (i == own) {
                    own_y = y;
                    after_own = now;
                }
                x = next_x;
            }
            if (own < count)
                write(after_own, own_y, now.index + own, lane);
            __syncwarp();
            const int kept = minimum(count, length), newer = own - (count - kept);
            if (own < count && newer >= 0)
                now.ring.at(now.ring.place_of(newer)) = own_y;
            now.ring.oldest = now.ring.place_of(kept);
            __syncwarp();
        });
    }
#endif

    GPUDSP_HD float response_items() const { return 1 / (beta * slope); }
    GPUDSP_HD static state_gap gap(const state& from, const state& to)
    {
        return {{0, to.frequency - from.frequency}, double(to.phase) - from.phase};
    }
    GPUDSP_HD static float distance(const state& from, const state& to)
    {
        constexpr float finest = 3e-8f; // radians a sample
        return fabsf(to.frequency - from.frequency) /
               (finest + 8 * FLT_EPSILON * fabsf(from.frequency));
    }
    GPUDSP_HD static void shift(state& now, double radians)
    {
        const auto angle = float(radians - 2 * pi * rint(radians / (2 * pi)));
        now.phase = within_a_turn(now.phase + angle);
        const cf32 turn = turned({1, 0}, angle);
        for (int place = 0; place < now.ring.length; place++)
            now.ring.at(place) = now.ring.at(place) * turn;
    }
    GPUDSP_HD loop_offset probe(const state& /*now*/) const
    {
        return {0, (max_frequency - min_frequency) / 1024};
    }

private:
    struct edge_sums {
        float a_re[batch], a_im[batch], b_re[batch], b_im[batch];
    };

    /// `age` is the sample's at the batch's first error.
    GPUDSP_HD void add(edge_sums& sums, cf32 y, int age) const
    {
        const float *a = real_taps + padding + age, *b = imaginary_taps + padding + age;
        GPUDSP_VECTOR_LOOP
        for (int i = 0; i < batch; i++) {
            sums.a_re[i] += a[i] * y.re;
            sums.a_im[i] += a[i] * y.im;
            sums.b_re[i] += b[i] * y.re;
            sums.b_im[i] += b[i] * y.im;
        }
    }

    GPUDSP_HD void step(state& now, edge_sums& sums, cf32 x, int i, int64_t lane, bool writes) const
    {
        const cf32 y = corrected(now, x, first_taps(), {sums.a_re[i], sums.a_im[i]},
                                 {sums.b_re[i], sums.b_im[i]});
        add(sums, y, -i);
        now.ring.at(now.ring.oldest) = y;
        now.ring.oldest = now.ring.after(now.ring.oldest);
        if (writes)
            write(now, y, now.index, lane);
        now.index++;
    }

    GPUDSP_HD cf32 first_taps() const { return {real_taps[padding], imaginary_taps[padding]}; }

    /// Also steers the loop. `a` and `b` are the filters' sums over the earlier samples.
    GPUDSP_HD cf32 corrected(state& now, cf32 x, cf32 newest_taps, cf32 a, cf32 b) const
    {
        const cf32 y = turned(x, now.phase);
        a = a + newest_taps.re * y;
        b = b + newest_taps.im * y;
        advance(now, 4 * (a.im * b.re - a.re * b.im));
        return y;
    }

    GPUDSP_HD void write(const oscillator_state& after, cf32 y, int64_t item, int64_t lane) const
    {
        *ports.output<cf32>(0, item, lane) = y;
        ports.put(1, item, lane, after.frequency);
        ports.put(2, item, lane, after.phase);
        ports.put(3, item, lane, after.error);
    }
};

} // namespace maths

class band_edge_op final : public oscillator_op<maths::band_edge_loop>, public stock_follower {
public:
    /// With `has_unit_energy` the filters are scaled by the sum of their squares, else by their
    /// sum.
    band_edge_op(const std::string& name, float samples_a_symbol, float rolloff, int64_t size,
                 bool has_unit_energy, int64_t vlen, const std::string& device)
        : oscillator_op(loop_shape<cf32, cf32>(name, vlen, {"rf32", "rf32", "rf32"}), vlen, device),
          d_rolloff(rolloff), d_size(int(size)), d_has_unit_energy(has_unit_energy), d_input(*this)
    {
        set_samples_a_symbol(samples_a_symbol);
        d_input.start_with_zeros(size);
    }

    void set_samples_a_symbol(float samples)
    {
        d_samples_a_symbol = samples;
        loop.max_frequency = float(2 * pi * (2.0 / samples));
        loop.min_frequency = -loop.max_frequency;
        design_filters();
    }
    void set_rolloff(float rolloff)
    {
        d_rolloff = rolloff;
        design_filters();
    }
    void set_size(int64_t size)
    {
        d_size = int(size);
        design_filters();
        if (taken() == 0)
            d_input.start_with_zeros(size);
    }
    int64_t history() const { return d_size + 1; }

    std::string taps_as_text() const
    {
        std::string upper, lower;
        for (int age = 0; age < d_size; age++) {
            const float re = d_real_taps.get(true)[padding + age];
            const float im = d_imaginary_taps.get(true)[padding + age];
            upper += text(" ", re, " + ", im, "j,");
            lower += text(" ", re, " + ", -im, "j,");
        }
        return text("upper band edge: [", upper, "]\nlower band edge: [", lower, "]");
    }

private:
    static constexpr int padding = maths::band_edge_loop::padding;

    void design_filters()
    {
        const auto sinc = [](double x) { return x == 0 ? 1 : std::sin(pi * x) / (pi * x); };
        const double symbols = std::rint(float(d_size) / d_samples_a_symbol);
        std::vector<double> shape(d_size);
        double scale = 0;
        for (int i = 0; i < d_size; i++) {
            const double time = d_rolloff * (2.0 * i / d_samples_a_symbol - symbols);
            shape[i] = sinc(time - 0.5) + sinc(time + 0.5);
            scale += d_has_unit_energy ? shape[i] * shape[i] : shape[i];
        }
        const int centre = (d_size - 1) / 2;
        std::vector<float> real(d_size + 2 * padding), imaginary(real);
        for (int i = 0; i < d_size; i++) {
            const double angle = pi * (1 + d_rolloff) * (i - centre) / d_samples_a_symbol;
            real[padding + d_size - 1 - i] = float(shape[i] / scale * std::cos(angle));
            imaginary[padding + d_size - 1 - i] = float(shape[i] / scale * std::sin(angle));
        }
        d_real_taps.assign(*this, real);
        d_imaginary_taps.assign(*this, imaginary);
        loop.slope = d_samples_a_symbol / whole_turn;
        clear_rings();
    }

    void clear_rings()
    {
        const auto count = int64_t(lanes.size());
        const int length = std::max(d_size - 1, 1);
        d_host_ring.assign(length * count, {});
        if (count > 1)
            d_device_rings.assign(*this, d_host_ring);
        for (int64_t lane = 0; lane < count; lane++)
            lanes[lane].ring = {count > 1 ? d_device_rings.get() + lane : d_host_ring.data(), count,
                                length, 0};
    }

    maths::band_edge_loop loop_for(bool on_host) const override
    {
        auto placed = loop;
        placed.real_taps = d_real_taps.get(on_host);
        placed.imaginary_taps = d_imaginary_taps.get(on_host);
        return placed;
    }

    void on_restart() override { d_input.start_with_zeros(d_size); }
    void on_reset() override
    {
        oscillator_op::on_reset();
        clear_rings();
    }
    void start_as_stock(const stock_start& how) override
    {
        set_discarded_items(how.follows_unlock ? d_size : 0);
    }

    /// As in stock, the output is the input delayed by the filters' length.
    void process(const op_call& call) override
    {
        d_input.append(call.inputs[0], call.items);
        if (discarded_items() == 0)
            track(d_input.data(), call);
        if (!queue().is_dry_run())
            d_input.keep(call.items, d_input.size());
    }

    float d_samples_a_symbol = 0, d_rolloff;
    int d_size;
    bool d_has_unit_energy;
    held_input d_input;
    mirrored<float> d_real_taps, d_imaginary_taps;
    std::vector<cf32> d_host_ring;
    device_array<cf32> d_device_rings;
};

} // namespace gr::gpudsp
