#include "bindings/common.h"

#include <gnuradio/gpudsp/recording.h>
#include <gnuradio/gpudsp/streams.h>

namespace gr::gpudsp::python {
namespace {

void bind_recordings(py::module_& module)
{
    using extents = std::vector<std::pair<int64_t, int64_t>>;
    using tags = std::vector<std::tuple<int64_t, std::string, double>>;
    py::class_<recording_layout>(module, "Layout")
        .def(py::init([](name path, name format, bool big_endian, int channels,
                         const extents& where, const tags& what) {
            recording_layout layout{path, format, big_endian, channels, {}, {}};
            for (const auto& [offset, bytes] : where)
                layout.extents.push_back({offset, bytes});
            for (const auto& [sample, key, value] : what)
                layout.tags.push_back({sample, key, value});
            return layout;
        }));

    bind_block<recording_source>(module, "RecordingSource", "", &recording_source::make, "layout"_a,
                                 "repeat"_a, "offset"_a, "length"_a, "channel"_a, "dtype"_a)
        .def("position", &recording_source::position,
             "The samples given since construction or reset().");

    py::class_<recording_sink, gr::sync_block, gr::block, gr::basic_block,
               std::shared_ptr<recording_sink>>(
        module, "recording_sink",
        "Writes a SigMF pair, which gets its final name when the flowgraph stops without a "
        "failure.\n\n"
        "rx_freq and rx_time tags begin captures, rx_rate gives the rate if `sample_rate` is 0,\n"
        "and other tags become annotations. A `center_freq` replaces the first rx_freq.")
        .def(py::init([](const py::object& path, double sample_rate, or_none<double> center_freq,
                         name dtype, int64_t vlen, bool overwrite, name description) {
                 const auto encoded =
                     py::module_::import("os").attr("fsencode")(path).cast<std::string>();
                 return recording_sink::make(encoded, sample_rate, center_freq, dtype, vlen,
                                             overwrite, description);
             }),
             "path"_a, "sample_rate"_a = 0.0, "center_freq"_a = py::none(), "dtype"_a = "cf32",
             "vlen"_a = 1, "overwrite"_a = false, "description"_a = "")
        .def("discard", &recording_sink::discard, without_gil(),
             "Deletes all that the sink has written, and ends it for good.");
}

} // namespace

void bind_streams(py::module_& module)
{
    bind_block<convert>(module, "convert",
                        "Changes the sample type, scaling integers to -1 to 1 and saturating.\n\n"
                        "A type is c or r, then f32, f64, i8, i16, i32, u8, u16 or u32.",
                        &convert::make, "source"_a, "target"_a = "cf32", "vlen"_a = 1);
    bind_block<stream_to_vector>(module, "stream_to_vector",
                                 "Groups items into vectors, as blocks.stream_to_vector.",
                                 &stream_to_vector::make, "itemsize"_a, "nitems_per_block"_a);
    bind_block<vector_to_stream>(module, "vector_to_stream",
                                 "Splits vectors into items, as blocks.vector_to_stream.",
                                 &vector_to_stream::make, "itemsize"_a, "nitems_per_block"_a);
    bind_block<head>(module, "head", "Passes `nitems` items and ends, as blocks.head.", &head::make,
                     "sizeof_stream_item"_a, "nitems"_a);
    bind_block<null_sink>(module, "null_sink", "Discards items without downloading them.",
                          &null_sink::make, "sizeof_stream_item"_a);
    bind_block<vector_source>(
        module, "VectorSource", "",
        [](const py::array& data, bool repeat, int64_t vlen, name dtype, name device) {
            return vector_source::make(data.data(),
                                       data.nbytes() / sample_type::named(dtype).bytes(), repeat,
                                       vlen, dtype, device);
        },
        "data"_a, "repeat"_a, "vlen"_a, "dtype"_a);
    bind_recordings(module);
}

} // namespace gr::gpudsp::python
