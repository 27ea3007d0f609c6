#pragma once

#include "core/device_array.h"

namespace gr {
struct tag_t; // which the blocks keep, since no op links GNU Radio
}

namespace gr::gpudsp {

/// Plays samples from the device's memory.
class vector_source_op final : public op {
public:
    struct settings {
        std::string dtype;
        int64_t vlen;
        bool repeats, is_tagged;
    };

    vector_source_op(const std::string& name, const void* data, int64_t samples,
                     const settings& chosen, const std::string& device);

    /// Also rewinds.
    void set_data(const void* data, int64_t samples, bool is_tagged);
    void set_repeat(bool repeats);
    void rewind() { d_position = 0; }

    bool repeats() const { return d_repeats; }
    int64_t vlen() const { return d_vlen; }
    /// In items.
    int64_t length() const { return d_length; }
    /// The item with which the last call began.
    int64_t last_position() const { return d_last_position; }

private:
    int64_t items_left() const override;
    bool finished() const override { return items_left() == 0; }
    int64_t ready(int64_t wanted) override;
    void on_reset() override { rewind(); }
    void process(const op_call& call) override;

    int64_t d_vlen, d_item_bytes;
    bool d_repeats, d_is_tagged = false;
    int64_t d_length = 0, d_stored = 0, d_position = 0, d_last_position = 0;
    device_array<char> d_table;
};

} // namespace gr::gpudsp
