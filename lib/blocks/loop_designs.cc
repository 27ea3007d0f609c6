#include "blocks/loop_designs.h"

#include "blocks/designs.h"
#include "core/checks.h"

#include <gnuradio/constants.h>
#include <gnuradio/filter/mmse_interp_differentiator_ff.h>

namespace gr::gpudsp {

filter_arms mmse_arms()
{
    const gr::filter::mmse_interp_differentiator_ff stock;
    filter_arms arms{mmse_table(), {}};
    arms.slopes = arms.values; // for their shape
    // It reads from the aligned address below its input, so it gets zeros around it.
    constexpr size_t margin = 64;
    for (size_t tap = 0; tap < stock.ntaps(); tap++) {
        std::vector<float> impulse(stock.ntaps() + 2 * margin);
        impulse[margin + tap] = 1;
        for (size_t step = 0; step <= stock.nsteps(); step++)
            arms.slopes[step][tap] =
                stock.differentiate(&impulse[margin], float(step) / float(stock.nsteps()));
    }
    return arms;
}

filter_arms symbol_sync_arms(const std::string& block, int type, int64_t arms,
                             const std::vector<float>& taps)
{
    enum { eight_taps, fewer_steps, matched_filter };
    if (type == eight_taps)
        return mmse_arms();
    const checks check(block);
    check.range("n_filters", arms, 2, 1 << 16);
    if (type == fewer_steps)
        return fewer_arms(mmse_arms(), arms);
    check.that(int64_t(taps.size()) >= arms, "the length of taps", taps.size(),
               "at least n_filters");
    return arms_of(block, taps, arms, arms + 1);
}

bool gnuradio_is_at_least(int release) { return std::stoi(gr::minor_version()) >= release; }

} // namespace gr::gpudsp
