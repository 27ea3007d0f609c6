#pragma once

#include <string>
#include <vector>

namespace gr::gpudsp {

using tap_rows = std::vector<std::vector<float>>;

/// A filter for each step between two samples, for the signal and for its slope. Each row has its
/// oldest sample's tap first.
struct filter_arms {
    tap_rows values, slopes;
};

/// `rows` arms of a prototype at `steps` times the rate. The slopes are its central differences,
/// scaled so that their sizes add up to `steps`.
filter_arms arms_of(const std::string& block, const std::vector<float>& prototype, int64_t steps,
                    int64_t rows);

/// Every so many rows of `all`, for at least `steps` steps if it has them.
filter_arms fewer_arms(const filter_arms& all, int64_t steps);

/// With the newest sample's tap first, as stock shows them.
tap_rows newest_first(tap_rows rows);
std::string rows_as_text(const tap_rows& rows);

} // namespace gr::gpudsp
