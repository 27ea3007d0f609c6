#pragma once

// The op that runs a symbol clock, and whose counts vary.

#include "core/stock_follower.h"
#include "core/transpose.h"
#include "ops/loops/held_input.h"
#include "ops/loops/loop_op.h"
#include "ops/loops/solver.cuh"
#include "ops/loops/timing_loop.cuh"

#include <deque>

namespace gr::gpudsp {

/// Lanes have clocks of their own, and so give different numbers of symbols. So each has an output
/// to itself, in place of the optional ones.
template <class Loop, class S>
class timing_op : public op, public stock_follower {
public:
    using state = typename Loop::state;

    timing_op(const std::string& name, int optional_outputs, int64_t outputs_a_symbol,
              double period, int64_t vlen, const std::string& device)
        : op(shape_for(name, optional_outputs, outputs_a_symbol, period, vlen), device,
             traits_for()),
          lanes(vlen), d_solver(*this), d_input(*this)
    {
        loop.outputs_a_symbol = int(outputs_a_symbol);
        loop.nominal_period = float(period);
    }
    int64_t parallel_items() const { return d_solver.parallel_items(); }
    /// Of the last call.
    std::vector<int64_t> outputs_by_lane() const
    {
        std::vector<int64_t> counts;
        for (const state& each : lanes)
            counts.push_back(each.written);
        return counts;
    }
    /// The zeros after which every symbol whose filter is centred in the stream has come out.
    int64_t items_held_back() const { return std::max(loop.needed - loop.filters.length() / 2, 0); }

    Loop loop;
    std::vector<state> lanes;

protected:
    virtual Loop loop_for(bool on_host) const = 0;
    virtual state first_state() const = 0;
    /// The zeros before a stream, as stock's history has them.
    virtual int64_t leading_zeros() const { return 0; }
    /// With its item as an offset in the call, if the loop follows such a tag.
    virtual std::optional<timing_estimate> estimate_in(const op_tag& /*tag*/) const { return {}; }
    /// How far before an estimate's item the index is, at the latest, when the loop takes it.
    virtual int64_t estimate_lead() const { return 0; }
    /// From the output that a tag belongs to, which may be the stream's first.
    virtual int64_t tag_shift(bool /*is_first*/) const { return 0; }

    void on_restart() override
    {
        d_input.start_with_zeros(Loop::steps_back + (d_follows_unlock ? 0 : leading_zeros()));
        for (state& each : lanes)
            each.index = Loop::steps_back;
        d_origin = -Loop::steps_back;
        d_taken = d_seen = 0;
        d_estimates.clear();
    }
    void on_reset() override
    {
        std::fill(lanes.begin(), lanes.end(), first_state());
        d_solver.reset();
        d_follows_unlock = d_had_outputs = false;
        on_restart();
    }
    bool has_begun() const { return d_seen > 0; }
    void set_period(double period)
    {
        loop.nominal_period = float(period);
        op_shape changed = shape();
        changed.irregular_rate = loop.outputs_a_symbol / period;
        reshape(changed);
    }

private:
    static op_shape shape_for(const std::string& name, int optional_outputs,
                              int64_t outputs_a_symbol, double period, int64_t vlen)
    {
        checks(name).range("vlen", vlen, 1, max_ports);
        op_shape shape =
            loop_shape<S, S>(name, vlen, std::vector<std::string>(optional_outputs, "rf32"));
        if (vlen > 1) {
            shape.outputs.assign(vlen, port_of<S>());
            shape.optional_outputs = 0;
        }
        shape.frame_out = outputs_a_symbol;
        shape.irregular_rate = double(outputs_a_symbol) / period;
        return shape;
    }
    static op_traits traits_for()
    {
        op_traits traits = reading_tags();
        traits.counts_vary = true;
        return traits;
    }

    void start_as_stock(const stock_start& how) override
    {
        d_follows_unlock = how.follows_unlock;
        on_restart();
    }
    /// A bound, for a clock that runs at twice its nominal rate.
    int64_t outputs_after(int64_t items) const override
    {
        const int64_t symbols =
            int64_t(2 * double(items + d_input.size()) / loop.nominal_period) + 2;
        return items == 0 ? 0 : symbols * loop.outputs_a_symbol;
    }
    std::vector<int64_t> needs(size_t /*inputs*/) override { return {d_seen - d_taken + 1}; }
    bool accept(op_offer& offer) override
    {
        op::accept(offer);
        const int64_t symbols = offer.room / loop.outputs_a_symbol;
        const auto usable = int64_t(1.01 * double(symbols) * loop.nominal_period) + loop.needed;
        offer.available[0] = std::min(offer.available[0], d_seen - d_taken + usable);
        return symbols > 0;
    }
    void prepare(const op_offer& largest) override
    {
        const int64_t items =
            std::min(largest.available[0], int64_t(double(largest.room) / shape().irregular_rate));
        d_input.append(nullptr, items);
        if (lanes.size() > 1)
            input_by_lane(d_input.size() + items);
        d_solver.advance(loop_for(false), loop_for(true), lanes, 0);
    }

