#pragma once

// Element-wise blocks in a row, as a value that a kernel takes.

#include "fusion/arithmetic.h"
#include "fusion/parts.h"

namespace gr::gpudsp {

template <class Call>
struct call_types;
template <class Function, class Out, class In, class... More>
struct call_types<Out (Function::*)(In, More...) const> {
    using in = In;
    using out = Out;
};
template <class Function>
using input_of = typename call_types<decltype(&Function::operator())>::in;
template <class Function>
using output_of = typename call_types<decltype(&Function::operator())>::out;

template <class... Functions>
struct function_list {
};

/// Those that fuse with their neighbours. Any other runs as a kernel of its own.
using fusable_maps =
    function_list<maths::multiply_const<cf32>, maths::multiply_const<float>, maths::add_const<cf32>,
                  maths::add_const<float>, maths::conjugated, maths::absolute, maths::nlog10,
                  maths::magnitude, maths::magnitude_squared, maths::argument, maths::real_part,
                  maths::imaginary_part, maths::to_float<int8_t>, maths::to_float<uint8_t>,
                  maths::to_float<int16_t>, maths::to_float<int32_t>, maths::from_float<int8_t>,
                  maths::from_float<uint8_t>, maths::from_float<int16_t>,
                  maths::from_float<int32_t>, maths::from_interleaved<int8_t>,
                  maths::from_interleaved<int16_t>, maths::to_interleaved<int8_t>,
                  maths::to_interleaved<int16_t>>;

/// The functions of two inputs that may begin a chain.
using fusable_combinations =
    function_list<maths::add<cf32>, maths::add<float>, maths::subtract<cf32>,
                  maths::subtract<float>, maths::multiply<cf32>, maths::multiply<float>,
                  maths::divide<cf32>, maths::divide<float>, maths::multiply_conjugate>;

/// -1 if it is not there.
template <class Wanted, class... Functions>
constexpr int place_in(function_list<Functions...> /*list*/)
{
    int place = 0;
    return ((place++, is_same_type<Wanted, Functions>) || ...) ? place - 1 : -1;
}

template <int Place, class First, class... Rest>
constexpr auto function_at(function_list<First, Rest...> /*list*/)
{
    if constexpr (Place == 0)
        return First{};
    else
        return function_at<Place - 1>(function_list<Rest...>{});
}

/// Holds any sample, or any function's parameters.
struct alignas(8) eight_bytes {
    uint32_t words[2];

    template <class Value>
    GPUDSP_HD static eight_bytes of(const Value& value)
    {
        static_assert(sizeof value <= sizeof words);
        eight_bytes held{};
        memcpy(held.words, &value, sizeof value);
        return held;
    }
    template <class Value>
    GPUDSP_HD Value as() const
    {
        Value value;
        memcpy(static_cast<void*>(&value), words, sizeof value);
        return value;
    }
};

struct sample_map {
    int function; ///< its place in fusable_maps
    int output_bytes;
    eight_bytes parameters;
};

struct map_chain {
    static constexpr int max_length = 8;
    int length = 0;
    sample_map maps[max_length] = {};
};

struct map_chain_job {
    static constexpr int threads = 256, batch = 8; ///< of a thread block, and of each thread

    const void *in, *second_in;
    void* out;
    int64_t count;
    int input_bytes;
    int combination; ///< its place in fusable_combinations, or -1 for one input
    map_chain chain;
};

/// A chain whose functions are known when the kernel is compiled.
template <int... Places>
struct known_maps {
    template <class S>
    GPUDSP_HD static void store(const sample_map* /*maps*/, void* out, int64_t index, S value)
    {
        static_cast<S*>(out)[index] = value;
    }
};
template <int First, int... Rest>
struct known_maps<First, Rest...> {
    using function = decltype(function_at<First>(fusable_maps{}));

    template <class S>
    GPUDSP_HD static void store(const sample_map* maps, void* out, int64_t index, S value)
    {
        known_maps<Rest...>::store(maps + 1, out, index, maps->parameters.as<function>()(value));
    }
};

} // namespace gr::gpudsp
