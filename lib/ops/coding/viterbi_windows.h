#pragma once

// Viterbi decoding of frames, in windows that need nothing from each other. A window is a part of
// a long frame, or several short frames. Its trellis begins early and ends late, by enough steps
// for the survivors to merge. At a frame's ends it does what a serial decoder does.

#include "core/stream_view.h"
#include "ops/coding/trellis.h"

namespace gr::gpudsp {

constexpr int merging_steps = 128;
constexpr int words_in_stage = code_states / 4;

struct frame_layout {
    int bits, symbols;
    int steps;     ///< of its trellis, which may go on into the next frame, or round this one again
    int first_bit; ///< the step from which its bits are taken
    int wrap;      ///< the step at which its symbols begin again
    int start_state, end_state;
    bool is_chained; ///< it starts in the state that the last frame's bits ended in
};

struct window_layout {
    int bits;               ///< of each frame
    int64_t frames, groups; ///< in a window, and how many such runs of frames the call has

    /// For which a window keeps the decisions.
    int64_t stages() const { return (bits + merging_steps) / stage_steps + 2; }
};

struct viterbi_job {
    frame_layout frame;
    window_layout window;
    stream_view<uint8_t> symbols;
    int64_t first_symbol, frames;
    uint8_t* out;
    const int* state_before_call;
    int* state_after_call;
    uint32_t* decisions; ///< by stage, word and thread
    int64_t first_window, threads;
};

/// Decodes a job of one window.
void decode_on_cpu(const viterbi_job& job, const branch_bits& branches);

template <class Trellis>
struct viterbi_windows : viterbi_job {
    typename Trellis::branches branches;

    /// Neighbouring threads take the same part of their frames, so that they stay in step.
    GPUDSP_HD void operator()(int64_t thread) const
    {
        const int64_t part = (first_window + thread) / window.groups;
        const int64_t begin = (first_window + thread - part * window.groups) * window.frames;
        const int64_t end = minimum(begin + window.frames, frames);
        const int own_begin = frame.first_bit + int(part) * window.bits;
        const int last_bit = frame.first_bit + frame.bits;
        const int own_end = minimum(own_begin + window.bits, last_bit);

        // The frames before its own only tell it the state to start in.
        const bool looks_back = frame.is_chained && part == 0;
        const int64_t earlier = looks_back ? divide_up(merging_steps, frame.bits) : 0;
        int64_t index = maximum<int64_t>(begin - earlier, 0);
        int state = index == 0 ? *state_before_call : unknown_state;
        for (; index < end; index++)
            state = decode(thread, index, index < begin ? last_bit : own_begin,
                           index < begin ? last_bit : own_end,
                           frame.is_chained ? state : frame.start_state);
        if (end == frames && own_end == last_bit)
            *state_after_call = state;
    }

    /// Writes the bits of steps `begin` to `end`. Returns the state a stage before its last step.
    GPUDSP_HD int decode(int64_t thread, int64_t index, int begin, int end, int start_state) const
    {
        const uint8_t* in = symbols.from(first_symbol + index * frame.symbols);
        const int first_step = maximum(begin - merging_steps, 0);
        const int last_step = minimum(end + merging_steps, frame.steps);
        // Stages count back from the last step, so that only the earliest is short.
        const auto words_of = [&](int stage) {
            return decisions + int64_t(stage) * words_in_stage * threads + thread;
        };

        Trellis trellis(first_step == 0 ? start_state : unknown_state);
        for (int stage = (last_step - first_step - 1) / stage_steps; stage >= 0; stage--) {
            const int stage_end = last_step - stage * stage_steps;
            advance(trellis, in, maximum(stage_end - stage_steps, first_step), stage_end);
            if (stage_end > begin)
                trellis.store_decisions(words_of(stage), threads);
            trellis.end_stage();
        }

        const bool knows_end = last_step == frame.steps && frame.end_state != unknown_state;
        int state = knows_end ? frame.end_state : trellis.best_state(), chained_state = 0;
        uint8_t* bits = out + index * frame.bits;
        for (int stage = 0, stage_end = last_step; stage_end > begin; stage_end -= stage_steps) {
            for (int age = 0; age < stage_steps; age++)
                if (const int step = stage_end - 1 - age; step >= begin && step < end)
                    bits[step < frame.bits ? step : step - frame.bits] = state >> age & 1;
            const uint32_t word = words_of(stage)[state / 4 * threads];
            state = int(reversed_bits(~word >> 8 * (state % 4), stage_steps));
            if (stage++ == 0)
                chained_state = state;
        }
        return chained_state;
    }

    GPUDSP_HD void advance(Trellis& trellis, const uint8_t* in, int begin, int end) const
    {
        // All of a stage's loads go out together.
        uint64_t firsts = 0, seconds = 0;
        GPUDSP_UNROLL
        for (int place = 0; place < stage_steps; place++) {
            const int step = minimum(begin + place, end - 1);
            const uint8_t* pair = in + 2 * (step < frame.wrap ? step : step - frame.wrap);
            firsts |= uint64_t(pair[0]) << 8 * place;
            seconds |= uint64_t(pair[1]) << 8 * place;
        }
        for (int place = 0; place < end - begin; place++, firsts >>= 8, seconds >>= 8)
            trellis.step(branches, uint8_t(firsts), uint8_t(seconds), place);
    }
};

} // namespace gr::gpudsp
