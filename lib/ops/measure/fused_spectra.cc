#include "ops/measure/fused_spectra.h"

namespace gr::gpudsp {
namespace {

const char* const header = "ops/measure/spectra_rtc.h";

/// In the order of frame_format.
const char* const sample_types[] = {"cf32", "float", "cx<int8_t>", "cx<uint8_t>", "cx<int16_t>"};

int shared_limit(const op& owner) { return compiler_target(owner.device()).value().shared_bytes; }

} // namespace

std::unique_ptr<fused_spectra> fused_spectra::make(const op& owner, const frame_source& frames,
                                                   int64_t average, bool hold)
{
    auto fft = compiled_fft::make(owner.device(), owner.queue(), frames.size);
    return fft ? std::make_unique<fused_spectra>(owner, std::move(fft), frames, average, hold)
               : nullptr;
}

fused_spectra::fused_spectra(const op& owner, std::shared_ptr<compiled_fft> fft,
                             const frame_source& frames, int64_t average, bool hold)
    : d_owner(owner), d_fft(std::move(fft)), d_size(frames.size), d_average(average),
      d_taps(frames.taps), d_is_real(frames.format == frame_format::rf32)
{
    const std::string sample = sample_types[int(frames.format)];
    plan_folding(frames, sample);
    d_is_paired = d_is_real && !hold && average > 1 && !d_fold;
    d_emits = average == 1 && !d_fft->has_two_passes();
    d_input = d_row_folding ? text("frame_input<", d_is_real ? "float" : "cf32", ", 0>")
                            : text("frame_input<", sample, ", ", d_taps, ">");
    d_kernel = &compile_kernel(owner.device(), recipe(sample, hold));
    if (d_fft->has_two_passes())
        run_down_pass(frames, {0, average}); // compiles it
}

/// Frames that lie a row apart share the loads of their rows.
void fused_spectra::plan_folding(const frame_source& frames, const std::string& sample)
{
    // Shorter frames stay in the first-level cache, and a few rows of longer ones in the second.
    constexpr int64_t shortest = 256, few_rows = 2, few_rows_in_two_passes = 4;
    const bool has_two_passes = d_fft->has_two_passes();
    if (d_taps <= (has_two_passes ? few_rows_in_two_passes : few_rows) ||
        d_taps > fold_plan::max_rows || frames.hop != d_size || d_size < shortest)
        return;
    if (!has_two_passes)
        d_fold = plan_fold(d_size, 1, shared_limit(d_owner));
    constexpr int registers = 80;
    if (!d_fold)
        d_row_folding = &compile_kernel(
            d_owner.device(), {header, text("fold_rows<", sample, ", ", d_taps, ", ", d_size, ">"),
                               row_folding_job::threads, registers, 0});
    else if (d_average < 2 * int64_t(d_fold->frames))
        d_fold.reset();
    else
        d_fold_roots = roots_for(d_fold->fft, d_owner.device(), d_owner.queue());
}

int64_t fused_spectra::samples_in_one_read() const
{
    return (d_taps + (d_fold ? d_fold->run : d_row_folding ? row_folding_job::run : 0)) * d_size;
}

kernel_recipe fused_spectra::recipe(const std::string& sample, bool hold) const
{
    if (d_fold)
        return recipe_for(*d_fold, header,
                          text("folded_spectra<", type_name(*d_fold), ", ", sample, ", ", d_taps,
                               ", ", hold, ">"));
    const fft_plan& plan = d_fft->last_plan();
    if (d_emits)
        return recipe_for(plan, header,
                          text("single_spectra<", type_name(plan), ", ", d_input, ">"));
    const int totals_bytes = plan.values() * plan.threads() * int(sizeof(float));
    const bool in_shared = !has_registers(plan, plan.values()) &&
                           plan.shared_bytes() + totals_bytes <= shared_limit(d_owner);
    const std::string type = d_fft->has_two_passes()
                                 ? text("across_spectra<", type_name(plan), ", ", d_fft->height(),
                                        ", ", hold, ", ", in_shared, ", ", d_is_paired, ">")
                                 : text("row_spectra<", type_name(plan), ", ", d_input, ", ", hold,
                                        ", ", in_shared, ", ", d_is_paired, ">");
    kernel_recipe chosen = recipe_for(plan, header, type, in_shared ? 0 : plan.values());
    chosen.shared_bytes += in_shared ? totals_bytes : 0;
    return chosen;
}

int64_t fused_spectra::frames_at_once() const
{
    constexpr int64_t usual_piece = 16;
    return d_fft->has_two_passes() || d_row_folding
               ? d_fft->arrays_at_once() * (d_is_paired ? 2 : 1)
               : scratch_items<float>(d_owner.device(), d_size) * std::min(d_average, usual_piece);
}

int64_t fused_spectra::blocks_for(int64_t pieces) const
{
    const int transforms = d_fft->last_plan().transforms;
    return d_fold                    ? pieces
           : d_fft->has_two_passes() ? pieces * divide_up(d_fft->height(), transforms)
                                     : divide_up(pieces, transforms);
}

int64_t fused_spectra::piece_rows_for(const window_split& frames) const
{
    constexpr int64_t longest = 64, many = 1 << 20; // a piece is summed in single precision
    // A few long thread blocks would balance badly beside other blocks' kernels.
    constexpr int64_t enough_threads = 1 << 16;
    const int64_t enough_blocks =
        enough_threads / (d_fold ? d_fold->fft : d_fft->last_plan()).threads();
    const int64_t wave = std::max(d_kernel->resident_blocks(), 1);
    const int64_t at_once =
        std::max<int64_t>(divide_up(enough_blocks, wave) * wave * many / blocks_for(many), 1);
    const int64_t pieces = divide_up(frames.rows, at_once * longest) * at_once;
    const int64_t per_segment = std::max<int64_t>(1, pieces / frames.segments());
    const int64_t rows =
        std::min(longest, divide_up(std::min(frames.window, frames.rows), per_segment));
    const int64_t together = d_fold ? d_fold->frames : d_is_paired ? 2 : 1;
    return divide_up(rows, together) * together;
}

frame_source fused_spectra::folded(const frame_source& frames, int64_t count)
{
    frame_source result = frames;
    result.sample_bytes = d_is_real ? sizeof(float) : sizeof(cf32);
    char* rows = d_folded.reserve(d_owner.device(), count * d_size * result.sample_bytes);
    d_row_folding->launch(d_owner.queue(),
                          divide_up(count, row_folding_job::run) *
                              divide_up(d_size, row_folding_job::threads),
                          row_folding_job{frames, count, rows});
    result.bytes = {rows, rows};
    result.start = 0;
    return result;
}

const cf32* fused_spectra::run_down_pass(const frame_source& frames, const window_split& cut)
{
    const frame_pairs pairs{frames, cut};
    return d_is_paired ? d_fft->run_down_pass(header, text("paired_input<", d_input, ">"), pairs,
                                              pairs.count())
                       : d_fft->run_down_pass(header, d_input, frames, cut.rows);
}

const float* fused_spectra::run(const frame_source& frames, const window_split& cut,
                                const emit_spectrum& emit)
{
    spectra_job job{d_row_folding ? folded(frames, cut.rows) : frames, cut, cut.pieces(),
                    d_fold ? d_fold_roots.get() : d_fft->last_roots()};
    job.emit = emit;
    if (!d_emits)
        job.partials = d_partials.reserve(d_owner.device(), job.pieces * d_size);
    if (d_fft->has_two_passes())
        job.matrices = run_down_pass(job.frames, cut);
    d_kernel->launch(d_owner.queue(), blocks_for(job.pieces), job);
    return job.partials;
}

} // namespace gr::gpudsp
