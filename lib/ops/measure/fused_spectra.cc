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
      d_taps(frames.taps),
      d_is_paired(frames.format == frame_format::rf32 && !hold && !d_fft->has_two_passes())
{
    const std::string sample = sample_types[int(frames.format)];
    d_input = text("frame_input<", sample, ", ", d_taps, ">");
    // Shorter frames stay in the first-level cache, and need no help to share their rows.
    constexpr int64_t shortest_folded = 256;
    if (d_taps > 2 && d_taps <= fold_plan::most_rows && frames.hop == d_size &&
        d_size >= shortest_folded && !d_fft->has_two_passes())
        d_fold = plan_fold(d_fft->last_plan(), 1, shared_limit(owner));
    if (d_fold && average < 2 * int64_t(d_fold->frames))
        d_fold.reset();
    d_kernel = &compile_kernel(owner.device(), recipe(sample, hold));
    if (d_fft->has_two_passes())
        d_fft->run_down_pass(header, d_input, frames, 0);
}

kernel_recipe fused_spectra::recipe(const std::string& sample, bool hold) const
{
    if (d_fold)
        return recipe_for(*d_fold, header,
                          text("folded_spectra<", type_name(*d_fold), ", ", sample, ", ", d_taps,
                               ", ", hold, ">"));
    const fft_plan& plan = d_fft->last_plan();
    const int totals_bytes = plan.values() * plan.threads() * int(sizeof(float));
    const bool in_shared = !has_registers(plan, plan.values()) &&
                           plan.shared_bytes() + totals_bytes <= shared_limit(d_owner);
    const std::string type = d_fft->has_two_passes()
                                 ? text("across_spectra<", type_name(plan), ", ", d_fft->height(),
                                        ", ", hold, ", ", in_shared, ">")
                                 : text("row_spectra<", type_name(plan), ", ", d_input, ", ", hold,
                                        ", ", in_shared, ", ", d_is_paired, ">");
    kernel_recipe chosen = recipe_for(plan, header, type, in_shared ? 0 : plan.values());
    chosen.shared_bytes += in_shared ? totals_bytes : 0;
    return chosen;
}

int64_t fused_spectra::frames_at_once() const
{
    constexpr int64_t usual_piece = 16;
    return d_fft->has_two_passes()
               ? d_fft->arrays_at_once()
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

float* fused_spectra::run(const frame_source& frames, const window_split& cut)
{
    spectra_job job{frames, cut, cut.pieces(), d_fft->last_roots()};
    job.partials = d_partials.reserve(d_owner.device(), job.pieces * d_size);
    if (d_fft->has_two_passes())
        job.matrices = d_fft->run_down_pass(header, d_input, frames, cut.rows);
    d_kernel->launch(d_owner.queue(), blocks_for(job.pieces), job);
    return job.partials;
}

} // namespace gr::gpudsp
