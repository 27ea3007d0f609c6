#pragma once

// Differential coding. NRZI is the same modulo 2, with the uncoded bits inverted.

#include "core/scan.cuh"
#include "core/stock_follower.h"

namespace gr::gpudsp {
namespace maths {

struct symbol_alphabet {
    symbol_alphabet(const std::string& name, int64_t size, bool is_nrzi)
        : modulus(size), inverse(divide_up(1 << 24, size)), inversion(is_nrzi)
    {
        checks(name).that(!is_nrzi || size == 2, "modulus", size, "2 for NRZI");
    }

    GPUDSP_HD bool wraps_by_itself() const { return (modulus & (modulus - 1)) == 0; }
    GPUDSP_HD uint32_t reduced(uint8_t symbol) const
    {
        return symbol - (symbol * inverse >> 24) * modulus;
    }
    /// Both are at most the modulus, and one is less.
    GPUDSP_HD uint32_t sum(uint32_t a, uint32_t b) const { return minimum(a + b, a + b - modulus); }

    uint32_t modulus, inverse, inversion;
};

struct running_symbol_sum {
    using state = uint32_t;
    using input = uint8_t;
    using output = uint8_t;
    using map = int32_t;

    const uint8_t* in;
    symbol_alphabet alphabet;

    GPUDSP_HD uint8_t load(int64_t index) const { return in[index] ^ alphabet.inversion; }
    GPUDSP_HD uint8_t step(state& sum, uint8_t symbol, int64_t /*index*/) const
    {
        sum = then(sum, symbol);
        return alphabet.wraps_by_itself() ? sum & (alphabet.modulus - 1) : sum;
    }
    GPUDSP_HD map identity() const { return 0; }
    GPUDSP_HD map then(map so_far, uint8_t symbol) const
    {
        return compose(so_far, alphabet.wraps_by_itself() ? symbol : alphabet.reduced(symbol));
    }
    GPUDSP_HD map compose(map first, map second) const
    {
        return alphabet.wraps_by_itself() ? uint32_t(first) + second : alphabet.sum(first, second);
    }
    GPUDSP_HD state apply(map of, state sum) const { return compose(sum, of); }
};

struct symbol_difference {
    const uint8_t* in;
    symbol_alphabet alphabet;

    /// Of the symbol after `index`.
    GPUDSP_HD uint8_t operator()(int64_t index) const { return between(in[index], in[index + 1]); }
    GPUDSP_HD uint8_t between(uint8_t earlier, uint8_t later) const
    {
        if (alphabet.wraps_by_itself())
            return uint8_t((later - earlier) ^ alphabet.inversion) & uint8_t(alphabet.modulus - 1);
        return alphabet.sum(alphabet.reduced(later), alphabet.modulus - alphabet.reduced(earlier));
    }
};

struct difference_between_calls {
    symbol_difference difference;
    uint8_t *out, *last_symbol;
    int64_t items;

    GPUDSP_HD void operator()(int64_t /*thread*/) const
    {
        out[0] = difference.between(*last_symbol, difference.in[0]);
        *last_symbol = difference.in[items - 1];
    }
};

} // namespace maths

class differential_encoder_op final : public op {
public:
    differential_encoder_op(const std::string& name, int64_t modulus, bool is_nrzi,
                            const std::string& device)
        : op(stream_shape<uint8_t>(name, 1), device), d_alphabet(name, modulus, is_nrzi),
          d_scanner(*this, 1)
    {
    }

private:
    void on_reset() override { d_scanner.fill(0); }
    void process(const op_call& call) override
    {
        d_scanner.run({call.in<uint8_t>(), d_alphabet}, call.out<uint8_t>(), call.items);
    }

    maths::symbol_alphabet d_alphabet;
    scanner<maths::running_symbol_sum> d_scanner;
};

class differential_decoder_op final : public op, public stock_follower {
public:
    differential_decoder_op(const std::string& name, int64_t modulus, bool is_nrzi,
                            const std::string& device)
        : op(stream_shape<uint8_t>(name, 1), device), d_alphabet(name, modulus, is_nrzi)
    {
        d_last_symbol.assign(*this, {0});
    }

private:
    void on_restart() override { queue().zero(d_last_symbol.get(), 1); }
    void start_as_stock(const stock_start& how) override
    {
        set_discarded_items(how.follows_unlock ? 1 : 0);
    }
    void process(const op_call& call) override
    {
        const maths::symbol_difference difference{call.in<uint8_t>(), d_alphabet};
        uint8_t* out = call.out<uint8_t>();
        generate(queue(), out + 1, call.items - 1, difference);
        for_each(queue(), 1,
                 maths::difference_between_calls{difference, out, d_last_symbol.get(), call.items});
    }

    maths::symbol_alphabet d_alphabet;
    device_array<uint8_t> d_last_symbol;
};

} // namespace gr::gpudsp
