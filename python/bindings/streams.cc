#include "bindings/arguments.h"

#include "blocks/tagged_tuning.h"
#include "io/sigmf/sigmf_writer.h"
#include "ops/streams/recording_source.h"

#include <gnuradio/gpudsp/recording.h>
#include <gnuradio/gpudsp/streams.h>

namespace gr::gpudsp::python {
namespace {

using times = std::vector<std::tuple<int64_t, int64_t, double>>;
using annotations = std::vector<std::pair<int64_t, std::string>>;

void bind_sigmf_writer(py::module_& module)
{
    py::class_<sigmf_writer>(module, "SigmfWriter")
        .def(py::init([](name base, name dtype, int64_t channels) {
            return std::make_unique<sigmf_writer>(base, sample_type::named(dtype), channels, "");
        }))
        .def("open", &sigmf_writer::open)
        .def("set_rate", &sigmf_writer::set_rate)
        .def("add_capture",
             [](sigmf_writer& self, int64_t sample, or_none<double> frequency,
                or_none<std::pair<int64_t, double>> time) {
                 sigmf_writer::capture added{sample, frequency, {}};
                 if (time)
                     added.time = {time->first, time->second};
                 self.add_capture(added);
             })
        .def("add_annotation", &sigmf_writer::add_annotation)
        .def("write",
             [](sigmf_writer& self, const py::array& samples) {
                 self.write(samples.data(), samples.shape(0));
             })
        .def("finish", &sigmf_writer::finish)
        .def("discard", &sigmf_writer::discard);
}

void bind_recordings(py::module_& module)
{
    using extents = std::vector<std::pair<int64_t, int64_t>>;
    using tags = std::vector<std::tuple<int64_t, std::string, double>>;
    py::class_<recording_layout>(module, "Layout")
        .def(
            py::init([](name path, name format, bool big_endian, int channels, const extents& where,
                        const tags& what, const times& when, const annotations& notes) {
                recording_layout layout{path, format, big_endian, channels};
                for (const auto& [offset, bytes] : where)
                    layout.extents.push_back({offset, bytes});
                for (const auto& [sample, key, value] : what)
                    layout.tags.push_back({sample, key, value});
                for (const auto& [sample, seconds, fraction] : when)
                    layout.times.push_back({sample, seconds, fraction});
                for (const auto& [sample, fields] : notes)
                    layout.annotations.push_back({sample, fields});
                return layout;
            }))
        .def_readwrite("conjugate", &recording_layout::conjugate)
        .def_readwrite("heap_samples", &recording_layout::heap_samples)
        .def_readwrite("integer_bytes", &recording_layout::integer_bytes)
        .def_readwrite("channel_offsets", &recording_layout::channel_offsets);

    block_class<recording_source>(module, "RecordingSource")
        .def(py::init([](const recording_layout& layout, bool repeat, int64_t offset,
                         int64_t length, int channel, name dtype, or_none<std::string> device) {
                 return recording_source::make(layout, repeat, offset, length, channel, dtype,
                                               or_empty(device));
             }),
             "layout"_a, "repeat"_a, "offset"_a, "length"_a, "channel"_a, "dtype"_a, "device"_a)
        .def("position", &recording_source::position,
             "The samples given since construction or reset().")
        .def("_end_pipe", [](recording_source& self) {
            static_cast<recording_source_op&>(self.op()).end_pipe();
        });

    py::class_<recording_sink, gr::sync_block, gr::block, gr::basic_block,
               std::shared_ptr<recording_sink>>(
        module, "recording_sink",
        "Writes a SigMF pair, whose names end in .partial until the flowgraph stops without a "
        "failure.\n\n"
        "rx_freq and rx_time tags begin captures, rx_rate gives the rate if `sample_rate` is 0,\n"
        "and other tags become annotations. A `center_freq` is the first sample's.")
        .def(py::init([](const py::object& path, double sample_rate, or_none<double> center_freq,
                         name dtype, int64_t vlen, bool overwrite, name description) {
                 return recording_sink::make(path_from(path), sample_rate, center_freq, dtype, vlen,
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
    block_class<vector_source>(module, "VectorSource")
        .def(py::init([](const py::array& data, bool repeat, int64_t vlen, name dtype,
                         or_none<std::string> device) {
                 return vector_source::make(data.data(),
                                            data.nbytes() / sample_type::named(dtype).bytes(),
                                            repeat, vlen, dtype, or_empty(device));
             }),
             "data"_a, "repeat"_a, "vlen"_a, "dtype"_a, "device"_a);
    bind_recordings(module);
    bind_sigmf_writer(module);
    module.def("rate_ratio_at", &rate_ratio_at, without_gil());
    module.def(
        "band_shift_at",
        [](const block& reader, const pmt::pmt_t& source_id, double item_rate) {
            const band_shift shift = band_shift_at(reader, source_id, item_rate);
            return std::pair(shift.by_tuners, shift.by_others);
        },
        without_gil());
}

} // namespace gr::gpudsp::python
