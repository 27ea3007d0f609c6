#pragma once

// The choice of code by device and sample type, with the headers that nearly every op needs.

#include "base/notify.h"
#include "core/checks.h"
#include "core/device_array.h"
#include "core/maths.h"
#include "core/pieces.h"
#include "device/backends.h"

#include <gnuradio/gpudsp/op.h>

#include <type_traits>
#include <utility>

namespace gr::gpudsp {

/// Enqueues a job: a plain struct for which run_cpu(job) and run_cuda(queue, job) exist.
template <class Job>
void enqueue(queue& on, const Job& job)
{
    if (!on.cuda_stream())
        on.call([job] { run_cpu(job); });
    else if constexpr (with_cuda)
        run_cuda(on, job);
}

/// Makes Op<float> for "cf32" or Op<double> for "cf64".
template <class Base, template <class> class Op, class... Arguments>
std::unique_ptr<Base> make_in_precision(const checks& check, const std::string& dtype,
                                        const Arguments&... arguments)
{
    check.one_of("dtype", dtype, {"cf32", "cf64"});
    if (dtype == "cf32")
        return std::make_unique<Op<float>>(arguments...);
    return std::make_unique<Op<double>>(arguments...);
}

/// Makes Op<S> for the real or complex floating-point sample S that `dtype` names.
template <class Base, template <class> class Op, class... Arguments>
std::unique_ptr<Base> make_for_sample(const checks& check, const std::string& dtype,
                                      const Arguments&... arguments)
{
    check.one_of("dtype", dtype, {"cf32", "cf64", "rf32", "rf64"});
    if (dtype == "cf32")
        return std::make_unique<Op<cf32>>(arguments...);
    if (dtype == "cf64")
        return std::make_unique<Op<cf64>>(arguments...);
    if (dtype == "rf32")
        return std::make_unique<Op<float>>(arguments...);
    return std::make_unique<Op<double>>(arguments...);
}

/// Of an op that sends messages on what it finds, and passes every item on late, if at all.
inline op_traits reporting_traits(std::vector<std::string> message_ports)
{
    op_traits traits;
    traits.counts_vary = traits.drains = traits.keeps_tags_at_rate = true;
    traits.message_ports = std::move(message_ports);
    return traits;
}

template <class S>
port port_of(std::vector<int64_t> dims = {})
{
    using component = real_of<S>;
    const char kind = std::is_floating_point_v<component> ? 'f'
                      : std::is_signed_v<component>       ? 'i'
                                                          : 'u';
    return {sample_type{is_complex<S>, kind, 8 * sizeof(component)}.name(), std::move(dims)};
}

/// The dimensions of an item of `vlen` samples.
inline std::vector<int64_t> vector_dims(int64_t vlen)
{
    return vlen == 1 ? std::vector<int64_t>{} : std::vector<int64_t>{vlen};
}

/// Inputs and an output whose items are `vlen` samples.
template <class In, class Out = In>
op_shape stream_shape(const std::string& name, int64_t vlen, size_t inputs = 1)
{
    checks(name).range("vlen", vlen, 1, max_item_bytes);
    return {name,
            std::vector<port>(inputs, port_of<In>(vector_dims(vlen))),
            {port_of<Out>(vector_dims(vlen))}};
}

/// An item of any size, for ops that only move them.
inline port raw_port(const std::string& block, int64_t itemsize, int64_t count = 1)
{
    const checks check(block);
    check.range("itemsize", itemsize, 1, max_item_bytes);
    check.range("the bytes in an item", saturating_product({itemsize, count}), 1, max_item_bytes);
    return {"ru8", {count * itemsize}};
}

} // namespace gr::gpudsp
