#pragma once

// The ops that keep some items of a stream, or give each several times.

#include "ops/streams/interleave.cuh"

namespace gr::gpudsp {

/// Of each row of the input, the words before `wrapped`, and the rest from `skipped` words later.
template <class Word>
struct picked_word {
    const Word* in;
    int64_t row_words, wrapped, skipped;
    GPUDSP_HD Word operator()(int64_t row, int64_t word) const
    {
        return in[row * row_words + word + (word < wrapped ? 0 : skipped)];
    }
};

template <class Word>
struct repeated_word {
    const Word* in;
    detail::divider item_words;
    GPUDSP_HD Word operator()(int64_t item, int64_t word) const
    {
        return in[item * item_words.by() + word - item_words.quotient(word) * item_words.by()];
    }
};

template <class Word>
struct repeated_item {
    const Word* in;
    GPUDSP_HD Word operator()(int64_t item, int64_t /*copy*/) const { return in[item]; }
};

/// Gives `rows` rows of `kept` items, taken from rows of `period` items that begin at `in`.
inline void pick(queue& on, const op_call& call, const char* in, int64_t item_bytes, int64_t rows,
                 int64_t period, int64_t kept, int64_t offset)
{
    const int64_t wrapped = std::max<int64_t>(offset + kept - period, 0);
    const int64_t all_lengths = period * item_bytes | kept * item_bytes | offset * item_bytes;
    with_widest_word(all_lengths, uintptr_t(in) | uintptr_t(call.outputs[0]), [&](auto word) {
        using Word = decltype(word);
        const auto words = [&](int64_t items) {
            return items * item_bytes / int64_t(sizeof(Word));
        };
        generate(on, call.out<Word>(), rows, words(kept),
                 picked_word<Word>{reinterpret_cast<const Word*>(in), words(period), words(wrapped),
                                   words(offset - wrapped)});
    });
}

/// Keeps the last of every n items. A frame need not fit a buffer.
class keep_one_op final : public op {
public:
    keep_one_op(const std::string& name, int64_t itemsize, const std::string& device)
        : op({name, {raw_port(name, itemsize)}, {raw_port(name, itemsize)}}, device)
    {
    }

    void set_n(int64_t n)
    {
        op_shape changed = shape();
        changed.frame_in = n;
        reshape(changed);
        d_since_kept = 0;
    }

private:
    int64_t items_carried_over() const override { return d_since_kept; }
    void on_reset() override { set_n(shape().frame_in); }
    void process(const op_call& call) override
    {
        const int64_t n = shape().frame_in, bytes = shape().inputs[0].item_bytes();
        if (call.produced > 0)
            pick(queue(), call, call.in<char>() + (n - 1 - call.first % n) * bytes, bytes,
                 call.produced, n, 1, 0);
        if (!queue().is_dry_run())
            d_since_kept = (call.first + call.items) % n;
    }

    int64_t d_since_kept = 0;
};

class keep_some_op final : public op {
public:
    keep_some_op(const std::string& name, int64_t itemsize, int64_t m, int64_t n, int64_t offset,
                 const std::string& device)
        : op(shape_for(name, itemsize), device)
    {
        checks(name).range("m", m, 1, n);
        checks(name).range("offset", offset, 0, n - 1);
        d_m = m;
        d_offset = offset;
        set_n(n);
    }

    // Companion sets all three in a fixed order, so each may be out of range for a moment.
    void set_m(int64_t m) { change(m, shape().frame_in); }
    void set_n(int64_t n) { change(d_m, n); }
    void set_offset(int64_t offset) { d_offset = offset; }

private:
    static op_shape shape_for(const std::string& name, int64_t itemsize)
    {
        op_shape shape{name, {raw_port(name, itemsize)}, {raw_port(name, itemsize)}};
        shape.nearest_tags = true;
        return shape;
    }
    void change(int64_t m, int64_t n)
    {
        set_frame(n, std::min(m, n));
        d_m = m;
    }
    void process(const op_call& call) override
    {
        const int64_t n = shape().frame_in;
        pick(queue(), call, call.in<char>(), shape().inputs[0].item_bytes(), call.items / n, n,
             shape().frame_out, d_offset % n);
    }

    int64_t d_m = 1, d_offset = 0;
};

class repeat_op final : public op {
public:
    repeat_op(const std::string& name, int64_t itemsize, const std::string& device)
        : op({name, {raw_port(name, itemsize)}, {raw_port(name, itemsize)}}, device)
    {
    }

    void set_interpolation(int64_t times) { set_frame(1, times); }

private:
    void process(const op_call& call) override
    {
        const int64_t bytes = shape().inputs[0].item_bytes();
        with_widest_word(
            bytes, uintptr_t(call.inputs[0]) | uintptr_t(call.outputs[0]), [&](auto word) {
                using Word = decltype(word);
                const int64_t width = bytes / int64_t(sizeof(Word));
                if (width == 1)
                    return generate(queue(), call.out<Word>(), call.items, shape().frame_out,
                                    repeated_item<Word>{call.in<Word>()});
                generate(queue(), call.out<Word>(), call.items, shape().frame_out * width,
                         repeated_word<Word>{call.in<Word>(), detail::divider(width)});
            });
    }
};

} // namespace gr::gpudsp
