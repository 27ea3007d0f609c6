#include <gnuradio/gpudsp/recording.h>

#include "blocks/make.h"
#include "ops/recording_source.h"

#include <gnuradio/block_detail.h>

namespace gr::gpudsp {
namespace {

using tag = recording_layout::tag;

/// The tags from `offset` on, counted from there. Each key's last earlier one moves to the start.
std::vector<tag> tags_from(std::vector<tag> tags, int64_t offset)
{
    std::stable_sort(tags.begin(), tags.end(),
                     [](const tag& a, const tag& b) { return a.sample < b.sample; });
    std::map<std::string, double> at_start;
    auto later = tags.begin();
    for (; later != tags.end() && later->sample <= offset; ++later)
        at_start[later->key] = later->value;
    std::vector<tag> kept;
    kept.reserve(tags.size());
    for (const auto& [key, value] : at_start)
        kept.push_back({0, key, value});
    for (; later != tags.end(); ++later)
        kept.push_back({later->sample - offset, later->key, later->value});
    return kept;
}

} // namespace

recording_source::sptr recording_source::make(const recording_layout& layout, bool repeat,
                                              int64_t offset, int64_t length, int channel,
                                              const std::string& dtype, const std::string& device)
{
    auto made = make_block<recording_source>(
        recording_source_op::make(layout, repeat, offset, length, channel, dtype, device));
    made->d_tags = tags_from(layout.tags, offset);
    return made;
}

int64_t recording_source::samples() const { return op_as<recording_source_op>().samples(); }
int64_t recording_source::position() const { return op_as<recording_source_op>().position(); }

void recording_source::add_tags(uint64_t first, int64_t count)
{
    const auto send = [this](uint64_t offset, const tag& sent) {
        for (int port = 0; port < detail()->noutputs(); port++)
            add_item_tag(port, offset, pmt::mp(sent.key), pmt::from_double(sent.value),
                         alias_pmt());
    };
    const int64_t end = position(), begin = end - count,
                  period = samples() < 0 ? INT64_MAX / 2 : samples();
    // A new stream, wherever in the recording it begins, is told all that holds there.
    const bool is_new = first == 0 || begin == 0;
    if (is_new)
        for (const tag& each : tags_from(d_tags, begin % period))
            if (each.sample == 0)
                send(first, each);
    // When nothing changes within the recording, repeating it is no news.
    if (d_tags.empty() || d_tags.back().sample == 0)
        return;
    for (int64_t pass = begin / period; pass <= (end - 1) / period; pass++) {
        const int64_t from = begin - pass * period, to = std::min(from + count, period);
        auto each = std::partition_point(d_tags.begin(), d_tags.end(),
                                         [&](const tag& t) { return t.sample < from + is_new; });
        for (; each != d_tags.end() && each->sample < to; ++each)
            send(first + (each->sample - from), *each);
    }
}

} // namespace gr::gpudsp
