// Generated from the declarations in lib/ops by ./run generate. Do not edit.
// clang-format off
#pragma once

#include <gnuradio/gpudsp/block.h>

#include <optional>

namespace gr::gpudsp {

/// Copies each input to its output, and drops the items while it is not enabled.
class GPUDSP_API copy : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<copy>;
    static sptr make(int64_t itemsize, const std::string& device = "");
    void set_enabled(bool enable);
    bool enabled();
};

/// Passes at most `samples_per_sec` items a second, or as many as an rx_rate tag says unless it
/// ignores tags. Between blocks on one GPU it copies nothing.
class GPUDSP_API throttle : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<throttle>;
    static sptr make(
        int64_t itemsize, double samples_per_sec, bool ignore_tags = true,
        int64_t maximum_items_per_chunk = 0, const std::string& device = "");
    void set_maximum_items_per_chunk(int64_t maximum_items_per_chunk);
    int64_t maximum_items_per_chunk();
    void set_sample_rate(double rate);
    double sample_rate() const;

private:
    int64_t d_maximum_items_per_chunk{};
};

/// Gives zeros while it is muted.
class GPUDSP_API mute_cc : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<mute_cc>;
    static sptr make(bool mute = false, const std::string& device = "");
    void set_mute(bool mute = false);
    bool mute();
};

/// Gives zeros while it is muted.
class GPUDSP_API mute_ff : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<mute_ff>;
    static sptr make(bool mute = false, const std::string& device = "");
    void set_mute(bool mute = false);
    bool mute();
};

/// Gives zeros while it is muted.
class GPUDSP_API mute_ii : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<mute_ii>;
    static sptr make(bool mute = false, const std::string& device = "");
    void set_mute(bool mute = false);
    bool mute();
};

/// Gives zeros while it is muted.
class GPUDSP_API mute_ss : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<mute_ss>;
    static sptr make(bool mute = false, const std::string& device = "");
    void set_mute(bool mute = false);
    bool mute();
};

/// Drops all tags, or only those with the single key, unless it is told to propagate them.
class GPUDSP_API tag_gate : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<tag_gate>;
    static sptr make(
        int64_t item_size, bool propagate_tags = false, const std::string& device = "");
    void set_propagation(bool propagate_tags);
    void set_single_key(const std::string& single_key);
    std::string single_key();
};

/// Copies one of its inputs to one of its outputs, and drops the items of the other inputs.
class GPUDSP_API selector : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<selector>;
    static sptr make(
        int64_t itemsize, int64_t input_index, int64_t output_index,
        const std::string& device = "");
    void set_input_index(int64_t input_index);
    int64_t input_index();
    void set_output_index(int64_t output_index);
    int64_t output_index();
    void set_enabled(bool enable);
    bool enabled();

private:
    int64_t d_input_index{};
    int64_t d_output_index{};
};

/// Takes as many items from each input in turn as `lengths` says.
class GPUDSP_API stream_mux : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<stream_mux>;
    static sptr make(
        int64_t itemsize, const std::vector<int64_t>& lengths, const std::string& device = "");
};

} // namespace gr::gpudsp
