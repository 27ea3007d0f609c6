#pragma once

#include "base/text.h"

#include <algorithm>
#include <climits>
#include <cmath>
#include <complex>
#include <cstdint>
#include <stdexcept>
#include <vector>

namespace gr::gpudsp {

constexpr int64_t max_item_bytes = INT_MAX; // GNU Radio keeps an item's size in an int
constexpr int64_t max_frame_items = int64_t(1) << 28;
constexpr int64_t max_fft_size = int64_t(1) << 27;
constexpr int64_t max_taps = int64_t(1) << 24;
constexpr int64_t max_channels = int64_t(1) << 20;
constexpr int64_t max_matrix_values = int64_t(1) << 26;
constexpr int64_t max_ports = 4096;
constexpr int64_t max_vlen = int64_t(1) << 24;
constexpr int64_t max_window = int64_t(1) << 53;

inline int64_t saturating_product(const std::vector<int64_t>& factors, int64_t product = 1)
{
    for (const int64_t factor : factors)
        if (__builtin_mul_overflow(product, factor, &product))
            return INT64_MAX;
    return product;
}

template <class T>
std::string listed(const std::vector<T>& values)
{
    std::string list;
    for (const T& value : values)
        list += text(list.empty() ? "" : ", ", value);
    return "(" + list + ")";
}

/// Checks of a block's arguments. A failed one names the argument, its value and what is valid.
class checks {
public:
    explicit checks(std::string block) : d_block(std::move(block)) {}

    template <class Value>
    void that(bool holds, const std::string& argument, const Value& value,
              const std::string& valid) const
    {
        if (!holds)
            throw std::invalid_argument(
                text(d_block, ": ", argument, " is ", value, "; it must be ", valid));
    }

    void range(const std::string& argument, int64_t value, int64_t min, int64_t max) const
    {
        that(value >= min && value <= max, argument, value,
             min == max ? text(min) : text("from ", min, " to ", max));
    }

    void real_range(const std::string& argument, double value, double min, double max) const
    {
        that(value >= min && value <= max, argument, value, text("from ", min, " to ", max));
    }

    void positive(const std::string& argument, double value) const
    {
        that(value > 0 && std::isfinite(value), argument, value, "finite and above 0");
    }

    void one_of(const std::string& argument, const std::string& value,
                const std::vector<std::string>& choices) const
    {
        that(std::count(choices.begin(), choices.end(), value) > 0, argument, '"' + value + '"',
             "one of " + listed(choices));
    }

    template <class T>
    void finite(const std::string& argument, const T& value) const
    {
        that(is_finite(value), argument, value, "finite");
    }

    template <class T>
    void finite(const std::string& argument, const std::vector<T>& values) const
    {
        const auto bad = std::find_if_not(values.begin(), values.end(), is_finite<T>);
        if (bad != values.end())
            finite(text(argument, '[', bad - values.begin(), ']'), *bad);
    }

    template <class T>
    void values(const std::string& argument, const std::vector<T>& values, int64_t min,
                int64_t max) const
    {
        range("the length of " + argument, int64_t(values.size()), min, max);
        finite(argument, values);
    }

    const std::string& sample_name(const std::string& argument, const std::string& name) const
    {
        one_of(argument, name,
               {"cf32", "cf64", "ci8", "ci16", "ci32", "cu8", "cu16", "cu32", "rf32", "rf64", "ri8",
                "ri16", "ri32", "ru8", "ru16", "ru32"});
        return name;
    }

    /// One to three lengths.
    void grid(const std::string& argument, const std::vector<int64_t>& lengths) const
    {
        that(!lengths.empty() && lengths.size() <= 3, argument, listed(lengths), "1 to 3 lengths");
        for (size_t axis = 0; axis < lengths.size(); axis++)
            range(text(argument, '[', axis, ']'), lengths[axis], 1, max_fft_size);
    }

private:
    template <class T>
    static bool is_finite(const T& value)
    {
        return std::isfinite(std::real(value)) && std::isfinite(std::imag(value));
    }

    std::string d_block;
};

} // namespace gr::gpudsp
