#pragma once

#include <gnuradio/gpudsp/op.h>

#include <complex>

namespace gr::gpudsp {

struct split_step_settings {
    const std::vector<int64_t>& shape;
    const std::vector<std::complex<double>>&half_kinetic, &potential;
    int64_t steps;
    std::complex<double> nonlinear;
    bool renormalise;
    int64_t components;
};

std::unique_ptr<op> make_split_step(const split_step_settings& settings, const std::string& dtype,
                                    const std::string& device);

} // namespace gr::gpudsp
