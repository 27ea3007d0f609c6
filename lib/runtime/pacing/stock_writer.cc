#include "runtime/pacing/stock_writer.h"

namespace gr::gpudsp {

stock_writer::stock_writer(const gr::block& writer, gr::buffer& stream,
                           std::shared_ptr<queue_limit> limit, int64_t buffer_items)
    : d_writer(writer), d_stream(stream), d_limit(std::move(limit)), d_stock_call(buffer_items / 2)
{
}

int64_t stock_writer::room()
{
    const auto written = int64_t(d_stream.nitems_written());
    const int64_t fresh = written - std::exchange(d_written, written);

    // Tagged-stream blocks change their smallest call with each packet.
    const int64_t multiple = d_writer.output_multiple();
    const int64_t smallest =
        (std::max(d_writer.min_noutput_items(), 1) + multiple - 1) / multiple * multiple;
    const int64_t call = std::max(d_stock_call, smallest);
    const int64_t allowed = d_limit->room(smallest);
    // A block that left its last room unused may be waiting for as much as it would get in stock.
    const bool declined = fresh == 0 && d_room > 0 && d_limit->is_drained();
    d_room = declined ? call : std::min(allowed, call);
    return d_room;
}

} // namespace gr::gpudsp
