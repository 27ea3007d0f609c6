#pragma once

#include <gnuradio/gpudsp/op.h>

#include <complex>

namespace gr::gpudsp {

/// An op with one number that may change while it runs.
template <class Value>
class adjustable_op : public op {
public:
    using op::op;
    Value value() const { return d_value; }
    void set_value(Value value) { d_value = value; }

private:
    Value d_value{};
};

std::unique_ptr<op> make_add(int64_t vlen, const std::string& device);
std::unique_ptr<op> make_subtract(int64_t vlen, const std::string& device);
std::unique_ptr<op> make_multiply(int64_t vlen, const std::string& device);
std::unique_ptr<op> make_multiply_conjugate(int64_t vlen, const std::string& device);
std::unique_ptr<op> make_mag_squared(int64_t vlen, const std::string& device);
std::unique_ptr<op> make_nlog10(float n, int64_t vlen, float k, const std::string& device);
std::unique_ptr<adjustable_op<std::complex<float>>> make_multiply_const(int64_t vlen,
                                                                        const std::string& device);
std::unique_ptr<adjustable_op<float>> make_quadrature_demod(int64_t vlen,
                                                            const std::string& device);

} // namespace gr::gpudsp
