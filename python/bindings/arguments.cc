#include "bindings/arguments.h"

#include "blocks/constellations.h"

namespace gr::gpudsp::python {

std::vector<int64_t> integers_from(name block, name argument, const py::handle& passed)
{
    if (passed.is_none())
        return {};
    if (!py::hasattr(passed, "__len__"))
        return {value_from<int64_t>(block, argument, passed)};
    checks(block).range("the length of " + argument, int64_t(py::len(passed)), 0, max_channels);
    std::vector<int64_t> values;
    for (const py::handle each : passed)
        values.push_back(value_from<int64_t>(block, text(argument, '[', values.size(), ']'), each));
    return values;
}

std::optional<std::vector<int>> axes_from(name block, const py::handle& passed)
{
    if (passed.is_none())
        return {};
    std::vector<int> axes;
    for (const int64_t axis : integers_from(block, "axes", passed)) {
        checks(block).range("an entry of axes", axis, INT_MIN, INT_MAX);
        axes.push_back(int(axis));
    }
    return axes;
}

std::string path_from(const py::handle& passed)
{
    return py::module_::import("os").attr("fsencode")(passed).cast<std::string>();
}

std::string tag_key_from(name block, const py::handle& passed)
{
    if (!py::isinstance<pmt::pmt_base>(passed))
        return value_from<std::string>(block, "the tag's key", passed);
    const auto key = passed.cast<pmt::pmt_t>();
    checks(block).that(pmt::is_symbol(key) || pmt::is_null(key), "the tag's key",
                       pmt::write_string(key), "a symbol, or PMT_NIL");
    return pmt::is_null(key) ? "" : pmt::symbol_to_string(key);
}

std::vector<tag_t> tags_from(name block, const py::handle& passed)
{
    try {
        return passed.cast<std::vector<tag_t>>();
    } catch (const py::cast_error&) {
        throw py::type_error(text(block, ": tags must be a list of gr.tag_t"));
    }
}

constellation_sptr constellation_from(name block, name argument, const py::handle& passed)
{
    if (passed.is_none())
        return {};
    if (!py::hasattr(passed, "as_pmt"))
        throw py::type_error(
            text(block, ": ", argument, " must be a constellation of gnuradio.digital"));
    return constellation_in(passed.attr("as_pmt")().cast<pmt::pmt_t>());
}

int64_t decimation_from(name block, const py::handle& passed, int64_t channels)
{
    const std::optional<int64_t> chosen = optional_from<int64_t>(block, "decimation", passed);
    checks(block).that(chosen != 0, "decimation", 0, text("from 1 to ", channels));
    return or_empty(chosen);
}

std::vector<gr_complexd> factors_from(name block, name argument, const py::handle& passed,
                                      const std::vector<int64_t>& shape)
{
    const checks check(block);
    check.grid("shape", shape);
    check.range("the number of points in shape", saturating_product(shape), 1, max_item_bytes / 8);
    py::array values = array_for<gr_complexd>(block, argument, passed);
    const std::vector<int64_t> lengths(values.shape(), values.shape() + values.ndim());
    const bool flat = lengths.size() == 1 && lengths[0] == saturating_product(shape);
    if (values.size() != 1 && !flat) {
        const auto fits = [](int64_t own, int64_t length) { return own == 1 || own == length; };
        check.that(lengths.size() <= shape.size() &&
                       std::equal(lengths.rbegin(), lengths.rend(), shape.rbegin(), fits),
                   "the shape of " + argument, listed(lengths),
                   "one that broadcasts to " + listed(shape));
        values = py::module_::import("numpy").attr("broadcast_to")(values, shape);
    }
    const packed_array<gr_complexd> packed(values);
    return {packed.data(), packed.data() + packed.size()};
}

std::vector<std::vector<gr_complexd>> weights_from(name block, const py::handle& passed,
                                                   const std::vector<int64_t>& item)
{
    const int64_t channels = item[0], frame = item[1];
    if (!is_deeper_than(2, passed))
        return rows_from<gr_complexd>(block, "matrix", passed, channels);
    const checks check(block);
    const py::array values = array_for<gr_complexd>(block, "matrix", passed);
    const std::vector<int64_t> shape(values.shape(), values.shape() + values.ndim());
    check.that(shape == std::vector{frame, shape[1], channels}, "the shape of matrix",
               listed(shape),
               text("(outputs, ", channels, ") or (", frame, ", outputs, ", channels, ")"));
    check.range("the number of values in matrix", values.size(), 1, max_matrix_values);
    const packed_array<gr_complexd> by_row(values.attr("transpose")(1, 2, 0));
    std::vector<std::vector<gr_complexd>> rows;
    rows.reserve(shape[1]);
    for (int64_t row = 0; row < shape[1]; row++)
        rows.emplace_back(by_row.data(row), by_row.data(row) + channels * frame);
    return rows;
}

bool is_deeper_than(int axes, const py::handle& passed)
{
    if (py::hasattr(passed, "ndim"))
        return passed.attr("ndim").cast<int>() > axes && py::len(passed) > 0;
    if (!py::isinstance<py::sequence>(passed) || py::isinstance<py::str>(passed) ||
        py::len(passed) == 0)
        return false;
    return axes == 0 || is_deeper_than(axes - 1, passed[py::int_(0)]);
}

int64_t first_length(const py::handle& passed)
{
    const size_t length = is_deeper_than(1, passed) ? py::len(passed[py::int_(0)]) : 1;
    return std::clamp<int64_t>(int64_t(length), 1, max_channels);
}

} // namespace gr::gpudsp::python
