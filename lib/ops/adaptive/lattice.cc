#include "ops/adaptive/lattice.h"

#include "device/host_memory.h"
#include "ops/adaptive/gradient_lattice.h"
#include "ops/adaptive/least_squares_lattice.h"

#include <limits>

namespace gr::gpudsp {
namespace {

/// It only keeps silence from dividing by zero.
double min_floor(const std::string& dtype)
{
    return dtype == "cf64" || dtype == "rf64" ? 1e-100 : 1e-20;
}

/// A download may be landing on the alarm. Either value will do, since it is read again later.
[[gnu::no_sanitize("thread")]] bool is_raised(const int& alarm)
{
    return __atomic_load_n(&alarm, __ATOMIC_RELAXED) != 0;
}

struct lattice_settings {
    int stages;
    lattice_steps steps;
    int64_t vlen;
    bool is_real;
    double floor_share, floor, first_energy;
    double divergence;
};

template <class Lattice, class T>
class lattice final : public lattice_op {
public:
    lattice(const lattice_settings& settings, const std::string& device)
        : lattice_op(shape_for(settings), settings.stages, settings.steps, device),
          d_settings(settings),
          d_alarms_on_host(pinned(this->device(), allocate_host(page_bytes()), page_bytes()))
    {
        on_reset();
    }

    void conclude() override
    {
        const auto is_new = [](const int& alarm, int& told) {
            return is_raised(alarm) && !std::exchange(told, 1);
        };
        if (is_new(alarms_on_host().diverged, d_told.diverged))
            notify(text(Lattice::name, ": it diverged; ", remedy(), ", and call reset()"));
        if (is_new(alarms_on_host().bad_input, d_told.bad_input))
            notify(text(Lattice::name, ": its input held a NaN, an infinity or an overflow; its "
                                       "output stays NaN until reset()"));
    }

private:
    static constexpr bool is_least_squares = std::is_same_v<Lattice, least_squares_lattice>;

    static op_shape shape_for(const lattice_settings& settings)
    {
        const std::vector<int64_t> dims = vector_dims(settings.vlen);
        const port stream = settings.is_real ? port_of<T>(dims) : port_of<cx<T>>(dims);
        op_shape shape{Lattice::name, {stream, stream}, {stream, stream}};
        shape.optional_outputs = 1;
        return shape;
    }
    int64_t lane_start(int64_t lane) const { return state_offset<Lattice>(stages(), lane, 0); }
    lattice_alarms& alarms_on_host() const
    {
        return *reinterpret_cast<lattice_alarms*>(d_alarms_on_host.get());
    }

    std::string remedy() const
    {
        if (is_least_squares)
            return text("bring forgetting, which is ", steps().beta, ", nearer to 1");
        return text("lower mu_lattice, which is ", steps().mu_lattice, ", or mu_ladder, which is ",
                    steps().mu_ladder);
    }

    std::vector<T> read_states() { return d_state.read(queue(), lane_start(d_settings.vlen)); }

    std::vector<lattice_stage> stages_in(const T* states) const
    {
        // Round 0 has the reference's power.
        const double floor =
            d_settings.floor +
            d_settings.floor_share * lattice_state<T, 1, 1>::stored_at(states).level(0);
        std::vector<lattice_stage> all;
        for (int stage = 0; stage <= stages(); stage++) {
            all.push_back(Lattice::read_stage(states, stage));
            if constexpr (is_least_squares)
                if (d_has_just_adapted)
                    Lattice::read_last_step(states, stage, floor, all.back());
        }
        return all;
    }

    std::vector<std::vector<lattice_stage>> read_stages() override
    {
        const std::vector<T> states = read_states();
        std::vector<std::vector<lattice_stage>> lanes(d_settings.vlen);
        for (int64_t lane = 0; lane < d_settings.vlen; lane++)
            lanes[lane] = stages_in(&states[lane_start(lane)]);
        return lanes;
    }

    /// The taps of least squares suit predictors that move, and would now lose the fit's depth.
    void on_freezing() override
    {
        if constexpr (is_least_squares) {
            if (!d_has_just_adapted)
                return;
            std::vector<T> states = read_states();
            for (int64_t lane = 0; lane < d_settings.vlen; lane++) {
                T* own = &states[lane_start(lane)];
                const std::vector<std::complex<double>> taps = standing_taps(stages_in(own));
                for (int stage = 0; stage <= stages(); stage++)
                    Lattice::write_tap(own, stage, taps[stage]);
            }
            d_state.assign(*this, states);
            d_has_just_adapted = false;
        }
    }

    void on_reset() override
    {
        d_has_just_adapted = false;
        std::vector<T> fresh(lane_start(d_settings.vlen));
        for (int64_t lane = 0; lane < d_settings.vlen; lane++)
            for (int stage = 0; stage <= stages(); stage++)
                Lattice::begin_stage(&fresh[lane_start(lane)], stage, d_settings.first_energy);
        d_state.assign(*this, fresh);
        d_next.assign(*this, fresh); // some rounds never write all of their room
        d_alarms.assign(*this, {lattice_alarms{}});
        alarms_on_host() = d_told = {};
    }

