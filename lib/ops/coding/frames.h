#pragma once

// What the encoder and the decoder agree on.

#include "core/device_array.h"
#include "core/support.h"

#include <gnuradio/gpudsp/convolutional_code.h>

namespace gr::gpudsp {

using framing = convolutional_code::framing;

constexpr int64_t max_code_frame = 1 << 22, max_code_rate = 32;

/// `shortest` is the fewest bits that a frame may have.
inline void check_code(const checks& check, const convolutional_code& code, int64_t shortest)
{
    check.range("rate", code.rate, 2, max_code_rate);
    check.range("the length of polys", int64_t(code.polys.size()), code.rate, code.rate);
    check.range("mode", int(code.mode), 0, int(framing::tailbiting));
    check.range("frame_size", code.frame_size, shortest, max_code_frame);
    const int64_t largest = (int64_t(1) << code.k) - 1;
    for (const int64_t poly : code.polys)
        check.range("a value of polys", poly, -largest, largest);
}

/// With its tail and padding.
inline int64_t coded_frame_size(const convolutional_code& code)
{
    const int64_t tail = code.mode == framing::terminated ? code.rate * (code.k - 1) : 0;
    return code.rate * code.frame_size + (code.padded ? divide_up(tail, 8) * 8 : tail);
}

/// Lends a keeper's state to an op for a flowgraph's run. Calls on arrays leave the keeper alone.
class borrowed_state {
public:
    explicit borrowed_state(const convolutional_code& code) : d_keeper(code.keeper) {}

    template <class T>
    void take(const op& owner, device_array<T>& state)
    {
        if (d_keeper && !std::exchange(d_is_taken, true))
            state.assign(owner, {T(d_keeper->state())});
    }

    template <class T>
    void give_back(const op& owner, const device_array<T>& state)
    {
        if (std::exchange(d_is_taken, false))
            d_keeper->set_state(state.read(owner.queue(), 1)[0]);
    }

private:
    std::shared_ptr<state_keeper> d_keeper;
    bool d_is_taken = false;
};

} // namespace gr::gpudsp
