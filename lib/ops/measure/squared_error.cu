#include "ops/measure/squared_error.h"

#include "core/window_sum.h"

namespace gr::gpudsp {
namespace {

template <class S>
struct squared_difference {
    const S *a, *b;
    int64_t lanes;

    GPUDSP_HD double operator()(int64_t row, int64_t lane) const
    {
        return power(precision_cast<double>(a[row * lanes + lane] - b[row * lanes + lane]));
    }
};

template <class T>
struct emit_error {
    T* out;
    int64_t lanes;
    double divisor;
    bool root;

    GPUDSP_HD void operator()(int64_t window, int64_t lane, double total) const
    {
        out[window * lanes + lane] = T(root ? sqrt(total / divisor) : total / divisor);
    }
};

template <class S>
class squared_error final : public op {
public:
    squared_error(int64_t window, const std::string& mode, int64_t vlen, const std::string& device)
        : op(shape_for(window, vlen), device),
          d_sum(this->device(), queue(), window, vlen), d_emit{nullptr, vlen,
                                                               mode == "sum" ? 1 : double(window),
                                                               mode == "rmse"}
    {
    }

private:
    static op_shape shape_for(int64_t window, int64_t vlen)
    {
        const port in = port_of<S>(vector_dims(vlen));
        return {"squared_error", {in, in}, {port_of<real_of<S>>(vector_dims(vlen))}, window, 1, 1};
    }
    void on_restart() override { d_sum.restart(); }
    void process(const op_call& call) override
    {
        d_emit.out = call.out<real_of<S>>();
        d_sum.add_rows(call.items,
                       squared_difference<S>{call.in<S>(0), call.in<S>(1), d_emit.lanes}, d_emit);
    }

    window_sum<double> d_sum;
    emit_error<real_of<S>> d_emit;
};

} // namespace

std::unique_ptr<op> make_squared_error(int64_t window, const std::string& mode, int64_t vlen,
                                       const std::string& dtype, const std::string& device)
{
    const checks check("squared_error");
    check.range("window", window, 1, max_window);
    check.one_of("mode", mode, {"sum", "mse", "rmse"});
    check.range("vlen", vlen, 1, max_vlen);
    return make_for_sample<op, squared_error>(check, dtype, window, mode, vlen, device);
}

} // namespace gr::gpudsp
