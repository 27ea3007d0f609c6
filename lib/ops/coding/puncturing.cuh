#pragma once

#include "core/support.h"

#include <gnuradio/gpudsp/generate.h>

namespace gr::gpudsp {
namespace maths {

template <class Item>
struct picked_from_frame {
    const Item* in;
    const int* sources; ///< for each output of a frame; below 0 for the filler
    int64_t frame_in;
    Item filler;

    GPUDSP_HD Item operator()(int64_t frame, int64_t place) const
    {
        const int source = sources[place];
        return source < 0 ? filler : in[frame * frame_in + source];
    }
};

} // namespace maths

/// The places in a frame that are kept. The pattern's highest bit is the first place, and `delay`
/// rotates it to the right.
inline std::vector<int> kept_places(const std::string& name, int size, int pattern, int delay)
{
    int64_t rotated = pattern;
    for (int turn = 0; turn < delay; turn++)
        rotated = ((rotated & 1) << (size - 1)) + (rotated >> 1);
    std::vector<int> kept;
    for (int place = 0; place < size; place++)
        if (rotated >> (size - 1 - place) & 1)
            kept.push_back(place);
    checks(name).that(!kept.empty(), "puncpat", pattern, "one that keeps an item");
    return kept;
}

template <class Item>
class puncturing_op final : public op {
public:
    /// Without a `filler` it drops the other places, and with one it puts them back.
    puncturing_op(const std::string& name, int size, const std::vector<int>& kept,
                  std::optional<Item> filler, const std::string& device)
        : op(shape_for(name, size, int(kept.size()), filler.has_value()), device),
          d_filler(filler.value_or(0))
    {
        std::vector<int> restored(size, -1);
        for (size_t source = 0; source < kept.size(); source++)
            restored[kept[source]] = int(source);
        d_sources.assign(*this, filler ? restored : kept);
    }

private:
    static op_shape shape_for(const std::string& name, int size, int kept, bool restores)
    {
        op_shape shape = stream_shape<Item>(name, 1);
        shape.frame_in = restores ? kept : size;
        shape.frame_out = restores ? size : kept;
        shape.nearest_tags = true;
        return shape;
    }

    void process(const op_call& call) override
    {
        generate(queue(), call.out<Item>(), call.items / shape().frame_in, shape().frame_out,
                 maths::picked_from_frame<Item>{call.in<Item>(), d_sources.get(), shape().frame_in,
                                                d_filler});
    }

    Item d_filler;
    device_array<int> d_sources;
};

} // namespace gr::gpudsp
