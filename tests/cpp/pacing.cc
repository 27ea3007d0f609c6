// The limits of queues, on simulated time.

#include "runtime/pacing/queue_limit.h"

#include <gnuradio/blocks/null_sink.h>
#include <gnuradio/buffer_double_mapped.h>
#include <gnuradio/buffer_reader.h>

#include <boost/test/data/test_case.hpp>
#include <boost/test/unit_test.hpp>

#include <cmath>

using namespace gr::gpudsp;
using boost::unit_test::data::make;

namespace {

constexpr int64_t capacity = 4 << 20, stock_call = 4096;
constexpr double unpaced = INFINITY;

/// A source, a chain of our blocks, and a stock reader. Each of the ends may keep a pace.
class simulation {
public:
    simulation(int queues, double top_rate) : d_seconds_an_item(1 / top_rate / queues)
    {
        for (int index = 0; index < queues; index++) {
            const bool is_last = index + 1 == queues;
            queue& added = d_queues.emplace_back();
            added.buffer = gr::make_buffer(capacity + 1, 1, 1, 1, d_owner, d_owner);
            added.reader = gr::buffer_add_reader(added.buffer, 0, d_owner);
            queue_limit::settings chosen{};
            chosen.capacity = capacity;
            chosen.need = 1;
            chosen.min_slack = is_last ? 1024 : 1024 / queues;
            chosen.fraction = queued_fraction(is_last, queues);
            chosen.clock = d_clock;
            chosen.readers_clock = is_last ? make_clock() : nullptr;
            added.limit = std::make_unique<queue_limit>(*added.buffer, chosen);
        }
    }

    /// Each end catches up on what it has missed, as a throttle does. A reader of rate 0 stalls.
    /// Returns the most items that were queued.
    int64_t run(double seconds, double source_rate, double reader_rate)
    {
        int64_t longest = 0;
        for (const double end = d_time + seconds; d_time < end;) {
            const double began = d_time;
            for (size_t index = 0; index < d_queues.size(); index++)
                write(index,
                      index > 0 ? d_queues[index - 1].reader->items_available() : d_source_owes);
            longest = std::max(longest, queued());
            d_time = std::max(d_time, began + 1e-3);
            d_source_owes += (d_time - began) * source_rate;
            d_reader_owes += (d_time - began) * reader_rate;
            if (reader_rate > 0)
                read(std::min<double>(stock_call, reader_rate / 100));
        }
        return longest;
    }
    /// Lets the reader owe this many items more.
    void hold_up_reader(double items) { d_reader_owes += items; }
    /// What a paced source could not get rid of.
    double overflow() const { return d_source_owes; }

private:
    struct queue {
        gr::buffer_sptr buffer;
        gr::buffer_reader_sptr reader;
        std::unique_ptr<queue_limit> limit;
    };

    std::shared_ptr<idle_clock> make_clock()
    {
        constexpr unsigned cores = 4;
        return std::make_shared<idle_clock>([this] { return idle_clock::duration(d_time); }, cores);
    }
    void write(size_t index, double available)
    {
        const queue& to = d_queues[index];
        const int items = int(std::min(available, double(to.limit->room(1))));
        if (items == 0)
            return;
        d_clock->count_call();
        const idle_clock::busy working(*d_clock);
        d_time += items * d_seconds_an_item;
        to.buffer->update_write_pointer(items);
        if (index > 0)
            d_queues[index - 1].reader->update_read_pointer(items);
        else
            d_source_owes -= items;
    }
    void read(double call)
    {
        gr::buffer_reader& last = *d_queues.back().reader;
        while (d_reader_owes >= call && last.items_available() > 0) {
            const int items = std::min(int(call), last.items_available());
            last.update_read_pointer(items);
            d_reader_owes -= items;
        }
    }
    int64_t queued() const
    {
        return int64_t(d_queues.front().buffer->nitems_written() -
                       d_queues.back().reader->nitems_read());
    }

    double d_time = 0, d_seconds_an_item, d_source_owes = 0, d_reader_owes = 0;
    gr::block_sptr d_owner = gr::blocks::null_sink::make(1);
    std::shared_ptr<idle_clock> d_clock = make_clock();
    std::vector<queue> d_queues;
};

} // namespace

BOOST_DATA_TEST_CASE(little_is_queued_ahead_of_a_paced_reader,
                     make({8e3, 48e3, 2.4e6}) * make({2, 9}), rate, queues)
{
    simulation chain(queues, 1e9);
    chain.run(2, unpaced, rate);
    BOOST_TEST(double(chain.run(5, unpaced, rate)) < 0.5 * rate);
}

BOOST_DATA_TEST_CASE(little_is_queued_while_our_blocks_are_busy, make({0.5, 0.7}), load)
{
    constexpr double rate = 2e6;
    simulation chain(13, rate / load);
    chain.run(10, unpaced, rate);
    BOOST_TEST(double(chain.run(5, unpaced, rate)) < 0.4 * rate);
}

BOOST_AUTO_TEST_CASE(the_queue_shrinks_again_after_a_throttle_has_caught_up)
{
    constexpr double rate = 48e3;
    simulation chain(2, 1e9);
    chain.run(2, unpaced, rate);
    chain.run(1, unpaced, 0);
    chain.hold_up_reader(rate);
    BOOST_TEST(double(chain.run(3, unpaced, rate)) > 0.5 * rate);
    BOOST_TEST(double(chain.run(2, unpaced, rate)) < 0.5 * rate);
}

BOOST_AUTO_TEST_CASE(behind_a_radio_the_buffers_take_up_a_stall)
{
    constexpr double rate = 1e6;
    simulation chain(2, 1e9);
    chain.run(3, rate, unpaced);
    BOOST_TEST(double(chain.run(1.1, rate, 0)) > rate);
    BOOST_TEST(chain.overflow() < 2 * stock_call);
}

BOOST_AUTO_TEST_CASE(queues_grow_to_their_size_when_our_blocks_set_the_pace)
{
    simulation chain(5, 1e8);
    chain.run(2, unpaced, unpaced);
    BOOST_TEST(chain.run(1, unpaced, unpaced) >= capacity);
}
