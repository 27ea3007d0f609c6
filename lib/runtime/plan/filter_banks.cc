#include "runtime/plan/filter_banks.h"

#include "ops/filter/filter.h"
#include "ops/filter_bank/shared_bank.h"

#include <gnuradio/block_detail.h>

namespace gr::gpudsp {

void form_filter_banks(const topology& graph)
{
    constexpr size_t fewest_channels = 6;
    for (const topology::stream& read : graph.streams()) {
        // By device, decimation, length, and the place of their outputs among the inputs.
        using kind = std::tuple<std::string, int64_t, int64_t, int64_t>;
        std::map<kind, std::vector<std::pair<filter_op*, int64_t>>> filters_and_first_outputs;
        for (const topology::reader& each : read.readers) {
            auto* filter = each.by->ours ? dynamic_cast<filter_op*>(&each.by->ours->op()) : nullptr;
            if (!filter || filter->device().is_host())
                continue;
            const auto lock = filter->hold();
            const int64_t step = filter->settings().decimation;
            if (const auto first = int64_t(each.by->detail->nitems_read(0)); filter->suits_a_bank())
                filters_and_first_outputs[{filter->device().name(), step, filter->taps_per_phase(),
                                           first % step}]
                    .emplace_back(filter, first / step);
        }
        for (const auto& [shared, members] : filters_and_first_outputs) {
            const auto& [device, step, length, place] = shared;
            const auto channels = int64_t(members.size());
            if (members.size() < fewest_channels ||
                channels * std::max(4 * step, length) > max_matrix_values)
                continue;
            const auto bank = shared_bank::make(step, length, channels,
                                                2 * int64_t(read.buffer->bufsize()), device);
            for (int64_t channel = 0; channel < channels; channel++) {
                const auto& [filter, first_output] = members[channel];
                const auto lock = filter->hold();
                filter->join({bank, channel, first_output});
            }
        }
    }
}

} // namespace gr::gpudsp
