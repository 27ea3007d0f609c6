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
    if (gr::gpudsp::cuda_obstacle().empty())
        return {"cpu", "fake", "cuda"};
    return {"cpu", "fake"};
}
