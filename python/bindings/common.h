#pragma once

#include <gnuradio/gpudsp/block.h>

#include <pybind11/complex.h>
#include <pybind11/numpy.h>
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <functional>
#include <optional>

namespace gr::gpudsp::python {

namespace py = pybind11;
using namespace py::literals;

/// For calls that wait for a block, which may itself be waiting for Python.
using without_gil = py::call_guard<py::gil_scoped_release>;

template <class Block>
using block_class = py::class_<Block, block, std::shared_ptr<Block>>;

using name = const std::string&;

template <class T>
using or_none = const std::optional<T>&;

/// Where C++ takes an empty value for "the default", Python takes None.
template <class T>
T or_empty(const std::optional<T>& value)
{
    return value.value_or(T{});
}

template <class Make>
struct device_last;
template <class Result, class... Arguments>
struct device_last<std::function<Result(Arguments...)>> {
    template <size_t... I>
    static auto init(const std::function<Result(Arguments...)>& make,
                     std::index_sequence<I...> /*others*/)
    {
        return py::init(
            [make](std::tuple_element_t<I, std::tuple<Arguments...>>... others,
                   or_none<std::string> device) { return make(others..., or_empty(device)); });
    }
    static constexpr size_t others = sizeof...(Arguments) - 1;
};

/// Binds a block whose constructor is `make`. `arguments` name all but the last, the device.
template <class Block, class Make, class... Arguments>
block_class<Block> bind_block(py::module_& module, const char* block_name, const char* doc,
                              Make make, const Arguments&... arguments)
{
    using maker = device_last<decltype(std::function(make))>;
    block_class<Block> bound(module, block_name, doc);
    bound.def(maker::init(make, std::make_index_sequence<maker::others>{}), arguments...,
              py::kw_only(), "device"_a = py::none());
    return bound;
}

void bind_base_block(py::module_& module);
void bind_user_block(py::module_& module);
/// Generated from the declarations in lib/ops.
void bind_declared_blocks(py::module_& module);
void bind_streams(py::module_& module);
void bind_solver(py::module_& module);

} // namespace gr::gpudsp::python
