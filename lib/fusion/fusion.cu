#include "fusion/fusion.h"

#include "device/compiled_kernel.h"

#include <gnuradio/gpudsp/generate.h>

namespace gr::gpudsp {
namespace {

/// A thread takes a batch of samples through the chain, so it chooses each function once for all.
struct mapped_batch {
    static constexpr int batch = map_chain_job::batch, stride = map_chain_job::threads;
    static constexpr int tile = batch * stride;
    map_chain_job job;

    GPUDSP_HD void operator()(int64_t thread) const
    {
        const int64_t first = thread / stride * tile + thread % stride;
        if (first >= job.count)
            return;
        // Beyond the end, a thread repeats its last sample.
        const int last = int(minimum<int64_t>(job.count - 1 - first, tile - 1)) / stride * stride;
        const auto load = [&](const void* from, eight_bytes(&into)[batch]) {
            with_word(job.input_bytes, [&](auto word) {
                const auto* own = static_cast<const decltype(word)*>(from) + first;
                GPUDSP_UNROLL
                for (int i = 0; i < batch; i++)
                    into[i] = eight_bytes::of(own[minimum(i * stride, last)]);
            });
        };

        eight_bytes values[batch];
        load(job.in, values);
        if (job.combination >= 0) {
            eight_bytes others[batch];
            load(job.second_in, others);
            with_function(fusable_combinations{}, job.combination, [&](auto function) {
                using sample = input_of<decltype(function)>;
                GPUDSP_UNROLL
                for (int i = 0; i < batch; i++)
                    values[i] = eight_bytes::of(
                        function(values[i].template as<sample>(), others[i].template as<sample>()));
            });
        }
        for (int step = 0; step < job.chain.length; step++)
            with_function(fusable_maps{}, job.chain.maps[step].function, [&](auto kind) {
                using function_type = decltype(kind);
                const auto function = job.chain.maps[step].parameters.template as<function_type>();
                GPUDSP_UNROLL
                for (eight_bytes& value : values)
                    value = eight_bytes::of(function(value.template as<input_of<function_type>>()));
            });
        with_word(job.chain.maps[job.chain.length - 1].output_bytes, [&](auto word) {
            auto* own = static_cast<decltype(word)*>(job.out) + first;
            GPUDSP_UNROLL
            for (int i = 0; i < batch; i++)
                if (const int at = i * stride; at <= last)
                    own[at] = values[i].template as<decltype(word)>();
        });
    }
};

} // namespace

void enqueue_maps(const op& owner, const map_chain_job& job, bool may_compile)
{
    constexpr int registers = 64;
    const int64_t tiles = divide_up(job.count, mapped_batch::tile);
    if (may_compile && compiler_target(owner.device()))
        compile_kernel(owner.device(),
                       {"fusion/map_chain_rtc.h",
                        text("map_samples<", job.combination, ", ", type_name(job.chain), ">"),
                        map_chain_job::threads, registers, 0})
            .launch(owner.queue(), tiles, job);
    else
        for_each(owner.queue(), tiles * map_chain_job::threads, mapped_batch{job});
}

} // namespace gr::gpudsp
