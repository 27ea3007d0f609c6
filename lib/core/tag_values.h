#pragma once

// For ops that read tags. Values that an op_tag has no type for travel as fields, with names that
// are kept for them.

#include <gnuradio/gpudsp/op.h>

namespace gr::gpudsp {

inline std::optional<double> number_in(const op_tag& tag)
{
    if (const auto* whole = std::get_if<int64_t>(&tag.value))
        return double(*whole);
    const auto* real = std::get_if<double>(&tag.value);
    return real ? std::optional(*real) : std::nullopt;
}

inline op_traits reading_tags(bool reads = true)
{
    op_traits traits;
    traits.reads_tags = reads;
    return traits;
}

/// Becomes PMT_T.
inline op_fields true_value() { return {{"#t", int64_t(1)}}; }

/// Of a PMT vector of floats, or of complex numbers with their parts in turn.
inline op_fields vector_value(const float* parts, size_t count, bool is_complex)
{
    op_fields fields{{is_complex ? "#c32" : "#f32", int64_t(count)}};
    for (size_t i = 0; i < count; i++)
        fields.emplace_back("", double(parts[i]));
    return fields;
}

/// The parts that vector_value() was given, or nothing if the tag has another value.
inline std::optional<std::vector<float>> vector_in(const op_tag& tag, bool is_complex)
{
    const auto* fields = std::get_if<op_fields>(&tag.value);
    if (!fields || fields->empty() || fields->front().first != (is_complex ? "#c32" : "#f32"))
        return {};
    std::vector<float> parts;
    for (size_t i = 1; i < fields->size(); i++)
        parts.push_back(float(std::get<double>((*fields)[i].second)));
    return parts;
}

} // namespace gr::gpudsp
