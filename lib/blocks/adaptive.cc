#include <gnuradio/gpudsp/adaptive.h>

#include "blocks/make.h"
#include "ops/canceller.h"
#include "ops/lattice.h"
#include "ops/squared_error.h"

namespace gr::gpudsp {

namespace {

lattice_report report_of(lattice_op& filter)
{
    const auto lock = filter.pause();
    return filter.report();
}

lattice_steps steps_of(lattice_op& filter)
{
    const auto lock = filter.hold();
    return filter.steps();
}

template <class Value>
void change(lattice_op& filter, Value lattice_steps::*which, Value value)
{
    const auto lock = filter.hold();
    lattice_steps steps = filter.steps();
    steps.*which = value;
    filter.set_steps(steps);
}

} // namespace

lattice::sptr lattice::make(int64_t stages, double mu_lattice, double mu_ladder, double beta,
                            std::optional<double> floor, int64_t vlen, const std::string& dtype,
                            const std::string& device)
{
    return make_block<lattice>(
        lattice_op::make(stages, {mu_lattice, mu_ladder, beta}, floor, vlen, dtype, device));
}

std::vector<gr_complexd> lattice::reflection() { return report_of(op_as<lattice_op>()).reflection; }
std::vector<gr_complexd> lattice::taps() { return report_of(op_as<lattice_op>()).taps; }
std::vector<double> lattice::error_power() { return report_of(op_as<lattice_op>()).error_power; }

void lattice::set_mu_lattice(double mu_lattice)
{
    change(op_as<lattice_op>(), &lattice_steps::mu_lattice, mu_lattice);
}
void lattice::set_mu_ladder(double mu_ladder)
{
    change(op_as<lattice_op>(), &lattice_steps::mu_ladder, mu_ladder);
}
void lattice::set_frozen(bool frozen)
{
    change(op_as<lattice_op>(), &lattice_steps::frozen, frozen);
}

double lattice::mu_lattice() { return steps_of(op_as<lattice_op>()).mu_lattice; }
double lattice::mu_ladder() { return steps_of(op_as<lattice_op>()).mu_ladder; }
bool lattice::frozen() { return steps_of(op_as<lattice_op>()).frozen; }

canceller::sptr canceller::make(int64_t taps, int64_t interval, int64_t lead,
                                const std::string& device)
{
    return make_block<canceller>(make_canceller(taps, interval, lead, device));
}

squared_error::sptr squared_error::make(int64_t window, const std::string& mode, int64_t vlen,
                                        const std::string& dtype, const std::string& device)
{
    return make_block<squared_error>(make_squared_error(window, mode, vlen, dtype, device));
}

} // namespace gr::gpudsp
