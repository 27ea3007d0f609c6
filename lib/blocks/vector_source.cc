#include <gnuradio/gpudsp/streams.h>
#include <gnuradio/gpudsp/vector_sources.h>

#include "blocks/make.h"
#include "ops/streams/vector_source.h"

#include <gnuradio/block_detail.h>

namespace gr::gpudsp {
namespace {

/// Those of the `count` items that the source has just given, from offset `first` on.
void add_vector_tags(block& source, const std::vector<tag_t>& tags, uint64_t first, int64_t count)
{
    const auto& player = static_cast<const vector_source_op&>(source.op());
    const int64_t position = player.last_position(), length = player.length();
    if (!player.repeats()) {
        // Stock compares a tag's offset with the samples given, and a rewind does not move it.
        for (const tag_t& tag : tags)
            if (const int64_t item = int64_t(tag.offset) / player.vlen();
                item >= position && item < position + count)
                source.detail()->add_item_tag(0, tag);
        return;
    }
    for (int64_t pass = (length - position) % length; pass < count && !tags.empty(); pass += length)
        for (tag_t tag : tags) {
            tag.offset += first + pass;
            source.detail()->add_item_tag(0, tag);
        }
}

} // namespace

vector_source::sptr vector_source::make(const void* data, int64_t samples, bool repeat,
                                        int64_t vlen, const std::string& dtype,
                                        const std::string& device)
{
    return make_block<vector_source>(std::make_unique<vector_source_op>(
        "vector_source", data, samples, vector_source_op::settings{dtype, vlen, repeat, false},
        device));
}

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types
#define GPUDSP_DEFINE_VECTOR_SOURCE(Source, Value)                                                 \
    void Source::set_data(const std::vector<Value>& data, const std::vector<tag_t>& tags)          \
    {                                                                                              \
        const auto lock = op().pause();                                                            \
        op_as<vector_source_op>().set_data(data.data(), int64_t(data.size()), !tags.empty());      \
        d_tags = tags;                                                                             \
    }                                                                                              \
    void Source::add_tags(uint64_t first, int64_t count)                                           \
    {                                                                                              \
        add_vector_tags(*this, d_tags, first, count);                                              \
    }
// NOLINTEND(bugprone-macro-parentheses)

GPUDSP_DEFINE_VECTOR_SOURCE(vector_source_c, gr_complex)
GPUDSP_DEFINE_VECTOR_SOURCE(vector_source_f, float)
GPUDSP_DEFINE_VECTOR_SOURCE(vector_source_i, int32_t)
GPUDSP_DEFINE_VECTOR_SOURCE(vector_source_s, int16_t)
GPUDSP_DEFINE_VECTOR_SOURCE(vector_source_b, uint8_t)

} // namespace gr::gpudsp
