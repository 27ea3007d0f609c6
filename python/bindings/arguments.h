#pragma once

// From Python's values to a declared block's arguments, with errors that name the argument. Sizes
// are checked before anything is copied, because what was meant to be taps may be a whole
// recording.

#include "bindings/common.h"
#include "core/checks.h"

#include <gnuradio/gpudsp/constellation.h>
#include <gnuradio/gpudsp/convolutional_code.h>

namespace gr::gpudsp::python {

/// What the caller passed.
using given = const py::object&;

template <class T>
T value_from(name block, name argument, const py::handle& passed)
{
    try {
        return passed.cast<T>();
    } catch (const py::cast_error&) {
        const char* wanted = std::is_same_v<T, bool>          ? "True or False"
                             : std::is_integral_v<T>          ? "a whole number that fits its range"
                             : std::is_floating_point_v<T>    ? "a real number"
                             : std::is_same_v<T, std::string> ? "a string"
                                                              : "a number";
        throw py::type_error(text(block, ": ", argument, " is ",
                                  std::string(py::str("{!r:.60}").format(passed)), "; it must be ",
                                  wanted));
    }
}

template <class T>
std::optional<T> optional_from(name block, name argument, const py::handle& passed)
{
    return passed.is_none() ? std::optional<T>() : value_from<T>(block, argument, passed);
}

template <class T>
using packed_array = py::array_t<T, py::array::c_style | py::array::forcecast>;

/// NumPy will not read a GPU's arrays, or tensors that have gradients.
inline py::object on_host(const py::handle& passed)
{
    if (py::hasattr(passed, "detach"))
        return passed.attr("detach")().attr("cpu")().attr("resolve_conj")();
    if (py::hasattr(passed, "__cuda_array_interface__"))
        return passed.attr("get")();
    return py::reinterpret_borrow<py::object>(passed);
}

/// `passed` as an array, without a copy if it is one. Refuses what T cannot hold.
template <class T>
py::array array_for(const std::string& block, const std::string& argument, const py::handle& passed)
{
    constexpr bool real = std::is_arithmetic_v<T>;
    py::array values = py::array::ensure(on_host(passed));
    if (!values ||
        std::string(real ? "biuf" : "biufc").find(values.dtype().kind()) == std::string::npos)
        throw py::type_error(text(block, ": ", argument, " must be an array of ",
                                  real ? "real numbers" : "numbers"));
    return values;
}

/// A list of at most `max` numbers; empty for None.
template <class T>
std::vector<T> numbers_from(const std::string& block, const std::string& argument,
                            const py::handle& passed, int64_t max)
{
    if (passed.is_none())
        return {};
    const checks check(block);
    const auto length = int64_t(py::len_hint(passed));
    check.that(length <= max, "the length of " + argument, length, text("at most ", max));
    const py::array values = array_for<T>(block, argument, passed);
    check.range("the number of axes of " + argument, values.ndim(), 1, 1);
    const packed_array<T> packed(values);
    if constexpr (std::is_integral_v<T>)
        check.that(packed.attr("__eq__")(values).attr("all")().template cast<bool>(),
                   "a value of " + argument, "not exact in the block's type",
                   text("a whole number from ", int64_t(std::numeric_limits<T>::min()), " to ",
                        int64_t(std::numeric_limits<T>::max())));
    return {packed.data(), packed.data() + packed.size()};
}

/// A list of rows, each of at most `max_columns` numbers; empty for None.
template <class T>
std::vector<std::vector<T>> rows_from(name block, name argument, const py::handle& passed,
                                      int64_t max_columns)
{
    std::vector<std::vector<T>> rows;
    if (passed.is_none())
        return rows;
    checks(block).range("channels", max_columns, 1, max_channels);
    checks(block).range("the number of rows in " + argument, int64_t(py::len(passed)), 0,
                        max_matrix_values / max_columns);
    for (const py::handle row : passed)
        rows.push_back(
            numbers_from<T>(block, text(argument, '[', rows.size(), ']'), row, max_columns));
    return rows;
}

/// Empty for None. One number stands for a list of one, as a shape of one axis.
std::vector<int64_t> integers_from(name block, name argument, const py::handle& passed);
std::optional<std::vector<int>> axes_from(name block, const py::handle& passed);
/// A string, bytes or a Path, as the file system spells it.
std::string path_from(const py::handle& passed);
/// A PMT symbol's text; empty for PMT_NIL.
std::string tag_key_from(name block, const py::handle& passed);
std::vector<tag_t> tags_from(name block, const py::handle& passed);
/// Of what fec.cc_encoder.make() or fec.cc_decoder.make() has returned.
convolutional_code code_from(name block, const py::handle& passed);
/// Null for None.
constellation_sptr constellation_from(name block, name argument, const py::handle& passed);
/// None becomes 0, which C++ takes for the default.
int64_t decimation_from(name block, const py::handle& passed, int64_t channels);
/// One value, or one for each point of `shape`, from anything that broadcasts to it.
std::vector<gr_complexd> factors_from(name block, name argument, const py::handle& passed,
                                      const std::vector<int64_t>& shape);

/// A twiddle's rows for items of `channels` x `frame`, from one matrix or from one for each place.
std::vector<std::vector<gr_complexd>> weights_from(name block, const py::handle& passed,
                                                   const std::vector<int64_t>& item);
/// Whether it is a list whose first entries go more than `axes` deep.
bool is_deeper_than(int axes, const py::handle& passed);
/// Of a list's first row, and at least 1.
int64_t first_length(const py::handle& passed);

/// A getter's values as an array, with a row a lane when there are several.
template <class T>
py::array by_lane(const block& owner, const std::vector<T>& values)
{
    py::array_t<T> flat(py::ssize_t(values.size()), values.data());
    const std::vector<int64_t>& lanes = owner.op().shape().inputs[0].dims;
    return lanes.empty() ? py::array(flat) : flat.reshape({lanes[0], int64_t(-1)});
}

/// For a call that waits for a block, which may itself be waiting for Python.
template <class Call>
auto while_python_runs(const Call& call)
{
    const py::gil_scoped_release released;
    return call();
}

/// Methods of all blocks share their few signatures, which keeps the build short.
template <class... Arguments, class... Names>
void add_method(const py::object& type, const char* method, const char* doc,
                py::object (*call)(block&, Arguments...), const Names&... names)
{
    type.attr(method) =
        py::cpp_function(call, py::name(method), py::is_method(type), doc, names...);
}

} // namespace gr::gpudsp::python
