// Generated from the declarations in lib/ops by ./run generate. Do not edit.
// clang-format off
#pragma once

#include <gnuradio/gpudsp/block.h>

#include <optional>

namespace gr::gpudsp {

/// Delays the stream by the length of `symbols`, and tags each peak of their correlation with
/// corr_start. The tags phase_est, time_est, corr_est and amp_est come `mark_delay` items later. An
/// optional second output has the correlation.
/// `threshold_method` is one of gnuradio.digital's. An absolute `threshold` is a share of a perfect
/// match's power, and a dynamic one follows the mean power.
class GPUDSP_API corr_est_cc : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<corr_est_cc>;
    static sptr make(
        const std::vector<gr_complex>& symbols, float sps, int64_t mark_delay,
        float threshold = 0.9, int threshold_method = 1, const std::string& device = "");
    void set_mark_delay(int64_t mark_delay);
    void set_threshold(float threshold);
    /// Reversed and conjugated.
    std::vector<gr_complex> symbols();
    /// As in stock, they must be reversed and conjugated already.
    void set_symbols(const std::vector<gr_complex>& symbols);
    int64_t mark_delay();
    /// As a power of the correlation.
    float threshold();
    /// The input items that one output depends on.
    int64_t history();
};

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
