#include "ops/elementwise.h"

#include "ops/history.h"

#include <gnuradio/gpudsp/generate.h>

#include <cfloat>

namespace gr::gpudsp {
namespace {

template <class In, class Out>
op_shape shape_for(const std::string& name, int64_t vlen, size_t inputs = 1)
{
    checks(name).range("vlen", vlen, 1, max_item_bytes);
    return {name,
            std::vector<port>(inputs, port_of<In>(vector_dims(vlen))),
            {port_of<Out>(vector_dims(vlen))}};
}

int64_t samples_in(const op& owner, const op_call& call)
{
    return saturating_product(owner.shape().inputs[0].dims, call.items);
}

struct sum {
    const cf32 *a, *b;
    GPUDSP_HD cf32 operator()(int64_t i) const { return a[i] + b[i]; }
};
struct difference {
    const cf32 *a, *b;
    GPUDSP_HD cf32 operator()(int64_t i) const { return a[i] - b[i]; }
};
struct product {
    const cf32 *a, *b;
    GPUDSP_HD cf32 operator()(int64_t i) const { return a[i] * b[i]; }
};
struct conjugate_product {
    const cf32 *a, *b;
    GPUDSP_HD cf32 operator()(int64_t i) const { return a[i] * conjugate(b[i]); }
};
struct scaled {
    const cf32* in;
    cf32 factor;
    GPUDSP_HD cf32 operator()(int64_t i) const { return factor * in[i]; }
};
struct magnitude_squared {
    const cf32* in;
    GPUDSP_HD float operator()(int64_t i) const { return power(in[i]); }
};
struct scaled_log {
    const float* in;
    float n, k;
    GPUDSP_HD float operator()(int64_t i) const { return n * log10f(most(in[i], FLT_MIN)) + k; }
};
struct phase_step {
    stream_view<cf32> in;
    int64_t vlen;
    float gain;
    GPUDSP_HD float operator()(int64_t i) const
    {
        // Adding zero turns -0 into +0, so that silence has no phase.
        const cf32 turn = in.now[i] * conjugate(in[i - vlen]);
        return gain * atan2f(turn.im, turn.re + 0.0f);
    }
};

/// Combines its inputs from left to right.
template <class Pair>
class fold final : public op {
public:
    using op::op;

private:
    void process(const op_call& call) override
    {
        cf32* out = call.out<cf32>();
        if (call.inputs.size() == 1)
            queue().copy(out, call.inputs[0], samples_in(*this, call) * sizeof(cf32));
        for (size_t i = 1; i < call.inputs.size(); i++)
            generate(queue(), out, samples_in(*this, call),
                     Pair{i == 1 ? call.in<cf32>(0) : out, call.in<cf32>(i)});
    }
};

template <class Pair>
std::unique_ptr<op> make_fold(const std::string& name, int64_t vlen, const std::string& device)
{
    op_shape shape = shape_for<cf32, cf32>(name, vlen);
    shape.more_inputs = true;
    return std::make_unique<fold<Pair>>(shape, device);
}

template <class Element>
class to_real final : public op {
public:
    to_real(const op_shape& shape, Element element, const std::string& device)
        : op(shape, device), d_element(element)
    {
    }

private:
    void process(const op_call& call) override
    {
        d_element.in = static_cast<decltype(d_element.in)>(call.inputs[0]);
        generate(queue(), call.out<float>(), samples_in(*this, call), d_element);
    }

    Element d_element;
};

class multiply_const final : public adjustable_op<std::complex<float>> {
public:
    using adjustable_op::adjustable_op;

private:
    void process(const op_call& call) override
    {
        generate(queue(), call.out<cf32>(), samples_in(*this, call),
                 scaled{call.in<cf32>(), to_cx<float>(value())});
    }
};

class quadrature_demod final : public adjustable_op<float> {
public:
    quadrature_demod(int64_t vlen, const std::string& device)
        : adjustable_op(shape_for<cf32, float>("quadrature_demod_cf", vlen), device), d_vlen(vlen),
          d_history(*this, vlen)
    {
    }

private:
    void on_restart() override { d_history.clear(); }
    void process(const op_call& call) override
    {
        const int64_t samples = call.items * d_vlen;
        generate(queue(), call.out<float>(), samples,
                 phase_step{d_history.before(call.in<cf32>(), samples), d_vlen, value()});
        d_history.append(call.in<cf32>(), samples);
    }

    int64_t d_vlen;
    history<cf32> d_history;
};

} // namespace

std::unique_ptr<op> make_add(int64_t vlen, const std::string& device)
{
    return make_fold<sum>("add_cc", vlen, device);
}

std::unique_ptr<op> make_subtract(int64_t vlen, const std::string& device)
{
    return make_fold<difference>("sub_cc", vlen, device);
}

std::unique_ptr<op> make_multiply(int64_t vlen, const std::string& device)
{
    return make_fold<product>("multiply_cc", vlen, device);
}

std::unique_ptr<op> make_multiply_conjugate(int64_t vlen, const std::string& device)
{
    return std::make_unique<fold<conjugate_product>>(
        shape_for<cf32, cf32>("multiply_conjugate_cc", vlen, 2), device);
}

std::unique_ptr<op> make_mag_squared(int64_t vlen, const std::string& device)
{
    return std::make_unique<to_real<magnitude_squared>>(
        shape_for<cf32, float>("complex_to_mag_squared", vlen), magnitude_squared{}, device);
}

std::unique_ptr<op> make_nlog10(float n, int64_t vlen, float k, const std::string& device)
{
    const checks check("nlog10_ff");
    check.finite("n", n);
    check.finite("k", k);
    return std::make_unique<to_real<scaled_log>>(shape_for<float, float>("nlog10_ff", vlen),
                                                 scaled_log{nullptr, n, k}, device);
}

std::unique_ptr<adjustable_op<std::complex<float>>> make_multiply_const(int64_t vlen,
                                                                        const std::string& device)
{
    return std::make_unique<multiply_const>(shape_for<cf32, cf32>("multiply_const_cc", vlen),
                                            device);
}

std::unique_ptr<adjustable_op<float>> make_quadrature_demod(int64_t vlen, const std::string& device)
{
    return std::make_unique<quadrature_demod>(vlen, device);
}

} // namespace gr::gpudsp
