#pragma once

// Reductions over windows of rows, in each of several lanes, carried from call to call. Sums are
// taken in a fixed order, so the same calls give the same bits.

#include "core/support.h"
#include "core/window_split.h"

#include <gnuradio/gpudsp/generate.h>

namespace gr::gpudsp {

struct add {
    template <class V>
    GPUDSP_HD V operator()(V a, V b) const
    {
        return a + b;
    }
};

namespace detail {

#ifdef __CUDACC__
constexpr int reduce_threads = 256;

/// A thread block is 2^lane_bits lanes, by 2^row_bits rows, by as many pieces as then fit.
template <class V, class Term, class Combine, class Sink>
__global__ void __launch_bounds__(reduce_threads)
    reduce_kernel(window_split split, int64_t pieces, int64_t lanes, int lane_bits, int row_bits,
                  const __grid_constant__ Term term, Combine combine,
                  const __grid_constant__ Sink sink)
{
    __shared__ V totals[reduce_threads];
    const unsigned lane_tiles = unsigned((lanes - 1) >> lane_bits) + 1;
    const int thread = int(threadIdx.x), stride = 1 << row_bits;
    const int64_t lane =
        (int64_t(blockIdx.x % lane_tiles) << lane_bits) + thread % (1 << lane_bits);
    const int row_thread = (thread >> lane_bits) & (stride - 1);
    const int64_t piece =
        int64_t(blockIdx.x / lane_tiles) * (reduce_threads >> (lane_bits + row_bits)) +
        (thread >> (lane_bits + row_bits));
    const bool active = lane < lanes && piece < pieces;

    V total{};
    if (active) {
        const row_range range = split.piece(piece);
        int64_t row = range.begin + row_thread;
        for (; row + 3 * stride < range.end; row += 4 * stride) {
            const V a = term(row, lane), b = term(row + stride, lane);
            const V c = term(row + 2 * stride, lane), d = term(row + 3 * stride, lane);
            total = combine(total, combine(combine(a, b), combine(c, d)));
        }
        for (; row < range.end; row += stride)
            total = combine(total, V(term(row, lane)));
    }
    for (int half = stride / 2; half > 0; half /= 2) {
        if (row_thread >= half && row_thread < 2 * half)
            totals[thread] = total;
        __syncthreads();
        if (row_thread < half)
            total = combine(total, totals[thread + (half << lane_bits)]);
    }
    if (active && row_thread == 0)
        sink(piece, lane, total);
}
#endif

/// Where each piece is one row, a thread takes a batch of terms, to keep enough loads in flight.
template <class V, class Term, class Combine, class Sink>
struct single_rows {
    static constexpr int batch = 8, stride = 256, tile = batch * stride;
    int64_t count;
    divider lanes;
    Term term;
    Combine combine;
    Sink sink;

    GPUDSP_HD void operator()(int64_t thread) const
    {
        const int64_t first = thread / stride * tile + thread % stride;
        decltype(term(0, 0)) terms[batch];
        GPUDSP_UNROLL
        for (int i = 0; i < batch; i++) {
            const int64_t at = minimum(first + i * stride, count - 1), row = lanes.quotient(at);
            terms[i] = term(row, at - row * lanes.by());
        }
        GPUDSP_UNROLL
        for (int i = 0; i < batch; i++)
            if (const int64_t at = first + i * stride, row = lanes.quotient(at); at < count)
                sink(row, at - row * lanes.by(), combine(V{}, V(terms[i])));
    }
};

/// Enqueues sink(piece, lane, the piece's terms combined).
template <class V, class Term, class Combine, class Sink>
void reduce(queue& on, window_split split, int64_t lanes, Term term, Combine combine, Sink sink)
{
#ifdef __CUDACC__
    if (on.cuda_stream()) {
        const int lane_bits = std::min(log2_up(lanes), 5);
        const int row_bits = std::min(log2_up(divide_up(split.piece_rows, 16)), 8 - lane_bits);
        const int64_t blocks = divide_up(lanes, 1 << lane_bits) *
                               divide_up(split.pieces(), reduce_threads >> (lane_bits + row_bits));
        return launch(on, reduce_kernel<V, Term, Combine, Sink>, {blocks, reduce_threads}, split,
                      split.pieces(), lanes, lane_bits, row_bits, term, combine, sink);
    }
#endif
    on.call([=] {
        std::vector<V> totals(lanes);
        vectorised([&] {
            const Term local = term;
            V* __restrict total = totals.data();
            for (int64_t piece = 0, width = lanes, pieces = split.pieces(); piece < pieces;
                 piece++) {
                const row_range range = split.piece(piece);
                if (width == 1) { // the total stays in a register
                    V sum{};
                    for (int64_t row = range.begin; row < range.end; row++)
                        sum = combine(sum, V(local(row, 0)));
                    sink(piece, 0, sum);
                    continue;
                }
                std::fill_n(total, width, V{});
                for (int64_t row = range.begin; row < range.end; row++)
                    for (int64_t lane = 0; lane < width; lane++)
                        total[lane] = combine(total[lane], V(local(row, lane)));
                for (int64_t lane = 0; lane < width; lane++)
                    sink(piece, lane, total[lane]);
            }
        });
    });
}

template <class V>
struct matrix_cell {
    V* values;
    int64_t lanes;
    GPUDSP_HD V operator()(int64_t row, int64_t lane) const { return values[row * lanes + lane]; }
    GPUDSP_HD void operator()(int64_t row, int64_t lane, V value) const
    {
        values[row * lanes + lane] = value;
    }
};

template <class V, class Combine, class Emit>
struct close_window {
    const V* carried; ///< null when the first window is fresh
    V* to_carry;
    int64_t whole_windows;
    Combine combine;
    Emit emit;

