#include "ops/elementwise/convert.h"

#include "core/unpack.h"

#include <gnuradio/gpudsp/generate.h>

#include <cstring>

namespace gr::gpudsp {
namespace {

template <class C>
GPUDSP_HD C byte_swapped(C value)
{
    unsigned char bytes[sizeof(C)], reversed[sizeof(C)];
    memcpy(bytes, &value, sizeof(C));
    for (size_t i = 0; i < sizeof(C); i++)
        reversed[i] = bytes[sizeof(C) - 1 - i];
    memcpy(&value, reversed, sizeof(C));
    return value;
}

/// A component on the scale of -1 to 1, rounded once to the precision T.
template <class T, class C>
GPUDSP_HD T unpacked(C value)
{
    using exact =
        std::conditional_t<std::is_same_v<C, double> || std::is_same_v<C, uint32_t>, double, T>;
    if constexpr (std::is_same_v<C, uint32_t> && std::is_same_v<T, float>)
        return T((exact(value) - zero_level<C>)*(1 / full_scale<C>)); // a division is far slower
    else
        return T((exact(value) - exact(zero_level<C>)) / exact(full_scale<C>));
}

/// The common case, without a branch.
template <class C, bool BigEndian>
struct unpack_to_cf32 {
    const cx<C>* in;
    int64_t stride;

    GPUDSP_HD static float component(C value)
    {
        return unpacked<float>(BigEndian ? byte_swapped(value) : value);
    }
    GPUDSP_HD cf32 operator()(int64_t i) const
    {
        const cx<C> sample = in[i * stride];
        return {component(sample.re), component(sample.im)};
    }
};

/// One component of the output, from any input, by way of the precision T.
template <class To, class T>
struct convert_component {
    const unsigned char* in;
    conversion how;

    template <class C>
    GPUDSP_HD T read(int64_t index) const
    {
        const C value = reinterpret_cast<const C*>(in)[index];
        return unpacked<T>(how.big_endian ? byte_swapped(value) : value);
    }

    GPUDSP_HD T read_24_bits(int64_t index) const
    {
        const unsigned char* bytes = in + 3 * index;
        const int low = bytes[how.big_endian ? 2 : 0], high = bytes[how.big_endian ? 0 : 2];
        return T((high < 128 ? high : high - 256) * 65536 + bytes[1] * 256 + low) / 8388608;
    }

    GPUDSP_HD T component(int64_t i) const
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

    GPUDSP_HD static To packed(T value)
    {
        constexpr auto scale = T(full_scale<To>);
        if constexpr (std::is_same_v<T, float> && std::is_unsigned_v<To>) {
            // The zero level is a half, so the floor rounds. Where the product has been rounded up
            // to a whole number, the fused remainder shows it.
            const T clipped = minimum(maximum(value, T(-1)), T(1)), whole = floorf(clipped * scale);
            return To(whole - T(fmaf(clipped, scale, -whole) < 0) + (scale + T(0.5)));
        } else {
            constexpr double lowest = zero_level<To> - full_scale<To>;
            constexpr double highest = lowest + double(uint64_t(1) << 8 * sizeof(To)) - 1;
            const T scaled = value * scale + T(zero_level<To>);
            return To(std::rint(minimum(maximum(scaled, T(lowest)), T(highest))));
        }
    }

    GPUDSP_HD To operator()(int64_t index) const
    {
        const int64_t part = how.to.complex ? index % 2 : 0;
        const int64_t sample = (how.to.complex ? index / 2 : index) * how.stride;
        const T value = how.from.complex ? component(2 * sample + part)
                        : part           ? 0
                                         : component(sample);
        if constexpr (std::is_floating_point_v<To>)
            return To(value);
        else
            return packed(value == value ? value : 0);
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
    const auto* from = static_cast<const cx<C>*>(in);
    if constexpr (sizeof(C) > 1)
        if (how.big_endian)
            return generate(on, static_cast<cf32*>(out), samples,
                            unpack_to_cf32<C, true>{from, how.stride});
    generate(on, static_cast<cf32*>(out), samples, unpack_to_cf32<C, false>{from, how.stride});
}

template <class To>
void convert_to(queue& on, const conversion& how, const void* in, void* out, int64_t samples)
{
    const auto by_way_of = [&](auto precision) {
        generate(
            on, static_cast<To*>(out), samples * (how.to.complex ? 2 : 1),
            convert_component<To, decltype(precision)>{static_cast<const unsigned char*>(in), how});
    };
    // Single precision serves wherever it gives the same result.
    const bool input_fits =
        how.from.kind == 'f' ? how.from.bits == 32 : how.from.kind == 'i' && how.from.bits <= 24;
    if constexpr (std::is_same_v<To, float>)
        by_way_of(float{});
    else if constexpr (sizeof(To) > 2)
        by_way_of(double{});
    else
        input_fits ? by_way_of(float{}) : by_way_of(double{});
}

} // namespace

void enqueue_conversion(queue& on, const conversion& how, const void* in, void* out,
                        int64_t samples)
{
    if (how.from.complex && how.from.bits != 24 && how.to.name() == "cf32")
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
