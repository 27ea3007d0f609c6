#pragma once

#include <gnuradio/gpudsp/op.h>

#include <complex>

namespace gr::gpudsp {

struct search_settings {
    const std::vector<std::vector<std::complex<float>>>& templates;
    double sample_rate;
    const std::vector<double>& dopplers;
    double threshold_db;
    bool periodic;
};

std::unique_ptr<op> make_template_search(const search_settings& settings,
                                         const std::string& device);
void set_search_threshold(op& search, double threshold_db);

} // namespace gr::gpudsp
