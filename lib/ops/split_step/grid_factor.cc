#include "ops/split_step/grid_factor.h"

namespace gr::gpudsp {

template <class T>
grid_factor<T>::grid_factor(device& on, queue& through, const grid_lengths& lengths)
    : d_device(on), d_queue(through), d_lengths(lengths)
{
}

template <class T>
void grid_factor<T>::assign_by_axis(const std::array<complex_values, 3>& axes)
{
    std::vector<cx<T>> joined;
    for (const complex_values& axis : axes)
        for (const auto value : axis)
            joined.push_back(to_cx<T>(value));
    d_memory.assign(d_device, d_queue, reinterpret_cast<const char*>(joined.data()),
                    joined.size() * sizeof(cx<T>));
    const auto* first = reinterpret_cast<const cx<T>*>(d_memory.get());
    d_view = {nullptr,
              nullptr,
              first,
              first + d_lengths[0],
              first + d_lengths[0] + d_lengths[1],
              int(d_lengths[1]),
              int(d_lengths[2])};
}

template <class T>
bool grid_factor<T>::assign_if_separable(const complex_values& values)
{
    // If the grid is an outer product, the lines through its largest value are the factors.
    const auto peak = std::max_element(values.begin(), values.end(),
                                       [](auto a, auto b) { return std::norm(a) < std::norm(b); });
    if (*peak == 0.0)
        return false;
    std::array<complex_values, 3> axes;
    const int64_t centre = peak - values.begin();
    for (int64_t axis = 2, stride = 1; axis >= 0; stride *= d_lengths[axis--])
        for (int64_t i = 0, own = centre / stride % d_lengths[axis]; i < d_lengths[axis]; i++)
            axes[axis].push_back(values[centre + (i - own) * stride] / (axis ? *peak : 1.0));

    // Each value by its own size: a field that lies where the factor is tiny may be renormalised.
    const double rounding = std::is_same_v<T, float> ? 1e-8 : 1e-13,
                 smallest = std::numeric_limits<T>::min();
    const auto size_of = [](std::complex<double> z) {
        return std::abs(z.real()) + std::abs(z.imag());
    };
    auto value = values.begin();
    for (const auto a : axes[0])
        for (const auto b : axes[1])
            for (const auto c : axes[2])
                if (const auto given = *value++;
                    size_of(a * b * c - given) > 2 * rounding * size_of(given) + smallest)
                    return false;
    assign_by_axis(axes);
    return true;
}

template <class T>
void grid_factor<T>::assign(const complex_values& values)
{
    if (values.size() == 1)
        return assign_by_axis({complex_values(d_lengths[0], values[0]),
                               complex_values(d_lengths[1], 1), complex_values(d_lengths[2], 1)});
    const bool one_axis = *std::max_element(d_lengths.begin(), d_lengths.end()) == size();
    if (!one_axis && assign_if_separable(values))
        return;
    if (std::all_of(values.begin(), values.end(), [](auto value) { return value.imag() == 0; })) {
        std::vector<T> real(values.size());
        std::transform(values.begin(), values.end(), real.begin(),
                       [](auto value) { return T(value.real()); });
        d_queue.upload(overwrite<T>(), real.data(), size() * sizeof(T));
        d_queue.finish();
    } else {
        const std::vector<cx<T>> complex = to_cx<T>(values);
        d_queue.upload(overwrite<cx<T>>(), complex.data(), size() * sizeof(cx<T>));
        d_queue.finish();
    }
}

template class grid_factor<float>;
template class grid_factor<double>;

} // namespace gr::gpudsp
