#include "ops/measure/correlator.h"

#include "core/window_sum.h"
#include "core/x.h"

namespace gr::gpudsp {
namespace {

constexpr int max_inputs = 16, max_pairs = max_inputs * (max_inputs + 1) / 2;

struct pair_product {
    const cf32* inputs[max_inputs];
    uint8_t first[max_pairs], second[max_pairs];
    detail::divider channels;

    GPUDSP_HD cf64 operator()(int64_t row, int64_t lane) const
    {
        const int64_t pair = channels.quotient(lane), at = (row - pair) * channels.by() + lane;
        return precision_cast<double>(inputs[first[pair]][at] *
                                      conjugate(inputs[second[pair]][at]));
    }
};

/// A thread sums the products of `Side` inputs with as many others, over one piece of one channel,
/// so that each load serves several. A piece's tiles are neighbours, and share a cache.
template <int Side>
struct tile_products {
    static constexpr int side = Side, rows_in_flight = 8 / Side;
    const cf32* inputs[max_inputs];
    int input_count;
    int64_t channels, lanes;
    window_split cut;
    cf32* partials;
    int rows_ahead = X("AHEAD", 8);

    GPUDSP_HD int sides() const { return int(divide_up(input_count, side)); }
    GPUDSP_HD int tiles() const { return sides() * (sides() + 1) / 2; }
    int64_t threads() const { return cut.pieces() * divide_up(channels, warp) * tiles() * warp; }

    GPUDSP_HD void operator()(int64_t thread) const
    {
        const int64_t stretch = thread / warp / tiles(), stretches = divide_up(channels, warp);
        const int64_t piece = stretch / stretches,
                      channel = stretch % stretches * warp + thread % warp;
        if (channel >= channels)
            return;
        int top = 0, left = int(thread / warp % tiles());
        while (left >= sides())
            left -= sides() - ++top;
        const cf32 *first[side], *second[side];
        GPUDSP_UNROLL
        for (int i = 0; i < side; i++) {
            first[i] = inputs[minimum(top * side + i, input_count - 1)] + channel;
            second[i] = inputs[minimum(left * side + i, input_count - 1)] + channel;
        }
        cf32 sums[side * side] = {};
        const row_range rows = cut.piece(piece);
#pragma unroll rows_in_flight
        for (int64_t at = rows.begin * channels; at < rows.end * channels; at += channels) {
            // Five loads in six are of samples that another tile reads too, so few are in flight.
            if (const int64_t ahead = at + rows_ahead * channels;
                top == left && ahead < rows.end * channels) {
                GPUDSP_UNROLL
                for (int i = 0; i < side; i++)
                    prefetch_value(first[i] + ahead);
            }
            GPUDSP_UNROLL
            for (int i = 0; i < side * side; i++)
                sums[i] =
                    multiply_add(first[i / side][at], conjugate(second[i % side][at]), sums[i]);
        }
        GPUDSP_UNROLL
        for (int i = 0; i < side * side; i++)
            if (const int a = top * side + i / side, b = left * side + i % side;
                a <= b && b < input_count) {
                const int pair = a * input_count - a * (a + 1) / 2 + b;
                partials[piece * lanes + pair * channels + channel] = {sums[i].re,
                                                                       a == b ? 0 : sums[i].im};
            }
    }
};

struct widened_partial {
    const cf32* partials;
    int64_t lanes;
    GPUDSP_HD cf64 operator()(int64_t piece, int64_t lane) const
    {
        return precision_cast<double>(partials[piece * lanes + lane]);
    }
};

struct emit_mean {
    cf32* out;
    int64_t lanes;
    double scale;

    GPUDSP_HD void operator()(int64_t window, int64_t lane, cf64 total) const
    {
        out[window * lanes + lane] = precision_cast<float>(scale * total);
    }
};

class correlator final : public op {
public:
    correlator(const op_shape& shape, int64_t channels, const std::string& device)
        : op(shape, device),
          d_lanes(saturating_product(shape.outputs[0].dims)), d_product{{},
                                                                        {},
                                                                        {},
                                                                        detail::divider(channels)},
          d_sum(this->device(), queue(), shape.frame_in, d_lanes)
    {
        for (size_t i = 0, pair = 0; i < shape.inputs.size(); i++)
            for (size_t j = i; j < shape.inputs.size(); j++, pair++) {
                d_product.first[pair] = uint8_t(i);
                d_product.second[pair] = uint8_t(j);
            }
    }

private:
    void on_restart() override { d_sum.restart(); }
    void process(const op_call& call) override
    {
        const emit_mean emit{call.out<cf32>(), d_lanes, 1 / double(shape().frame_in)};
        if (!device().is_host() && d_product.channels.by() >= warp &&
            shape().frame_in >= piece_rows / 2)
            return call.inputs.size() == 2 ? add_tiles<2>(call, emit) : add_tiles<4>(call, emit);
        for (size_t i = 0; i < call.inputs.size(); i++)
            d_product.inputs[i] = call.in<cf32>(i);
        d_sum.add_rows(call.items, d_product, emit);
    }

    template <int Side>
    void add_tiles(const op_call& call, emit_mean emit)
    {
        const int64_t at_once = scratch_items<cf32>(device(), d_lanes) * piece_rows;
        in_pieces(call.items, at_once, [&](int64_t first, int64_t rows) {
            tile_products<Side> tiles{{},
                                      int(call.inputs.size()),
                                      d_product.channels.by(),
                                      d_lanes,
                                      d_sum.split(rows, piece_rows)};
            for (size_t i = 0; i < call.inputs.size(); i++)
                tiles.inputs[i] = call.in<cf32>(i) + first * tiles.channels;
            tiles.partials = d_partials.reserve(device(), tiles.cut.pieces() * d_lanes);
            for_each(queue(), tiles.threads(), tiles);
            const int64_t ended = d_sum.windows_ended_by(rows);
            d_sum.add_pieces(tiles.cut, widened_partial{tiles.partials, d_lanes}, emit);
            emit.out += ended * d_lanes;
        });
    }

    const int64_t piece_rows = X("ROWS", 64); // they are summed in single precision

    int64_t d_lanes;
    pair_product d_product;
    window_sum<cf64> d_sum;
    device_array<cf32> d_partials;
};

} // namespace

std::unique_ptr<op> make_correlator(int64_t inputs, int64_t channels, int64_t average,
                                    const std::string& device)
{
    const checks check("correlator");
    check.range("inputs", inputs, 2, max_inputs);
    check.range("channels", channels, 1, max_channels);
    check.range("average", average, 1, max_window);
    const op_shape shape{"correlator",
                         std::vector<port>(inputs, port("cf32", {channels})),
                         {port("cf32", {inputs * (inputs + 1) / 2, channels})},
                         average,
                         1,
                         1};
    return std::make_unique<correlator>(shape, channels, device);
}

} // namespace gr::gpudsp
