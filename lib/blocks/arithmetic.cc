#include <gnuradio/gpudsp/arithmetic.h>

#include "blocks/make.h"
#include "ops/checks.h"
#include "ops/elementwise.h"

namespace gr::gpudsp {

namespace {

template <class Value>
void adjust(op& target, const std::string& name, Value value)
{
    checks(target.shape().name).finite(name, value);
    const auto lock = target.hold();
    static_cast<adjustable_op<Value>&>(target).set_value(value);
}

template <class Value>
Value value_of(op& source)
{
    const auto lock = source.hold();
    return static_cast<adjustable_op<Value>&>(source).value();
}

} // namespace

add_cc::sptr add_cc::make(int64_t vlen, const std::string& device)
{
    return make_block<add_cc>(make_add(vlen, device));
}

sub_cc::sptr sub_cc::make(int64_t vlen, const std::string& device)
{
    return make_block<sub_cc>(make_subtract(vlen, device));
}

multiply_cc::sptr multiply_cc::make(int64_t vlen, const std::string& device)
{
    return make_block<multiply_cc>(make_multiply(vlen, device));
}

multiply_conjugate_cc::sptr multiply_conjugate_cc::make(int64_t vlen, const std::string& device)
{
    return make_block<multiply_conjugate_cc>(make_multiply_conjugate(vlen, device));
}

complex_to_mag_squared::sptr complex_to_mag_squared::make(int64_t vlen, const std::string& device)
{
    return make_block<complex_to_mag_squared>(make_mag_squared(vlen, device));
}

nlog10_ff::sptr nlog10_ff::make(float n, int64_t vlen, float k, const std::string& device)
{
    return make_block<nlog10_ff>(make_nlog10(n, vlen, k, device));
}

multiply_const_cc::sptr multiply_const_cc::make(gr_complex k, int64_t vlen,
                                                const std::string& device)
{
    auto made = make_block<multiply_const_cc>(make_multiply_const(vlen, device));
    made->set_k(k);
    return made;
}

void multiply_const_cc::set_k(gr_complex k) { adjust(op(), "k", k); }
gr_complex multiply_const_cc::k() { return value_of<gr_complex>(op()); }

quadrature_demod_cf::sptr quadrature_demod_cf::make(float gain, int64_t vlen,
                                                    const std::string& device)
{
    auto made = make_block<quadrature_demod_cf>(make_quadrature_demod(vlen, device));
    made->set_gain(gain);
    return made;
}

void quadrature_demod_cf::set_gain(float gain) { adjust(op(), "gain", gain); }
float quadrature_demod_cf::gain() { return value_of<float>(op()); }

} // namespace gr::gpudsp
