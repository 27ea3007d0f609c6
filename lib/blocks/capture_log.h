#pragma once

#include "blocks/tag_routes.h"
#include "io/sigmf/sigmf_writer.h"

#include <set>

namespace gr::gpudsp {

/// Turns the tags that reach a sink into its recording's rate, captures and annotations. What
/// cannot be known is left out, with advice.
class capture_log {
public:
    using adviser = std::function<void(const std::string& advice)>;

    /// `sample_rate` is 0, and `center_freq` empty, unless the user gave them.
    capture_log(sigmf_writer& writer, double sample_rate, std::optional<double> center_freq);

    /// Before the flowgraph runs. `sink` lasts until end_run().
    void begin_run(const topology::node& sink, adviser advise);
    /// Before a call's samples are written. The tags are in order.
    void note(const std::vector<tag_t>& tags);
    void end_run();

private:
    using tag_iterator = std::vector<tag_t>::const_iterator;

    void recall_earlier_tags();
    void note_one_sample(tag_iterator begin, tag_iterator end);
    void annotate(int64_t sample, tag_t tag);
    /// `narrowing` is the change of rate since the annotation was made.
    bool is_filtered_out(const tag_t& annotation, double narrowing) const;
    void begin_capture(const tag_t& tag, std::optional<utc_time> time);
    /// Returns whether the tag has been dealt with.
    bool note_rate(const tag_t& tag);
    void settle_rate(bool revises_capture = true);
    bool is_at_start(const tag_t& tag);
    std::optional<double> frequency();
    /// The sum of the tuners' frequencies.
    double tuned_by();
    void advise_once(const std::string& advice);

    sigmf_writer& d_writer;
    double d_rate;
    std::optional<double> d_center_freq;
    std::set<std::string> d_advice_given;
    sigmf_writer::capture d_capture{};
    bool d_has_times = false;
    std::optional<double> d_tagged_rate; ///< by the last rx_rate, at the sink
    std::set<long> d_sources;

    /// centre = d_center_freq + (d_radio - d_radio_at_center) + (tuned_by() - d_tuned_at_center),
    /// where d_radio is the last rx_freq.
    std::optional<double> d_radio, d_radio_at_center;
    double d_tuned_at_center = 0;

    // For one run.
    std::optional<tag_routes> d_routes;
    adviser d_advise;
    int64_t d_first_sample = 0;
    std::optional<tag_t> d_unsettled_rate;
    pmt::pmt_t d_radio_id = pmt::PMT_F;
    std::map<const topology::node*, tuning> d_tunings;
};

} // namespace gr::gpudsp
