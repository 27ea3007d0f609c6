#pragma once

#include <sstream>
#include <string>

namespace gr::gpudsp {

/// Its arguments, printed one after another.
template <class... Parts>
std::string text(const Parts&... parts)
{
    std::ostringstream out;
    out.precision(10);
    (out << ... << parts);
    return out.str();
}

} // namespace gr::gpudsp
