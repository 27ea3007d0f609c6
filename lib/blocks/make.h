#pragma once

#include <gnuradio/gpudsp/block.h>

namespace gr::gpudsp {

/// The way past a block's protected constructor, which takes on trust that the op is its own kind.
template <class Block>
std::shared_ptr<Block> make_block(std::unique_ptr<op> its_op)
{
    struct opened final : Block {
        explicit opened(std::unique_ptr<gpudsp::op> its_op) : Block(std::move(its_op)) {}
    };
    return gnuradio::make_block_sptr<opened>(std::move(its_op));
}

} // namespace gr::gpudsp
