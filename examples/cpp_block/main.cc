#include "clipper.h"

#include <gnuradio/blocks/vector_sink.h>
#include <gnuradio/blocks/vector_source.h>
#include <gnuradio/gpudsp/arithmetic.h>
#include <gnuradio/top_block.h>

#include <iostream>

int main()
{
    const auto source = gr::blocks::vector_source_c::make({0.25, {0, 3}, -4});
    const auto gain = gr::gpudsp::multiply_const_cc::make(2);
    const auto clipper = gr::gpudsp::block::make(make_clipper(1));
    const auto sink = gr::blocks::vector_sink_c::make();

    const auto flowgraph = gr::make_top_block("clip");
    flowgraph->connect(source, 0, gain, 0);
    flowgraph->connect(gain, 0, clipper, 0);
    flowgraph->connect(clipper, 0, sink, 0);
    flowgraph->run();
    gr::gpudsp::throw_if_failed(*flowgraph);

    for (const gr_complex sample : sink->data())
        std::cout << sample << ' ';
    std::cout << "on " << clipper->device() << '\n';
}
