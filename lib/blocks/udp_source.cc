#include <gnuradio/gpudsp/network.h>

#include "ops/streams/udp_source.h"

#include <gnuradio/block_detail.h>
#include <gnuradio/buffer.h>

namespace gr::gpudsp {

// A source with nothing to give does not return to the scheduler, which would see that the block's
// readers have ended.
bool udp_source::start()
{
    op_as<udp_source_op>().has_lost_its_readers = [output = std::weak_ptr(detail()->output(0))] {
        const buffer_sptr stream = output.lock();
        if (!stream)
            return false;
        const gr::thread::scoped_lock lock(*stream->mutex());
        return stream->done();
    };
    return block::start();
}

} // namespace gr::gpudsp