    GPUDSP_HD void operator()(int64_t segment, int64_t lane, V total) const
    {
        if (segment == 0 && carried)
            total = combine(carried[lane], total);
        if (segment < whole_windows)
            emit(segment, lane, total);
        else
            to_carry[lane] = total;
    }
};

} // namespace detail

/// Combines values of type V, starting from V{}. emit(window, lane, total) gets each window that
/// ends in a call, counted from the call's first.
template <class V, class Combine = add>
class window_sum {
public:
    window_sum(device& on, queue& through, int64_t window, int64_t lanes, Combine combine = {})
        : d_device(on), d_queue(through), d_window(window), d_lanes(lanes), d_combine(combine)
    {
        d_carried.reserve(on, lanes);
        d_to_carry.reserve(on, lanes);
    }

    void restart() { d_filled = 0; }
    int64_t windows_ended_by(int64_t rows) const { return (d_filled + rows) / d_window; }
    window_split split(int64_t rows, int64_t piece_rows) const
    {
        return {rows, d_window, d_filled, std::min({piece_rows, d_window, rows})};
    }

    /// Takes term(row, lane) for `rows` more rows.
    template <class Term, class Emit>
    void add_rows(int64_t rows, Term term, Emit emit)
    {
        const int64_t piece_rows =
            std::max<int64_t>(8192 / std::min<int64_t>(d_lanes, 32), rows / 8192);
        const window_split cut = split(rows, d_device.is_cuda() ? piece_rows : rows);
        if (cut.pieces_per_segment() == 1)
            return close(cut, rows, term, emit);
        V* partials = d_partials.reserve(d_device, cut.pieces() * d_lanes);
        detail::reduce<V>(d_queue, cut, d_lanes, term, d_combine,
                          detail::matrix_cell<V>{partials, d_lanes});
        add_pieces(cut, detail::matrix_cell<V>{partials, d_lanes}, emit);
    }

    /// Takes rows that the caller has combined already: partial(piece, lane) for each piece of
    /// `cut`.
    template <class Partial, class Emit>
    void add_pieces(const window_split& cut, Partial partial, Emit emit)
    {
        const int64_t each = cut.pieces_per_segment();
        if (each > 1 || d_device.is_host())
            return close({cut.pieces(), each, 0, each}, cut.rows, partial, emit);
        const auto sink = advance(cut.rows, emit);
        using action = detail::single_rows<V, Partial, Combine, std::decay_t<decltype(sink)>>;
        const int64_t count = cut.pieces() * d_lanes;
        for_each(d_queue, divide_up(count, action::tile) * action::stride,
                 action{count, detail::divider(d_lanes), partial, d_combine, sink});
    }

private:
    template <class Term, class Emit>
    void close(const window_split& cut, int64_t rows, Term term, Emit emit)
    {
        detail::reduce<V>(d_queue, cut, d_lanes, term, d_combine, advance(rows, emit));
    }

    /// Returns what takes the segments' totals for `rows` more rows.
    template <class Emit>
    detail::close_window<V, Combine, Emit> advance(int64_t rows, Emit emit)
    {
        const detail::close_window<V, Combine, Emit> sink{d_filled ? d_carried.get() : nullptr,
                                                          d_to_carry.get(), windows_ended_by(rows),
                                                          d_combine, emit};
        std::swap(d_carried, d_to_carry);
        d_filled = (d_filled + rows) % d_window;
        return sink;
    }

    device& d_device;
    queue& d_queue;
    int64_t d_window, d_lanes, d_filled = 0;
    Combine d_combine;
    device_array<V> d_carried, d_to_carry, d_partials;
};

} // namespace gr::gpudsp
