#include "blocks/file_sink.h"

#include "base/notify.h"
#include "ops/streams/file_sink.h"
#include "runtime/gnuradio_internals.h"
#include "runtime/plan/draining.h"

#include <gnuradio/blocks/file_sink.h>
#include <gnuradio/gpudsp/streams.h>

namespace gr::gpudsp {

bool file_sink::open(const std::string& filename)
{
    wait_for_queues_before(*this);
    const auto lock = op().pause();
    try {
        op_as<file_sink_op>().open(filename);
    } catch (const std::runtime_error& error) {
        notify(alias() + " " + error.what());
        return false;
    }
    return true;
}

void file_sink::close()
{
    wait_for_queues_before(*this);
    const auto lock = op().pause();
    op_as<file_sink_op>().close();
}

void share_file(gr::block& stock, block& ours, const std::string& shown_path)
{
    auto& stock_sink = dynamic_cast<blocks::file_sink&>(stock);
    stock_sink.do_update();
    const auto lock = ours.op().pause();
    dynamic_cast<file_sink_op&>(ours.op()).write_to(descriptor_of(stock_sink), shown_path);
}

} // namespace gr::gpudsp
