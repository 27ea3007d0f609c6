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
rate_change rate_of(const gr::block& any)
{
    if (const op_shape* shape = shape_of(any))
        return {double(shape->frame_out), double(shape->frame_in)};
    return {double(any.relative_rate_i()), double(any.relative_rate_d())};
}

/// The items that a block may have taken, or be waiting on, without giving any.
double held_in(const gr::block& any)
{
    if (const op_shape* shape = shape_of(any))
        return double(std::max(shape->step, shape->gradual ? 1 : shape->frame_in) - 1 +
                      shape->lead_in);
    return std::max(0.0, any.output_multiple() / any.relative_rate() - 1);
}

using held_by_block = std::map<block_sptr, std::optional<double>>;

/// Empty if no join follows.
std::optional<double> most_held(const std::vector<block_sptr>& readers, held_by_block& known)
{
    std::optional<double> most;
    for (const block_sptr& reader : readers) {
        if (!known.count(reader)) {
            std::optional<double> held;
            if (const auto later = most_held(readers_of(*reader), known))
                held = held_in(*reader) + *later * rate_of(*reader).in / rate_of(*reader).out;
            else if (reader->detail()->ninputs() > 1)
                held = 0;
            known[reader] = held;
        }
        most = std::max(most, known[reader]);
    }
    return most;
}

void collect_upstream(const gr::block& block, rate_change since,
                      std::map<std::string, rate_change>& found)
{
    for (int port = 0; port < block.detail()->ninputs(); port++)
        if (const block_sptr writer = writer_of(block, port);
            found.emplace(writer->alias(), since).second) {
            const rate_change own = rate_of(*writer);
            collect_upstream(*writer, {since.out * own.out, since.in * own.in}, found);
        }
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
    held_by_block known;
    return most_held(readers_of(stream), known).value_or(0);
}

std::optional<rate_change> rate_change_from(const std::string& alias, const gr::block& block)
{
    std::map<std::string, rate_change> upstream;
    collect_upstream(block, {}, upstream);
    if (const auto named = upstream.find(alias); named != upstream.end())
        return named->second;
    const bool unchanged = std::all_of(upstream.begin(), upstream.end(), [](const auto& each) {
        return each.second.out == each.second.in;
    });
    return unchanged ? std::optional(rate_change{}) : std::nullopt;
}

} // namespace gr::gpudsp
