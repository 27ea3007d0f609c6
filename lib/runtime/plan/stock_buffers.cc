#include "runtime/plan/stock_buffers.h"

#include "base/scalar.h"
#include "runtime/adapter/block_state.h"
#include "runtime/gnuradio_internals.h"

#include <gnuradio/prefs.h>

#include <unistd.h>

#include <numeric>

namespace gr::gpudsp {
namespace {

/// GNU Radio's libraries read the setting as they are loaded, and so does ours.
const int64_t default_bytes = 2 * prefs::singleton()->get_long("DEFAULT", "buffer_size", 32 << 10);

int64_t items_asked_by(const gr::block& reader)
{
    return int64_t(2 * (reader.output_multiple() / reader.relative_rate() + reader.history()));
}

int64_t allocated(int64_t item_bytes, int64_t multiple, buffer_request asked, int64_t for_readers)
{
    int64_t items = std::max(default_bytes / item_bytes, 2 * multiple);
    if (asked.max_items > 0)
        items = std::min(items, asked.max_items) / multiple * multiple;
    else if (asked.min_items > 0)
        items = std::max(items, asked.min_items) / multiple * multiple;
    const int64_t page = sysconf(_SC_PAGESIZE), in_whole_pages = page / std::gcd(item_bytes, page);
    return divide_up(std::max({items, for_readers, int64_t(2)}), in_whole_pages) * in_whole_pages;
}

} // namespace

int64_t stock_buffer_bytes() { return default_bytes; }

int64_t stock_buffer_items(int64_t item_bytes)
{
    return std::max<int64_t>(default_bytes / item_bytes, 2);
}

int64_t stock_buffer_items(const gr::block& writer, int port, buffer_request asked,
                           const std::vector<block_sptr>& readers)
{
    int64_t for_readers = 0;
    for (const block_sptr& each : readers)
        for_readers = std::max(for_readers, items_asked_by(*each));
    return allocated(writer.output_signature()->sizeof_stream_item(port), writer.output_multiple(),
                     asked, for_readers);
}

void note_buffer_maxima(const top_block& flowgraph)
{
    const flowgraph_sptr flat = flattened(flowgraph);
    for (const edge& each : flat->edges()) {
        auto* reader = dynamic_cast<block*>(each.dst().block().get());
        auto* writer = dynamic_cast<gr::block*>(each.src().block().get());
        // One that has run has an enlarged maximum, and a reader that knows the first.
        if (!reader || writer->detail())
            continue;
        std::vector<int64_t>& maxima = state_of(*reader).writers_max_items;
        maxima.resize(std::max<size_t>(maxima.size(), each.dst().port() + 1));
        // With any number of outputs, GNU Radio keeps a setting for all of them on the first.
        const bool is_shared = writer->output_signature()->max_streams() < 0;
        maxima[each.dst().port()] = writer->max_output_buffer(is_shared ? 0 : each.src().port());
    }
}

int64_t stock_buffer_items(const topology::stream& any)
{
    const topology::node& writer = *any.writer;
    if (writer.ours && size_t(any.port) < state_of(*writer.ours).role.output_items.size())
        return state_of(*writer.ours).role.output_items[any.port];
    int64_t for_readers = 0, max_items = 0;
    for (const auto& [reader, port] : any.readers) {
        if (!reader->ours) {
            for_readers = std::max(for_readers, items_asked_by(*reader->any));
        } else if (const auto& known = state_of(*reader->ours).role.input_items;
                   size_t(port) < known.size()) {
            return known[port];
        } else {
            for_readers = std::max(for_readers, 2 * (reader->ours->op().shape().step + 1));
            if (const auto& asked = state_of(*reader->ours).writers_max_items;
                size_t(port) < asked.size())
                max_items = asked[port];
        }
    }
    if (writer.ours)
        return allocated(any.item_bytes(), writer.ours->op().shape().frame_out,
                         state_of(*writer.ours).requests[any.port], for_readers);
    return std::min<int64_t>(any.buffer->bufsize(),
                             allocated(any.item_bytes(), writer.any->output_multiple(),
                                       {writer.any->min_output_buffer(any.port), max_items},
                                       for_readers));
}

} // namespace gr::gpudsp
