#include <gnuradio/gpudsp/streams.h>

#include "blocks/make.h"
#include "ops/streams/ends.h"

namespace gr::gpudsp {

vector_source::sptr vector_source::make(const void* data, int64_t samples, bool repeat,
                                        int64_t vlen, const std::string& dtype,
                                        const std::string& device)
{
    return make_block<vector_source>(
        make_vector_source(data, samples, repeat, vlen, dtype, device));
}

} // namespace gr::gpudsp
