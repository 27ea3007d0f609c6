#pragma once

#include "base/scalar.h"

namespace gr::gpudsp {

/// How a thread block takes Stockham FFTs in registers and shared memory. A `team` of threads
/// shares each transform, and takes a pass's butterflies in rounds.
struct fft_plan {
    static constexpr int max_passes = 6;
    /// A butterfly up to this size lies in one thread's registers. A larger one, which is a prime
    /// and comes first, is a matrix product out of shared memory.
    static constexpr int largest_butterfly = 32;
    /// The outputs of such a prime come in mirrored pairs, and a thread takes this many pairs.
    static constexpr int pairs_in_group = 8;
    /// The twiddles' table holds the first power and every fourth; the others are products.
    static constexpr int stored_power_step = 4;

    bool columns; ///< neighbouring threads take neighbouring transforms, not neighbouring samples
    int team, transforms;
    int radices[max_passes]; ///< and then zeros

    constexpr int passes() const
    {
        int count = 0;
        while (count < max_passes && radices[count])
            count++;
        return count;
    }
    /// The length of the transforms that the passes before `pass` have finished.
    constexpr int done(int pass) const
    {
        return pass == 0 ? 1 : done(pass - 1) * radices[pass - 1];
    }
    constexpr int length() const { return done(passes()); }
    constexpr int threads() const { return team * transforms; }

    constexpr bool is_matrix(int pass) const { return radices[pass] > largest_butterfly; }
    constexpr int groups() const { return int(divide_up(radices[0] / 2 + 1, pairs_in_group)); }
    constexpr int butterflies(int pass) const { return length() / radices[pass]; }
    constexpr int tasks(int pass) const
    {
        return butterflies(pass) * (is_matrix(pass) ? groups() : 1);
    }
    constexpr int rounds(int pass) const { return int(divide_up(tasks(pass), team)); }
    constexpr int values(int pass) const
    {
        return rounds(pass) * (is_matrix(pass) ? 2 * pairs_in_group : radices[pass]);
    }
    /// The most that a thread holds.
    constexpr int values() const
    {
        int most = 0;
        for (int pass = 0; pass < passes(); pass++)
            most = maximum(most, values(pass));
        return most;
    }

    /// The gap after each transform that `pass` finishes, which spreads its writes over the banks.
    constexpr int padding(int pass) const
    {
        constexpr int banks = 16; // of complex values
        const bool collides = done(pass + 1) % (pass == 0 ? banks / 2 : banks) == 0;
        return pass + 1 < passes() && collides && done(pass) < banks / 2 ? done(pass) : 0;
    }
    /// The complex values of shared memory for one transform.
    constexpr int tile() const
    {
        int most = length();
        for (int pass = 0; pass < passes(); pass++)
            most = maximum(most, length() + length() / done(pass + 1) * padding(pass));
        return columns ? most : most | 1; // so that rows begin in different banks
    }
    constexpr int shared_bytes() const { return tile() * transforms * int(sizeof(cf32)); }

    /// Where the table has a pass's roots. NVRTC 12.0 cannot evaluate this as a recursion.
    constexpr int first_root(int pass) const
    {
        int first = pass > 0 && is_matrix(0) ? radices[0] / 2 * groups() * pairs_in_group : 0;
        for (int before = 1; before < pass; before++) {
            const int stored_powers = 1 + (radices[before] - 1) / stored_power_step;
            first += stored_powers * done(before);
        }
        return first;
    }
};

} // namespace gr::gpudsp
