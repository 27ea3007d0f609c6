#pragma once

#include "device/backends.h"

#include <boost/test/data/test_case.hpp>
#include <boost/test/unit_test.hpp>

#include <cstdlib>

/// The device that $GPUDSP_DEVICE names, else all that there are.
inline std::vector<std::string> devices()
{
    if (const char* named = std::getenv("GPUDSP_DEVICE"))
        return {named};
    std::vector<std::string> all{"cpu"};
#ifdef GPUDSP_WITH_FAKE_DEVICE
    all.emplace_back("fake");
#endif
    if (gr::gpudsp::cuda_obstacle().empty())
        all.emplace_back("cuda");
    return all;
}
