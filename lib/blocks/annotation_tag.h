#pragma once

// SigMF annotations as tags, and tags as annotations.

#include <gnuradio/tags.h>

#include <optional>

namespace gr::gpudsp {

/// The key of a tag whose value is a dict of an annotation's fields.
pmt::pmt_t annotation_key();

/// The value of such a tag, from the fields as a JSON object.
pmt::pmt_t annotation_value(const std::string& fields);

/// Whether a burst_detector could have made it.
bool is_burst(const tag_t& tag);
/// Such a tag as an annotation's. `center` is the frequency that its offset counts from, for a
/// detector that was not told; without one, there are no frequency edges.
tag_t annotation_of_burst(tag_t tag, std::optional<double> center);

struct band {
    double center, width;
};
/// Of an annotation's tag that has both frequency edges.
std::optional<band> band_of(const tag_t& annotation);

/// Any tag's annotation, as a JSON object without core:sample_start. `stretch` is the change of
/// rate since the tag was made.
std::string annotation_fields(const tag_t& tag, double stretch);

} // namespace gr::gpudsp
