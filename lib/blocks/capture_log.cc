#include "blocks/capture_log.h"

#include "blocks/annotation_tag.h"
#include "runtime/adapter/block_state.h"

namespace gr::gpudsp {
namespace {

struct tag_keys {
    pmt::pmt_t rate = pmt::mp("rx_rate"), frequency = pmt::mp("rx_freq"), time = pmt::mp("rx_time"),
               tuning = pmt::mp("freq");
};

const tag_keys& keys()
{
    static const tag_keys all;
    return all;
}

bool is_real_number(const pmt::pmt_t& value)
{
    return (pmt::is_real(value) || pmt::is_integer(value)) && std::isfinite(pmt::to_double(value));
}

bool is_time(const pmt::pmt_t& value)
{
    return pmt::is_tuple(value) && pmt::length(value) == 2 &&
           pmt::is_uint64(pmt::tuple_ref(value, 0)) && is_real_number(pmt::tuple_ref(value, 1));
}

/// Empty if it is no date: a radio's clock counts from its start unless it has been set.
std::optional<utc_time> date_in(const pmt::pmt_t& time)
{
    constexpr uint64_t year_1980 = 315532800, year_10000 = 253402300800;
    const uint64_t seconds = pmt::to_uint64(pmt::tuple_ref(time, 0));
    if (seconds < year_1980 || seconds >= year_10000)
        return {};
    return utc_time{int64_t(seconds),
                    std::clamp(pmt::to_double(pmt::tuple_ref(time, 1)), 0.0, 1.0)};
}

} // namespace

capture_log::capture_log(sigmf_writer& writer, double sample_rate,
                         std::optional<double> center_freq)
    : d_writer(writer), d_rate(sample_rate), d_center_freq(center_freq)
{
    d_writer.set_rate(d_rate);
}

void capture_log::advise_once(const std::string& advice)
{
    if (d_advice_given.insert(advice).second)
        d_advise(advice);
}

void capture_log::begin_run(const topology::node& sink, adviser advise)
{
    d_routes.emplace(sink);
    d_advise = std::move(advise);
    d_first_sample = d_writer.samples();
    std::set<long> sources;
    for (const topology::node* each : d_routes->upstream()) {
        if (const std::optional<tuning> tuned = tuning_of(*each))
            d_tunings[each] = *tuned;
        if (each->inputs.empty())
            sources.insert(each->any->unique_id());
    }
    if (std::exchange(d_sources, sources) != sources)
        d_radio = d_radio_at_center = {};
    if (d_first_sample == 0) {
        recall_earlier_tags();
        d_radio_at_center = d_radio;
        d_tuned_at_center = tuned_by();
    }
    // Samples are lost between two runs, so the time does not count on.
    const std::optional<double> now = frequency();
    if (d_first_sample == 0 || d_has_times || now != d_capture.frequency)
        d_writer.add_capture(d_capture = {d_first_sample, now, {}});
}

void capture_log::recall_earlier_tags()
{
    for (const topology::node* each : d_routes->upstream()) {
        if (!each->ours)
            continue;
        const stream_labels& passed = state_of(*each->ours).labels;
        if (passed.rate && !d_unsettled_rate && is_real_number(passed.rate->value))
            d_unsettled_rate = passed.rate;
        if (passed.frequency && !d_radio && is_real_number(passed.frequency->value)) {
            d_radio = pmt::to_double(passed.frequency->value);
            d_radio_id = passed.frequency->srcid;
        }
    }
}

void capture_log::note(const std::vector<tag_t>& tags)
{
    // A tag on the first sample outranks one that went by earlier.
    if (tags.empty() || tags.front().offset > 0)
        settle_rate();
    for (auto begin = tags.begin(), end = begin; begin != tags.end(); begin = end) {
        end = std::find_if(begin, tags.end(),
                           [&](const tag_t& each) { return each.offset != begin->offset; });
        note_one_sample(begin, end);
    }
}

bool capture_log::is_at_start(const tag_t& tag)
{
    const tag_route* route = d_routes->from(tag.srcid);
    return double(tag.offset) <= (route ? std::ceil(route->delay) : 0);
}

bool capture_log::note_rate(const tag_t& tag)
{
    const tag_route* route = d_routes->from(tag.srcid);
    const double rate = pmt::to_double(tag.value) * (route ? route->rate.ratio() : 1);
    const std::optional<double> before = std::exchange(d_tagged_rate, rate);
    if (d_rate == 0)
        d_unsettled_rate = tag;
    const auto equals = [&](double other) { return std::abs(rate - other) <= 1e-9 * other; };
    if (d_rate == 0 || !before || equals(*before) || equals(d_rate))
        return true;
    advise_once("cannot record a change of rate, and notes it as an annotation");
    return false;
}

void capture_log::settle_rate(bool revises_capture)
{
    if (d_rate > 0 || !d_unsettled_rate)
        return;
    tag_route* route = d_routes->from(d_unsettled_rate->srcid);
    if (!route || !route->proves_rate())
        return;
    const double tuned_before = tuned_by();
    d_rate =
        std::max(pmt::to_double(d_unsettled_rate->value) * route->rate.out / route->rate.in, 0.0);
    d_writer.set_rate(d_rate);
    // Channels' and tuners' frequencies depend on the rate.
    d_tuned_at_center += tuned_by() - tuned_before;
    if (revises_capture) {
        d_capture.frequency = frequency();
        d_writer.add_capture(d_capture);
    }
}

void capture_log::note_one_sample(tag_iterator begin, tag_iterator end)
{
    const int64_t sample = d_first_sample + int64_t(begin->offset);
    const tag_t* capturing = nullptr;
    std::optional<utc_time> time;
    std::vector<const tag_t*> annotations;
    for (auto tag = begin; tag != end; ++tag) {
        const bool is_number = is_real_number(tag->value);
        const auto tuner = tag->key == keys().tuning ? d_tunings.find(d_routes->named(tag->srcid))
                                                     : d_tunings.end();
        bool is_annotation = false;
        if (tag->key == keys().rate && is_number) {
            is_annotation = !note_rate(*tag);
        } else if (tag->key == keys().frequency && is_number) {
            d_radio = pmt::to_double(tag->value);
            d_radio_id = tag->srcid;
            capturing = &*tag;
        } else if (tuner != d_tunings.end() && is_number) {
            if (tuner->second.center_freq != pmt::to_double(tag->value))
                capturing = &*tag;
            tuner->second.center_freq = pmt::to_double(tag->value);
        } else if (tag->key == keys().time && is_time(tag->value)) {
            time = date_in(tag->value);
            capturing = &*tag;
            is_annotation = !time;
            if (!time)
                advise_once("leaves the time out, because the radio's clock has not been set; its "
                            "readings are kept as annotations");
        } else {
            is_annotation = true;
        }
        if (is_annotation)
            annotations.push_back(&*tag);
    }
    settle_rate(!capturing);
    if (capturing)
        begin_capture(*capturing, time);
    for (const tag_t* each : annotations)
        annotate(sample, *each);
}

void capture_log::annotate(int64_t sample, tag_t tag)
{
    if (is_burst(tag)) {
        const tag_route* route = d_routes->from(tag.srcid);
        const bool keeps_band = route && route->tuners.empty() && route->offset == 0.0;
        tag = annotation_of_burst(tag, keeps_band ? std::optional(d_capture.frequency.value_or(0))
                                                  : std::nullopt);
    }
    const tag_route* route = tag.key == annotation_key() ? d_routes->from(tag.srcid) : nullptr;
    if (!route || !is_filtered_out(tag, route->rate.ratio()))
        d_writer.add_annotation(sample, annotation_fields(tag, route ? route->rate.ratio() : 1));
}

bool capture_log::is_filtered_out(const tag_t& annotation, double narrowing) const
{
    if (narrowing >= 1 || d_rate == 0 || !d_capture.frequency || d_writer.channels() > 1)
        return false;
    const std::optional<band> marked = band_of(annotation);
    // Edges may count from 0 Hz or from the centre. They can be compared with the sink's frequency
    // only if both lie in the source's band, whose ends meet.
    const double source_rate = d_rate / narrowing;
    const auto is_in_source = [&](double frequency) {
        return std::abs(frequency - d_radio.value_or(0)) <= source_rate / 2 * (1 + 1e-9);
    };
    return marked && is_in_source(marked->center) && is_in_source(*d_capture.frequency) &&
           std::abs(std::remainder(marked->center - *d_capture.frequency, source_rate)) >
               (d_rate + marked->width) / 2;
}

void capture_log::begin_capture(const tag_t& tag, std::optional<utc_time> time)
{
    // The stream's first tags come late behind a block that delays, and hold from its start.
    const bool at_start = is_at_start(tag) && d_capture.sample <= d_first_sample;
    if (at_start && d_first_sample == 0) {
        d_radio_at_center = d_radio;
        d_tuned_at_center = tuned_by();
    }
    int64_t sample = d_first_sample + int64_t(tag.offset);
    if (at_start && tag.offset > 0 && (!time || d_rate > 0)) {
        sample = d_first_sample;
        if (time)
            time = time->plus(-double(tag.offset) / d_rate);
    }
    if (!time && sample == d_capture.sample)
        time = d_capture.time;
    d_has_times = d_has_times || time;
    const std::optional<double> now = frequency();
    if (now && !d_capture.frequency && sample > d_capture.sample)
        advise_once("cannot tell the frequency before the first retuning, and leaves it out; give "
                    "center_freq");
    if (!now && d_capture.frequency && sample > d_capture.sample)
        advise_once("cannot tell the frequency after a retuning, and leaves it out");
    d_writer.add_capture(d_capture = {sample, now, time});
}

double capture_log::tuned_by()
{
    double sum = 0;
    if (const tag_route* route = d_routes->from(d_radio_id))
        for (const auto& [tuner, rate_since] : route->tuners) {
            // A filter may have been given its frequency in other units, such as cycles a sample.
            const auto [center_freq, sampling_freq] = d_tunings.at(tuner);
            const bool can_scale = d_rate > 0 && sampling_freq > 0;
            sum += center_freq * (can_scale ? d_rate / rate_since / sampling_freq : 1);
        }
    return sum;
}

std::optional<double> capture_log::frequency()
{
    // A given centre follows the radio and the tuners, whatever else moves the band. If the radio's
    // frequency at that time is unknown, it only holds until the radio's next tag.
    if (d_center_freq && (d_radio_at_center || !d_radio))
        return *d_center_freq + (d_radio.value_or(0) - d_radio_at_center.value_or(0)) +
               (tuned_by() - d_tuned_at_center);
    const tag_route* route = d_routes->from(d_radio_id);
    if (!d_radio || !route || !route->offset || (*route->offset != 0 && d_rate == 0))
        return {};
    if (route->has_unknown_converter)
        advise_once(
            "takes the source's frequency; if the band has been moved since, give center_freq");
    else if (d_center_freq)
        advise_once("did not see the radio's first frequency, so center_freq holds only until the "
                    "radio retunes");
    return *d_radio + tuned_by() + *route->offset * d_rate;
}

void capture_log::end_run()
{
    if (!d_routes)
        return;
    settle_rate();
    if (d_writer.samples() > 0 && d_rate == 0)
        advise_once(
            "cannot tell its rate from the stream's tags, and leaves it out; give sample_rate");
    if (d_writer.samples() > 0 && !d_capture.frequency && d_capture.sample == 0)
        advise_once("cannot tell its frequency from the stream's tags, and leaves it out; give "
                    "center_freq");
    d_routes.reset();
    d_advise = nullptr;
    d_unsettled_rate.reset();
    d_tunings.clear();
}

} // namespace gr::gpudsp
