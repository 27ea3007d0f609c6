#include "ops/split_step/stepper.h"

#include "fft/fft_kernels.h"

namespace gr::gpudsp {
namespace {

template <class T>
bool fuses(const device& on, const grid_lengths& grid, int components)
{
    return components <= 2 && has_column_fft<T>(on, grid[0]) &&
           (grid[1] == 1 || has_column_fft<T>(on, grid[1])) && has_row_fft<T>(on, grid[2]);
}

template <class T>
grid_lengths grid_for(const device& on, const std::vector<int64_t>& shape, int components)
{
    if (shape.size() > 1)
        return {shape.front(), shape.size() == 3 ? shape[1] : 1, shape.back()};
    // The four-step FFT takes a long line as a matrix, whose rows and columns each fit a thread
    // block.
    const int64_t rows = std::max<int64_t>(int64_t(1) << std::min(8, log2_up(shape[0]) / 2),
                                           shape[0] / longest_row_fft);
    const grid_lengths as_matrix{rows, 1, shape[0] / rows};
    return is_power_of_two(shape[0]) && fuses<T>(on, as_matrix, components)
               ? as_matrix
               : grid_lengths{1, 1, shape[0]};
}

template <class T>
struct spectral_power {
    split_pass<T> pass;
    GPUDSP_HD double operator()(int64_t index, int64_t /*lane*/) const
    {
        const cx<T> value = pass.out[index];
        return power(pass.first ? value : value * pass.factor.at(index % pass.size));
    }
};

template <class T>
struct store_norm {
    split_pass<T> pass;
    GPUDSP_HD void operator()(int64_t field, int64_t /*lane*/, double total) const
    {
        (pass.first ? pass.norms[field].start : pass.norms[field].latest[pass.slot]) = total;
    }
};

template <class T>
struct kinetic_step {
    split_pass<T> pass;
    GPUDSP_HD cx<T> operator()(int64_t row, int64_t point) const
    {
        const cx<T> half = pass.factor.at(point);
        return pass.scale(row / pass.components) * pass.out[row * pass.size + point] *
               (pass.first || pass.last ? half : half * half);
    }
};

template <class T>
struct space_step {
    split_pass<T> pass;
    detail::divider size;
    GPUDSP_HD void operator()(int64_t index) const
    {
        const int64_t field = size.quotient(index), point = index - field * pass.size;
        cx<T>* values = pass.out + field * pass.components * pass.size + point;
        cx<T> factor = pass.factor.at(point);
        if (!pass.is_linear()) {
            T intensity = 0;
            for (int c = 0; c < pass.components; c++)
                intensity += power(values[c * pass.size]);
            factor = factor * pass.self_action(intensity);
        }
        for (int c = 0; c < pass.components; c++)
            values[c * pass.size] = factor * values[c * pass.size];
    }
};

} // namespace

template <class T>
stepper<T>::stepper(device& on, queue& through, const std::vector<int64_t>& shape, int components)
    : d_device(on), d_queue(through), d_components(components),
      d_grid(grid_for<T>(on, shape, components)),
      d_is_four_step(shape.size() == 1 && d_grid[0] > 1), d_half_kinetic(on, through, d_grid),
      d_potential(on, through, d_grid)
{
    if (!fuses<T>(on, d_grid, components))
        d_fft.emplace(on, through, shape, std::vector<bool>(shape.size(), true));
    for (size_t axis = 0; axis < d_grid.size() && !d_fft; axis++)
        d_roots[axis] = fft_roots<T>(on, through, d_grid[axis]);
}

template <class T>
void stepper<T>::set_half_kinetic(const complex_values& values)
{
    if (!d_is_four_step || values.size() == 1)
        return d_half_kinetic.assign(values);
    // A four-step transform leaves its spectrum transposed.
    complex_values transposed(values.size());
    for (int64_t row = 0; row < d_grid[0]; row++)
        for (int64_t column = 0; column < d_grid[2]; column++)
            transposed[row * d_grid[2] + column] = values[column * d_grid[0] + row];
    d_half_kinetic.assign(transposed);
}

template <class T>
void stepper<T>::set_half_kinetic_by_axis(const std::vector<complex_values>& axes)
{
    if (axes.size() == 1)
        set_half_kinetic(axes[0]);
    else
        d_half_kinetic.assign_by_axis(
            {axes.front(), axes.size() == 3 ? axes[1] : complex_values{1}, axes.back()});
}

template <class T>
void stepper<T>::run(const cx<T>* in, cx<T>* out, int64_t fields, int64_t steps,
                     std::complex<double> nonlinear, bool renormalise)
{
    const int64_t size = d_grid[0] * d_grid[1] * d_grid[2], values = size * d_components;
    if (d_queue.is_dry_run())
        steps = std::min<int64_t>(steps, 2); // the first, a middle and the last pass
    // Fields that fit the cache together take all their steps before the next ones start.
    const int64_t at_once = std::max<int64_t>(1, scratch_items<cx<T>>(d_device, values) / 4);
    in_pieces(fields, at_once, [&](int64_t first, int64_t count) {
        field_norms* norms = renormalise ? d_norms.reserve(d_device, count) : nullptr;
        if (norms)
            d_queue.zero(norms, count * sizeof(field_norms));
        split_pass<T> pass{};
        pass.in = in + first * values;
        pass.out = out + first * values;
        pass.norms = norms;
        pass.fields = count;
        pass.size = size;
        pass.inverse_size = T(1 / double(size));
        pass.components = d_components;
        pass.first = true;
        pass.nonlinear = to_cx<T>(nonlinear);
        d_fft ? run_general(pass, steps) : run_fused(pass, steps);
    });
}

template <class T>
void stepper<T>::run_fused([[maybe_unused]] split_pass<T> pass, [[maybe_unused]] int64_t steps)
{
    if constexpr (with_cuda) {
        const auto middle_axis = [&](bool forward) {
            if (d_grid[1] > 1)
                launch_column_fft<T>(d_queue, {pass.out, pass.out, d_roots[1].get(),
                                               pass.fields * d_components * d_grid[0], d_grid[1],
                                               d_grid[2], forward, 1});
        };
        launch_space_pass(d_queue, pass, d_grid[0], d_roots[0].get());
        pass.in = pass.out;
        for (int64_t step = 0; step <= steps; step++) {
            pass.slot = int(step % 2);
            pass.first = step == 0;
            pass.last = step == steps;
            pass.factor = d_half_kinetic.view();
            middle_axis(true);
            launch_frequency_pass(d_queue, pass, d_grid[2], d_is_four_step, d_roots[2].get());
            middle_axis(false);
            pass.first = false;
            pass.factor = d_potential.view();
            launch_space_pass(d_queue, pass, d_grid[0], d_roots[0].get());
        }
    }
}

template <class T>
void stepper<T>::run_general(split_pass<T> pass, int64_t steps)
{
    const int64_t rows = pass.fields * d_components, values = pass.size * d_components;
    if (pass.norms && !d_norm_sum)
        d_norm_sum = std::make_shared<window_sum<double>>(d_device, d_queue, values, 1);
    for (int64_t step = 0; step <= steps; step++) {
        pass.first = step == 0;
        pass.last = step == steps;
        pass.factor = d_half_kinetic.view();
        d_fft->run(pass.first ? pass.in : pass.out, pass.out, rows, true);
        if (pass.norms)
            d_norm_sum->add_rows(pass.fields * values, spectral_power<T>{pass},
                                 store_norm<T>{pass});
        generate(d_queue, pass.out, rows, pass.size, kinetic_step<T>{pass});
        d_fft->run(pass.out, pass.out, rows, false);
        pass.factor = d_potential.view();
        if (!pass.last)
            for_each(d_queue, pass.fields * pass.size,
                     space_step<T>{pass, detail::divider(pass.size)});
    }
}

template class stepper<float>;
template class stepper<double>;

} // namespace gr::gpudsp