    void process(const op_call& call) override
    {
        conclude();
        int64_t limit = call.items;
        if constexpr (with_cuda)
            if (device().is_cuda())
                limit = lattice_launch_limit<Lattice, T>(stages(), d_settings.vlen);
        lattice_job<T> job{};
        job.alarms = d_alarms.get();
        job.lanes = d_settings.vlen;
        job.stages = stages();
        job.is_real = d_settings.is_real;
        job.mu_lattice = T(frozen() ? 0 : steps().mu_lattice);
        job.mu_ladder = T(frozen() ? 0 : steps().mu_ladder);
        job.forget = T(1 - steps().beta);
        job.floor_share = T(d_settings.floor_share);
        job.floor = T(d_settings.floor);
        job.divergence = frozen() ? std::numeric_limits<T>::infinity() : T(d_settings.divergence);
        in_pieces(call.items, limit, [&](int64_t first, int64_t count) {
            const int64_t at = first * shape().inputs[0].item_bytes();
            job.reference = call.in<char>(0) + at;
            job.desired = call.in<char>(1) + at;
            job.error = call.out<char>(0) + at;
            job.estimate = call.out<char>(1) ? call.out<char>(1) + at : nullptr;
            job.before = d_state.get();
            job.after = d_next.get();
            job.samples = count;
            if (!device().is_cuda())
                queue().call([job] { run_lattice_on_cpu<Lattice>(job); });
            else if constexpr (with_cuda)
                launch_lattice<Lattice>(device(), queue(), job, d_mailboxes);
            if (!queue().is_dry_run()) {
                std::swap(d_state, d_next);
                d_has_just_adapted = !frozen();
            }
        });
        if (!queue().is_dry_run())
            queue().download(&alarms_on_host(), d_alarms.get(), sizeof(lattice_alarms));
    }

    lattice_settings d_settings;
    lattice_alarms d_told{};
    bool d_has_just_adapted = false;
    memory d_alarms_on_host; // outlives the device's memory, whose release waits for the download
    device_array<lattice_alarms> d_alarms;
    device_array<T> d_state, d_next;
    lattice_mailboxes d_mailboxes;
};

template <class T>
using gradient = lattice<gradient_lattice, T>;
template <class T>
using least_squares = lattice<least_squares_lattice, T>;

void check_size(const checks& check, int64_t stages, int64_t vlen)
{
    check.range("stages", stages, 1, 1024);
    check.range("vlen", vlen, 1, max_vlen / (stages + 1));
}

void check_steps(const lattice_steps& steps)
{
    const checks check(gradient_lattice::name);
    check.that(steps.beta >= 0 && steps.beta < 1, "beta", steps.beta, "from 0 to just under 1");
    const double stable = 2 * (1 - steps.beta);
    check.that(steps.mu_lattice >= 0 && steps.mu_lattice <= stable * (1 + 1e-9), "mu_lattice",
               steps.mu_lattice, text("from 0 to 2 (1 - beta), which is ", stable));
    check.real_range("mu_ladder", steps.mu_ladder, 0, 2);
}

} // namespace

void lattice_op::set_step(double lattice_steps::*which, double value)
{
    lattice_steps changed = d_steps;
    changed.*which = value;
    check_steps(changed);
    d_steps = changed;
}

void lattice_op::set_frozen(bool frozen)
{
    if (frozen)
        on_freezing();
    d_frozen = frozen;
}

lattice_report lattice_op::report()
{
    lattice_report all;
    for (const std::vector<lattice_stage>& lane : read_stages())
        for (const lattice_stage& stage : lane) {
            all.taps.push_back(stage.tap);
            all.error_power.push_back(stage.error_power);
            if (&stage != &lane.back())
                all.reflection.push_back(stage.forward);
        }
    return all;
}

lattice_filters lattice_op::filters()
{
    lattice_filters all;
    for (const std::vector<lattice_stage>& lane : read_stages()) {
        const auto [estimate, whitening] = filters_of(lane);
        all.estimate.insert(all.estimate.end(), estimate.begin(), estimate.end());
        all.prediction_error.insert(all.prediction_error.end(), whitening.begin(), whitening.end());
    }
    return all;
}

std::unique_ptr<lattice_op> lattice_op::make(int64_t stages, const lattice_steps& steps,
                                             std::optional<double> floor, int64_t vlen,
                                             const std::string& dtype, const std::string& device)
{
    const checks check(gradient_lattice::name);
    check_size(check, stages, vlen);
    check_steps(steps);
    if (floor)
        check.real_range("floor", *floor, 1e-30, 1e30);
    lattice_settings settings{int(stages), steps, vlen};
    settings.floor_share = floor ? 0 : 1e-2;
    settings.floor = floor.value_or(min_floor(dtype));
    settings.first_energy = steps.beta * floor.value_or(0);
    settings.divergence = 1e3;
    return make_in_precision<lattice_op, gradient>(check, dtype, settings, device);
}

std::unique_ptr<lattice_op> lattice_op::make_rls(int64_t stages, double forgetting, int64_t vlen,
                                                 const std::string& dtype,
                                                 const std::string& device)
{
    const checks check(least_squares_lattice::name);
    check_size(check, stages, vlen);
    check.that(forgetting > 0 && forgetting < 1, "forgetting", forgetting, "above 0 and below 1");
    check.one_of("dtype", dtype, {"cf32", "cf64", "rf32", "rf64"});
    if (const double memory = 1 / (1 - forgetting); memory < 2 * double(stages + 1))
        notify(text("rls_lattice: a memory of ", std::llround(memory), " samples is short for ",
                    stages + 1, " taps, so the fit adds noise; bring forgetting nearer to 1"));
    lattice_settings settings{int(stages), {1, 1, forgetting}, vlen, dtype[0] == 'r'};
    // Below the rounding of single-precision samples. A stage whose energy is near the floor is no
    // longer exact: at 1e-9, a narrow-band reference loses 30 dB.
    settings.floor_share = 1e-16 / (1 - forgetting);
    settings.floor = min_floor(dtype);
    // Until it has seen as many samples as it has taps, an exact fit may err by any amount.
    settings.divergence = std::numeric_limits<double>::infinity();
    return make_in_precision<lattice_op, least_squares>(check, 'c' + dtype.substr(1), settings,
                                                        device);
}

} // namespace gr::gpudsp
