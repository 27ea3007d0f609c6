#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>

namespace gr::gpudsp {

/// A signal's power in each of its latest rows.
class recent_powers {
public:
    static constexpr int64_t kept = 64;

    float in(int64_t row) const
    {
        return row <= d_latest && row > d_latest - kept ? d_powers[row % kept] : 0;
    }

    void add(int64_t row, float power)
    {
        for (d_latest = std::max(d_latest, row - kept); d_latest < row;)
            d_powers[++d_latest % kept] = 0;
        if (row > d_latest - kept)
            d_powers[row % kept] += power;
    }

    void add(const recent_powers& other)
    {
        if (d_latest < 0)
            *this = other;
        else
            for (int64_t row = other.oldest(); row <= other.d_latest; row++)
                add(row, other.in(row));
    }

    /// How the changes of two signals' powers from row to row go together. Unlike the powers
    /// themselves, those of two slowly fading signals are unrelated.
    struct likeness {
        int64_t rows;
        double correlation;
    };
    /// Over those rows from `first` to `last` that both still hold.
    likeness compare(const recent_powers& other, int64_t first, int64_t last) const
    {
        first = std::max({first, oldest(), other.oldest()});
        double a = 0, b = 0, aa = 0, bb = 0, ab = 0;
        for (int64_t row = first + 1; row <= last; row++) {
            const double x = in(row)-in(row - 1), y = other.in(row)-other.in(row - 1);
            a += x;
            b += y;
            aa += x * x;
            bb += y * y;
            ab += x * y;
        }
        const int64_t rows = std::max<int64_t>(last - first, 0);
        const double n = double(rows), spread = (n * aa - a * a) * (n * bb - b * b);
        return {rows, spread > 0 ? (n * ab - a * b) / std::sqrt(spread) : 0};
    }

private:
    int64_t oldest() const { return std::max<int64_t>(d_latest - kept + 1, 0); }

    std::array<float, kept> d_powers{};
    int64_t d_latest = -1;
};

} // namespace gr::gpudsp
