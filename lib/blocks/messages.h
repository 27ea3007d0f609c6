#pragma once

// Message ports that set a block's parameters.

#include <gnuradio/block.h>
#include <gnuradio/gpudsp/op.h>

namespace gr::gpudsp {

/// A message that `handler` throws at is ignored, with a warning.
void on_message(gr::block& owner, const std::string& port,
                std::function<void(const pmt::pmt_t&)> handler);

/// What a dictionary, or a (key . value) pair, has under `key`; null if nothing.
pmt::pmt_t entry_in(const pmt::pmt_t& message, const std::string& key);

/// The message itself if it is a number, else a pair's value or a dictionary's entry for `key`.
pmt::pmt_t number_in(const pmt::pmt_t& message, const std::string& key);

/// The message's truth, or a pair's value's.
inline bool flag_in(const pmt::pmt_t& message)
{
    return pmt::to_bool(pmt::is_pair(message) ? pmt::cdr(message) : message);
}

/// A command's "offset", or -1 for none.
inline int64_t offset_in(const pmt::pmt_t& message)
{
    const pmt::pmt_t offset = entry_in(message, "offset");
    return offset ? int64_t(pmt::to_uint64(offset)) : -1;
}

/// set_A() only returns false, and a message has nobody to return it to.
template <class Block, class Matrix>
void set_matrix_of(Block& multiplier, const Matrix& matrix)
{
    if (!multiplier.set_A(matrix))
        throw std::invalid_argument("its shape is not that of A");
}

/// From a tuple or a vector of rows.
std::vector<std::vector<gr_complex>> complex_matrix_in(const pmt::pmt_t& message);
std::vector<std::vector<float>> float_matrix_in(const pmt::pmt_t& message);

/// A twiddle's rows, from outputs x channels values, or from so many for each place in the frame.
/// They may be flat or nested, and may be the second part of a pair.
std::vector<std::vector<gr_complexd>> weights_in(const pmt::pmt_t& message,
                                                 const op_shape& twiddle);

} // namespace gr::gpudsp
