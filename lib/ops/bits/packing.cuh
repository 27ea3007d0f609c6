#pragma once

// The packers and unpackers. Each reads some bits of every input item, as one stream of bits, and
// writes another number of them into every output item.

#include "core/bits.h"
#include "ops/bits/parallel_streams.h"

#include <gnuradio/gpudsp/generate.h>

#include <cstring>
#include <numeric>

namespace gr::gpudsp {

/// The bits of an item that belong to the stream. They are its lowest.
struct bit_field {
    int bits;
    bool is_lsb_first = false;

    /// From an item to its bits with the earliest highest, and back.
    GPUDSP_HD uint32_t ordered(uint32_t item) const
    {
        return is_lsb_first ? reversed_bits(item, bits) : item & (~0u >> (32 - bits));
    }
};

namespace maths {

template <class Item>
struct split_item {
    const Item* in;
    bit_field from, to;

    GPUDSP_HD Item operator()(int64_t item, int64_t part) const
    {
        return Item(to.ordered(from.ordered(in[item]) >> (from.bits - (int(part) + 1) * to.bits)));
    }
};

/// A byte's eight bits at once, which is quicker on a CPU.
struct spread_byte {
    const uint8_t* in;
    uint8_t* out;
    uint64_t bit_of_each; ///< a byte for each output, in the memory's order

    GPUDSP_HD void operator()(int64_t item) const
    {
        constexpr uint64_t each = 0x0101010101010101;
        const uint64_t bits = ((in[item] * each & bit_of_each) + 0x7f * each) >> 7 & each;
        memcpy(out + 8 * item, &bits, sizeof bits);
    }
};

template <class Item>
struct joined_items {
    const Item* in;
    bit_field from, to;
    int parts;

    GPUDSP_HD Item operator()(int64_t index) const
    {
        uint32_t joined = 0;
        for (int part = 0; part < parts; part++)
            joined = joined << from.bits | from.ordered(in[index * parts + part]);
        return Item(to.ordered(joined));
    }
};

/// For widths of which neither divides the other.
template <class Item>
struct straddling_items {
    const Item* in;
    bit_field from, to;
    detail::divider by_input_bits;
    uint64_t* earlier; ///< the last bits before the call
    int64_t pending;   ///< how many of those no output has had; below 0, bits to skip

    GPUDSP_HD Item operator()(int64_t index) const
    {
        const int64_t end = (index + 1) * to.bits - pending;
        const int64_t items = end > 0 ? by_input_bits.quotient(end + from.bits - 1) : 0;
        const int spare = int(items * from.bits - end);
        return Item(to.ordered(uint32_t(bits_before(items, spare + to.bits) >> spare)));
    }

    /// Its lowest `count` bits are the stream's last before input `item`.
    GPUDSP_HD uint64_t bits_before(int64_t item, int count) const
    {
        uint64_t bits = 0;
        int found = 0;
        for (; found < count && item > 0; found += from.bits)
            bits |= uint64_t(from.ordered(in[--item])) << found;
        return found < count ? bits | *earlier << found : bits;
    }
};

template <class Item>
struct keep_last_bits {
    straddling_items<Item> stream;
    int64_t items;

    GPUDSP_HD void operator()(int64_t /*thread*/) const
    {
        *stream.earlier = stream.bits_before(items, 32);
    }
};

} // namespace maths

template <class Item>
class packing_op final : public op {
public:
    enum class kind { one_stream, one_stream_with_earlier_tags, many_streams };

    packing_op(const std::string& name, bit_field from, bit_field to, kind chosen,
               const std::string& device)
        : op(shape_for(name, chosen), device), d_from(from), d_to(to)
    {
        connect(1, 1);
        set_widths(from.bits, to.bits);
    }

    void set_widths(int input_bits, int output_bits)
    {
        d_from.bits = input_bits;
        d_to.bits = output_bits;
        d_pending_at_first = d_pending =
            std::clamp<int64_t>(d_pending, 1 - input_bits, output_bits - 1);
        op_shape changed = shape();
        changed.frame_in = output_bits / std::gcd(input_bits, output_bits);
        changed.frame_out = input_bits / std::gcd(input_bits, output_bits);
        changed.step = changed.frame_out == 1 ? changed.frame_in : 1;
        reshape(changed);
    }

private:
    static op_shape shape_for(const std::string& name, kind chosen)
    {
        op_shape shape = stream_shape<Item>(name, 1);
        shape.more_inputs = shape.more_outputs = chosen == kind::many_streams;
        shape.nearest_tags = chosen != kind::one_stream_with_earlier_tags;
        shape.gradual = true;
        return shape;
    }

    void connect(int inputs, int outputs) override
    {
        require_an_output_for_each_input(*this, inputs, outputs);
        d_earlier.assign(*this, std::vector<uint64_t>(inputs));
    }

    int64_t outputs_after(int64_t items) const override
    {
        return items > 0 ? (d_pending_at_first + items * d_from.bits) / d_to.bits : 0;
    }

    /// Stock drops the items that it has not used up, but remembers its place in the first.
    void on_restart() override
    {
        const int64_t unused = (d_pending % d_from.bits + d_from.bits) % d_from.bits;
        d_pending_at_first = d_pending = unused > 0 ? unused - d_from.bits : 0;
    }
    void on_reset() override { d_pending_at_first = d_pending = 0; }

    void process(const op_call& call) override
    {
        require_an_output_for_each_input(*this, call.inputs.size(), call.outputs.size());
        for (size_t port = 0; port < call.inputs.size(); port++)
            regroup(call, port);
        if (!queue().is_dry_run())
            d_pending += call.items * d_from.bits - call.produced * d_to.bits;
    }

    void regroup(const op_call& call, size_t port)
    {
        const Item* in = call.in<Item>(port);
        Item* out = call.out<Item>(port);
        // One bit has no order, and the other way is the quicker.
        const bit_field from{d_from.bits, d_from.is_lsb_first && d_from.bits > 1};
        const bit_field to{d_to.bits, d_to.is_lsb_first && d_to.bits > 1};
        if constexpr (sizeof(Item) == 1)
            if (d_pending_at_first == 0 && from.bits == 8 && to.bits == 1 && device().is_host())
                return for_each(queue(), call.items,
                                maths::spread_byte{in, out,
                                                   from.is_lsb_first
                                                       ? 0x8040201008040201
                                                       : uint64_t(0x0102040810204080)});
        if (d_pending_at_first == 0 && shape().frame_in == 1)
            return generate(queue(), out, call.items, shape().frame_out,
                            maths::split_item<Item>{in, from, to});
        if (d_pending_at_first == 0 && shape().frame_out == 1)
            return generate(queue(), out, call.produced,
                            maths::joined_items<Item>{in, from, to, int(shape().frame_in)});
        const maths::straddling_items<Item> stream{
            in, from, to, detail::divider(from.bits), d_earlier.get() + port, d_pending};
        generate(queue(), out, call.produced, stream);
        for_each(queue(), 1, maths::keep_last_bits<Item>{stream, call.items});
    }

    bit_field d_from, d_to;
    int64_t d_pending = 0, d_pending_at_first = 0; ///< bits, now and where frames count from
    device_array<uint64_t> d_earlier;              ///< by port
};

} // namespace gr::gpudsp
