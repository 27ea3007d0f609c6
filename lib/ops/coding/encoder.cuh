#pragma once

#include "core/bits.h"
#include "ops/coding/frames.h"

#include <gnuradio/gpudsp/generate.h>

namespace gr::gpudsp {
namespace encoding {

struct generator_polynomial {
    uint32_t taps, inversion;

    GPUDSP_HD uint8_t output(uint32_t state) const { return parity(state & taps) ^ inversion; }
};

/// A frame's bits, with those that fill the register before them, and the tail after them.
struct frame_bits {
    const uint8_t* in;
    int64_t count;
    int memory; ///< the constraint length, less one
    bool is_packed, bites_its_tail;
    uint32_t start_state;

    GPUDSP_HD uint32_t inside(int64_t bit) const
    {
        return (is_packed ? in[bit >> 3] >> (7 - (bit & 7)) : in[bit]) & 1;
    }
    GPUDSP_HD uint32_t operator[](int64_t bit) const
    {
        if (bit >= 0 && bit < count)
            return inside(bit);
        if (bit < 0 && bites_its_tail)
            return inside(count + bit);
        return start_state >> (bit < 0 ? -1 - bit : count + memory - 1 - bit) & 1;
    }
    GPUDSP_HD uint32_t state_before(int64_t bit) const
    {
        uint32_t state = 0;
        for (int age = memory; age > 0; age--)
            state = state << 1 | (*this)[bit - age];
        return state;
    }
};

struct encoded_run {
    frame_bits first_frame;
    const uint32_t* start_state;
    const generator_polynomial* polynomials;
    uint8_t* out;
    int rate, run_steps;
    int64_t frame_steps, coded_size;
    detail::divider runs_in_frame;

    GPUDSP_HD void operator()(int64_t run) const
    {
        const int64_t frame = runs_in_frame.quotient(run);
        const int64_t begin = (run - frame * runs_in_frame.by()) * run_steps;
        const int64_t end = minimum(begin + run_steps, frame_steps);
        frame_bits bits = first_frame;
        bits.in += frame * bits.count;
        bits.start_state = *start_state;
        uint8_t* coded = out + frame * coded_size;
        uint32_t state = bits.state_before(begin);
        // Every code has these two, which can then stay in registers.
        const generator_polynomial first = polynomials[0], second = polynomials[1];
        const auto shift_in = [&](int64_t step, uint32_t bit) {
            state = state << 1 | bit;
            coded[step * rate] = first.output(state);
            coded[step * rate + 1] = second.output(state);
            for (int j = 2; j < rate; j++)
                coded[step * rate + j] = polynomials[j].output(state);
        };
        int64_t step = begin;
        for (; step < minimum(end, bits.count); step++)
            shift_in(step, bits.inside(step));
        for (; step < end; step++)
            shift_in(step, bits[step]);
        if (end == frame_steps)
            for (int64_t padding = end * rate; padding < coded_size; padding++)
                coded[padding] = 0;
    }
};

struct carry_state {
    frame_bits stream;
    uint32_t* state;

    GPUDSP_HD void operator()(int64_t /*thread*/) const
    {
        frame_bits bits = stream;
        bits.start_state = *state;
        *state = bits.state_before(bits.count);
    }
};

class encoder_op final : public op {
public:
    /// Only a streaming code can be packed.
    encoder_op(const std::string& name, const convolutional_code& code, bool is_packed,
               const std::string& device)
        : op(shape_for(name, code, is_packed), device), d_code(code), d_is_packed(is_packed),
          d_borrowed(code)
    {
        std::vector<generator_polynomial> polynomials;
        polynomials.reserve(code.polys.size());
        for (const int64_t poly : code.polys)
            polynomials.push_back({uint32_t(std::abs(poly)), poly < 0});
        d_polynomials.assign(*this, polynomials);
        on_reset();
    }

    void connect(int /*inputs*/, int /*outputs*/) override { d_borrowed.take(*this, d_state); }
    void conclude() override { d_borrowed.give_back(*this, d_state); }

private:
    static op_shape shape_for(const std::string& name, const convolutional_code& code,
                              bool is_packed)
    {
        const checks check(name);
        check.range("k", code.k, 2, 31);
        check_code(check, code, code.mode == framing::tailbiting ? code.k - 1 : 1);
        check.range("start_state", code.start_state, 0, int64_t(low_bits(int(code.k) - 1)));
        op_shape shape = stream_shape<uint8_t>(name, 1);
        shape.frame_in = is_packed ? code.frame_size / 8 : code.frame_size;
        shape.frame_out = coded_frame_size(code);
        shape.nearest_tags = true;
        return shape;
    }

    void on_reset() override { d_state.assign(*this, {uint32_t(d_code.start_state)}); }

    void process(const op_call& call) override
    {
        // A stream is one long frame.
        const bool is_stream = d_code.mode == framing::streaming;
        const int64_t frames = is_stream ? 1 : call.items / shape().frame_in;
        const frame_bits bits{call.in<uint8_t>(), call.items / frames * (d_is_packed ? 8 : 1),
                              int(d_code.k) - 1, d_is_packed, d_code.mode == framing::tailbiting};
        const int64_t steps = bits.count + (d_code.mode == framing::terminated ? bits.memory : 0);
        // Each run fills the register anew, but neighbouring threads should store side by side.
        const int run_steps = device().is_host() ? 4096 : 4;
        const int64_t runs = divide_up(steps, run_steps);
        for_each(queue(), frames * runs,
                 encoded_run{bits, d_state.get(), d_polynomials.get(), call.out<uint8_t>(),
                             int(d_code.rate), run_steps, steps, call.produced / frames,
                             detail::divider(runs)});
        if (is_stream)
            for_each(queue(), 1, carry_state{bits, d_state.get()});
    }

    convolutional_code d_code;
    bool d_is_packed;
    borrowed_state d_borrowed;
    device_array<generator_polynomial> d_polynomials;
    device_array<uint32_t> d_state;
};

} // namespace encoding
} // namespace gr::gpudsp
