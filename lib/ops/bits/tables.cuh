#pragma once

// Ops that look each item up in a table.

#include "core/tag_values.h"
#include "ops/bits/parallel_streams.h"

#include <gnuradio/gpudsp/generate.h>

#include <numeric>

namespace gr::gpudsp {
namespace maths {

/// The table has a further row, for the indices that are beyond it.
template <class Index, class Value>
struct looked_up {
    const Index* in;
    const Value* table;
    uint32_t rows, columns;

    GPUDSP_HD Value operator()(int64_t item) const { return table[row_of(item)]; }
    GPUDSP_HD Value operator()(int64_t item, int64_t column) const
    {
        return table[row_of(item) * columns + column];
    }
    GPUDSP_HD uint32_t row_of(int64_t item) const { return minimum(uint32_t(in[item]), rows); }
};

} // namespace maths

class byte_map_op final : public op {
public:
    byte_map_op(const std::string& name, const std::string& device)
        : op(stream_shape<uint8_t>(name, 1), device)
    {
    }

    void set_map(const std::vector<int32_t>& map)
    {
        std::iota(d_map.begin(), d_map.end(), 0);
        std::copy_n(map.begin(), std::min(map.size(), d_map.size()), d_map.begin());
        d_table.assign(*this, d_map);
    }
    std::vector<int32_t> map() const { return {d_map.begin(), d_map.end()}; }

private:
    void process(const op_call& call) override
    {
        generate(queue(), call.out<uint8_t>(), call.items,
                 maths::looked_up<uint8_t, uint8_t>{call.in<uint8_t>(), d_table.get(), 256, 1});
    }

    std::vector<uint8_t> d_map = std::vector<uint8_t>(256);
    device_array<uint8_t> d_table;
};

/// `Symbol` is float or std::complex<float>.
template <class Chunk, class Symbol>
class symbol_table_op final : public op {
public:
    symbol_table_op(const std::string& name, int64_t dimensions, const std::string& device)
        : op(shape_for(name, dimensions), device, reading_tags())
    {
    }

    void set_symbols(const std::vector<Symbol>& symbols)
    {
        checks(shape().name).range("the length of symbol_table", symbols.size(), 0, max_taps);
        const int64_t rows = divide_up(symbols.size(), shape().frame_out);
        std::vector<sample> padded = on_device(symbols);
        padded.resize((rows + 1) * shape().frame_out);
        d_table.assign(*this, padded);
        d_symbols = symbols;
    }
    const std::vector<Symbol>& symbols() const { return d_symbols; }

private:
    using sample = decltype(on_device(Symbol{}));

    static op_shape shape_for(const std::string& name, int64_t dimensions)
    {
        op_shape shape = stream_shape<Chunk, sample>(name, 1);
        shape.frame_out = dimensions;
        shape.more_inputs = shape.more_outputs = true;
        return shape;
    }

    void connect(int inputs, int outputs) override
    {
        require_an_output_for_each_input(*this, inputs, outputs);
    }

    op_counts work(const op_offer& offer) override
    {
        d_changes.clear();
        std::copy_if(offer.tags.begin(), offer.tags.end(), std::back_inserter(d_changes),
                     [](const op_tag& tag) { return tag.key == "set_symbol_table"; });
        return op::work(offer);
    }

    void process(const op_call& call) override
    {
        require_an_output_for_each_input(*this, call.inputs.size(), call.outputs.size());
        for (int port = 0; port < int(call.inputs.size()); port++) {
            int64_t done = 0;
            for (const op_tag& change : d_changes)
                if (change.port == port) {
                    look_up(call, port, std::exchange(done, change.offset), change.offset);
                    set_symbols(symbols_in(change));
                }
            look_up(call, port, done, call.items);
        }
    }

    void look_up(const op_call& call, int port, int64_t begin, int64_t end)
    {
        const int64_t columns = shape().frame_out;
        const maths::looked_up<Chunk, sample> symbol{call.in<Chunk>(port) + begin, d_table.get(),
                                                     uint32_t(divide_up(d_symbols.size(), columns)),
                                                     uint32_t(columns)};
        sample* out = call.out<sample>(port) + begin * columns;
        if (columns == 1)
            generate(queue(), out, end - begin, symbol);
        else
            generate(queue(), out, end - begin, columns, symbol);
    }

    std::vector<Symbol> symbols_in(const op_tag& tag) const
    {
        const auto parts = vector_in(tag, is_complex<sample>);
        if (!parts)
            throw std::invalid_argument(text("a set_symbol_table tag must hold a PMT ",
                                             is_complex<sample> ? "c32vector" : "f32vector"));
        std::vector<Symbol> symbols(parts->size() * sizeof(float) / sizeof(Symbol));
        std::copy(parts->begin(), parts->end(), reinterpret_cast<float*>(symbols.data()));
        return symbols;
    }

    std::vector<Symbol> d_symbols;
    device_array<sample> d_table;
    std::vector<op_tag> d_changes; ///< in the present call
};

} // namespace gr::gpudsp
