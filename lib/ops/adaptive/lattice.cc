#include "ops/adaptive/lattice.h"

#include "device/host_memory.h"
#include "ops/adaptive/lattice_tile.h"

namespace gr::gpudsp {
namespace {

template <class T>
class lattice final : public lattice_op {
public:
    lattice(int stages, const lattice_steps& steps, double floor, int64_t vlen,
            const std::string& device)
        : lattice_op(shape_for(vlen), device), d_stages(stages), d_vlen(vlen), d_floor(floor)
    {
        set_steps(steps);
        d_next.reserve(this->device(), states());
        bool reachable = false;
        d_alarm = pinned(this->device(), allocate_host(page_bytes()), page_bytes(), &reachable);
        if (!reachable)
            d_alarm.reset();
        on_reset();
    }

    lattice_report report() override
    {
        const auto state = d_state.read(queue(), states());
        const auto widened = [](cx<T> value) { return std::complex<double>(value.re, value.im); };
        lattice_report all;
        for (int64_t first = 0; first < states(); first += lattice_rounds(d_stages))
            for (int stage = 0; stage <= d_stages; stage++) {
                all.taps.push_back(widened(state[first + ladder_round(stage)].coefficient));
                all.error_power.push_back(state[first + lattice_round(stage)].level);
                if (stage < d_stages)
                    all.reflection.push_back(
                        widened(state[first + lattice_round(stage)].coefficient));
            }
        return all;
    }

    void conclude() override
    {
        if (!d_warned && d_alarm && __atomic_load_n(alarm(), __ATOMIC_RELAXED)) {
            notify("lattice: its input held a NaN, an infinity or an overflow; its output stays "
                   "NaN until reset()");
            d_warned = true;
        }
    }

private:
    static op_shape shape_for(int64_t vlen)
    {
        const port stream = port_of<cx<T>>(vector_dims(vlen));
        op_shape shape{"lattice", {stream, stream}, {stream, stream}};
        shape.optional_outputs = 1;
        return shape;
    }
    int64_t states() const { return d_vlen * lattice_rounds(d_stages); }
    int* alarm() const { return reinterpret_cast<int*>(d_alarm.get()); }

    void on_reset() override
    {
        std::vector<lattice_state<T>> fresh(states());
        for (int64_t first = 0; first < states(); first += lattice_rounds(d_stages))
            for (int stage = 0; stage <= d_stages; stage++)
                fresh[first + ladder_round(stage)].level = T(steps().beta * d_floor);
        d_state.assign(*this, fresh);
        d_warned = false;
        if (d_alarm)
            *alarm() = 0;
    }

    void process(const op_call& call) override
    {
        conclude();
        int64_t limit = call.items;
        if constexpr (with_cuda)
            if (device().is_cuda())
                limit = lattice_launch_limit<T>(d_stages, d_vlen);
        const double moving = steps().frozen ? 0 : 1;
        lattice_job<T> job{};
        job.alarm = alarm();
        job.lanes = d_vlen;
        job.stages = d_stages;
        job.mu_lattice = T(moving * steps().mu_lattice);
        job.mu_ladder = T(moving * steps().mu_ladder);
        job.forget = T(1 - steps().beta);
        job.floor = T(d_floor);
        in_pieces(call.items, limit, [&](int64_t first, int64_t count) {
            const int64_t at = first * d_vlen;
            job.reference = call.in<cx<T>>(0) + at;
            job.desired = call.in<cx<T>>(1) + at;
            job.error = call.out<cx<T>>(0) + at;
            job.estimate = call.out<cx<T>>(1) ? call.out<cx<T>>(1) + at : nullptr;
            job.before = d_state.get();
            job.after = d_next.get();
            job.samples = count;
            if (!device().is_cuda())
                queue().call([job] { run_cpu(job); });
            else if constexpr (with_cuda)
                launch_lattice(device(), queue(), job, d_mailboxes);
            if (!queue().is_dry_run())
                std::swap(d_state, d_next);
        });
    }

    int d_stages;
    int64_t d_vlen;
    double d_floor;
    bool d_warned = false;
    memory d_alarm;
    device_array<lattice_state<T>> d_state, d_next;
    lattice_mailboxes d_mailboxes;
};

} // namespace

void lattice_op::set_steps(const lattice_steps& steps)
{
    const checks check("lattice");
    check.that(steps.beta >= 0 && steps.beta < 1, "beta", steps.beta, "from 0 to just under 1");
    const double stable = 2 * (1 - steps.beta);
    check.that(steps.mu_lattice >= 0 && steps.mu_lattice <= stable * (1 + 1e-9), "mu_lattice",
               steps.mu_lattice, text("from 0 to 2 (1 - beta), which is ", stable));
    check.real_range("mu_ladder", steps.mu_ladder, 0, 2);
    d_steps = steps;
}

std::unique_ptr<lattice_op> lattice_op::make(int64_t stages, const lattice_steps& steps,
                                             std::optional<double> floor, int64_t vlen,
                                             const std::string& dtype, const std::string& device)
{
    const checks check("lattice");
    check.range("stages", stages, 1, 1024);
    check.range("vlen", vlen, 1, max_vlen / (stages + 1));
    if (floor)
        check.real_range("floor", *floor, 1e-30, 1e30);
    return make_in_precision<lattice_op, lattice>(check, dtype, int(stages), steps,
                                                  floor.value_or(0), vlen, device);
}

} // namespace gr::gpudsp
