#include "devices.h"

#include "core/support.h"
#include "ops/filter/filter.h"
#include "ops/measure/spectrometer.h"

#include <gnuradio/gpudsp/generate.h>

using namespace gr::gpudsp;
using boost::unit_test::data::make;

BOOST_AUTO_TEST_CASE(divider_is_exact)
{
    for (const int64_t by : {1, 2, 3, 1000, 65537, INT_MAX})
        for (const int64_t of : {int64_t(0), by - 1, by, 3 * by - 1, int64_t(UINT_MAX)})
            BOOST_TEST(detail::divider(by).quotient(of) == of / by);
}

BOOST_DATA_TEST_CASE(a_ring_shows_its_start_after_its_end, make(devices()), name)
{
    device& on = device::open(name);
    const auto through = on.make_queue();
    const size_t size = on.ring_granule();
    const memory ring = on.allocate_ring(size);
    std::string seen(4, ' ');
    through->upload(ring.get() + size - 2, "wraps!", 6);
    through->download(seen.data(), ring.get(), 4);
    through->finish();
    BOOST_TEST(seen == "aps!");
}

BOOST_DATA_TEST_CASE(too_little_memory_names_both_sizes, make(devices()), name)
{
    BOOST_CHECK_EXCEPTION(
        device::open(name).allocate(size_t(1) << 46), std::runtime_error, [](const auto& error) {
            return std::string(error.what()).find("70368744177664 bytes needed") !=
                   std::string::npos;
        });
}

BOOST_AUTO_TEST_CASE(an_op_takes_no_more_than_its_output_has_room_for)
{
    // Frames of 8 with a hop of 6, two to a spectrum: spectra end after 14, 26, 38... items.
    const auto op = spectrometer_op::make({8, 2, {}, 1, 2, "cf32", "mean", false}, "cpu");
    BOOST_TEST(op->outputs_for(13) == 0);
    BOOST_TEST(op->outputs_for(14) == 1);
    BOOST_TEST(op->items_for(1000, 2) == 36);
    BOOST_TEST(op->items_for(15, 2) == 14);
}

BOOST_DATA_TEST_CASE(a_filter_carries_its_history_between_calls, make(devices()), name)
{
    const auto sum_of_three =
        filter_op::make<float>({"filter", filter_kind::fff, 1, 1, 1}, {1, 1, 1}, name);
    device_array<float> in, out;
    in.assign(*sum_of_three, {1, 2, 3, 4, 5});
    out.reserve(sum_of_three->device(), 5);
    for (int n = 0; n < 5; n++)
        sum_of_three->run({in.get() + n}, {out.get() + n}, 1);
    BOOST_TEST(out.read(sum_of_three->queue(), 5) == (std::vector<float>{1, 3, 6, 9, 12}));
}
