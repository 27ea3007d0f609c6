#pragma once

#include <gnuradio/gpudsp/block.h>

#include <pybind11/complex.h>
#include <pybind11/numpy.h>
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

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

void bind_base_block(py::module_& module);
void bind_user_block(py::module_& module);
/// Generated from the declarations in lib/ops.
void bind_declared_blocks(py::module_& module);
void bind_streams(py::module_& module);
void bind_accelerate(py::module_& module);
void bind_coder_objects(py::module_& module);
void bind_solver(py::module_& module);

} // namespace gr::gpudsp::python
