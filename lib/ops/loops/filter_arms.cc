#include "ops/loops/filter_arms.h"

#include "core/checks.h"
#include "core/maths.h"

#include <iomanip>
#include <sstream>

namespace gr::gpudsp {
namespace {

tap_rows split(const std::vector<float>& prototype, int64_t steps, int64_t rows)
{
    const auto size = int64_t(prototype.size()), length = divide_up(size, steps);
    tap_rows arms(rows, std::vector<float>(length));
    for (int64_t row = 0; row < rows; row++)
        for (int64_t age = 0; row + age * steps < size; age++)
            arms[row][length - 1 - age] = prototype[row + age * steps];
    return arms;
}

} // namespace

filter_arms arms_of(const std::string& block, const std::vector<float>& prototype, int64_t steps,
                    int64_t rows)
{
    constexpr int64_t longest_arm = 4096;
    const checks check(block);
    check.values("taps", prototype, 3, longest_arm * steps);
    std::vector<float> differences(prototype.size());
    float sum = 0;
    for (size_t i = 1; i + 1 < prototype.size(); i++) {
        differences[i] = prototype[i + 1] - prototype[i - 1];
        sum += std::abs(differences[i]);
    }
    check.positive("the sum of the differences between taps", sum);
    for (float& each : differences)
        each *= float(steps) / sum;
    return {split(prototype, steps, rows), split(differences, steps, rows)};
}

filter_arms fewer_arms(const filter_arms& all, int64_t steps)
{
    const auto all_steps = int64_t(all.values.size()) - 1;
    const int64_t stride = std::max<int64_t>(all_steps >> log2_up(steps), 1);
    filter_arms fewer;
    for (int64_t row = 0; row <= all_steps; row += stride) {
        fewer.values.push_back(all.values[row]);
        fewer.slopes.push_back(all.slopes[row]);
    }
    return fewer;
}

tap_rows newest_first(tap_rows rows)
{
    for (std::vector<float>& row : rows)
        std::reverse(row.begin(), row.end());
    return rows;
}

std::string rows_as_text(const tap_rows& rows)
{
    std::ostringstream out;
    out << std::scientific << std::setprecision(4) << "[ ";
    for (const std::vector<float>& row : rows) {
        for (size_t i = 0; i < row.size(); i++)
            out << (i == 0 ? "[" : ", ") << row[i];
        out << "],";
    }
    out << " ]\n";
    return out.str();
}

} // namespace gr::gpudsp
