#include "fft/plan_costs.h"

#include "fft/fft_planner.h"

#include <numeric>

namespace gr::gpudsp {
namespace {

/// Longer transforms are bound by their barriers, and gain most from a pass less.
constexpr int longest_short = 4096;

/// Instructions for each value of a butterfly.
double butterfly_cost(int radix)
{
    if (radix == 1)
        return 0;
    const int prime = smallest_factor(radix);
    // A stage of two is a complex sum and a share of a twiddle. A larger prime is a matrix product.
    constexpr double stage_of_two = 3.2, twiddle = 2.5;
    return (prime == 2 ? stage_of_two : prime + twiddle) + butterfly_cost(radix / prime);
}

int threads_in_warps(const fft_plan& plan) { return int(divide_up(plan.threads(), warp)) * warp; }

/// An estimate of the instructions for each sample: a thread's, times all threads of a thread
/// block's warps, idle ones too, over the samples that the thread block transforms.
double instructions(const fft_plan& plan)
{
    // An exchange takes a value through shared memory between two passes.
    constexpr double exchange = 10, thread_setup = 40;
    double each_thread = thread_setup;
    for (int pass = 0; pass < plan.passes(); pass++)
        each_thread += plan.values(pass) * (butterfly_cost(plan.radices[pass]) + exchange);
    return each_thread * threads_in_warps(plan) / plan.transforms / plan.length();
}

/// More values leave room for fewer threads, to hide the memory's latency.
int crowding(const fft_plan& plan)
{
    constexpr int roomy = 16;
    return plan.length() > longest_short ? 0 : std::max(plan.values() - roomy, 0);
}

double usual_cost(const fft_plan& plan)
{
    constexpr double each_crowded_value = 0.012; // of the time
    return instructions(plan) * (1 + each_crowded_value * crowding(plan));
}

/// The values that a warp fetches in vain in `pass`, for each that it wants. The cache fetches
/// `unit` values at a time, so a stretch of n values that begins at a multiple of a wastes about
/// (unit - a) / n.
double overhang(const fft_plan& plan, int pass, int unit)
{
    const bool has_one_start = plan.transforms == 1 && plan.rounds(pass) == 1;
    const int alignment = std::gcd(std::gcd(unit, plan.tasks(pass)), has_one_start ? 0 : plan.team);
    return double(unit - alignment) / std::min(plan.team, warp);
}

} // namespace

int smallest_factor(int n)
{
    int factor = 2;
    while (n % factor != 0)
        factor++;
    return factor;
}

bool has_ragged_rows(const fft_plan& plan)
{
    constexpr int shortest = 48; // shorter rows pass through shared memory in whole lines
    const int length = plan.length();
    return length >= shortest && length <= longest_short && !is_power_of_two(length) &&
           !plan.is_matrix(0);
}

double cost_of_rows(const fft_plan& plan, int shared_bytes)
{
    if (!has_ragged_rows(plan))
        return usual_cost(plan);
    // The weights of a log-linear fit to the rates of about a thousand plans on an H100, in FFTs
    // and in spectrometers: each is the log of the slowdown for one unit of its term.
    constexpr double each_pass = 0.45, each_crowded_value = 0.117, loads = 0.72, stores = 2.35,
                     lone_block = 3.33;
    const int resident =
        resident_blocks_for(plan.threads(), registers_for(plan), plan.shared_bytes(), shared_bytes);
    return instructions(plan) *
           std::exp(each_pass * plan.passes() + each_crowded_value * crowding(plan) +
                    loads * overhang(plan, 0, values_in_line) +
                    stores * overhang(plan, plan.passes() - 1, values_in_sector) +
                    lone_block / resident);
}

double cost_of_folded_rows(const fft_plan& plan, int /*shared_bytes*/)
{
    constexpr double each_crowded_value = 0.02; // the folding wants many threads too
    return instructions(plan) * (1 + each_crowded_value * crowding(plan));
}

double cost_of_arithmetic(const fft_plan& plan, int /*shared_bytes*/) { return usual_cost(plan); }

double cost_of_two_passes(const fft_plan& down, const fft_plan& across)
{
    // Shares of the time: for rows that are longer than the columns, and for a side that does not
    // end on a sector of the cache.
    constexpr double oblong = 0.02, each_value_off_a_sector = 0.12;
    double cost = usual_cost(down) + usual_cost(across);
    for (const int side : {down.length(), across.length()})
        cost *= 1 + each_value_off_a_sector * (values_in_sector - std::gcd(side, values_in_sector));
    return cost * (1 + oblong * across.length() / down.length());
}

} // namespace gr::gpudsp
