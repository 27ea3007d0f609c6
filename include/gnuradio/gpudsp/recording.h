#pragma once

#include <gnuradio/gpudsp/block.h>
#include <gnuradio/gpudsp/recording_layout.h>
#include <gnuradio/sync_block.h>

#include <optional>

namespace gr::gpudsp {

/// Reads a recording, uploads it in its own sample type, and unpacks it on the device.
class GPUDSP_API recording_source : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<recording_source>;
    /// `offset` and `length` count samples, and a `length` of 0 reads to the end. A `channel`
    /// below 0 gives each of the recording's channels a port.
    static sptr make(const recording_layout& layout, bool repeat = false, int64_t offset = 0,
                     int64_t length = 0, int channel = -1, const std::string& dtype = "cf32",
                     const std::string& device = "");

    /// The samples in one pass, or -1 for a pipe.
    int64_t samples() const;
    /// The samples given since construction or reset().
    int64_t position() const;

private:
    class timeline;
    void add_tags(uint64_t first, int64_t count) override;

    std::shared_ptr<const timeline> d_timeline;
};

/// Writes a SigMF pair, whose names end in ".partial" until the flowgraph stops without a failure.
/// rx_freq and rx_time tags begin captures, rx_rate gives the rate if `sample_rate` is 0, and
/// other tags become annotations.
class GPUDSP_API recording_sink : public gr::sync_block {
public:
    using sptr = std::shared_ptr<recording_sink>;
    /// A `center_freq` is the first sample's frequency, from which later retunings count.
    /// Each of `vlen` lanes is a channel.
    static sptr make(const std::string& path, double sample_rate = 0,
                     std::optional<double> center_freq = {}, const std::string& dtype = "cf32",
                     int64_t vlen = 1, bool overwrite = false, const std::string& description = "");

    /// Deletes all that the sink has written, and ends it for good, as for an interrupted job.
    virtual void discard() = 0;

protected:
    explicit recording_sink(int item_bytes);
};

} // namespace gr::gpudsp
