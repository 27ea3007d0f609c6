#include "ops/propagation/field_solver.h"

#include "ops/propagation/stepper.h"

#include <numeric>

namespace gr::gpudsp {
namespace {

struct sums {
    double norm, first, second, at_edge;
    GPUDSP_HD sums operator+(const sums& other) const
    {
        return {norm + other.norm, first + other.first, second + other.second,
                at_edge + other.at_edge};
    }
};

/// Over space: |ψ|², V |ψ|², |ψ|⁴. Over the spectrum, where `potential` is null: |ψ|², k² |ψ|².
template <class T>
struct integrand {
    const cx<T>* field;
    const T* potential;
    unsigned lengths[3];
    double wavenumber_steps[3];

    GPUDSP_HD sums operator()(int64_t index, int64_t /*lane*/) const
    {
        const double density = power(precision_cast<double>(field[index]));
        double squared_wavenumber = 0;
        bool at_edge = false;
        auto rest = unsigned(index);
        GPUDSP_UNROLL
        for (int axis = 2; axis >= 0; axis--) {
            const unsigned length = lengths[axis], i = rest % length,
                           from_zero = minimum(i, length - i);
            rest /= length;
            squared_wavenumber += power(from_zero * wavenumber_steps[axis]);
            at_edge |=
                length > 1 && (potential ? i == 0 || i == length - 1 : from_zero == length / 2);
        }
        return {density, density * (potential ? double(potential[index]) : squared_wavenumber),
                density * density, at_edge ? density : 0};
    }
};

template <class T>
struct decay_factor {
    const T* potential;
    double dt, lowest;
    GPUDSP_HD T operator()(int64_t i) const { return T(exp(-dt * (potential[i] - lowest))); }
};

template <class T>
struct phase_factor {
    const T* potential;
    double dt;
    GPUDSP_HD cx<T> operator()(int64_t i) const
    {
        return precision_cast<T>(phasor(-dt / pi * potential[i]));
    }
};

struct solver_settings {
    std::vector<int64_t> shape;
    std::vector<double> spacing;
    double interaction;
    bool imaginary_time;
};

template <class T>
class solver final : public field_solver {
public:
    solver(const solver_settings& settings, const std::string& device)
        : d_settings(settings), d_size(saturating_product(settings.shape)),
          d_device(with_room(gpudsp::device::open(device))), d_queue(d_device.make_queue()),
          d_stepper(d_device, *d_queue, settings.shape, 1),
          d_fft(d_device, *d_queue, settings.shape, std::vector<bool>(settings.shape.size(), true)),
          d_sum(d_device, *d_queue, d_size, 1)
    {
        d_field.reserve(d_device, d_size);
        d_spectrum.reserve(d_device, d_size);
        d_totals.reserve(d_device, 2);
    }

    void set_potential(const void* real_values) override
    {
        const auto* values = static_cast<const T*>(real_values);
        d_device.activate();
        d_potential.assign(d_device, *d_queue, values, d_size);
        d_lowest = *std::min_element(values, values + d_size);
        d_dt = 0;
    }
    void set_field(const void* complex_values) override
    {
        d_device.activate();
        d_field.assign(d_device, *d_queue, static_cast<const cx<T>*>(complex_values), d_size);
    }
    void get_field(void* complex_values) override
    {
        d_device.activate();
        d_queue->download(complex_values, d_field.get(), d_size * sizeof(cx<T>));
        d_queue->finish();
    }

    void advance(double dt, int64_t steps) override
    {
        d_device.activate();
        const std::complex<double> exponent =
            d_settings.imaginary_time ? -dt : std::complex<double>(0, -dt);
        if (dt != d_dt)
            set_factors(d_dt = dt, exponent);
        d_stepper.run(d_field.get(), d_field.get(), 1, steps, exponent * d_settings.interaction,
                      d_settings.imaginary_time);
        d_queue->finish();
    }

