#include <gnuradio/gpudsp/propagation.h>

#include "blocks/make.h"
#include "ops/fibre.h"
#include "ops/split_step.h"

namespace gr::gpudsp {

split_step::sptr split_step::make(const std::vector<int64_t>& shape,
                                  const std::vector<gr_complexd>& half_kinetic,
                                  const std::vector<gr_complexd>& potential, int64_t steps,
                                  gr_complexd nonlinear, bool renormalise, const std::string& dtype,
                                  int64_t components, const std::string& device)
{
    return make_block<split_step>(
        make_split_step({shape, half_kinetic, potential, steps, nonlinear, renormalise, components},
                        dtype, device));
}

fibre::sptr fibre::make(double sample_rate, const fibre_link& link, int64_t frame, bool periodic,
                        const std::string& dtype, const std::string& device)
{
    return make_block<fibre>(make_fibre(sample_rate, link, frame, periodic, dtype, device));
}

} // namespace gr::gpudsp
