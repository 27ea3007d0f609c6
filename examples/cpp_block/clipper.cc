#include "clipper.h"

#include <gnuradio/gpudsp/generate.h>

#include <cmath>

using namespace gr::gpudsp;

struct clipped {
    const cf32* in;
    float level;

    GPUDSP_HD cf32 operator()(int64_t i) const
    {
        return fminf(1, level / sqrtf(power(in[i]))) * in[i];
    }
};

class clipper : public op {
public:
    clipper(float level, const std::string& device)
        : op({"clipper", {port("cf32")}, {port("cf32")}}, device), d_level(level)
    {
    }

private:
    void process(const op_call& call) override
    {
        generate(queue(), call.out<cf32>(), call.items, clipped{call.in<cf32>(), d_level});
    }

    float d_level;
};

std::unique_ptr<op> make_clipper(float level, const std::string& device)
{
    return std::make_unique<clipper>(level, device);
}
