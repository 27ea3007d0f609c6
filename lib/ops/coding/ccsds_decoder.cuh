#pragma once

// Stock's CCSDS decoder has other metrics than its cc_decoder, and no frames. Each state keeps its
// path's last 32 decisions, and the best state's oldest eight are an output byte.

#include "core/support.h"
#include "ops/coding/trellis.h"

#include <gnuradio/gpudsp/generate.h>

namespace gr::gpudsp {
namespace ccsds {

constexpr int symbols_in_byte = 16, levels = 256;

struct likelihoods {
    int32_t of_zero, of_one;
};

/// Of each level of a symbol, as 256 times the binary logarithm of twice the bit's probability.
/// Stock assumes ±100 about level 128, and this noise.
inline std::vector<likelihoods> likelihood_table()
{
    const double es_n0_db = float(0.5 * std::pow(10.0, 1.2));
    const double deviation = std::sqrt(0.5 / std::pow(10.0, es_n0_db / 10));
    const auto probability = [&](int level, int sent) {
        const auto below = [&](double edge) {
            return 0.5 + 0.5 * std::erf(((edge - 128) / 100 - sent) / deviation / std::sqrt(2.0));
        };
        return (level == levels - 1 ? 1 : below(level + 0.5)) - (level ? below(level - 0.5) : 0);
    };
    std::vector<likelihoods> table(levels);
    for (int level = 0; level < levels; level++) {
        const double zero = probability(level, -1), one = probability(level, 1);
        const auto scaled = [&](double own) {
            return int32_t(std::floor(256 * std::log2(2 * own / (zero + one)) + 0.5));
        };
        table[level] = {scaled(zero), scaled(one)};
    }
    return table;
}

struct survivors {
    int32_t metrics[code_states];
    uint32_t paths[code_states];

    GPUDSP_HD void step(likelihoods first, likelihoods second)
    {
        survivors next;
        GPUDSP_UNROLL
        for (int i = 0; i < butterflies; i++) {
            // The taps of 109 and 79 that lie between their first and last.
            const bool first_bit = (i >> 1 ^ i >> 2 ^ i >> 4) & 1;
            const bool second_bit = (i ^ i >> 1 ^ i >> 2) & 1;
            const int32_t straight = (first_bit ? first.of_one : first.of_zero) +
                                     (second_bit ? second.of_one : second.of_zero);
            const int32_t crossed =
                first.of_zero + first.of_one + second.of_zero + second.of_one - straight;
            next.choose(2 * i, *this, i, straight, crossed);
            next.choose(2 * i + 1, *this, i, crossed, straight);
        }
        *this = next;
    }

    GPUDSP_HD void choose(int state, const survivors& old, int lower, int32_t from_lower,
                          int32_t from_upper)
    {
        const int32_t by_lower = old.metrics[lower] + from_lower;
        const int32_t by_upper = old.metrics[lower + butterflies] + from_upper;
        const uint32_t lower_path = old.paths[lower] << 1;
        const uint32_t upper_path = old.paths[lower + butterflies] << 1 | 1;
        metrics[state] = maximum(by_lower, by_upper);
        paths[state] = by_lower > by_upper ? lower_path : upper_path;
    }

    /// Also brings the best metric to 0. The lowest of equal states counts.
    GPUDSP_HD uint8_t oldest_byte()
    {
        int32_t best = INT32_MIN;
        GPUDSP_UNROLL
        for (const int32_t metric : metrics)
            best = maximum(best, metric);
        uint32_t state_and_byte = ~0u;
        GPUDSP_UNROLL
        for (int state = 0; state < code_states; state++) {
            metrics[state] -= best;
            const uint32_t own = uint32_t(state) << 8 | paths[state] >> 24;
            state_and_byte = minimum(state_and_byte, own | -uint32_t(metrics[state] != 0));
        }
        return uint8_t(state_and_byte);
    }
};

struct decoded_window {
    /// A window begins so early that its survivors have become those of a serial decoder.
    static constexpr int64_t merging_bytes = 24;

    const float* in;
    uint8_t* out;
    const likelihoods* table;
    const survivors* before_call;
    survivors* after_call;
    int64_t bytes, window_bytes;

    GPUDSP_HD likelihoods of_symbol(int64_t index) const
    {
        const float level = fmaf(in[index], 100, 128);
        return table[level > 0 ? int(minimum(level, levels - 1.0f)) : 0];
    }

    GPUDSP_HD void operator()(int64_t window) const
    {
        const int64_t begin = window * window_bytes, end = minimum(begin + window_bytes, bytes);
        const int64_t first = begin > merging_bytes ? begin - merging_bytes : 0;
        survivors own{};
        if (first == 0)
            own = *before_call;
        for (int64_t step = 8 * first; step < 8 * end; step++) {
            own.step(of_symbol(2 * step), of_symbol(2 * step + 1));
            if (step % 8 != 5)
                continue;
            if (const uint8_t byte = own.oldest_byte(); step / 8 >= begin)
                out[step / 8] = byte;
        }
        if (end == bytes)
            *after_call = own;
    }
};

class decoder_op final : public op {
public:
    decoder_op(const std::string& name, const std::string& device) : op(shape_for(name), device)
    {
        d_table.assign(*this, likelihood_table());
        d_next.reserve(this->device(), 1);
        on_reset();
    }

private:
    static op_shape shape_for(const std::string& name)
    {
        op_shape shape = stream_shape<float, uint8_t>(name, 1);
        shape.frame_in = symbols_in_byte;
        shape.nearest_tags = true;
        return shape;
    }

    void on_reset() override
    {
        survivors from_zero{};
        std::fill(from_zero.metrics + 1, std::end(from_zero.metrics), -999'999);
        d_survivors.assign(*this, {from_zero});
    }

    void process(const op_call& call) override
    {
        const int64_t window_bytes = device().is_host() ? call.produced : 64;
        for_each(queue(), divide_up(call.produced, window_bytes),
                 decoded_window{call.in<float>(), call.out<uint8_t>(), d_table.get(),
                                d_survivors.get(), d_next.get(), call.produced, window_bytes});
        if (!queue().is_dry_run())
            std::swap(d_survivors, d_next);
    }

    device_array<likelihoods> d_table;
    device_array<survivors> d_survivors, d_next;
};

} // namespace ccsds
} // namespace gr::gpudsp
