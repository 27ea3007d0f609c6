#include "runtime/gnuradio_internals.h"

#include <gnuradio/block_detail.h>
#include <gnuradio/block_registry.h>
#include <gnuradio/blocks/file_sink_base.h>
#include <gnuradio/buffer_reader.h>
#include <gnuradio/tagged_stream_block.h>
#include <gnuradio/top_block.h>

#include <boost/core/demangle.hpp>

namespace gr::gpudsp {
namespace {

thread_local const block* this_thread_runs = nullptr;

/// A derived class may name its base's protected members, and the pointers serve any buffer.
struct buffer_members : gr::buffer {
    static constexpr auto readers = &buffer_members::d_readers;
    static constexpr auto tags = &buffer_members::d_item_tags;
    static constexpr auto tag_delay = &buffer_members::d_max_reader_delay;
    static constexpr auto calls_under_way = &buffer_members::d_active_pointer_counter;
};

struct packet_members : tagged_stream_block {
    static constexpr auto length_key = &packet_members::d_length_tag_key_str;
};
struct file_members : blocks::file_sink_base {
    static constexpr auto present = &file_members::d_fp, next = &file_members::d_new_fp;
    static constexpr auto is_changed = &file_members::d_updated;
    static constexpr auto mutex = &file_members::d_mutex;
};

/// A stock buffer's room is its size less the most that any reader has unread. This reader tells
/// the writer whatever leaves it the room that we choose, and its own block at most a window.
class limiting_reader final : public buffer_reader {
public:
    explicit limiting_reader(buffer_reader& replaced)
        : buffer_reader(replaced.buffer(), replaced.get_read_index(), replaced.link()),
          d_owner(*replaced.link()->detail())
    {
        d_abs_read_offset = replaced.nitems_read();
        declare_sample_delay(replaced.sample_delay());
        (*d_buffer.*buffer_members::readers).push_back(this);
    }

    int items_available() const override
    {
        const int64_t unread = buffer_reader::items_available();
        if (runs_in(d_owner, gr::thread::get_current_thread_id()))
            return int(window ? std::clamp<int64_t>(unread - kept_back, 0, *window) : unread);
        return int(room ? std::max(unread, max_possible_items_available() - room()) : unread);
    }

    std::function<int64_t()> room;
    std::shared_ptr<const std::atomic<int64_t>> window;
    int kept_back = 0; ///< from the window

private:
    const block_detail& d_owner;
};

limiting_reader& limiting_reader_of(gr::block& reader, int port)
{
    const buffer_reader_sptr present = reader.detail()->input(port);
    if (!dynamic_cast<limiting_reader*>(present.get()))
        reader.detail()->set_input(port, std::make_shared<limiting_reader>(*present));
    return static_cast<limiting_reader&>(*reader.detail()->input(port));
}

} // namespace

void wake_writer(block_detail& writer)
{
    const gr::thread::scoped_lock lock(writer.d_tpb.mutex);
    writer.d_tpb.output_changed = true;
    writer.d_tpb.output_cond.notify_one();
}

void wake_block(block_detail& any) { any.d_tpb.notify_msg(); }

bool runs_in(const block_detail& any, gr::thread::gr_thread_t thread)
{
    return any.threaded && any.thread == thread;
}

void wait_for_input(block_detail& reader, std::chrono::microseconds patience)
{
    gr::thread::scoped_lock lock(reader.d_tpb.mutex);
    reader.d_tpb.input_cond.timed_wait(lock, boost::posix_time::microseconds(patience.count()),
                                       [&] { return reader.d_tpb.input_changed; });
    reader.d_tpb.input_changed = false;
    boost::this_thread::interruption_point();
}

void forget_interrupted_calls(gr::buffer& stream) { stream.*buffer_members::calls_under_way = 0; }

bool is_in_use(gr::buffer& stream) { return stream.*buffer_members::calls_under_way > 0; }

int64_t unread_by(const buffer_reader& reader) { return reader.buffer_reader::items_available(); }

int64_t max_unread(gr::buffer& stream)
{
    int64_t unread = 0;
    for (const buffer_reader* reader : stream.*buffer_members::readers)
        unread = std::max(unread, unread_by(*reader));
    return unread;
}

int64_t drop_old_tags(gr::buffer& stream, int64_t margin)
{
    auto& tags = stream.*buffer_members::tags;
    if (tags.empty())
        return 0;
    auto oldest_wanted = int64_t(stream.nitems_written());
    for (const buffer_reader* reader : stream.*buffer_members::readers)
        oldest_wanted = std::min(oldest_wanted, int64_t(reader->nitems_read()));
    oldest_wanted -= margin + stream.*buffer_members::tag_delay;
    if (oldest_wanted > 0)
        tags.erase(tags.begin(), tags.lower_bound(oldest_wanted));
    return int64_t(tags.size());
}

void limit_writer(gr::block& reader, int port, std::function<int64_t()> room)
{
    limiting_reader_of(reader, port).room = std::move(room);
}

void limit_reader(gr::block& reader, int port, std::shared_ptr<const std::atomic<int64_t>> window)
{
    limiting_reader& limited = limiting_reader_of(reader, port);
    limited.window = std::move(window);
    limited.kept_back = int(draws_the_second_item(reader));
}

bool takes_packets(const gr::block& reader)
{
    const auto* tagged = dynamic_cast<const tagged_stream_block*>(&reader);
    return tagged && !(tagged->*packet_members::length_key).empty();
}

std::vector<subscription> subscriptions_to(gr::block& sender, const pmt::pmt_t& port)
{
    std::vector<subscription> found;
    for (pmt::pmt_t rest = sender.message_subscribers(port); pmt::is_pair(rest);
         rest = pmt::cdr(rest))
        try {
            if (block_sptr reader =
                    cast_to_block_sptr(global_block_registry.block_lookup(pmt::caar(rest))))
                found.push_back({std::move(reader), pmt::cdar(rest)});
        } catch (const std::runtime_error&) {
            continue; // a subscription outlives its block
        }
    return found;
}

void set_ending_rule(gr::block& receiver, std::function<bool(const block_sptr&)> may_end)
{
    receiver.set_msg_handler(pmt::mp("system"),
                             [&receiver, may_end = std::move(may_end)](const pmt::pmt_t& message) {
                                 if (may_end(cast_to_block_sptr(receiver.shared_from_this())))
                                     receiver.system_handler(message);
                             });
}

int descriptor_of(blocks::file_sink_base& sink)
{
    const std::lock_guard lock(sink.*file_members::mutex);
    FILE* file =
        sink.*file_members::is_changed ? sink.*file_members::next : sink.*file_members::present;
    return file ? fileno(file) : -1;
}

bool draws_the_second_item(const gr::block& reader)
{
    return boost::core::demangle(typeid(reader).name()) == "gr::qtgui::vector_sink_f_impl";
}

void set_running_block(const block* running) { this_thread_runs = running; }
const block* running_block() { return this_thread_runs; }

flowgraph_sptr flattened(const hier_block2& nested)
{
    // flat_flowgraph's header is not installed. Its one base is flowgraph.
    return std::reinterpret_pointer_cast<flowgraph>(nested.flatten());
}

} // namespace gr::gpudsp
