"""The lists of the functions that can share a kernel."""

from collections.abc import Sequence

from .model import Family
from .text import NOTICE


def files(families: Sequence[Family]) -> dict[str, str]:
    blocks = [block for family in families for block in family.blocks()]

    def listed(template: str) -> str:
        types = (block.op_type for block in blocks if block.op_type.startswith(f"{template}<"))
        return ",\n".join(f"    {each.removeprefix(template)[1:-1]}" for each in types)

    return {
        "lib/fusion/fusable.h": f"""// {NOTICE}
#pragma once

#include "fusion/arithmetic.h"
#include "fusion/parts.h"

namespace gr::gpudsp {{

template <class... Functions>
struct function_list {{
}};

// clang-format off
/// Those of one input, which fuse with their neighbours.
using fusable_maps = function_list<
{listed("map_op")}>;

/// Those of two inputs, which may begin a chain.
using fusable_combinations = function_list<
{listed("combine_op")}>;
// clang-format on

}} // namespace gr::gpudsp
"""
    }
