#pragma once

#include "core/support.h"

#include <array>

namespace gr::gpudsp {

using grid_lengths = std::array<int64_t, 3>;
using complex_values = std::vector<std::complex<double>>;

/// A number for each point of a 3-D grid, in whichever one of three forms is set.
template <class T>
struct factor_view {
    const T* real;
    const cx<T>* complex;
    const cx<T>*axis0, *axis1, *axis2; ///< their outer product
    int length1, length2;

    GPUDSP_HD cx<T> at(int64_t index) const
    {
        if (real)
            return as_complex(real[index]);
        if (complex)
            return complex[index];
        const unsigned row = unsigned(index) / length2;
        return axis0[row / length1] * axis1[row % length1] * axis2[unsigned(index) % length2];
    }
};

template <class T>
class grid_factor {
public:
    grid_factor(device& on, queue& through, const grid_lengths& lengths);

    /// One value a point, or one for all. Kept in the smallest form that holds them.
    void assign(const complex_values& values);
    void assign_by_axis(const std::array<complex_values, 3>& axes);
    /// Room for one value a point, which the caller fills on the device. S is T or cx<T>.
    template <class S>
    S* overwrite()
    {
        auto* values = reinterpret_cast<S*>(d_memory.reserve(d_device, size() * sizeof(S)));
        d_view = {nullptr, nullptr,           nullptr,          nullptr,
                  nullptr, int(d_lengths[1]), int(d_lengths[2])};
        if constexpr (is_complex<S>)
            d_view.complex = values;
        else
            d_view.real = values;
        return values;
    }

    /// One value a point, in device memory that the caller keeps.
    void refer_to(const cx<T>* values)
    {
        d_view = {nullptr, values, nullptr, nullptr, nullptr, int(d_lengths[1]), int(d_lengths[2])};
    }

    const factor_view<T>& view() const { return d_view; }

private:
    int64_t size() const { return d_lengths[0] * d_lengths[1] * d_lengths[2]; }
    bool assign_if_separable(const complex_values& values);

    device& d_device;
    queue& d_queue;
    grid_lengths d_lengths;
    device_array<char> d_memory;
    factor_view<T> d_view{};
};

} // namespace gr::gpudsp
