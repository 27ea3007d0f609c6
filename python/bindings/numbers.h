#pragma once

// Array arguments. Sizes are checked before anything is copied, because what was meant to be taps
// may be a whole recording.

#include "bindings/common.h"
#include "ops/checks.h"

namespace gr::gpudsp::python {

template <class T>
using packed_array = py::array_t<T, py::array::c_style | py::array::forcecast>;

/// NumPy will not read a GPU's arrays, or tensors that have gradients.
inline py::object on_host(const py::handle& given)
{
    if (py::hasattr(given, "detach"))
        return given.attr("detach")().attr("cpu")().attr("resolve_conj")();
    if (py::hasattr(given, "__cuda_array_interface__"))
        return given.attr("get")();
    return py::reinterpret_borrow<py::object>(given);
}

/// `given` as an array, without a copy if it is one. Refuses what T cannot hold.
template <class T>
py::array array_for(const std::string& block, const std::string& argument, const py::handle& given)
{
    constexpr bool real = std::is_floating_point_v<T>;
    py::array values = py::array::ensure(on_host(given));
    if (!values ||
        std::string(real ? "biuf" : "biufc").find(values.dtype().kind()) == std::string::npos)
        throw py::type_error(text(block, ": ", argument, " must be an array of ",
                                  real ? "real numbers" : "numbers"));
    return values;
}

/// A list of at most `most` numbers; empty for None.
template <class T>
std::vector<T> numbers_from(const std::string& block, const std::string& argument,
                            const py::handle& given, int64_t most)
{
    if (given.is_none())
        return {};
    const checks check(block);
    const auto length = int64_t(py::len_hint(given));
    check.that(length <= most, "the length of " + argument, length, text("at most ", most));
    const py::array values = array_for<T>(block, argument, given);
    check.range("the number of axes of " + argument, values.ndim(), 1, 1);
    const packed_array<T> packed(values);
    return {packed.data(), packed.data() + packed.size()};
}

template <class T>
std::vector<T> taps_from(const std::string& block, const py::handle& given)
{
    return numbers_from<T>(block, "taps", given, max_taps);
}

inline std::vector<float> window_from(name block, const py::handle& given)
{
    return numbers_from<float>(block, "window", given, max_fft_size);
}

/// Binds taps() and set_taps().
template <class Block>
block_class<Block> with_taps(block_class<Block> bound)
{
    using tap = typename decltype(std::declval<Block>().taps())::value_type;
    const auto set_taps = [](Block& self, const py::object& given) {
        const std::vector<tap> taps = taps_from<tap>(self.name(), given);
        const py::gil_scoped_release released;
        self.set_taps(taps);
    };
    bound.def("set_taps", set_taps, "taps"_a).def("taps", &Block::taps, without_gil());
    return bound;
}

} // namespace gr::gpudsp::python
