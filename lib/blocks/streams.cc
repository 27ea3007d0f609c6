#include <gnuradio/gpudsp/streams.h>

#include "blocks/make.h"
#include "ops/convert.h"
#include "ops/streams.h"

namespace gr::gpudsp {

convert::sptr convert::make(const std::string& source, const std::string& target, int64_t vlen,
                            const std::string& device)
{
    return make_block<convert>(make_convert(source, target, vlen, device));
}

stream_to_vector::sptr stream_to_vector::make(int64_t itemsize, int64_t nitems_per_block,
                                              const std::string& device)
{
    return make_block<stream_to_vector>(make_stream_to_vector(itemsize, nitems_per_block, device));
}

vector_to_stream::sptr vector_to_stream::make(int64_t itemsize, int64_t nitems_per_block,
                                              const std::string& device)
{
    return make_block<vector_to_stream>(make_vector_to_stream(itemsize, nitems_per_block, device));
}

head::sptr head::make(int64_t sizeof_stream_item, int64_t nitems, const std::string& device)
{
    return make_block<head>(make_head(sizeof_stream_item, nitems, device));
}

vector_source::sptr vector_source::make(const void* data, int64_t samples, bool repeat,
                                        int64_t vlen, const std::string& dtype,
                                        const std::string& device)
{
    return make_block<vector_source>(
        make_vector_source(data, samples, repeat, vlen, dtype, device));
}

null_sink::sptr null_sink::make(int64_t sizeof_stream_item, const std::string& device)
{
    return make_block<null_sink>(make_null_sink(sizeof_stream_item, device));
}

} // namespace gr::gpudsp
