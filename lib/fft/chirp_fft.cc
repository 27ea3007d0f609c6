#include "fft/chirp_fft.h"

namespace gr::gpudsp {

std::shared_ptr<chirp_fft> chirp_fft::make(device& on, queue& through, int64_t length)
{
    const auto target = compiler_target(on);
    const auto plan = target && length > 1
                          ? plan_rows(int64_t(2) << log2_up(length), target->shared_bytes)
                          : std::nullopt;
    return plan ? std::make_shared<chirp_fft>(on, through, int(length), *plan) : nullptr;
}

chirp_fft::chirp_fft(device& on, queue& through, int length, const fft_plan& padded)
    : d_device(on), d_queue(through), d_length(length), d_padded(on, through, padded)
{
    const int size = padded.length();
    std::vector<cf32> chirp(length), taps(size);
    for (int64_t n = 0; n < length; n++) {
        chirp[n] = to_cx<float>(root_of_unity(-n * n % (int64_t(2) * length), int64_t(2) * length));
        taps[n] = taps[(size - n) % size] = 1 / float(size) * conjugate(chirp[n]);
    }
    d_chirp.assign(on, through, chirp.data(), length);
    d_response.assign(on, through, taps.data(), size);
    d_padded.run({d_response.get(), d_response.get(), 1, true}, {});
}

void chirp_fft::run(const fft_job<float>& job, const map_chain& maps)
{
    const fft_plan& plan = d_padded.last_plan();
    const std::string type = text("chirp_convolution<", type_name(plan), ", ", input_name(job),
                                  ", ", output_name(job, maps), ">");
    constexpr int for_rows = 16; // registers, for where their samples come from and go
    compile_kernel(d_device, recipe_for(plan, "fft/array_rtc.h", type, for_rows))
        .launch(d_queue, divide_up(job.count, plan.transforms),
                chirp_fft_job{job, d_padded.last_roots(), d_chirp.get(), d_response.get(), d_length,
                              maps});
}

} // namespace gr::gpudsp
