#include "ops/split_step/split_step.h"

#include "ops/split_step/stepper.h"

namespace gr::gpudsp {
namespace {

template <class T>
class split_step final : public op {
public:
    split_step(const split_step_settings& settings, const std::string& device)
        : op(shape_for(settings), device), d_steps(settings.steps), d_nonlinear(settings.nonlinear),
          d_renormalise(settings.renormalise),
          d_stepper(this->device(), queue(), settings.shape, int(settings.components))
    {
        d_stepper.set_half_kinetic(settings.half_kinetic);
        d_stepper.potential().assign(settings.potential);
    }

private:
    static op_shape shape_for(const split_step_settings& settings)
    {
        std::vector<int64_t> dims = settings.shape;
        if (settings.components > 1)
            dims.insert(dims.begin(), settings.components);
        return {"split_step", {port_of<cx<T>>(dims)}, {port_of<cx<T>>(dims)}};
    }
    int64_t ready(int64_t wanted) override
    {
        const int64_t points = saturating_product(shape().inputs[0].dims);
        return items_for_a_moment(*this, wanted,
                                  operations_a_point * double(points) * double(d_steps));
    }
    void process(const op_call& call) override
    {
        d_stepper.run(call.in<cx<T>>(), call.out<cx<T>>(), call.items, d_steps, d_nonlinear,
                      d_renormalise);
    }

    int64_t d_steps;
    std::complex<double> d_nonlinear;
    bool d_renormalise;
    stepper<T> d_stepper;
};

} // namespace

std::unique_ptr<op> make_split_step(const split_step_settings& settings, const std::string& dtype,
                                    const std::string& device)
{
    const checks check("split_step");
    check.grid("shape", settings.shape);
    check.range("steps", settings.steps, 1, INT_MAX);
    check.range("components", settings.components, 1, 64);
    check.finite("nonlinear", settings.nonlinear);
    const int64_t size = saturating_product(settings.shape);
    const auto check_factors = [&](const std::string& name, const complex_values& values) {
        check.that(values.size() == 1 || int64_t(values.size()) == size, "the size of " + name,
                   values.size(), text("1, or that of shape, ", size));
        check.finite(name, values);
    };
    check_factors("half_kinetic", settings.half_kinetic);
    check_factors("potential", settings.potential);
    return make_in_precision<op, split_step>(check, dtype, settings, device);
}

} // namespace gr::gpudsp
