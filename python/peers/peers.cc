// The benchmark's peers that cannot be written in Python.

#include "bindings/common.h"
#include "peers/udp_peers.h"

#include <gnuradio/block_detail.h>
#include <gnuradio/buffer.h>
#include <gnuradio/random.h>
#include <gnuradio/sync_block.h>

namespace gr::gpudsp::python {
namespace {

using samples = py::array_t<gr_complex, py::array::c_style | py::array::forcecast>;

/// The lattice with its default steps, one sample after another.
samples scalar_lattice(const samples& reference, const samples& desired, int stages)
{
    constexpr float mu_lattice = 1e-4f, mu_ladder = 1e-3f, forget = 1e-3f;
    struct stage {
        cf32 tap, reflection, delayed;
        float energy;
    };
    std::vector<stage> state(stages + 1);
    samples error(reference.size());
    float level = 0;
    for (py::ssize_t n = 0; n < reference.size(); n++) {
        cf32 f{reference.data()[n].real(), reference.data()[n].imag()}, b = f;
        cf32 e{desired.data()[n].real(), desired.data()[n].imag()};
        level += forget * (power(f) - level);
        const float floor = 1e-2f * level + 1e-20f;
        float norm = floor;
        for (stage& s : state) {
            norm += power(b);
            e = e - conjugate(s.tap) * b;
            s.tap = s.tap + mu_ladder / norm * b * conjugate(e);
            const cf32 delayed = std::exchange(s.delayed, b),
                       next = f + conjugate(s.reflection) * delayed;
            s.energy += forget * (power(f) + power(delayed) - s.energy);
            b = delayed + s.reflection * f;
            s.reflection = s.reflection - mu_lattice / (s.energy + floor) *
                                              (conjugate(f) * b + delayed * conjugate(next));
            f = next;
        }
        error.mutable_data()[n] = {e.re, e.im};
    }
    return error;
}

/// A CPU source that fills its buffer with noise once, and then touches no sample. The stock null
/// source clears its buffer in every call, and some blocks are faster on zeros.
class idle_source final : public gr::sync_block {
public:
    explicit idle_source(int itemsize)
        : sync_block("idle_source", io_signature::make(0, 0, 0), io_signature::make(1, 1, itemsize))
    {
    }
    int work(int noutput_items, gr_vector_const_void_star& /*inputs*/,
             gr_vector_void_star& outputs) override
    {
        if (nitems_written(0) < detail()->output(0)->bufsize())
            fill(static_cast<char*>(outputs[0]), nitems_written(0), noutput_items);
        return noutput_items;
    }

private:
    void fill(char* out, size_t first_item, size_t items) const
    {
        static const std::vector<float> noise = [] {
            std::vector<float> samples(1 << 16);
            gr::random random(1);
            std::generate(samples.begin(), samples.end(), [&] { return random.gasdev(); });
            return samples;
        }();
        const size_t itemsize = output_signature()->sizeof_stream_item(0);
        const size_t period = noise.size() * sizeof(float);
        for (size_t at = first_item * itemsize, end = at + items * itemsize; at < end;) {
            const size_t count = std::min(end - at, period - at % period);
            out =
                std::copy_n(reinterpret_cast<const char*>(noise.data()) + at % period, count, out);
            at += count;
        }
    }
};

} // namespace

PYBIND11_MODULE(_peers, module)
{
    py::module_::import("gnuradio.gr");
    bind_udp_peers(module);
    module.def("scalar_lattice", &scalar_lattice);
    py::class_<idle_source, gr::sync_block, gr::block, gr::basic_block,
               std::shared_ptr<idle_source>>(module, "IdleSource")
        .def(py::init(
            [](int itemsize) { return gnuradio::make_block_sptr<idle_source>(itemsize); }));
}

} // namespace gr::gpudsp::python
