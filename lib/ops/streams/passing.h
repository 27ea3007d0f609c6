#pragma once

// The ops whose output is their input: regrouped, cut, shifted or tagged.

#include "core/stock_follower.h"
#include "core/support.h"
#include "ops/streams/lane_delays.h"

#include <atomic>
#include <optional>

namespace gr::gpudsp {

/// Between blocks on one device, it copies nothing.
class pass_through : public op {
public:
    /// Each item of the input is `in_count` units of `itemsize` bytes, and of the output
    /// `out_count`.
    pass_through(const std::string& name, int64_t itemsize, int64_t in_count, int64_t out_count,
                 const std::string& device, op_traits traits = {})
        : op(shape_for(name, itemsize, in_count, out_count), device, std::move(traits))
    {
    }

protected:
    void process(const op_call& call) override
    {
        if (call.outputs[0] != call.inputs[0])
            queue().copy(call.outputs[0], call.inputs[0],
                         call.items * shape().inputs[0].item_bytes());
    }

private:
    static op_shape shape_for(const std::string& name, int64_t itemsize, int64_t in_count,
                              int64_t out_count)
    {
        op_shape shape{
            name, {raw_port(name, itemsize, in_count)}, {raw_port(name, itemsize, out_count)}};
        shape.frame_in = out_count;
        shape.frame_out = in_count;
        shape.passes_through = shape.nearest_tags = true;
        return shape;
    }
};

class head_op final : public pass_through {
public:
    head_op(const std::string& name, int64_t itemsize, const std::string& device)
        : pass_through(name, itemsize, 1, 1, device)
    {
    }

    void set_length(int64_t items) { d_length = items; }

private:
    bool finished() const override { return d_passed >= d_length; }
    int64_t items_left() const override { return std::max<int64_t>(d_length - d_passed, 0); }
    int64_t ready(int64_t wanted) override { return std::min(wanted, items_left()); }
    void on_reset() override { d_passed = 0; }
    void process(const op_call& call) override
    {
        pass_through::process(call);
        if (!queue().is_dry_run())
            d_passed += call.items;
    }

    std::atomic<int64_t> d_length{0}, d_passed{0};
};

class packet_tagger final : public pass_through {
public:
    packet_tagger(const std::string& name, int64_t itemsize, int64_t vlen, int64_t packet_len,
                  std::string key, const std::string& device)
        : pass_through(name, raw_port(name, itemsize, vlen).item_bytes(), 1, 1, device),
          d_key(std::move(key)), d_spacing(packet_len), d_value(packet_len)
    {
    }

    void set_packet_len(int64_t items) { d_spacing = items; }
    void set_packet_len_pmt(int64_t value) { d_value = value; }

private:
    void on_restart() override { d_next = 0; }
    /// Few enough that a call's tags take little memory.
    int64_t ready(int64_t wanted) override
    {
        return are_tags_read() ? std::min(wanted, saturating_product({d_spacing, 4096})) : wanted;
    }
    void process(const op_call& call) override
    {
        pass_through::process(call);
        const int64_t end = call.first + call.items;
        if (!are_tags_read() && d_next < end)
            d_next += divide_up(end - d_next, d_spacing) * d_spacing;
        for (; d_next < end; d_next += d_spacing)
            add_tag({d_next - call.first, d_key, d_value});
    }

    std::string d_key;
    int64_t d_spacing, d_value, d_next = 0;
};

/// Puts zeros before each of its streams, or drops their first items. It keeps no samples: a
/// delayed stream waits in the buffer before it. Only lanes that have delays of their own are held.
class shift_op final : public op, public stock_follower {
public:
    shift_op(const std::string& name, int64_t itemsize, int64_t skipped, bool many_streams,
             const std::string& device)
        : op(shape_for(name, itemsize, many_streams), device), d_skipped_at_reset(skipped),
          d_to_skip(skipped)
    {
        follow_counts();
    }