    field_measures measure() override
    {
        d_device.activate();
        integrand<T> terms{d_field.get(), d_potential.get(), {1, 1, 1}, {}};
        for (size_t axis = 0; axis < d_settings.shape.size(); axis++) {
            terms.lengths[axis] = unsigned(d_settings.shape[axis]);
            terms.wavenumber_steps[axis] = wavenumber_step(axis);
        }
        d_sum.add_rows(d_size, terms, detail::matrix_cell<sums>{d_totals.get(), 1});
        d_fft.run(d_field.get(), d_spectrum.get(), 1, true);
        terms.field = d_spectrum.get();
        terms.potential = nullptr;
        d_sum.add_rows(d_size, terms, detail::matrix_cell<sums>{d_totals.get() + 1, 1});

        const std::vector<sums> totals = d_totals.read(*d_queue, 2);
        const sums &space = totals[0], &spectrum = totals[1];
        const double cell = std::accumulate(d_settings.spacing.begin(), d_settings.spacing.end(),
                                            1.0, std::multiplies<>());
        return {cell * space.norm,          cell * spectrum.first / 2 / double(d_size),
                cell * space.first,         cell * d_settings.interaction * space.second / 2,
                space.at_edge / space.norm, spectrum.at_edge / spectrum.norm};
    }

private:
    gpudsp::device& with_room(gpudsp::device& on) const
    {
        // The field, its spectrum, the potential and its factor; a library's FFTs need more.
        const bool own_ffts = on.is_cuda() && std::all_of(d_settings.shape.begin(),
                                                          d_settings.shape.end(), is_power_of_two);
        const int64_t reals = (d_settings.imaginary_time ? 6 : 7) + (own_ffts       ? 0
                                                                     : on.is_cuda() ? 4
                                                                                    : 8);
        const int64_t needed = saturating_product({d_size, reals, sizeof(T)});
        if (size_t(needed) > on.free_bytes())
            throw out_of_memory(on, needed);
        checks("field").range("the number of grid points", d_size, 1, int64_t(1) << 30);
        return on;
    }

    double wavenumber_step(size_t axis) const
    {
        return 2 * pi / (double(d_settings.shape[axis]) * d_settings.spacing[axis]);
    }

    void set_factors(double dt, std::complex<double> exponent)
    {
        std::vector<complex_values> halves(d_settings.shape.size());
        for (size_t axis = 0; axis < halves.size(); axis++)
            for (int64_t i = 0, length = d_settings.shape[axis]; i < length; i++)
                halves[axis].push_back(
                    std::exp(exponent *
                             power(double(std::min(i, length - i)) * wavenumber_step(axis)) / 4.0));
        d_stepper.set_half_kinetic_by_axis(halves);
        grid_factor<T>& factor = d_stepper.potential();
        if (d_settings.imaginary_time)
            generate(*d_queue, factor.template overwrite<T>(), d_size,
                     decay_factor<T>{d_potential.get(), dt, d_lowest});
        else
            generate(*d_queue, factor.template overwrite<cx<T>>(), d_size,
                     phase_factor<T>{d_potential.get(), dt});
    }

    solver_settings d_settings;
    int64_t d_size;
    gpudsp::device& d_device;
    std::unique_ptr<queue> d_queue;
    stepper<T> d_stepper;
    axes_fft<T> d_fft;
    window_sum<sums> d_sum;
    double d_dt = 0, d_lowest = 0;
    device_array<cx<T>> d_field, d_spectrum;
    device_array<T> d_potential;
    device_array<sums> d_totals;
};

} // namespace

std::unique_ptr<field_solver> field_solver::make(const std::vector<int64_t>& shape,
                                                 const std::vector<double>& spacing,
                                                 double interaction, bool imaginary_time,
                                                 const std::string& dtype,
                                                 const std::string& device)
{
    const checks check("field");
    check.grid("shape", shape);
    check.values("spacing", spacing, int64_t(shape.size()), int64_t(shape.size()));
    for (const double step : spacing)
        check.positive("spacing", step);
    check.finite("interaction", interaction);
    return make_in_precision<field_solver, solver>(
        check, dtype, solver_settings{shape, spacing, interaction, imaginary_time}, device);
}

} // namespace gr::gpudsp
