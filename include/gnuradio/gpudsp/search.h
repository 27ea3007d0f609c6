// Generated from the declarations in lib/ops by ./run generate. Do not edit.
// clang-format off
#pragma once

#include <gnuradio/gpudsp/block.h>

#include <optional>

namespace gr::gpudsp {

/// Finds known waveforms over delay and Doppler shift, and sends each peak over the threshold from
/// the port "peaks": a dictionary of template, sample, time_s, doppler_hz and level_db.
/// `templates` has a row for each waveform, all of one length. `dopplers` lists the shifts to try,
/// in Hz; without any, only 0 is tried. A level is the peak's power over the mean of its map, or
/// more if the samples under the template fit it better than that shows. With `periodic`, each
/// stretch of a template's length is correlated circularly, and gives at most one peak for each
/// template.
class GPUDSP_API template_search : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<template_search>;
    static sptr make(
        const std::vector<std::vector<gr_complex>>& templates, double sample_rate,
        const std::vector<double>& dopplers = {}, double threshold_db = 15.0, bool periodic = false,
        const std::string& device = "");
    void set_threshold_db(double threshold_db);
    double threshold_db();

private:
    double d_threshold_db{};
};

} // namespace gr::gpudsp
