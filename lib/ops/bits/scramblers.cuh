#pragma once

// Scramblers on GNU Radio's shift register. It shifts down, takes its new bit in at bit `len`, and
// feeds back the parity of its bits under `mask`.

#include "core/bits.h"
#include "core/support.h"
#include "core/tag_values.h"

#include <gnuradio/gpudsp/generate.h>

namespace gr::gpudsp {
namespace maths {

struct shift_register {
    uint64_t mask;
    int len;

    GPUDSP_HD uint64_t shifted(uint64_t state, uint64_t bit) const
    {
        return state >> 1 | (bit & 1) << len;
    }

    // Left to itself, the register gives parity(state & power(n)) as its nth bit. The polynomials
    // are over GF(2), modulo x^(len + 1) + mask.

    GPUDSP_HD uint64_t times_x(uint64_t polynomial) const
    {
        const uint64_t held = ~uint64_t(0) >> (63 - len);
        return (polynomial << 1 ^ (polynomial >> len & 1 ? mask : 0)) & held;
    }
    GPUDSP_HD uint64_t squared(uint64_t polynomial) const
    {
        uint64_t product = 0;
        for (int bit = len; bit >= 0; bit--)
            product = times_x(product) ^ (polynomial >> bit & 1 ? polynomial : 0);
        return product;
    }
    GPUDSP_HD uint64_t power(uint64_t exponent) const
    {
        int bit = 0;
        while (exponent >> bit > 1)
            bit++;
        uint64_t result = 1;
        for (; bit >= 0; bit--)
            result = exponent >> bit & 1 ? times_x(squared(result)) : squared(result);
        return result;
    }
    GPUDSP_HD uint64_t advanced(uint64_t state, uint64_t steps) const
    {
        uint64_t polynomial = power(steps), later = 0;
        for (int bit = 0; bit <= len; bit++, polynomial = times_x(polynomial))
            later |= uint64_t(parity(state & polynomial)) << bit;
        return later;
    }
};

/// The sum modulo 2 of up to four streams of bits. One that is not used has a weight of 0.
struct sum_of_four_bits {
    const uint8_t* streams[4];
    uint8_t weights[4];

    GPUDSP_HD uint8_t operator()(int64_t i) const
    {
        return (streams[0][i] & weights[0]) ^ (streams[1][i] & weights[1]) ^
               (streams[2][i] & weights[2]) ^ (streams[3][i] & weights[3]);
    }
};

/// The outputs that depend on the register as the call found it, and the register after the call.
struct descrambled_head {
    static constexpr int64_t length = 64;

    shift_register shifts;
    const uint8_t* in;
    uint8_t* out;
    uint64_t* kept;
    int64_t items;

    GPUDSP_HD void operator()(int64_t /*thread*/) const
    {
        uint64_t state = *kept;
        for (int64_t i = 0; i < length && i < items; i++) {
            out[i] = (parity(state & shifts.mask) ^ in[i]) & 1;
            state = shifts.shifted(state, in[i]);
        }
        for (int64_t i = items > 2 * length ? items - length : length; i < items; i++)
            state = shifts.shifted(state, in[i]);
        *kept = state;
    }
};

/// Where an additive scrambler returns to its seed, in items from the call's start.
struct scrambler_resets {
    int64_t first;
    detail::divider period; ///< of 0 if they are listed
    const int64_t* listed;
    int64_t count;

    /// The last one up to `item`, which is not before the first.
    GPUDSP_HD int64_t last_up_to(int64_t item) const
    {
        if (period.by() > 0)
            return first + period.quotient(item - first) * period.by();
        int64_t low = 0;
        for (int64_t high = count; high - low > 1;) {
            const int64_t middle = (low + high) / 2;
            (listed[middle] <= item ? low : high) = middle;
        }
        return listed[low];
    }
};

/// The register is found for the start of each stretch of so many items.
constexpr int64_t scrambler_stretch = 4096;

/// First those that follow from the call's first state, and then those that follow from the seed.
struct stretch_state {
    shift_register shifts;
    uint64_t state, seed;
    int64_t from_state, stretch_bits;
    uint64_t* states;

    GPUDSP_HD void operator()(int64_t index) const
    {
        const bool is_seeded = index >= from_state;
        states[index] = shifts.advanced(is_seeded ? seed : state,
                                        (is_seeded ? index - from_state : index) * stretch_bits);
    }
};

struct additively_scrambled {
    const uint8_t* in;
    const uint64_t *from_state, *from_seed, *powers;
    scrambler_resets resets;
    int bits;

