#pragma once

#include <gnuradio/gpudsp/block.h>

namespace gr::gpudsp {

// The stock blocks' arguments and results.

class GPUDSP_API add_cc : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<add_cc>;
    static sptr make(int64_t vlen = 1, const std::string& device = "");
};

class GPUDSP_API sub_cc : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<sub_cc>;
    static sptr make(int64_t vlen = 1, const std::string& device = "");
};

class GPUDSP_API multiply_cc : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<multiply_cc>;
    static sptr make(int64_t vlen = 1, const std::string& device = "");
};

class GPUDSP_API multiply_conjugate_cc : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<multiply_conjugate_cc>;
    static sptr make(int64_t vlen = 1, const std::string& device = "");
};

class GPUDSP_API complex_to_mag_squared : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<complex_to_mag_squared>;
    static sptr make(int64_t vlen = 1, const std::string& device = "");
};

class GPUDSP_API multiply_const_cc : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<multiply_const_cc>;
    static sptr make(gr_complex k, int64_t vlen = 1, const std::string& device = "");

    void set_k(gr_complex k);
    gr_complex k();
};

class GPUDSP_API nlog10_ff : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<nlog10_ff>;
    static sptr make(float n = 1, int64_t vlen = 1, float k = 0, const std::string& device = "");
};

class GPUDSP_API quadrature_demod_cf : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<quadrature_demod_cf>;
    static sptr make(float gain, int64_t vlen = 1, const std::string& device = "");

    void set_gain(float gain);
    float gain();
};

} // namespace gr::gpudsp
