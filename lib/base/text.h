#pragma once

#include <locale>
#include <sstream>
#include <string>

namespace gr::gpudsp {

/// Its arguments, printed one after another.
template <class... Parts>
std::string text(const Parts&... parts)
{
    std::ostringstream out;
    out.imbue(std::locale::classic()); // a program's own may put commas in a kernel's numbers
    out.precision(10);
    (out << ... << parts);
    return out.str();
}

} // namespace gr::gpudsp
