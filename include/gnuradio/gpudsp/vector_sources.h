// Generated from the declarations in lib/ops by ./run generate. Do not edit.
// clang-format off
#pragma once

#include <gnuradio/gpudsp/block.h>

#include <optional>

namespace gr::gpudsp {

/// Gives zeros on any number of outputs.
class GPUDSP_API null_source : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<null_source>;
    static sptr make(int64_t sizeof_stream_item, const std::string& device = "");
};

/// Plays `data` and its `tags` from the device's memory, once or for ever.
class GPUDSP_API vector_source_c : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<vector_source_c>;
    void add_tags(uint64_t first, int64_t count) override;
    static sptr make(
        const std::vector<gr_complex>& data, bool repeat = false, int64_t vlen = 1,
        const std::vector<gr::tag_t>& tags = {}, const std::string& device = "");
    void set_repeat(bool repeat);
    std::vector<gr::tag_t> tags() const;
    /// Also rewinds.
    void set_data(const std::vector<gr_complex>& data, const std::vector<gr::tag_t>& tags = {});
    void rewind();

private:
    std::vector<gr::tag_t> d_tags{};
};

/// Plays `data` and its `tags` from the device's memory, once or for ever.
class GPUDSP_API vector_source_f : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<vector_source_f>;
    void add_tags(uint64_t first, int64_t count) override;
    static sptr make(
        const std::vector<float>& data, bool repeat = false, int64_t vlen = 1,
        const std::vector<gr::tag_t>& tags = {}, const std::string& device = "");
    void set_repeat(bool repeat);
    std::vector<gr::tag_t> tags() const;
    /// Also rewinds.
    void set_data(const std::vector<float>& data, const std::vector<gr::tag_t>& tags = {});
    void rewind();

private:
    std::vector<gr::tag_t> d_tags{};
};

/// Plays `data` and its `tags` from the device's memory, once or for ever.
class GPUDSP_API vector_source_i : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<vector_source_i>;
    void add_tags(uint64_t first, int64_t count) override;
    static sptr make(
        const std::vector<int32_t>& data, bool repeat = false, int64_t vlen = 1,
        const std::vector<gr::tag_t>& tags = {}, const std::string& device = "");
    void set_repeat(bool repeat);
    std::vector<gr::tag_t> tags() const;
    /// Also rewinds.
    void set_data(const std::vector<int32_t>& data, const std::vector<gr::tag_t>& tags = {});
    void rewind();

private:
    std::vector<gr::tag_t> d_tags{};
};

/// Plays `data` and its `tags` from the device's memory, once or for ever.
class GPUDSP_API vector_source_s : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<vector_source_s>;
    void add_tags(uint64_t first, int64_t count) override;
    static sptr make(
        const std::vector<int16_t>& data, bool repeat = false, int64_t vlen = 1,
        const std::vector<gr::tag_t>& tags = {}, const std::string& device = "");
    void set_repeat(bool repeat);
    std::vector<gr::tag_t> tags() const;
    /// Also rewinds.
    void set_data(const std::vector<int16_t>& data, const std::vector<gr::tag_t>& tags = {});
    void rewind();

private:
    std::vector<gr::tag_t> d_tags{};
};

/// Plays `data` and its `tags` from the device's memory, once or for ever.
class GPUDSP_API vector_source_b : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<vector_source_b>;
    void add_tags(uint64_t first, int64_t count) override;
    static sptr make(
        const std::vector<uint8_t>& data, bool repeat = false, int64_t vlen = 1,
        const std::vector<gr::tag_t>& tags = {}, const std::string& device = "");
    void set_repeat(bool repeat);
    std::vector<gr::tag_t> tags() const;
    /// Also rewinds.
    void set_data(const std::vector<uint8_t>& data, const std::vector<gr::tag_t>& tags = {});
    void rewind();

private:
    std::vector<gr::tag_t> d_tags{};
};

} // namespace gr::gpudsp
