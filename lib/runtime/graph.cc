#include "runtime/graph.h"

#include <gnuradio/block_detail.h>
#include <gnuradio/buffer_reader.h>
#include <gnuradio/gpudsp/block.h>

#include <map>

namespace gr::gpudsp {
namespace {

/// The readers that take part in this run.
std::vector<block_sptr> readers_of(gr::buffer& stream)
{
    std::vector<block_sptr> readers;
    for (size_t i = 0; i < stream.nreaders(); i++)
        if (block_sptr reader = stream.reader(i)->link(); reader->detail())
            readers.push_back(std::move(reader));
    return readers;
}

std::vector<block_sptr> readers_of(const gr::block& writer)
{
    std::vector<block_sptr> readers;
    for (int port = 0; port < writer.detail()->noutputs(); port++)
        for (block_sptr& reader : readers_of(*writer.detail()->output(port)))
            readers.push_back(std::move(reader));
    return readers;
}

block_sptr writer_of(const gr::block& reader, int port)
{
    return reader.detail()->input(port)->buffer()->link();
}

const op_shape* shape_of(const gr::block& any)
{
    const auto* ours = dynamic_cast<const block*>(&any);
    return ours ? &ours->op().shape() : nullptr;
}

/// Our blocks claim another rate until they start, so their shape is asked instead.
double rate_of(const gr::block& any)
{
    const op_shape* shape = shape_of(any);
    return shape ? double(shape->frame_out) / double(shape->frame_in) : any.relative_rate();
}

double most_held(const std::vector<block_sptr>& readers, std::map<block_sptr, double>& known)
{
    double most = 0;
    for (const block_sptr& reader : readers) {
        if (!known.count(reader)) {
            const op_shape* shape = shape_of(*reader);
            const double later = most_held(readers_of(*reader), known);
            known[reader] = (shape ? double(shape->step - 1 + shape->lead_in) : 0) +
                            (later > 0 ? later / rate_of(*reader) : 0);
        }
        most = std::max(most, known[reader]);
    }
    return most;
}

void collect(const gr::block& block, std::set<std::string>& aliases)
{
    if (!aliases.insert(block.alias()).second)
        return;
    for (int port = 0; port < block.detail()->ninputs(); port++)
        if (block.detail()->input(port)) // else it was disconnected under lock()
            collect(*writer_of(block, port), aliases);
    for (const block_sptr& reader : readers_of(block))
        collect(*reader, aliases);
}

} // namespace

std::set<std::string> joined_to(const gr::block& block)
{
    std::set<std::string> aliases;
    collect(block, aliases);
    return aliases;
}

double items_held_after(gr::buffer& stream)
{
    std::map<block_sptr, double> known;
    return most_held(readers_of(stream), known);
}

upstream_path path_from(const std::string& alias, const gr::block& block)
{
    double ratio = 1;
    block_sptr writer = writer_of(block, 0);
    for (; writer->alias() != alias && writer->detail()->ninputs() > 0;
         writer = writer_of(*writer, 0))
        ratio *= rate_of(*writer);
    return {ratio, writer->alias() == alias};
}

} // namespace gr::gpudsp