    int64_t delay() const { return shape().padding; }
    int64_t longest_delay() const { return std::max(delay(), d_lanes.longest()); }
    void set_delay(int64_t items)
    {
        d_lanes.drop();
        shift_by(items);
    }
    void set_lane_delays(const std::vector<int64_t>& delays)
    {
        d_lanes.set(delays);
        shift_by(0);
    }

private:
    void shift_by(int64_t items)
    {
        d_unapplied_change += d_first_zeros ? items - delay() : 0;
        owe_zeros(d_zeros - d_to_skip + (items - delay()));
        follow_counts(items);
    }
    static op_shape shape_for(const std::string& name, int64_t itemsize, bool many_streams)
    {
        op_shape shape{name, {raw_port(name, itemsize)}, {raw_port(name, itemsize)}};
        shape.more_inputs = shape.more_outputs = many_streams;
        shape.skips_lead_in = true;
        return shape;
    }
    /// Below 0, items are skipped instead.
    void owe_zeros(int64_t owed)
    {
        d_zeros = std::max<int64_t>(owed, 0);
        d_to_skip = std::max<int64_t>(-owed, 0);
    }
    void follow_counts(std::optional<int64_t> new_delay = {})
    {
        op_shape changed = shape();
        changed.lead_in = d_to_skip;
        changed.padding = new_delay.value_or(delay());
        reshape(changed);
    }

    void connect(int inputs, int outputs) override
    {
        checks(shape().name).range("the number of outputs", outputs, inputs, inputs);
    }
    /// Stock's delay is the scheduler's history, and it adds a change by itself at its next call.
    void start_as_stock(const stock_start& how) override
    {
        d_first_zeros = (how.follows_unlock ? 0 : delay()) + std::exchange(d_unapplied_change, 0);
        on_restart();
    }
    // A delay is history, which each new stream has afresh. A skip is a count, which goes on.
    void on_restart() override
    {
        d_lanes.restart();
        if (d_skipped_at_reset == 0)
            owe_zeros(d_first_zeros.value_or(delay()));
        follow_counts();
    }
    void conclude() override { follow_counts(); } // the next run is planned by the shape
    void on_reset() override
    {
        owe_zeros(delay() - d_skipped_at_reset);
        d_unapplied_change = 0;
        follow_counts();
    }
    /// The zeros go out in calls of their own, which take no input.
    bool accept(op_offer& offer) override
    {
        if (d_zeros == 0)
            return op::accept(offer);
        std::fill(offer.available.begin(), offer.available.end(), 0);
        offer.room = std::min(offer.room, d_zeros);
        return offer.room > 0;
    }
    op_counts work(const op_offer& offer) override
    {
        if (offer.available[0] > 0)
            return op::work(offer);
        for (void* output : offer.outputs)
            queue().zero(output, offer.room * shape().outputs[0].item_bytes());
        d_zeros -= offer.room;
        return {offer.available, std::vector(offer.outputs.size(), offer.room)};
    }
    void process(const op_call& call) override
    {
        const int64_t bytes = shape().inputs[0].item_bytes(), skipped = call.items - call.produced;
        std::vector<const void*> kept;
        for (size_t port = 0; port < call.outputs.size(); port++)
            kept.push_back(call.in<char>(port) + skipped * bytes);
        if (d_lanes.empty())
            for (size_t port = 0; port < kept.size(); port++)
                queue().copy(call.outputs[port], kept[port], call.produced * bytes);
        else
            d_lanes.process({kept, call.outputs, call.first, call.produced, call.produced});
        if (queue().is_dry_run())
            return;
        d_to_skip -= skipped;
        d_unapplied_change = 0;
    }

    int64_t d_skipped_at_reset, d_to_skip, d_zeros = 0, d_unapplied_change = 0;
    std::optional<int64_t> d_first_zeros; ///< of the latest run in a flowgraph
    lane_delays d_lanes{*this};
};

} // namespace gr::gpudsp
