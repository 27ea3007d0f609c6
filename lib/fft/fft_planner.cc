#include "fft/fft_planner.h"

namespace gr::gpudsp {
namespace {

/// Beyond this, a matrix product costs more than a convolution with a chirp.
constexpr int largest_prime = 127;
constexpr int max_values = 42; // which leaves room for two thread blocks of 256 threads

/// Enough to fill a few warps, with few idle threads.
int rows_in_block(const fft_plan& plan, int shared_bytes)
{
    constexpr int fewest_threads = 128, max_threads = 256;
    const auto used = [&](int rows) {
        return double(rows * plan.team) / double(divide_up(int64_t(rows) * plan.team, warp) * warp);
    };
    const int fitting = std::max(shared_bytes / 2 / (plan.tile() * int(sizeof(cf32))), 1);
    int best = std::min(int(divide_up(fewest_threads, plan.team)), fitting);
    for (int rows = best; rows <= fitting && rows * plan.team <= max_threads; rows++)
        best = used(rows) > used(best) + 0.05 ? rows : best;
    return best;
}

class search {
public:
    /// `columns` is how many a thread block takes, or 0 for rows.
    search(int length, int columns, int shared_bytes, plan_cost cost)
        : d_columns(columns), d_shared_bytes(shared_bytes), d_cost(cost)
    {
        int largest = 1;
        for (int rest = length; rest > 1; rest /= largest)
            largest = smallest_factor(rest);
        if (largest <= fft_plan::largest_butterfly)
            extend({}, length);
        else if (largest <= largest_prime)
            extend({largest}, length / largest);
    }

    std::optional<fft_plan> best;

private:
    /// Tries every descending list of radices that begins with `chosen`.
    void extend(std::vector<int> chosen, int rest)
    {
        if (rest == 1)
            return try_teams(chosen);
        if (chosen.size() == fft_plan::max_passes)
            return;
        const int largest =
            std::min(chosen.empty() ? rest : chosen.back(), fft_plan::largest_butterfly);
        chosen.push_back(0);
        for (chosen.back() = largest; chosen.back() > 1; chosen.back()--)
            if (rest % chosen.back() == 0)
                extend(chosen, rest / chosen.back());
    }

    void try_teams(std::vector<int> radices)
    {
        // The first pass writes with a stride of its radix, and an odd one meets every bank.
        const auto odd = std::find_if(radices.begin(), radices.end(), [](int r) { return r % 2; });
        if (odd != radices.end())
            std::rotate(radices.begin(), odd, odd + 1);
        fft_plan plan{d_columns > 0, 1, 1, {}};
        std::copy(radices.begin(), radices.end(), plan.radices);
        for (int pass = 0; pass < plan.passes(); pass++)
            for (int rounds = 1; rounds <= 8; rounds++) {
                plan.team = int(divide_up(plan.tasks(pass), rounds));
                consider(plan);
                // A few idle threads can put each row's accesses on whole lines of the cache.
                plan.team = int(divide_up(plan.team, values_in_line)) * values_in_line;
                if (d_cost == cost_of_rows && has_ragged_rows(plan))
                    consider(plan);
            }
    }

    void consider(fft_plan plan)
    {
        plan.transforms = d_columns ? d_columns : rows_in_block(plan, d_shared_bytes);
        if (!fits(plan))
            return;
        if (const double cost = d_cost(plan, d_shared_bytes); !best || cost < d_min_cost) {
            best = plan;
            d_min_cost = cost;
        }
    }

    bool fits(const fft_plan& plan) const
    {
        // A convolution needs the outputs of one transform to lie as the inputs of the next do.
        const bool is_even = plan.team * plan.values() == plan.length();
        return plan.values() <= max_values && has_registers(plan) &&
               plan.shared_bytes() <= d_shared_bytes &&
               (is_even || !is_power_of_two(plan.length()));
    }

