#pragma once

#include "ops/adaptive/lattice_filters.h"

#include <gnuradio/gpudsp/op.h>

#include <complex>
#include <optional>

namespace gr::gpudsp {

struct lattice_steps {
    double mu_lattice, mu_ladder, beta;
};

/// By lane, then stage.
struct lattice_report {
    std::vector<std::complex<double>> reflection, taps;
    std::vector<double> error_power;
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
    void set_frozen(bool frozen);
    lattice_report report();
    /// The FIR filters that the present coefficients amount to, one lane's after another.
    lattice_filters filters();

private:
    /// By lane, then stage.
    virtual std::vector<std::vector<lattice_stage>> read_stages() = 0;
    virtual void on_freezing() = 0;

    int d_stages;
    lattice_steps d_steps;
    bool d_frozen = false;
};

} // namespace gr::gpudsp
