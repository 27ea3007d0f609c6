#include "ops/loops/joints.h"

#include "core/scan.cuh"

namespace gr::gpudsp {
namespace maths {

struct chained_joints {
    using state = state_gap;
    using output = state_gap;
    using input = int32_t; // a joint is too large to pass through shared memory
    struct map {
        stretch_slopes slopes;
        state_gap offset;
        double shift_gain;
    };

    const joint* joints;
    float shift_gain;

    GPUDSP_HD input load(int64_t index) const { return int32_t(index); }
    GPUDSP_HD map of(input index) const
    {
        return {joints[index].before, joints[index].gap, shift_gain};
    }
    GPUDSP_HD output step(state& gap, input index, int64_t /*index*/) const
    {
        return gap = apply(of(index), gap);
    }
    GPUDSP_HD map identity() const { return {{{1, 0}, {0, 1}}, {}, 1}; }
    GPUDSP_HD map then(map so_far, input index) const { return compose(so_far, of(index)); }
    GPUDSP_HD map compose(map first, map second) const
    {
        return {
            {second.slopes.times(first.slopes.by_phase), second.slopes.times(first.slopes.by_rate)},
            apply(second, first.offset),
            first.shift_gain * second.shift_gain};
    }
    GPUDSP_HD state apply(map all, state gap) const
    {
        const loop_offset carried = all.slopes.times(gap.seen);
        return {{carried.phase + all.offset.seen.phase, carried.rate + all.offset.seen.rate},
                all.shift_gain * gap.unseen + all.offset.unseen};
    }
};

} // namespace maths

struct joint_scan::parts {
    const op& owner;
    scanner<maths::chained_joints> scan;
    device_array<state_gap> corrections;
};

joint_scan::joint_scan(const op& owner) : d_parts(new parts{owner, {owner, 1}, {}}) {}

joint_scan::~joint_scan() = default;

const state_gap* joint_scan::corrections(const joint* joints, int64_t count, float shift_gain)
{
    state_gap* found = d_parts->corrections.reserve(d_parts->owner.device(), count);
    d_parts->scan.try_out({joints, shift_gain}, found, count);
    return found;
}

} // namespace gr::gpudsp
