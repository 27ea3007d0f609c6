#pragma once

#include "runtime/plan/topology.h"

#include <optional>

namespace gr::gpudsp {

/// What the blocks between a tag's maker and a sink do to the stream. They pass the tag's value on
/// unchanged, so the sink must allow for them.
struct tag_route {
    rate_change rate;
    /// In the sink's samples, by which the tag moves.
    double delay = 0;
    /// Stock blocks that declare no change of rate, and may make one all the same.
    std::vector<const topology::node*> unproven;
    /// Translating filters, each with the change of rate from its input to the sink.
    std::vector<std::pair<const topology::node*, double>> tuners;
    /// Whether a block that we do not know narrows the band, and so might move it.
    bool has_unknown_converter = false;
    /// How far other blocks move the band, in cycles a sample at the sink; empty if unknown.
    std::optional<double> offset = 0;

    /// Whether `rate` can be trusted. That may become true as the blocks run.
    bool proves_rate();
};

/// The routes to a sink from every block upstream.
class tag_routes {
public:
    explicit tag_routes(const topology::node& sink);

    /// From the block that a tag's srcid names. Without one, it is taken to come from a source;
    /// null if the sources' routes differ.
    tag_route* from(const pmt::pmt_t& source_id);
    /// The block upstream that a srcid names, or null.
    const topology::node* named(const pmt::pmt_t& source_id) const;
    /// Nearest first.
    const std::vector<const topology::node*>& upstream() const { return d_upstream; }

private:
    void follow(const topology::stream& upward, tag_route route);

    std::vector<const topology::node*> d_upstream;
    std::map<const topology::node*, tag_route> d_routes;
    std::map<std::string, const topology::node*> d_by_name;
    std::optional<tag_route> d_from_sources;
};

struct tuning {
    double center_freq;
    double sampling_freq; ///< what the filter takes its rate to be; 0 if it does not tell
};

/// Of a translating filter, stock or ours; empty for any other block.
std::optional<tuning> tuning_of(const topology::node& any);

} // namespace gr::gpudsp
