#pragma once

#include <gnuradio/block.h>
#include <gnuradio/gpudsp/api.h>

#include <array>
#include <condition_variable>
#include <deque>
#include <optional>

namespace gr::gpudsp {

/// Compares one of our streams with its stock block's, as they flow. Each side has a sink of its
/// own, so that the end of the stock stream cannot cut the program's short.
class GPUDSP_API stream_comparison : public std::enable_shared_from_this<stream_comparison> {
public:
    enum side { ours, stock };
    enum class values { floats, bytes, shorts, ints };

    struct findings {
        std::array<int64_t, 2> items{}; ///< by side
        int64_t compared = 0;
        double error_energy = 0, stock_energy = 0;
        /// Values that are finite on one side alone.
        int64_t odd_values = 0;
        /// The first item of a stretch whose error is over the tolerance, or that has an odd value.
        std::optional<int64_t> first_error;
        int64_t unmatched_tags = 0;
        std::optional<int64_t> first_unmatched_tag;
        /// One side ran so far ahead that the comparison gave up.
        bool has_lost_step = false;
    };

    /// With `stock_may_wait`, the stock side shares no input with ours, and so may wait for ever.
    stream_comparison(int64_t item_bytes, values kind, double tolerance, bool stock_may_wait);

    block_sptr make_sink(side which);
    /// Compares nothing from this item on.
    void end_at(int64_t item);
    findings so_far();

    // For the sinks.

    /// Returns how many of the items it took, or WORK_DONE.
    int take(side which, const char* items, int count, const std::vector<tag_t>& tags);
    void note_running(side which, bool is_running);

private:
    struct arrivals {
        int64_t waiting = 0; ///< items in the ring; 0 on one side at least
        std::deque<tag_t> tags;
        bool has_ended = false;
    };

    void receive(side which, const char* items, int64_t count);
    void compare(const char* got, const char* wanted, int64_t count);
    template <class Value>
    void compare_values(const char* got_bytes, const char* wanted_bytes, int64_t count);
    void compare_tags();

    int64_t d_item_bytes, d_max_waiting, d_end = INT64_MAX;
    values d_kind;
    double d_tolerance;
    bool d_stock_may_wait;

    std::mutex d_mutex;
    std::condition_variable d_changed;
    std::array<arrivals, 2> d_sides;
    /// A ring of d_max_waiting items, for the side that is ahead. It never grows.
    std::unique_ptr<char[]> d_ring;
    int64_t d_oldest = 0;
    std::chrono::steady_clock::time_point d_last_taken;
    findings d_found;
};

} // namespace gr::gpudsp
