#pragma once

#include <pybind11/pybind11.h>

namespace gr::gpudsp::python {

/// A UDP sender and a bare receiver, both on 127.0.0.1 alone.
void bind_udp_peers(pybind11::module_& module);

} // namespace gr::gpudsp::python
