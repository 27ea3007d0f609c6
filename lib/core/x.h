#pragma once
#include <cstdlib>
#include <string>
inline int X(const char* n, int d)
{
    const char* v = std::getenv((std::string("X_") + n).c_str());
    return v ? std::atoi(v) : d;
}
