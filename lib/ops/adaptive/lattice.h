#pragma once

#include <gnuradio/gpudsp/op.h>

#include <complex>
#include <optional>

namespace gr::gpudsp {

struct lattice_steps {
    double mu_lattice, mu_ladder, beta;
};

/// By lane, then stage.
struct lattice_report {
    std::vector<std::complex<double>> reflection, backward_reflection, taps;
    std::vector<double> error_power;
};

/// By lane, then delay.
struct lattice_filters {
    std::vector<std::complex<double>> estimate, prediction_error;
};

/// Either lattice.
class lattice_op : public op {
public:
    static std::unique_ptr<lattice_op> make(int64_t stages, const lattice_steps& steps,
                                            std::optional<double> floor, int64_t vlen,
                                            const std::string& dtype, const std::string& device);
    static std::unique_ptr<lattice_op> make_rls(int64_t stages, double forgetting, int64_t vlen,
                                                const std::string& dtype,
                                                const std::string& device);
    lattice_op(op_shape shape, int stages, const lattice_steps& steps, const std::string& device)
        : op(std::move(shape), device), d_stages(stages), d_steps(steps)
    {
    }

    int stages() const { return d_stages; }
    const lattice_steps& steps() const { return d_steps; }
    /// For the gradient lattice.
    void set_step(double lattice_steps::*which, double value);
    bool frozen() const { return d_frozen; }
    void set_frozen(bool frozen) { d_frozen = frozen; }
    virtual lattice_report report() = 0;
    /// The FIR filters that the present coefficients amount to.
    lattice_filters filters();

private:
    int d_stages;
    lattice_steps d_steps;
    bool d_frozen = false;
};

} // namespace gr::gpudsp
