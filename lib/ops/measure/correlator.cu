#include "ops/measure/correlator.h"

#include "core/window_sum.h"

namespace gr::gpudsp {
namespace {

constexpr int max_inputs = 16, max_pairs = max_inputs * (max_inputs + 1) / 2;

struct pair_product {
    const cf32* inputs[max_inputs];
    uint8_t first[max_pairs], second[max_pairs];
    detail::divider channels;

    GPUDSP_HD cf64 operator()(int64_t row, int64_t lane) const
    {
        const int64_t pair = channels.quotient(lane), at = (row - pair) * channels.by() + lane;
        return precision_cast<double>(inputs[first[pair]][at] *
                                      conjugate(inputs[second[pair]][at]));
    }
};

struct emit_mean {
    cf32* out;
    int64_t lanes;
    double scale;

    GPUDSP_HD void operator()(int64_t window, int64_t lane, cf64 total) const
    {
        out[window * lanes + lane] = precision_cast<float>(scale * total);
    }
};

class correlator final : public op {
public:
    correlator(const op_shape& shape, int64_t channels, const std::string& device)
        : op(shape, device),
          d_lanes(saturating_product(shape.outputs[0].dims)), d_product{{},
                                                                        {},
                                                                        {},
                                                                        detail::divider(channels)},
          d_sum(this->device(), queue(), shape.frame_in, d_lanes)
    {
        for (size_t i = 0, pair = 0; i < shape.inputs.size(); i++)
            for (size_t j = i; j < shape.inputs.size(); j++, pair++) {
                d_product.first[pair] = uint8_t(i);
                d_product.second[pair] = uint8_t(j);
            }
    }

private:
    void on_restart() override { d_sum.restart(); }
    void process(const op_call& call) override
    {
        for (size_t i = 0; i < call.inputs.size(); i++)
            d_product.inputs[i] = call.in<cf32>(i);
        d_sum.add_rows(call.items, d_product,
                       emit_mean{call.out<cf32>(), d_lanes, 1 / double(shape().frame_in)});
    }

    int64_t d_lanes;
    pair_product d_product;
    window_sum<cf64> d_sum;
};

} // namespace

std::unique_ptr<op> make_correlator(int64_t inputs, int64_t channels, int64_t average,
                                    const std::string& device)
{
    const checks check("correlator");
    check.range("inputs", inputs, 2, max_inputs);
    check.range("channels", channels, 1, max_channels);
    check.range("average", average, 1, max_window);
    const op_shape shape{"correlator",
                         std::vector<port>(inputs, port("cf32", {channels})),
                         {port("cf32", {inputs * (inputs + 1) / 2, channels})},
                         average,
                         1,
                         1};
    return std::make_unique<correlator>(shape, channels, device);
}

} // namespace gr::gpudsp
