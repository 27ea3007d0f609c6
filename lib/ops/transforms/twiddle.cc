#include "ops/transforms/twiddle.h"

#include "fft/fft_engine.h"
#include "ops/transforms/place_matrices.h"

#include <gnuradio/gpudsp/generate.h>

#include <optional>

namespace gr::gpudsp {
namespace {

template <class T>
void multiply_on_cpu(const twiddle_job<T>& job)
{
    const int64_t channels = job.channels, frame = job.frame;
    for (int64_t item = 0; item < job.items; item++)
        for (int64_t row = 0; row < job.rows; row++) {
            const cx<T>* __restrict weights = job.matrix + row * channels;
            const cx<T>* __restrict in = job.in + item * channels * frame;
            cx<T>* __restrict out = job.out + (item * job.rows + row) * frame;
            if (frame == 1) {
                cx<T> sum{};
                for (int64_t channel = 0; channel < channels; channel++)
                    sum = sum + weights[channel] * in[channel];
                *out = sum;
                continue;
            }
            std::fill_n(out, frame, cx<T>{});
            for (int64_t channel = 0; channel < channels; channel++)
                for (int64_t i = 0; i < frame; i++)
                    out[i] = multiply_add(weights[channel], in[channel * frame + i], out[i]);
        }
}

template <class T>
class twiddle final : public twiddle_op {
public:
    twiddle(int64_t rows, int64_t channels, int64_t frame, const complex_matrix& matrix,
            const std::string& device)
        : twiddle_op(
              {"twiddle", {port_of<cx<T>>({channels, frame})}, {port_of<cx<T>>({rows, frame})}},
              device),
          d_rows(rows), d_channels(channels), d_frame(frame)
    {
        set_matrix(matrix);
    }

    void set_matrix(const complex_matrix& matrix) override
    {
        const checks check("twiddle");
        check.range("the number of rows in matrix",
                    matrix.empty() ? d_channels : int64_t(matrix.size()), d_rows, d_rows);
        if (d_frame > 1 && !matrix.empty() && int64_t(matrix[0].size()) == d_channels * d_frame)
            return set_place_matrices(matrix);
        const bool small = std::max(d_rows, d_channels) <= largest_small_matrix;
        if (matrix.empty() && !small) {
            if (!d_fft)
                d_fft.emplace(device(), queue(), std::vector{d_channels, d_frame},
                              std::vector{true, false});
            return;
        }
        std::vector<cx<T>> flat;
        for (int64_t row = 0; row < d_rows; row++) {
            if (!matrix.empty())
                check.values(text("matrix[", row, "]"), matrix[row], d_channels, d_channels);
            for (int64_t col = 0; col < d_channels; col++)
                flat.push_back(to_cx<T>(matrix.empty() ? root_of_unity(-row * col, d_channels)
                                                       : matrix[row][col]));
        }
        if constexpr (with_cuda)
            if (device().is_cuda() && !small && !d_blas)
                d_blas = open_blas(queue());
        d_matrix.assign(*this, flat);
        d_fft.reset();
        d_is_by_place = false;
    }

private:
    void set_place_matrices(const complex_matrix& matrix)
    {
        const checks check("twiddle");
        const int64_t size = d_channels * d_frame;
        check.range("the number of values in matrix", d_rows * size, 1, max_matrix_values);
        std::vector<cx<T>> flat;
        flat.reserve(d_rows * size);
        for (int64_t row = 0; row < d_rows; row++) {
            check.values(text("output ", row, " of matrix"), matrix[row], size, size);
            for (const std::complex<double> weight : matrix[row])
                flat.push_back(to_cx<T>(weight));
        }
        d_matrix.assign(*this, flat);
        d_fft.reset();
        d_is_by_place = true;
    }

    void process(const op_call& call) override
    {
        const twiddle_job<T> job{call.in<cx<T>>(), call.out<cx<T>>(), d_matrix.get(), call.items,
                                 d_rows,           d_channels,        d_frame};
        if (d_fft)
            d_fft->run(job.in, job.out, job.items, true);
        else if (d_is_by_place)
            enqueue_place_matrices(*this, job);
        else if (!device().is_cuda())
            queue().call([job] { detail::vectorised([&] { multiply_on_cpu(job); }); });
        else if constexpr (with_cuda)
            d_blas ? multiply_by_blas(job) : launch_small_twiddle(queue(), job);
    }

    void multiply_by_blas([[maybe_unused]] twiddle_job<T> job)
    {
        memory in, out;
        if (queue().is_dry_run()) { // cuBLAS loads a kernel only by running it
            in = allocate_zeros(device(), queue(), job.items * shape().inputs[0].item_bytes());
            out = device().allocate(job.items * shape().outputs[0].item_bytes());
            job.in = reinterpret_cast<const cx<T>*>(in.get());
            job.out = reinterpret_cast<cx<T>*>(out.get());
        }
        if constexpr (with_cuda)
            launch_blas_twiddle(d_blas.get(), job);
    }

    int64_t d_rows, d_channels, d_frame;
    bool d_is_by_place = false;
    device_array<cx<T>> d_matrix;
    std::optional<axes_fft<T>> d_fft;
    std::shared_ptr<void> d_blas;
};

} // namespace

std::unique_ptr<twiddle_op> twiddle_op::make(int64_t channels, int64_t frame,
                                             const complex_matrix& matrix, const std::string& dtype,
                                             const std::string& device)
{
    const checks check("twiddle");
    check.range("channels", channels, 1, max_channels);
    check.range("frame", frame, 1, max_item_bytes);
    check.range("the number of rows in matrix", int64_t(matrix.size()), 0,
                max_matrix_values / channels);
    const int64_t rows = matrix.empty() ? channels : int64_t(matrix.size());
    return make_in_precision<twiddle_op, twiddle>(check, dtype, rows, channels, frame, matrix,
                                                  device);
}

} // namespace gr::gpudsp