    int d_columns, d_shared_bytes;
    plan_cost d_cost;
    double d_min_cost = 0;
};

std::optional<fft_plan> plan_for(int64_t length, int columns, int shared_bytes, plan_cost cost)
{
    if (length < 2 || length * std::max(columns, 1) * int64_t(sizeof(cf32)) > shared_bytes)
        return {};
    return search(int(length), columns, shared_bytes, cost).best;
}

/// With one memory sector of columns, if there is no room for as many as are wanted.
std::optional<fft_plan> plan_side(int64_t length, int columns, int shared_bytes)
{
    constexpr int narrow = 4;
    const auto plan = plan_for(length, columns, shared_bytes, cost_of_arithmetic);
    return plan ? plan : plan_for(length, narrow, shared_bytes, cost_of_arithmetic);
}

} // namespace

std::optional<fft_plan> plan_rows(int64_t length, int shared_bytes, plan_cost cost)
{
    return plan_for(length, 0, shared_bytes, cost);
}

std::optional<fft_plan> plan_columns(int64_t length, int shared_bytes)
{
    constexpr int64_t fewest = 8, most = 256, values_in_block = 4096;
    return plan_side(length, int(std::clamp(values_in_block / length, fewest, most)), shared_bytes);
}

std::optional<two_pass_plan> plan_two_passes(int64_t length, int shared_bytes)
{
    // Eight columns are two memory sectors. Short transforms need more, to fill a thread block.
    constexpr int wide = 16, usual = 8, short_length = 256;
    std::optional<two_pass_plan> best;
    double least = 0;
    constexpr int64_t max_oblong = 16;
    for (auto height = int64_t(std::sqrt(length)); height * height * max_oblong > length;
         height--) {
        const int64_t width = length / height;
        if (height * width != length)
            continue;
        const auto down = plan_side(height, height <= short_length ? wide : usual, shared_bytes);
        const auto across = down ? plan_side(width, usual, shared_bytes) : std::nullopt;
        if (!down || !across)
            continue;
        if (const double cost = cost_of_two_passes(*down, *across); !best || cost < least) {
            best = {*down, *across};
            least = cost;
        }
    }
    return best;
}

std::optional<fold_plan> plan_fold(int64_t length, int spacing, int shared_bytes)
{
    const auto found = plan_for(length, 0, shared_bytes, cost_of_folded_rows);
    if (!found)
        return {};
    const fft_plan& rows = *found;
    // Two thread blocks hide each other's loads. Without runs, frames must share a cache instead.
    constexpr int reserved = 1 << 10, longest_cached = 512, enough_threads = 256;
    const int half = shared_bytes / 2 - reserved, run = fold_plan::longest_run;
    const std::pair<int, int> runs_and_limits[] = {
        {run, half}, {run / 2, half}, {run, shared_bytes}, {run / 2, shared_bytes}, {1, half}};
    for (const auto& [length_of_run, limit] : runs_and_limits) {
        fold_plan plan{rows, 1, length_of_run, length_of_run == 1 ? 1 : spacing};
        const int together = plan.run * plan.spacing, fitting = limit / plan.shared_bytes();
        if (together == 0 || together > fitting ||
            (plan.run == 1 && rows.length() > longest_cached))
            continue;
        plan.frames =
            together * std::clamp(enough_threads / (together * rows.team), 1, fitting / together);
        const int resident =
            std::min(shared_bytes / (plan.shared_bytes() + reserved), max_threads / enough_threads);
        for (plan.fft.transforms = plan.frames; plan.fft.transforms > 1; plan.fft.transforms--)
            if (plan.frames % plan.fft.transforms == 0 && has_registers(plan.fft) &&
                plan.fft.threads() * std::max(resident, 1) <= max_threads)
                break;
        return plan;
    }
    return {};
}

int registers_for(const fft_plan& plan, int more)
{
    constexpr int for_addresses_and_twiddles = 32;
    return 2 * plan.values() + for_addresses_and_twiddles + more;
}

bool has_registers(const fft_plan& plan, int more)
{
    constexpr int squeezed_out = 4; // by the compiler, at little cost
    const int64_t threads = divide_up(plan.threads(), 4 * warp) * 4 * warp; // four schedulers
    return threads <= max_threads &&
           threads * (registers_for(plan, more) - squeezed_out) <= registers_in_all;
}

std::string type_name(const fft_plan& plan)
{
    std::string name =
        text("fft_layout<", plan.columns ? "true, " : "false, ", plan.team, ", ", plan.transforms);
    for (int pass = 0; pass < plan.passes(); pass++)
        name += text(", ", plan.radices[pass]);
    return name + ">";
}

std::string type_name(const fold_plan& plan)
{
    return text("folded_fft<", type_name(plan.fft), ", ", plan.frames, ", ", plan.run, ", ",
                plan.spacing, ">");
}

device_array<cf32> roots_for(const fft_plan& plan, device& on, queue& through)
{
    std::vector<cf32> roots;
    const auto add = [&](int64_t power, int64_t of) {
        roots.push_back(to_cx<float>(root_of_unity(-power, of)));
    };
    for (int64_t n = 1; plan.is_matrix(0) && n <= plan.radices[0] / 2; n++)
        for (int k = 0; k < plan.groups() * fft_plan::pairs_in_group; k++)
            add(n * k, plan.radices[0]);
    for (int pass = 1; pass < plan.passes(); pass++)
        for (int64_t power = 0; power < plan.radices[pass]; power += fft_plan::stored_power_step)
            for (int k = 0; k < plan.done(pass); k++)
                add(std::max<int64_t>(power, 1) * k, plan.done(pass + 1));
    roots.emplace_back(); // a plan of one pass has none
    device_array<cf32> table;
    table.assign(on, through, roots.data(), int64_t(roots.size()));
    return table;
}

} // namespace gr::gpudsp
