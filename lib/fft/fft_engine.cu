#include "fft/fft_engine.h"

#include "core/transpose.h"
#include "fft/chirp_fft.h"
#include "fft/compiled_fft.h"
#include "fft/cuda_fft_plan.h"
#include "fft/fft_kernels.h"
#include "fft/fftw_plan.h"

#include <gnuradio/gpudsp/generate.h>

namespace gr::gpudsp {
namespace {

template <class T>
struct weighted_input {
    fft_job<T> job;
    int64_t size;
    GPUDSP_HD cx<T> operator()(int64_t row, int64_t place) const
    {
        return job.input(row * size + place, place);
    }
};

template <class T>
struct weighted_output {
    fft_job<T> job;
    int64_t size;
    GPUDSP_HD cx<T> operator()(int64_t row, int64_t place) const
    {
        return job.output(job.out[row * size + place], place);
    }
};

} // namespace

template <class T>
array_fft<T>::array_fft(device& on, queue& through, const std::vector<int64_t>& lengths)
    : d_device(on), d_queue(through), d_lengths(lengths), d_size(saturating_product(lengths))
{
    if (std::is_same_v<T, float> && lengths.size() == 1) {
        d_compiled = compiled_fft::make(on, through, d_size);
        // A short transform's matrix product has too few columns to keep a thread block busy.
        constexpr int64_t longest_slow_matrix = 1024;
        if (!d_compiled || (d_compiled->last_plan().is_matrix(0) && d_size <= longest_slow_matrix))
            d_chirp = chirp_fft::make(on, through, d_size);
        if (d_chirp)
            d_compiled = nullptr;
    }
    if (!on.is_cuda())
        d_fftw = std::make_shared<fftw_transform<T>>(lengths);
    else if (lengths.size() == 1 && has_row_fft<T>(on, d_size))
        d_roots = fft_roots<T>(on, through, d_size);
    else if (!can_apply_maps())
        plan_cufft();
}

template <class T>
void array_fft<T>::plan_cufft()
{
    if constexpr (with_cuda)
        if (!d_cufft && d_size > 1)
            d_cufft = std::make_shared<cufft_transform<T>>(d_device, d_queue, d_lengths);
}

template <class T>
bool array_fft<T>::uses_compiled(const fft_job<T>& job, const map_chain& maps) const
{
    if (!d_compiled || maps.length > 0 || job.unmapped.samples)
        return can_apply_maps();
    // The built-in kernels need no compiling, and with nothing to fuse cuFFT's two passes are as
    // good.
    return !d_roots.get() &&
           (!d_compiled->has_two_passes() || job.changes_input() || job.changes_output());
}

template <class T>
void array_fft<T>::prepare(fft_job<T> job)
{
    job.count = 0;
    if (uses_compiled(job, {}))
        run(job);
}

template <class T>
void array_fft<T>::run(const fft_job<T>& job, const map_chain& maps)
{
    if constexpr (std::is_same_v<T, float>)
        if (uses_compiled(job, maps))
            return d_chirp ? d_chirp->run(job, maps) : d_compiled->run(job, maps);
    if (d_fftw && d_queue.is_dry_run())
        return d_fftw->plan(job.forward);
    if (d_fftw)
        return d_queue.call([job, fftw = d_fftw] { fftw->run(job); });
    if constexpr (with_cuda) {
        if (d_roots.get())
            return launch_row_fft(d_queue, job, d_size, d_roots.get());
        plan_cufft();
        const auto* in = static_cast<const cx<T>*>(job.in);
        if (job.changes_input() || !d_cufft) {
            generate(d_queue, job.out, job.count, d_size, weighted_input<T>{job, d_size});
            in = job.out;
        }
        if (d_cufft)
            d_cufft->run(in, job.out, job.count, job.forward);
        if (job.changes_output())
            generate(d_queue, job.out, job.count, d_size, weighted_output<T>{job, d_size});
    }
}

template <class T>
bool array_fft<T>::prepare_transposing()
{
    if (d_compiled)
        d_compiled->prepare_transposing();
    return d_compiled && d_compiled->can_transpose();
}

template <class T>
void array_fft<T>::run_transposing([[maybe_unused]] const fft_job<T>& job,
                                   [[maybe_unused]] int64_t height,
                                   [[maybe_unused]] const map_chain& maps)
{
    if constexpr (std::is_same_v<T, float>)
        d_compiled->run_transposing(job, height, maps);
}

template <class T>
axes_fft<T>::axes_fft(device& on, queue& through, const std::vector<int64_t>& shape,
                      const std::vector<bool>& transformed)
    : d_device(on), d_queue(through)
{
    const int64_t size = saturating_product(shape);
    const auto has_columns = [&](int64_t length) { return has_column_fft<T>(on, length); };
    // One plan takes the trailing axes together, unless our kernels, which need no work area,
    // can take them one by one.
    int axis = int(shape.size()) - 1;
    std::vector<int64_t> trailing;
    for (; axis >= 0 && (transformed[axis] || shape[axis] == 1); axis--)
        if (shape[axis] > 1)
            trailing.insert(trailing.begin(), shape[axis]);
    int64_t width = saturating_product(trailing);
    if (trailing.size() > 1 && has_row_fft<T>(on, trailing.back()) &&
        std::all_of(trailing.begin(), trailing.end() - 1, has_columns)) {
        trailing = {width = trailing.back()};
        for (axis = int(shape.size()) - 1; shape[axis] == 1;)
            axis--;
        axis--;
    }
    const int64_t row = width;
    for (; axis >= 0; width *= shape[axis--]) {
        const int64_t length = shape[axis];
        if (!transformed[axis] || length == 1)
            continue;
        pass next{size / (length * width), length, width, {}, {}};
        if (has_columns(length))
            next.roots = fft_roots<T>(on, through, length);
        else
            next.rows = std::make_shared<array_fft<T>>(on, through, std::vector{length});
        if (next.rows)
            next.rows->prepare();
        d_passes.push_back(next);
    }
    if (trailing.empty() && !d_passes.empty())
        return;
    trailing.resize(std::max<size_t>(trailing.size(), 1), 1);
    d_passes.insert(
        d_passes.begin(),
        {size / row, row, 1, {}, std::make_shared<array_fft<T>>(on, through, trailing)});
    d_passes.front().rows->prepare();
}

template <class T>
void axes_fft<T>::run(const cx<T>* in, cx<T>* out, int64_t count, bool forward, T scale)
{
    for (const pass& each : d_passes) {
        fft_job<T> job{in, out, count * each.matrices, forward};
        job.scale = std::exchange(scale, T(1));
        if (each.width == 1)
            each.rows->run(job);
        else if (each.rows)
            run_transposed(each, job);
        else if constexpr (with_cuda)
            launch_column_fft<T>(d_queue, {in, out, each.roots.get(), job.count, each.length,
                                           each.width, forward, job.scale});
        in = out;
    }
}

template <class T>
void axes_fft<T>::run_transposed(const pass& columns, const fft_job<T>& job)
{
    const int64_t size = columns.length * columns.width;
    in_pieces(job.count, scratch_items<cx<T>>(d_device, size), [&](int64_t first, int64_t count) {
        cx<T>* rows = d_scratch.reserve(d_device, count * size);
        const cx<T>* in = static_cast<const cx<T>*>(job.in) + first * size;
        enqueue_transpose<cx<T>>(d_queue, {in, rows, count, columns.length, columns.width});
        fft_job<T> along_rows{rows, rows, count * columns.width, job.forward};
        along_rows.scale = job.scale;
        columns.rows->run(along_rows);
        enqueue_transpose<cx<T>>(
            d_queue, {rows, job.out + first * size, count, columns.width, columns.length});
    });
}

template class array_fft<float>;
template class array_fft<double>;
template class axes_fft<float>;
template class axes_fft<double>;

} // namespace gr::gpudsp
