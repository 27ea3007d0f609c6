#include "ops/streams/stream_mux.h"

#include "ops/streams/interleave.cuh"

#include <cstring>
#include <numeric>

namespace gr::gpudsp {
namespace {

/// One input's part of each round. Counts and places are from the start of a round.
struct mux_turn {
    int64_t start, length, round;

    /// This input's items among the first `outputs`.
    int64_t items_in(int64_t outputs) const
    {
        return outputs / round * length + std::clamp<int64_t>(outputs % round - start, 0, length);
    }
    GPUDSP_HD int64_t place_of(int64_t item) const
    {
        return item + start + item / length * (round - length);
    }
    mux_turn times(int64_t factor) const
    {
        return {start * factor, length * factor, round * factor};
    }
};

/// All counts are in words. The call begins at word `first_in` of the input, and `first_out` of the
/// round.
template <class Word>
struct spread_turns {
    const Word* in;
    Word* out;
    mux_turn turn;
    int64_t first_in, first_out;

    GPUDSP_HD void operator()(int64_t index) const
    {
        out[turn.place_of(first_in + index) - first_out] = in[index];
    }
    /// Without a division for each word.
    void run_on_cpu(int64_t words) const
    {
        int64_t place = turn.place_of(first_in) - first_out;
        for (int64_t done = 0, left = turn.length - first_in % turn.length; done < words;
             left = turn.length) {
            const int64_t run = std::min(left, words - done);
            std::memcpy(out + place, in + done, run * sizeof(Word));
            done += run;
            place += run + turn.round - turn.length;
        }
    }
};

class stream_mux_op final : public op {
public:
    stream_mux_op(op_shape shape, std::vector<mux_turn> turns, const std::string& device)
        : op(std::move(shape), device, {/*counts_vary=*/true}), d_turns(std::move(turns))
    {
    }

private:
    void on_reset() override { d_place = 0; }
    std::vector<int64_t> needs(size_t inputs) override
    {
        std::vector<int64_t> needed(inputs);
        for (size_t port = 0; port < inputs; port++)
            needed[port] = items_for_outputs(port, 1);
        return needed;
    }
    int64_t items_for_outputs(size_t port, int64_t outputs) const
    {
        return d_turns[port].items_in(d_place + outputs) - d_turns[port].items_in(d_place);
    }
    /// The output ends where the first item that is missing would go.
    int64_t outputs_of(const op_offer& offer) const
    {
        int64_t outputs = offer.room;
        for (size_t port = 0; port < d_turns.size(); port++)
            if (const mux_turn& turn = d_turns[port];
                items_for_outputs(port, outputs) > offer.available[port])
                outputs = turn.place_of(turn.items_in(d_place) + offer.available[port]) - d_place;
        return outputs;
    }
    bool accept(op_offer& offer) override
    {
        offer.room = outputs_of(offer);
        for (size_t port = 0; port < d_turns.size(); port++)
            offer.available[port] = items_for_outputs(port, offer.room);
        return offer.room > 0;
    }
    op_counts work(const op_offer& offer) override
    {
        const int64_t outputs = outputs_of(offer);
        op_counts done{{}, {outputs}};
        for (size_t port = 0; port < d_turns.size(); port++) {
            done.taken.push_back(items_for_outputs(port, outputs));
            if (done.taken[port] > 0)
                spread(d_turns[port], offer.inputs[port], offer.outputs[0], done.taken[port]);
        }
        d_last_place = std::exchange(d_place, (d_place + outputs) % d_turns[0].round);
        return done;
    }
    void spread(const mux_turn& turn, const void* in, void* out, int64_t items)
    {
        const int64_t bytes = shape().outputs[0].item_bytes();
        with_widest_word(bytes, uintptr_t(in) | uintptr_t(out), [&](auto word) {
            using Word = decltype(word);
            const int64_t width = bytes / int64_t(sizeof(Word));
            const spread_turns<Word> job{static_cast<const Word*>(in), static_cast<Word*>(out),
                                         turn.times(width), turn.items_in(d_place) * width,
                                         d_place * width};
            if (device().is_host())
                job.run_on_cpu(items * width);
            else
                for_each(queue(), items * width, job);
        });
    }
    std::optional<int64_t> place_tag(int from, int /*to*/, int64_t item) const override
    {
        const mux_turn& turn = d_turns[from];
        return turn.place_of(turn.items_in(d_last_place) + item) - d_last_place;
    }

    std::vector<mux_turn> d_turns;
    int64_t d_place = 0, d_last_place = 0; ///< in the round, of the next call and of the last
};

} // namespace

std::unique_ptr<op> make_stream_mux(const std::string& name, int64_t itemsize,
                                    const std::vector<int64_t>& lengths, const std::string& device)
{
    const checks check(name);
    check.range("the length of lengths", int64_t(lengths.size()), 1, max_ports);
    for (size_t port = 0; port < lengths.size(); port++)
        check.range(text("lengths[", port, ']'), lengths[port], 0, INT_MAX);
    const int64_t round = std::accumulate(lengths.begin(), lengths.end(), int64_t(0));
    check.range("the sum of lengths", round, 1, max_window / itemsize);

    std::vector<mux_turn> turns;
    turns.reserve(lengths.size());
    int64_t start = 0;
    for (const int64_t length : lengths)
        turns.push_back({std::exchange(start, start + length), length, round});
    const port item = raw_port(name, itemsize);
    op_shape shape{name, std::vector(lengths.size(), item), {item}};
    shape.irregular_rate =
        double(round) / double(*std::max_element(lengths.begin(), lengths.end()));
    return std::make_unique<stream_mux_op>(std::move(shape), std::move(turns), device);
}

} // namespace gr::gpudsp
