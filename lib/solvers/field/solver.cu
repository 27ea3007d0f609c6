#include "solvers/field/solver.h"

#include "solvers/field/descent.cuh"
#include "solvers/field/guess.cuh"
#include "solvers/field/steps.cuh"

namespace gr::gpudsp {
namespace {

/// For each point of each component.
int64_t bytes_needed(const field_problem& problem, const device& on, int64_t real_bytes)
{
    const bool own_ffts =
        on.is_cuda() && std::all_of(problem.shape.begin(), problem.shape.end(), is_power_of_two);
    // The field, a spare one and the potential; a library's FFTs need more.
    int64_t reals = 5 + (own_ffts ? 0 : on.is_cuda() ? 4 : 8);
    if (problem.method == "imaginary time")
        return (reals + 1) * real_bytes; // the potential's factor
    if (problem.method == "real time")
        return (reals + 5 + problem.drives) * real_bytes; // a factor, the gain and the kept field
    // The best of several starts is kept, and rotation takes an array in each precision.
    const bool rotates = problem.rotation != 0;
    reals += rotates ? 4 : problem.interaction.size() > 1 ? 2 : 0;
    const int64_t corrections = rotates ? 4 : 3;
    return reals * real_bytes + corrections * int64_t(sizeof(cf32));
}

device& with_room(const field_problem& problem, device& on, int64_t real_bytes)
{
    const int64_t values = saturating_product(problem.shape, int64_t(problem.interaction.size()));
    const int64_t needed = saturating_product({values, bytes_needed(problem, on, real_bytes)});
    if (size_t(needed) > on.free_bytes())
        throw out_of_memory(on, needed);
    checks("field").range("the number of grid points", values, 1, int64_t(1) << 30);
    return on;
}

template <class T>
class solver final : public field_solver {
public:
    solver(const field_problem& problem, const std::string& device)
        : d_state(problem, with_room(problem, gpudsp::device::open(device), sizeof(T))),
          d_descent(d_state, problem.method == "descent")
    {
    }

    std::vector<double> set_potential(const void* real_values, bool per_component) override
    {
        return state().set_potential(real_values, per_component);
    }
    void set_gain(const void* real_values, bool per_component) override
    {
        d_state.gain = state().upload_term(real_values, per_component);
    }
    void add_drive(const void* real_values, bool per_component) override
    {
        field_drives<T>& drives = d_state.drives;
        checks("field").range("the number of drives", drives.count + 1, 1, d_state.problem.drives);
        drives.shapes[drives.count] = state().upload_term(real_values, per_component);
        drives.count++;
    }
    void set_field(const void* complex_values) override
    {
        state().through->upload(d_state.view.values, complex_values, field_bytes());
        d_state.through->finish();
    }
    void get_field(void* complex_values) override
    {
        state().through->download(complex_values, d_state.view.values, field_bytes());
        d_state.through->finish();
    }

    void guess(const std::vector<double>& bases, const std::vector<double>& heights,
               const std::vector<std::complex<double>>& vortices) override
    {
        guess_field(state(), bases, heights, vortices);
    }
    void perturb(const std::vector<field_ripple>& ripples) override
    {
        perturb_field(state(), ripples);
    }
    void normalise(const std::vector<double>& norms) override
    {
        state().normalise(d_norms = norms);
    }

    void keep() override { state().keep(); }
    void swap_with_kept() override { d_state.swap_with_kept(); }
    double squared_distance_to_kept() override { return state().squared_distance_to_kept(); }

    void advance(double dt, int64_t steps, const std::vector<double>& strengths) override
    {
        check_strengths(strengths, steps);
        field_state<T>& active = state();
        (d_steps ? *d_steps : d_steps.emplace(active)).advance(dt, steps, strengths);
    }
    std::vector<field_measures> measure(const std::vector<double>& strengths) override
    {
        check_strengths(strengths, 1);
        return state().measure(strengths);
    }

    descent_report begin_descent() override { return descent().begin(d_norms); }
    descent_report descend() override { return descent().step(); }
    descent_report refresh_descent() override { return descent().refresh(); }

private:
    field_state<T>& state()
    {
        d_state.on.activate();
        return d_state;
    }
    field_descent<T>& descent()
    {
        d_state.on.activate();
        return d_descent;
    }
    size_t field_bytes() const { return d_state.values * sizeof(cx<T>); }
    void check_strengths(const std::vector<double>& strengths, int64_t times) const
    {
        const int64_t count = times * d_state.drives.count;
        checks("field").values("the drives' strengths", strengths, count, count);
    }

    field_state<T> d_state;
    field_descent<T> d_descent;
    std::optional<field_steps<T>> d_steps; ///< made once all the potentials are known
    std::vector<double> d_norms;
};

} // namespace

std::unique_ptr<field_solver> field_solver::make(const field_problem& problem,
                                                 const std::string& dtype,
                                                 const std::string& device)
{
    const checks check("field");
    const auto axes = int64_t(problem.shape.size()),
               components = int64_t(problem.interaction.size());
    check.grid("shape", problem.shape);
    check.values("spacing", problem.spacing, axes, axes);
    for (const double step : problem.spacing)
        check.positive("spacing", step);
    check.range("the number of components", components, 1, max_field_components);
    for (const std::vector<double>& row : problem.interaction)
        check.values("interaction", row, components, components);
    check.finite("rotation", problem.rotation);
    check.that(problem.rotation == 0 || axes > 1, "rotation", problem.rotation,
               "0 on a grid of one axis");
    check.range("the number of drives", problem.drives, 0, max_field_drives);
    check.one_of("method", problem.method, {"descent", "imaginary time", "real time"});
    return make_in_precision<field_solver, solver>(check, dtype, problem, device);
}

} // namespace gr::gpudsp
