#pragma once

#include <gnuradio/gpudsp/op.h>

#include <complex>
#include <optional>

namespace gr::gpudsp {

struct lattice_steps {
    double mu_lattice, mu_ladder, beta;
    bool frozen = false;
};

/// By lane, then stage.
struct lattice_report {
    std::vector<std::complex<double>> reflection, taps;
    std::vector<double> error_power;
};

class lattice_op : public op {
public:
    using op::op;
    static std::unique_ptr<lattice_op> make(int64_t stages, const lattice_steps& steps,
                                            std::optional<double> floor, int64_t vlen,
                                            const std::string& dtype, const std::string& device);
    const lattice_steps& steps() const { return d_steps; }
    void set_steps(const lattice_steps& steps);
    template <class Value>
    void set_step(Value lattice_steps::*which, Value value)
    {
        lattice_steps changed = d_steps;
        changed.*which = value;
        set_steps(changed);
    }
    virtual lattice_report report() = 0;

private:
    lattice_steps d_steps{};
};

} // namespace gr::gpudsp
