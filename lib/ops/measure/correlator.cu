#include "ops/measure/correlator.h"

#include "core/window_sum.h"
#include "ops/measure/many_products.h"

namespace gr::gpudsp {
namespace {

/// More go to enqueue_many_products().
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

    GPUDSP_HD int sides() const { return int(divide_up(input_count, side)); }
    GPUDSP_HD int tiles() const { return sides() * (sides() + 1) / 2; }
    int64_t threads() const { return cut.pieces() * divide_up(channels, warp) * tiles() * warp; }

    /// A thread's channel, and the inputs that its products' two sides begin with.
    struct place {
        int64_t piece, channel;
        int top, left;
    };
    GPUDSP_HD place place_of(int64_t thread) const
    {
        const int64_t stretch = thread / warp / tiles(), stretches = divide_up(channels, warp);
        int top = 0, left = int(thread / warp % tiles());
        while (left >= sides())
            left -= sides() - ++top;
        return {stretch / stretches, stretch % stretches * warp + thread % warp, top * side,
                left * side};
    }
    GPUDSP_HD int present(int input) const { return minimum(input, input_count - 1); }

    template <class First, class Second>
    static GPUDSP_HD void add_row(cf32 (&sums)[side * side], const First& first,
                                  const Second& second)
    {
        GPUDSP_UNROLL
        for (int i = 0; i < side * side; i++)
            sums[i] = multiply_add(first(i / side), conjugate(second(i % side)), sums[i]);
    }
    GPUDSP_HD void store(const place& own, const cf32 (&sums)[side * side]) const
    {
        GPUDSP_UNROLL
        for (int i = 0; i < side * side; i++)
            if (const int a = own.top + i / side, b = own.left + i % side;
                a <= b && b < input_count) {
                const int pair = a * input_count - a * (a + 1) / 2 + b;
                partials[own.piece * lanes + pair * channels + own.channel] = {
                    sums[i].re, a == b ? 0 : sums[i].im};
            }
    }

    GPUDSP_HD void operator()(int64_t thread) const
    {
        const place own = place_of(thread);
        if (own.channel >= channels)
            return;
        const cf32 *first[side], *second[side];
        GPUDSP_UNROLL
        for (int i = 0; i < side; i++) {
            first[i] = inputs[present(own.top + i)] + own.channel;
            second[i] = inputs[present(own.left + i)] + own.channel;
        }
        cf32 sums[side * side] = {};
        const row_range rows = cut.piece(own.piece);
#pragma unroll rows_in_flight
        for (int64_t at = rows.begin * channels; at < rows.end * channels; at += channels)
            add_row(
                sums, [&](int i) { return first[i][at]; }, [&](int i) { return second[i][at]; });
        store(own, sums);
    }
};

#ifdef __CUDACC__
constexpr int max_tiles = 10, staged_rows = 8;

/// With many tiles, most loads would repeat another's, and too few bytes would be in flight. So a
/// thread block takes all the tiles of its channels, and loads each sample once.
__global__ void __launch_bounds__(max_tiles* warp, 3)
    staged_tiles_kernel(const __grid_constant__ tile_products<4> job)
{
    __shared__ cf32 stage[max_inputs][staged_rows][warp];
    const auto own = job.place_of(int64_t(blockIdx.x) * blockDim.x + threadIdx.x);
    const int member = int(threadIdx.x % warp), warps = int(blockDim.x / warp);
    const bool exists = own.channel < job.channels;
    const row_range rows = job.cut.piece(own.piece);
    cf32 sums[16] = {};
    for (int64_t first = rows.begin; first < rows.end; first += staged_rows) {
#pragma unroll 2
        for (int input = int(threadIdx.x / warp); input < job.input_count; input += warps) {
            const cf32* in = job.inputs[input] + first * job.channels + own.channel;
            cf32 loaded[staged_rows];
            GPUDSP_UNROLL
            for (int row = 0; row < staged_rows; row++)
                loaded[row] = exists && first + row < rows.end ? in[row * job.channels] : cf32{};
            GPUDSP_UNROLL
            for (int row = 0; row < staged_rows; row++)
                stage[input][row][member] = loaded[row];
        }
        __syncthreads();
        GPUDSP_UNROLL
        for (int row = 0; row < staged_rows; row++)
            job.add_row(
                sums, [&](int i) { return stage[job.present(own.top + i)][row][member]; },
                [&](int i) { return stage[job.present(own.left + i)][row][member]; });
        __syncthreads();
    }
    if (exists)
        job.store(own, sums);
}
#endif

template <int Side>
void enqueue_tiles(queue& on, const tile_products<Side>& job)
{
#ifdef __CUDACC__
    if constexpr (Side == 4)
        if (const int threads = job.tiles() * warp; on.cuda_stream() && job.tiles() > 1)
            return launch(on, staged_tiles_kernel, {job.threads() / threads, threads}, job);
#endif
    for_each(on, job.threads(), job);
}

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
        if (shape.inputs.size() > max_inputs)
            return;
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
        if (call.inputs.size() > max_inputs)
            return add_many(call, emit);
        if (!device().is_host() && d_product.channels.by() >= warp &&
            shape().frame_in >= piece_rows / 4)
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
            enqueue_tiles(queue(), tiles);
            const int64_t ended = d_sum.windows_ended_by(rows);
            d_sum.add_pieces(tiles.cut, widened_partial{tiles.partials, d_lanes}, emit);
            emit.out += ended * d_lanes;
        });
    }

    void add_many(const op_call& call, emit_mean emit)
    {
        // A piece of 64 inputs and 1024 channels takes a quarter of the usual scratch memory, and a
        // GPU needs more pieces than four at once.
        const int64_t pieces = scratch_items<cf32>(device(), divide_up(d_lanes, 4));
        const int64_t window = shape().frame_in, each = divide_up(window, piece_rows);
        for (int64_t first = 0, rows = 0; first < call.items; first += rows) {
            // A launch ends with a window, or lies within one, so that few pieces are empty.
            const int64_t left = window - d_sum.split(1, 1).filled;
            rows = each <= pieces ? left + (pieces / each - 1) * window
                                  : std::min(left, pieces * piece_rows);
            rows = std::min(rows, call.items - first);
            many_products_job job{{},
                                  int(call.inputs.size()),
                                  d_product.channels.by(),
                                  d_sum.split(rows, piece_rows)};
            for (size_t i = 0; i < call.inputs.size(); i++)
                job.inputs[i] = call.in<cf32>(i) + first * job.channels;
            job.partials = d_partials.reserve(device(), job.cut.pieces() * d_lanes);
            enqueue_many_products(*this, job);
            const int64_t ended = d_sum.windows_ended_by(rows);
            d_sum.add_pieces(job.cut, widened_partial{job.partials, d_lanes}, emit);
            emit.out += ended * d_lanes;
        }
    }

    static constexpr int64_t piece_rows = 128; // they are summed in single precision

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
    check.range("inputs", inputs, 2, max_correlated_inputs);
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
