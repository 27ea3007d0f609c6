#pragma once

// What the planner expects a plan to cost. Only the order of one length's plans matters.

#include "device/residency.h"
#include "fft/fft_plan.h"

namespace gr::gpudsp {

constexpr int values_in_sector = 4, values_in_line = 16; ///< of the caches

int smallest_factor(int n);

/// `shared_bytes` is all that the card has for thread blocks.
using plan_cost = double (*)(const fft_plan& plan, int shared_bytes);

/// For teams that load and store their own rows.
double cost_of_rows(const fft_plan& plan, int shared_bytes);
/// For rows that a filter bank has left in shared memory.
double cost_of_folded_rows(const fft_plan& plan, int shared_bytes);
/// For columns, and for kernels that transform each row many times.
double cost_of_arithmetic(const fft_plan& plan, int shared_bytes);
double cost_of_two_passes(const fft_plan& down, const fft_plan& across);

/// Whether the rows' speed depends more on how a team's accesses meet the caches than on
/// arithmetic.
bool has_ragged_rows(const fft_plan& plan);

} // namespace gr::gpudsp
