#pragma once

// The ops that a setting opens and shuts, for samples or for tags.

#include "ops/streams/passing.h"

namespace gr::gpudsp {

/// Of an op with any number of inputs and outputs, all alike.
inline op_shape switchboard_shape(const std::string& name, int64_t itemsize)
{
    op_shape shape{name, {raw_port(name, itemsize)}, {raw_port(name, itemsize)}};
    shape.more_inputs = shape.more_outputs = true;
    return shape;
}

/// Copies each input to its output, or drops it. So an output falls behind its input, and cannot
/// share its memory.
class valve_op final : public op {
public:
    valve_op(const std::string& name, int64_t itemsize, const std::string& device)
        : op(switchboard_shape(name, itemsize), device, traits_for())
    {
    }

    bool is_enabled = true;

private:
    static op_traits traits_for()
    {
        op_traits traits;
        traits.counts_vary = traits.keeps_tags_at_rate = true;
        return traits;
    }

    void connect(int inputs, int outputs) override
    {
        checks(shape().name).range("the number of outputs", outputs, inputs, inputs);
    }
    bool accept(op_offer& offer) override
    {
        offer.room =
            std::min(offer.room, *std::min_element(offer.available.begin(), offer.available.end()));
        std::fill(offer.available.begin(), offer.available.end(), offer.room);
        return offer.room > 0;
    }
    op_counts work(const op_offer& offer) override
    {
        const int64_t passed = is_enabled ? offer.room : 0;
        for (size_t port = 0; passed > 0 && port < offer.outputs.size(); port++)
            queue().copy(offer.outputs[port], offer.inputs[port],
                         passed * shape().inputs[0].item_bytes());
        return {offer.available, std::vector(offer.outputs.size(), passed)};
    }
};

/// Copies one input to one output. It drops as many items of the other inputs, where they have
/// them.
class selector_op final : public op {
public:
    selector_op(const std::string& name, int64_t itemsize, const std::string& device)
        : op(switchboard_shape(name, itemsize), device, {/*counts_vary=*/true})
    {
    }

    void select_input(int64_t index) { d_input = checked("input_index", index, d_inputs); }
    void select_output(int64_t index) { d_output = checked("output_index", index, d_outputs); }

    bool is_enabled = true;

private:
    int checked(const char* argument, int64_t index, int64_t ports) const
    {
        if (index >= ports) // which is stock's kind of error
            throw std::out_of_range(text(shape().name, ": ", argument, " is ", index,
                                         "; it must be below the number of ports, ", ports));
        return int(index);
    }

    void connect(int inputs, int outputs) override
    {
        const checks check(shape().name);
        check.range("input_index", d_input, 0, inputs - 1);
        check.range("output_index", d_output, 0, outputs - 1);
        d_inputs = inputs;
        d_outputs = outputs;
    }
    std::vector<int64_t> needs(size_t inputs) override
    {
        std::vector<int64_t> needed(inputs);
        needed.at(d_input) = 1;
        return needed;
    }
    bool accept(op_offer& offer) override
    {
        offer.room = std::min(offer.room, offer.available.at(d_input));
        for (int64_t& items : offer.available)
            items = std::min(items, offer.room);
        return offer.room > 0;
    }
    op_counts work(const op_offer& offer) override
    {
        op_counts done{offer.available, std::vector<int64_t>(offer.outputs.size())};
        if (is_enabled) {
            queue().copy(offer.outputs.at(d_output), offer.inputs.at(d_input),
                         offer.room * shape().inputs[0].item_bytes());
            done.produced[d_output] = offer.room;
        }
        return done;
    }
    bool passes_tags(int from, int to) const override
    {
        return is_enabled && from == d_input && to == d_output;
    }

    int d_input = 0, d_output = 0;
    int64_t d_inputs = max_ports, d_outputs = max_ports; ///< as last connected
};

class mute_op final : public op {
public:
    mute_op(const std::string& name, const std::string& dtype, bool is_muted,
            const std::string& device)
        : op({name, {port(dtype)}, {port(dtype)}}, device), is_muted(is_muted)
    {
    }

    bool is_muted;

private:
    void process(const op_call& call) override
    {
        const int64_t bytes = call.items * shape().inputs[0].item_bytes();
        if (!is_muted)
            queue().copy(call.outputs[0], call.inputs[0], bytes);
        else if (!queue().is_dry_run())
            queue().zero(call.outputs[0], bytes);
    }
};

/// An op cannot choose tags by their key, so its block drops those of blocked_key().
class tag_gate_op final : public pass_through {
public:
    tag_gate_op(const std::string& name, int64_t itemsize, bool propagates,
                const std::string& device)
        : pass_through(name, itemsize, 1, 1, device), propagates(propagates)
    {
    }

    /// Empty for none.
    std::string blocked_key() const { return propagates ? "" : single_key; }

    bool propagates;
    std::string single_key;

private:
    bool passes_tags(int /*from*/, int /*to*/) const override
    {
        return propagates || !single_key.empty();
    }
};

} // namespace gr::gpudsp
