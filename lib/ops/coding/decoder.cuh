#pragma once

#include "core/history.h"
#include "core/tag_values.h"
#include "ops/coding/frames.h"
#include "ops/coding/viterbi_windows.h"

#include <gnuradio/gpudsp/generate.h>

namespace gr::gpudsp {

/// A tail-biting frame's trellis goes round again for so many steps.
constexpr int overlap_steps = 6 * stage_steps;

inline frame_layout layout_of(const convolutional_code& code)
{
    const int bits = int(code.frame_size), state_mask = code_states - 1;
    frame_layout frame{
        bits,         int(coded_frame_size(code)), bits + stage_steps, 0, INT_MAX, unknown_state,
        unknown_state};
    switch (code.mode) {
    case framing::streaming:
        frame.is_chained = true;
        break;
    case framing::terminated:
        frame.start_state = int(code.start_state & state_mask);
        frame.end_state = code.end_state == -1 ? unknown_state : int(code.end_state & state_mask);
        break;
    case framing::truncated:
        frame.start_state = int(code.start_state & state_mask);
        frame.steps = bits;
        break;
    case framing::tailbiting:
        frame.steps = bits + overlap_steps;
        frame.first_bit = overlap_steps - stage_steps;
        frame.wrap = bits;
    }
    return frame;
}

/// Takes a byte for each coded bit, from 0 for a sure 0 to 255 for a sure 1.
class viterbi_op final : public op {
public:
    viterbi_op(const std::string& name, const convolutional_code& code, const std::string& device)
        : op(shape_for(name, code), device), d_frame(layout_of(code)),
          d_branches(branch_bits_for(code.polys[0], code.polys[1])), d_tag_key(code.tag_key),
          d_history(*this, held_symbols(), held_symbols()), d_borrowed(code)
    {
        d_next_state.reserve(this->device(), 1);
        on_reset();
    }

    void connect(int /*inputs*/, int /*outputs*/) override { d_borrowed.take(*this, d_state); }
    void conclude() override { d_borrowed.give_back(*this, d_state); }

private:
    static op_shape shape_for(const std::string& name, const convolutional_code& code)
    {
        const checks check(name);
        check.range("k", code.k, 7, 7);
        check.range("rate", code.rate, 2, 2);
        check_code(check, code, code.mode == framing::tailbiting ? overlap_steps : stage_steps);
        for (const int64_t poly : code.polys)
            check.that((std::abs(poly) & 65) == 65, "a value of polys", poly,
                       "one with its first and last taps set");
        op_shape shape = stream_shape<uint8_t>(name, 1);
        shape.frame_in = coded_frame_size(code);
        shape.frame_out = code.frame_size;
        shape.nearest_tags = true;
        if (code.mode == framing::streaming) {
            shape.step = 1;
            shape.lead_in = 4 * stage_steps;
            // The shortest frames may come out two at once.
            const int together = code.frame_size == stage_steps ? 2 : 1;
            shape.frame_in *= together;
            shape.frame_out *= together;
        }
        return shape;
    }

    int64_t outputs_after(int64_t items) const override
    {
        if (!d_frame.is_chained)
            return op::outputs_after(items);
        // With one symbol more, stock may give a frame less, but a stream cannot take one back.
        const int64_t odd = items % 2;
        return std::clamp(bits_from_stock(items), bits_from_stock(items - odd),
                          bits_from_stock(items + odd));
    }
    /// A streaming frame needs 12 symbols of the next. Stock works only on multiples of 12 bits
    /// more than a frame, and so may wait for 24. These are its calls if it has the whole stream at
    /// hand.
    int64_t bits_from_stock(int64_t items) const
    {
        const int64_t multiple = d_frame.bits + 2 * stage_steps;
        int64_t decoded = 0;
        for (int64_t left = items; left >= 2 * multiple; left = items - 2 * decoded) {
            // The scheduler rounds an odd count up, and halves a call that then lacks a symbol.
            int64_t multiples = divide_up(left, 2) / multiple;
            if (2 * multiples * multiple > left)
                multiples = divide_up(multiples, 2);
            decoded += std::min(multiples * multiple, left / 2 - stage_steps) / d_frame.bits *
                       d_frame.bits;
        }
        return decoded;
    }

    int64_t held_symbols() const
    {
        return d_frame.is_chained ? shape().frame_in + shape().lead_in : 0;
    }

    void on_reset() override { d_state.assign(*this, {unknown_state}); }

    void process(const op_call& call) override
    {
        const stream_view<uint8_t> symbols = d_history.before(call.in<uint8_t>(), call.items);
        const int64_t frames = call.produced / d_frame.bits;
        if (frames > 0 && device().is_host())
            decode_serially(call, symbols, frames);
        else if (frames > 0)
            decode_in_windows(call, symbols, frames);
        d_history.advance();
        if (queue().is_dry_run() || frames == 0)
            return;
        std::swap(d_state, d_next_state);
        for (int64_t frame = 1; frame <= frames && are_tags_read(); frame++)
            add_tag({frame * d_frame.bits, d_tag_key, true_value(), true});
    }

    viterbi_job job_for(const op_call& call, stream_view<uint8_t> symbols, int64_t frames,
                        window_layout window, int64_t threads)
    {
        const int64_t frames_before = outputs_after(call.first) / d_frame.bits;
        return {d_frame,
                window,
                symbols,
                frames_before * d_frame.symbols - call.first,
                frames,
                call.out<uint8_t>(),
                d_state.get(),
                d_next_state.get(),
                d_decisions.reserve(device(), window.stages() * words_in_stage * threads),
                0,
                threads};
    }

    void decode_serially(const op_call& call, stream_view<uint8_t> symbols, int64_t frames)
    {
        const viterbi_job job = job_for(call, symbols, frames, {d_frame.bits, frames, 1}, 1);
        queue().call([job, branches = d_branches] { decode_on_cpu(job, branches); });
    }

    void decode_in_windows(const op_call& call, stream_view<uint8_t> symbols, int64_t frames)
    {
        // Longer windows would repeat fewer steps, but each thread keeps 11 bytes for every step.
        constexpr int64_t longest_window = 512, enough_threads = 1 << 15, share_of_memory = 128;
        const int64_t parts = divide_up(d_frame.bits, longest_window);
        const int64_t frames_in_window = std::max<int64_t>(longest_window / d_frame.bits, 1);
        const window_layout window{int(divide_up(d_frame.bits, parts)), frames_in_window,
                                   divide_up(frames, frames_in_window)};
        const int64_t windows = divide_up(d_frame.bits, window.bits) * window.groups;
        const int64_t affordable =
            int64_t(device().total_bytes()) / share_of_memory / (window.stages() * code_states);
        const int64_t threads =
            divide_up(std::min({windows, enough_threads, affordable + 1}), warp) * warp;
        viterbi_windows<paired_trellis> job{job_for(call, symbols, frames, window, threads),
                                            paired_trellis::branches(d_branches)};
        in_pieces(windows, threads, [&](int64_t first, int64_t count) {
            job.first_window = first;
            for_each(queue(), count, job);
        });
    }

    frame_layout d_frame;
    branch_bits d_branches;
    std::string d_tag_key;
    history<uint8_t> d_history;
    borrowed_state d_borrowed;
    device_array<int> d_state, d_next_state;
    device_array<uint32_t> d_decisions;
};

} // namespace gr::gpudsp
