#pragma once

// For ops that treat each of any number of streams alike.

#include "core/support.h"

namespace gr::gpudsp {

inline void require_an_output_for_each_input(const op& owner, size_t inputs, size_t outputs)
{
    checks(owner.shape().name)
        .that(inputs == outputs, "the number of inputs", inputs,
              text("that of the outputs, ", outputs));
}

} // namespace gr::gpudsp
