#include "ops/transforms/transpose.h"

namespace gr::gpudsp {

template <class S>
void run_cpu(const transpose_job<S>& job)
{
    constexpr int64_t tile = 16; // both sides of a tile stay in the cache
    const int64_t rows = job.rows, cols = job.cols;
    for (int64_t matrix = 0; matrix < job.matrices; matrix++) {
        const S* in = job.in + matrix * rows * cols;
        S* out = job.out + matrix * rows * cols;
        for (int64_t top = 0; top < rows; top += tile)
            for (int64_t left = 0; left < cols; left += tile)
                for (int64_t col = left; col < std::min(left + tile, cols); col++)
                    for (int64_t row = top; row < std::min(top + tile, rows); row++)
                        out[col * rows + row] = job.altered(in[row * cols + col]);
    }
}

template <class S>
void enqueue_transpose(queue& on, const transpose_job<S>& job)
{
    enqueue(on, job);
}
template void enqueue_transpose(queue&, const transpose_job<cf32>&);
template void enqueue_transpose(queue&, const transpose_job<cf64>&);

namespace {

template <class S>
class transpose final : public op {
public:
    transpose(int64_t rows, int64_t cols, bool conjugate, bool swap_iq, const std::string& device)
        : op({"transpose", {port_of<S>({rows, cols})}, {port_of<S>({cols, rows})}}, device),
          d_job{nullptr, nullptr, 0, rows, cols, conjugate, swap_iq}
    {
        checks("transpose")
            .that(is_complex<S> || !swap_iq, "swap_iq", "true", "false for real samples");
    }

private:
    void process(const op_call& call) override
    {
        d_job.in = call.in<S>();
        d_job.out = call.out<S>();
        d_job.matrices = call.items;
        enqueue(queue(), d_job);
    }

    transpose_job<S> d_job;
};

} // namespace

std::unique_ptr<op> make_transpose(int64_t rows, int64_t cols, const std::string& dtype,
                                   bool conjugate, bool swap_iq, const std::string& device)
{
    const checks check("transpose");
    check.range("rows", rows, 1, max_item_bytes);
    check.range("cols", cols, 1, max_item_bytes);
    return make_for_sample<op, transpose>(check, dtype, rows, cols, conjugate, swap_iq, device);
}

} // namespace gr::gpudsp
