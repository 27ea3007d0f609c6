#pragma once

// The largest or smallest of each item's samples, over all inputs, and where it lies.

#include "core/window_sum.h"
#include "ops/elementwise/maps.cuh"

namespace gr::gpudsp {

/// The pointers travel as a kernel's argument.
constexpr int max_searched_inputs = 64;

/// The first of two wins a tie. `Sign` is 1 for the largest and -1 for the smallest.
template <int Sign>
struct further {
    GPUDSP_HD float operator()(float a, float b) const { return Sign * b > Sign * a ? b : a; }
};

/// A sample's value and then its place, coded so that the best has the largest code.
using candidate = uint64_t;

struct better_candidate {
    GPUDSP_HD candidate operator()(candidate a, candidate b) const { return maximum(a, b); }
};

/// As in a search from first to last, a NaN wins if it is first of all, and else never.
template <int Sign>
GPUDSP_HD candidate candidate_at(uint32_t place, float value)
{
    const float signed_value = Sign * value + 0.f; // the sum makes the two zeros equal
    uint32_t bits = 0;
    memcpy(&bits, &signed_value, sizeof bits);
    constexpr uint32_t sign_bit = 1U << 31;
    const uint32_t order = std::isnan(value) ? (place == 0 ? ~0U : 0)
                           : bits & sign_bit ? ~bits
                                             : bits | sign_bit;
    return candidate(order) << 32 | ~place;
}

template <int Sign>
struct search {
    int inputs;
    detail::divider vlen;
    float* value;
    int16_t *lane, *input; ///< null unless the place is wanted instead of the value
    const float* in[max_searched_inputs];

    GPUDSP_HD candidate candidate_of(int64_t sample, int port) const
    {
        const auto within = uint32_t(sample - vlen.quotient(sample) * vlen.by());
        return candidate_at<Sign>(within * max_searched_inputs + port, in[port][sample]);
    }

    /// The best of the inputs at one sample.
    GPUDSP_HD candidate operator()(int64_t sample, int64_t /*only lane*/) const
    {
        candidate best = candidate_of(sample, 0);
        for (int port = 1; port < inputs; port++)
            best = maximum(best, candidate_of(sample, port));
        return best;
    }

    /// A whole item, one sample after another.
    GPUDSP_HD void operator()(int64_t item) const
    {
        const int64_t start = item * vlen.by();
        float furthest = in[0][start];
        candidate best = candidate_at<Sign>(0, furthest);
        for (int port = 0; port < inputs; port++)
            for (uint32_t at = 0; at < uint32_t(vlen.by()); at++)
                if (const float next = in[port][start + at]; Sign * next >= Sign * furthest) {
                    furthest = next;
                    best = maximum(best, candidate_at<Sign>(at * max_searched_inputs + port, next));
                }
        (*this)(item, 0, best);
    }

    GPUDSP_HD void operator()(int64_t item, int64_t /*only lane*/, candidate best) const
    {
        const uint32_t place = ~uint32_t(best);
        const uint32_t at = place / max_searched_inputs, port = place % max_searched_inputs;
        if (value) {
            value[item] = in[port][item * vlen.by() + at];
        } else {
            lane[item] = int16_t(at);
            input[item] = int16_t(port);
        }
    }
};

/// Without a loop over the inputs, a GPU loads several samples at once.
template <int Sign>
struct search_of_one : search<Sign> {
    GPUDSP_HD candidate operator()(int64_t sample, int64_t /*only lane*/) const
    {
        return this->candidate_of(sample, 0);
    }
};

template <int Sign>
class extreme_op final : public op {
public:
    /// A `vlen_out` of 0 gives the place instead, as a lane and an input.
    extreme_op(const std::string& name, int64_t vlen, int64_t vlen_out, const std::string& device)
        : op(shape_for(name, vlen, vlen_out), device), d_vlen(vlen), d_vlen_out(vlen_out)
    {
    }

private:
    static op_shape shape_for(const std::string& name, int64_t vlen, int64_t vlen_out)
    {
        op_shape shape = stream_shape<float>(name, vlen);
        shape.more_inputs = true;
        checks(name).that(vlen_out <= 1 || vlen_out == vlen, "vlen_out", vlen_out,
                          text("1 or vlen, ", vlen));
        if (vlen_out == 0)
            shape.outputs.assign(2, port_of<int16_t>());
        else
            shape.outputs[0].dims = vector_dims(vlen_out);
        return shape;
    }

    void process(const op_call& call) override
    {
        if (d_vlen_out == d_vlen)
            return combine_inputs<further<Sign>>(queue(), call, d_vlen);
        checks(shape().name)
            .range("the number of inputs", int64_t(call.inputs.size()), 1, max_searched_inputs);
        search<Sign> job{int(call.inputs.size()), detail::divider(d_vlen)};
        for (int port = 0; port < job.inputs; port++)
            job.in[port] = call.in<float>(port);
        job.value = d_vlen_out ? call.out<float>() : nullptr;
        job.lane = call.out<int16_t>(0);
        job.input = call.out<int16_t>(1);
        // An item of one memory sector or less is not worth several threads.
        constexpr int64_t short_item = 8;
        const window_split items{call.items * d_vlen, d_vlen, 0, d_vlen};
        if (!queue().cuda_stream() || d_vlen <= short_item)
            for_each(queue(), call.items, job);
        else if (job.inputs == 1)
            detail::reduce<candidate>(queue(), items, 1, search_of_one<Sign>{job},
                                      better_candidate{}, job);
        else
            detail::reduce<candidate>(queue(), items, 1, job, better_candidate{}, job);
    }

    int64_t d_vlen, d_vlen_out;
};

} // namespace gr::gpudsp
