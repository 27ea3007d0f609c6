#include "runtime/plan/rates.h"

#include <algorithm>

namespace gr::gpudsp {

std::vector<double> relative_rates(const std::vector<rated_block>& blocks)
{
    std::vector<std::vector<size_t>> readers(blocks.size());
    for (size_t block = 0; block < blocks.size(); block++)
        for (const size_t writer : blocks[block].writers)
            readers[writer].push_back(block);

    // Nothing tells a source's rate but the blocks that join it to another.
    std::vector<double> rates(blocks.size());
    std::vector<size_t> pending;
    const auto reach = [&](size_t block, double rate) {
        if (rates[block] == 0 && rate > 0) {
            rates[block] = rate;
            pending.push_back(block);
        }
    };
    for (size_t first = 0; first < blocks.size(); first++)
        for (reach(first, 1); !pending.empty();) {
            const size_t known = pending.back();
            pending.pop_back();
            for (const size_t reader : readers[known])
                reach(reader, rates[known] * blocks[known].ratio);
            for (const size_t writer : blocks[known].writers)
                reach(writer, rates[known] / blocks[writer].ratio);
        }

    // A block whose inputs have different rates, as a multiplexer's may, follows the fastest.
    for (size_t block = 0; block < blocks.size(); block++) {
        double fastest = blocks[block].writers.empty() ? rates[block] : 0;
        for (const size_t writer : blocks[block].writers)
            fastest = std::max(fastest, rates[writer] * blocks[writer].ratio);
        rates[block] = fastest;
    }
    return rates;
}

} // namespace gr::gpudsp
