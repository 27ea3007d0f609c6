#include "ops/elementwise/convert.h"

#include "core/unpack.h"

#include <gnuradio/gpudsp/generate.h>

#include <cstring>

namespace gr::gpudsp {
namespace {

/// The common case, without a branch.
template <class C>
struct unpack_to_cf32 {
    const cx<C>* in;
    int64_t stride;

    GPUDSP_HD static float component(C value)
    {
        using exact =
            std::conditional_t<(sizeof(C) < 4 || std::is_same_v<C, float>), float, double>;
        return float((exact(value) - exact(zero_level<C>)) / exact(full_scale<C>));
    }
    GPUDSP_HD cf32 operator()(int64_t i) const
    {
        const cx<C> sample = in[i * stride];
        return {component(sample.re), component(sample.im)};
    }
};

/// One component of the output, from any input.
template <class To>
struct convert_component {
    const unsigned char* in;
    conversion how;

    template <class C>
    GPUDSP_HD double read(int64_t index) const
    {
        C value = reinterpret_cast<const C*>(in)[index];
        if (how.big_endian) {
            unsigned char reversed[sizeof(C)];
            for (size_t i = 0; i < sizeof(C); i++)
                reversed[i] = in[(index + 1) * sizeof(C) - 1 - i];
            memcpy(&value, reversed, sizeof(C));
        }
        return (double(value) - zero_level<C>) / full_scale<C>;
    }

    GPUDSP_HD double read_24_bits(int64_t index) const
    {
        const unsigned char* bytes = in + 3 * index;
        const int low = bytes[how.big_endian ? 2 : 0], high = bytes[how.big_endian ? 0 : 2];
        return ((high < 128 ? high : high - 256) * 65536 + bytes[1] * 256 + low) / 8388608.0;
    }

    GPUDSP_HD double component(int64_t i) const
    {
        const int bits = how.from.bits;
        if (bits == 24)
            return read_24_bits(i);
        if (how.from.kind == 'f')
            return bits == 32 ? read<float>(i) : read<double>(i);
        if (how.from.kind == 'i')
            return bits == 8 ? read<int8_t>(i) : bits == 16 ? read<int16_t>(i) : read<int32_t>(i);
        return bits == 8 ? read<uint8_t>(i) : bits == 16 ? read<uint16_t>(i) : read<uint32_t>(i);
    }

    GPUDSP_HD To operator()(int64_t index) const
    {
        const int64_t part = how.to.complex ? index % 2 : 0;
        const int64_t sample = (how.to.complex ? index / 2 : index) * how.stride;
        const double value = how.from.complex ? component(2 * sample + part)
                             : part           ? 0
                                              : component(sample);
        if constexpr (std::is_floating_point_v<To>) {
            return To(value);
        } else {
            constexpr double lowest = zero_level<To> - full_scale<To>;
            constexpr double highest = lowest + double(uint64_t(1) << 8 * sizeof(To)) - 1;
            const double scaled = (value == value ? value : 0) * full_scale<To> + zero_level<To>;
            return To(rint(minimum(maximum(scaled, lowest), highest)));
        }
    }
};

class convert final : public op {
public:
    convert(const port& in, const port& out, const std::string& device)
        : op({"convert", {in}, {out}}, device)
    {
    }

private:
    void process(const op_call& call) override
    {
        const port& in = shape().inputs[0];
        enqueue_conversion(queue(), {in.type, shape().outputs[0].type}, call.inputs[0],
                           call.outputs[0], saturating_product(in.dims, call.items));
    }
};

template <class C>
void unpack(queue& on, const conversion& how, const void* in, void* out, int64_t samples)
{
    generate(on, static_cast<cf32*>(out), samples,
             unpack_to_cf32<C>{static_cast<const cx<C>*>(in), how.stride});
}

template <class To>
void convert_to(queue& on, const conversion& how, const void* in, void* out, int64_t samples)
{
    generate(on, static_cast<To*>(out), samples * (how.to.complex ? 2 : 1),
             convert_component<To>{static_cast<const unsigned char*>(in), how});
}

} // namespace

void enqueue_conversion(queue& on, const conversion& how, const void* in, void* out,
                        int64_t samples)
{
    if (how.from.complex && how.from.bits != 24 && !how.big_endian && how.to.name() == "cf32")
        with_component(how.from,
                       [&](auto from) { unpack<decltype(from)>(on, how, in, out, samples); });
    else
        with_component(how.to,
                       [&](auto to) { convert_to<decltype(to)>(on, how, in, out, samples); });
}

std::unique_ptr<op> make_convert(const std::string& source, const std::string& target, int64_t vlen,
                                 const std::string& device)
{
    const checks check("convert");
    check.range("vlen", vlen, 1, max_item_bytes);
    const port in(check.sample_name("source", source), vector_dims(vlen));
    const port out(check.sample_name("target", target), vector_dims(vlen));
    check.that(out.type.complex || !in.type.complex, "target", target, "complex, as source is");
    return std::make_unique<convert>(in, out, device);
}

} // namespace gr::gpudsp
