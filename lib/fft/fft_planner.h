#pragma once

#include "core/support.h"
#include "fft/plan_costs.h"

#include <optional>

namespace gr::gpudsp {

/// The cheapest plan for transforms that each lie in a row of memory. Empty if `length` has a large
/// prime factor, or does not fit a thread block with this much shared memory.
std::optional<fft_plan> plan_rows(int64_t length, int shared_bytes, plan_cost cost = cost_of_rows);
/// Likewise, for the columns of a wide matrix.
std::optional<fft_plan> plan_columns(int64_t length, int shared_bytes);

/// A long transform, seen as a matrix: down its columns, and then along its rows.
struct two_pass_plan {
    fft_plan down, across;
};
std::optional<two_pass_plan> plan_two_passes(int64_t length, int shared_bytes);

/// How a thread block folds and transforms a filter bank's frames; see folded_fft_rtc.h.
struct fold_plan {
    static constexpr int longest_run = 8;
    static constexpr int max_rows = 32; ///< whose weights a thread holds at once

    fft_plan fft;
    int frames, run, spacing;

    int shared_bytes() const { return frames * fft.tile() * int(sizeof(cf32)); }
};
/// Frames that lie `spacing` apart differ by one row; 0 if none do. Empty where there is no plan,
/// or separate passes are faster.
std::optional<fold_plan> plan_fold(int64_t length, int spacing, int shared_bytes);

/// What a thread needs, if it also holds `more` values of four bytes.
int registers_for(const fft_plan& plan, int more = 0);
/// Whether a thread block can have them.
bool has_registers(const fft_plan& plan, int more = 0);

/// The plan's type, for a kernel's source.
std::string type_name(const fft_plan& plan);
std::string type_name(const fold_plan& plan);
device_array<cf32> roots_for(const fft_plan& plan, device& on, queue& through);

} // namespace gr::gpudsp
