#pragma once

#include "core/stream_observer.h"
#include "runtime/adapter/block_state.h"

namespace gr::gpudsp {

/// The way past a block's protected constructor, which takes on trust that the op is its own kind.
template <class Block>
std::shared_ptr<Block> make_block(std::unique_ptr<op> its_op, bool is_twin = false)
{
    struct opened final : Block {
        explicit opened(std::unique_ptr<gpudsp::op> its_op) : Block(std::move(its_op)) {}
    };
    auto made = gnuradio::make_block_sptr<opened>(std::move(its_op));
    state_of(*made).is_built_in = true;
    state_of(*made).is_twin = is_twin;
    state_of(*made).writes_a_file =
        made->op().shape().outputs.empty() && dynamic_cast<stream_observer*>(&made->op());
    return made;
}

} // namespace gr::gpudsp