    op_counts work(const op_offer& offer) override
    {
        const int64_t known = d_seen - d_taken, fresh = offer.available[0] - known;
        note_estimates(offer.tags, known);
        d_input.append(static_cast<const S*>(offer.inputs[0]) + known * lanes.size(), fresh);
        const bool places_tags = !offer.tags.empty() && are_tags_read();
        track(offer, places_tags);

        // Input for which there was no room stays with its writer, and is offered again.
        const auto by_index = [](const state& a, const state& b) { return a.index < b.index; };
        const int64_t index = std::min_element(lanes.begin(), lanes.end(), by_index)->index;
        const int64_t unused =
            std::clamp<int64_t>(d_input.size() - (index + loop.needed - 1), 0, fresh);
        const int64_t end = d_input.size() - unused,
                      begin = std::min(index - Loop::steps_back, end);
        d_seen += fresh - unused;
        d_first_taken = d_taken - d_origin;
        int64_t taken = d_seen - d_taken;
        d_last_tagged.clear();
        if (places_tags)
            taken = std::min(taken, items_before_a_waiting_tag(offer.tags));
        d_taken += taken;
        d_input.keep(begin, end);
        d_origin += begin;
        for (state& each : lanes)
            each.index -= begin;

        return {{taken},
                lanes.size() > 1 ? outputs_by_lane()
                                 : std::vector(offer.outputs.size(), lanes[0].written)};
    }

    void note_estimates(const std::vector<op_tag>& tags, int64_t known)
    {
        // Those beyond d_seen were in input that was given back.
        while (!d_estimates.empty() && d_estimates.back().item >= d_seen)
            d_estimates.pop_back();
        for (const op_tag& tag : tags)
            if (auto found = tag.offset >= known ? estimate_in(tag) : std::nullopt) {
                found->item += d_taken;
                d_estimates.push_back(*found);
            }
        std::stable_sort(d_estimates.begin(), d_estimates.end(),
                         [](const auto& a, const auto& b) { return a.item < b.item; });
    }

    void track(const op_offer& offer, bool places_tags)
    {
        const auto count = int64_t(lanes.size());
        auto [ports, sizes] =
            ports_of(shape(), d_input.data(), d_input.size(),
                     count > 1 ? std::vector<void*>{} : offer.outputs, offer.room, count);
        if (places_tags) {
            ports.out[Loop::tag_port] = d_tag_limits.reserve(device(), offer.room * count);
            sizes.output_bytes[Loop::tag_port] = sizeof(int64_t);
        }
        Loop on_device = loop_for(false), on_host = loop_for(true);
        if (count > 1) {
            d_lane_outputs.assign(*this, offer.outputs);
            on_device.lanes = {reinterpret_cast<S* const*>(d_lane_outputs.get()), d_input.size()};
            ports.in = input_by_lane(d_input.size());
        }
        d_had_outputs |= lanes[0].written > 0;
        for (state& each : lanes)
            each.written = 0;
        d_solver.begin_call(ports, sizes);
        const int64_t end = d_input.size() - loop.needed + 1;
        for (; !d_estimates.empty(); d_estimates.pop_front()) {
            timing_estimate next = d_estimates.front();
            next.item -= d_origin;
            on_device.estimate = on_host.estimate = next;
            const int64_t passed = next.item - estimate_lead() + 1;
            d_solver.advance(on_device, on_host, lanes, std::min(passed, end));
            if (std::any_of(lanes.begin(), lanes.end(),
                            [&](const state& each) { return each.index < passed; }))
                return d_solver.end_call(lanes);
        }
        on_device.estimate = on_host.estimate = {};
        d_solver.advance(on_device, on_host, lanes, end);
        d_solver.end_call(lanes);
    }

    const S* input_by_lane(int64_t items)
    {
        const auto count = int64_t(lanes.size());
        S* by_lane = d_by_lane.reserve(device(), items * count);
        enqueue_transpose(queue(), transpose_job<S>{reinterpret_cast<const S*>(d_input.data()),
                                                    by_lane, 1, items, count});
        return by_lane;
    }

    /// A tag waits, with the items from its own on, until every lane has made its output.
    int64_t items_before_a_waiting_tag(const std::vector<op_tag>& tags)
    {
        const auto count = int64_t(lanes.size());
        int64_t rows = 0, last_placed = INT64_MAX, items = INT64_MAX;
        for (const state& each : lanes)
            rows = std::max(rows, each.written);
        const std::vector<int64_t> limits = d_tag_limits.read(queue(), rows * count);
        d_last_tagged.resize(count);
        for (int64_t lane = 0; lane < count; lane++) {
            std::vector<int64_t>& own = d_last_tagged[lane];
            for (int64_t row = 0; row < lanes[lane].written; row++)
                own.push_back(std::max(limits[row * count + lane], row > 0 ? own.back() : 0));
            last_placed = std::min(last_placed, own.empty() ? -1 : own.back());
        }
        for (const op_tag& tag : tags)
            if (d_first_taken + tag.offset > last_placed)
                items = std::min(items, tag.offset);
        return items;
    }

    std::optional<int64_t> place_tag(int /*from*/, int to, int64_t item) const override
    {
        if (d_last_tagged.empty())
            return 0;
        const std::vector<int64_t>& limits = d_last_tagged[lanes.size() > 1 ? to : 0];
        const int64_t output =
            std::lower_bound(limits.begin(), limits.end(), d_first_taken + item) - limits.begin();
        return output + tag_shift(output == 0 && !d_had_outputs);
    }

    loop_solver<Loop> d_solver;
    held_input d_input;
    bool d_follows_unlock = false, d_had_outputs = false;
    /// In the stream: the held input's first place, and the items taken and seen so far. As in
    /// stock, a tag's offset is compared with a place, though leading zeros come before the first
    /// item.
    int64_t d_origin = 0, d_taken = 0, d_seen = 0;
    std::deque<timing_estimate> d_estimates;
    device_array<S> d_by_lane;
    device_array<void*> d_lane_outputs;
    device_array<int64_t> d_tag_limits;
    int64_t d_first_taken = 0; ///< of the last call, as a place in its held input
    std::vector<std::vector<int64_t>> d_last_tagged; ///< likewise; by lane, then output
};

} // namespace gr::gpudsp