    GPUDSP_HD uint8_t operator()(int64_t item) const
    {
        const bool is_seeded = item >= resets.first;
        const uint64_t place = is_seeded ? item - resets.last_up_to(item) : item;
        const uint64_t state = (is_seeded ? from_seed : from_state)[place / scrambler_stretch];
        const uint64_t* own_powers = powers + place % scrambler_stretch * bits;
        uint32_t key = parity(state & own_powers[0]);
        for (int bit = 1; bit < bits; bit++)
            key |= parity(state & own_powers[bit]) << bit;
        return in[item] ^ key;
    }
};

} // namespace maths

class descrambler_op final : public op {
public:
    descrambler_op(const std::string& name, maths::shift_register shifts, uint64_t seed,
                   const std::string& device)
        : op(stream_shape<uint8_t>(name, 1), device), d_shifts(shifts), d_seed(seed)
    {
        for (int bit = 0; bit <= shifts.len; bit++)
            if (shifts.mask >> bit & 1)
                d_delays.push_back(shifts.len + 1 - bit);
        on_reset();
    }

private:
    void on_reset() override { d_state.assign(*this, {d_seed}); }
    void process(const op_call& call) override
    {
        const int64_t head = std::min(maths::descrambled_head::length, call.items);
        for_each(queue(), 1,
                 maths::descrambled_head{d_shifts, call.in<uint8_t>(), call.out<uint8_t>(),
                                         d_state.get(), call.items});
        if (call.items == head)
            return;
        const uint8_t* in = call.in<uint8_t>() + head;
        uint8_t* out = call.out<uint8_t>() + head;
        size_t added = 0;
        do {
            maths::sum_of_four_bits sum{{added == 0 ? in : out, in, in, in}, {1, 0, 0, 0}};
            for (int term = 1; term < 4 && added < d_delays.size(); term++) {
                sum.streams[term] = in - d_delays[added++];
                sum.weights[term] = 1;
            }
            generate(queue(), out, call.items - head, sum);
        } while (added < d_delays.size());
    }

    maths::shift_register d_shifts;
    uint64_t d_seed;
    std::vector<int> d_delays;
    device_array<uint64_t> d_state;
};

class additive_scrambler_op final : public op {
public:
    /// A `period` of 0 never returns to the seed, and one below 0 does so at tags.
    additive_scrambler_op(const std::string& name, maths::shift_register shifts, uint64_t seed,
                          int64_t period, int bits, std::string reset_key,
                          const std::string& device)
        : op(stream_shape<uint8_t>(name, 1), device, reading_tags(period < 0)), d_shifts(shifts),
          d_seed(seed), d_state(seed), d_period(period), d_bits(bits),
          d_reset_key(std::move(reset_key))
    {
        checks(name).that(seed >> shifts.len <= 1, "seed", seed, "of at most len + 1 bits");
        std::vector<uint64_t> powers(maths::scrambler_stretch * bits, 1);
        for (size_t n = 1; n < powers.size(); n++)
            powers[n] = shifts.times_x(powers[n - 1]);
        d_powers.assign(*this, powers);
    }

    int64_t period() const { return d_period; }

private:
    void on_reset() override
    {
        d_state = d_seed;
        d_since_reset = 0;
    }

    op_counts work(const op_offer& offer) override
    {
        d_tagged.clear();
        for (const op_tag& tag : offer.tags)
            if (tag.key == d_reset_key)
                d_tagged.push_back(tag.offset);
        return op::work(offer);
    }

    /// With `listed` in the host's memory.
    maths::scrambler_resets resets_within(int64_t items) const
    {
        if (!d_tagged.empty())
            return {d_tagged[0], detail::divider(0), d_tagged.data(), int64_t(d_tagged.size())};
        const int64_t first = d_period > 0 ? std::min(d_period - d_since_reset, items) : items;
        return {first, detail::divider(std::clamp<int64_t>(d_period, 1, items)), nullptr, 0};
    }

    void process(const op_call& call) override
    {
        maths::scrambler_resets resets = resets_within(call.items);
        const bool is_reset = resets.first < call.items;
        const int64_t last_reset = is_reset ? resets.last_up_to(call.items - 1) : 0;
        if (resets.listed) {
            d_listed.assign(*this, d_tagged);
            resets.listed = d_listed.get();
        }
        const int64_t stretch = maths::scrambler_stretch;
        const int64_t from_state = divide_up(resets.first, stretch);
        const int64_t longest_seeded =
            std::min(call.items - resets.first, d_period > 0 ? d_period : call.items);
        uint64_t* states = d_states.reserve(device(), call.items / stretch + 2);
        for_each(
            queue(), from_state + divide_up(longest_seeded, stretch),
            maths::stretch_state{d_shifts, d_state, d_seed, from_state, stretch * d_bits, states});
        generate(queue(), call.out<uint8_t>(), call.items,
                 maths::additively_scrambled{call.in<uint8_t>(), states, states + from_state,
                                             d_powers.get(), resets, d_bits});
        if (queue().is_dry_run())
            return;
        const int64_t run = call.items - last_reset;
        d_state = d_shifts.advanced(is_reset ? d_seed : d_state, run * d_bits);
        d_since_reset = (is_reset ? 0 : d_since_reset) + run;
    }

    maths::shift_register d_shifts;
    uint64_t d_seed, d_state;
    int64_t d_period, d_since_reset = 0;
    int d_bits;
    std::string d_reset_key;
    std::vector<int64_t> d_tagged; ///< the present call's resets
    device_array<int64_t> d_listed;
    device_array<uint64_t> d_powers, d_states;
};

} // namespace gr::gpudsp
