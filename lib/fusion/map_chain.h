#pragma once

// Element-wise blocks in a row, as a value that a kernel takes.

#include "fusion/fusable.h"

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
    /// A chain may begin with a quadrature demodulator, whose parameter is its gain.
    static constexpr int demodulator = -1;

    int function; ///< its place in fusable_maps
    int output_bytes;
    eight_bytes parameters;
};

struct map_chain {
    static constexpr int max_length = 8;
    int length = 0;
    sample_map maps[max_length] = {};
};

/// For a kernel that demodulates as it stores. A thread block lacks the sample before its first,
/// so it leaves its first and last samples at their places in `samples`, for a later kernel.
struct demodulation {
    float gain;
    cf32* samples; ///< null if it does not demodulate

    GPUDSP_HD float operator()(cf32 now, cf32 earlier) const
    {
        return gain * argument_of(now * conjugate(earlier));
    }
};

/// Samples that have yet to go through the maps before their reader.
struct unmapped_input {
    const void* samples = nullptr;
    int sample_bytes = 0;
    map_chain maps = {};
};

struct map_chain_job {
    static constexpr int threads = 256, batch = 8; ///< of a thread block, and of each thread
    static constexpr int one_input = -1;

    const void *in, *second_in;
    void* out;
    int64_t count;
    int input_bytes;
    int combination; ///< its place in fusable_combinations, or one_input
    map_chain chain;
};

/// A chain whose functions are known when the kernel is compiled.
template <int... Places>
struct known_maps {
    /// What it takes, if it gives an S.
    template <class S>
    using input = S;

    template <class S>
    GPUDSP_HD static S apply(const sample_map* /*maps*/, S value)
    {
        return value;
    }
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
    using input = input_of<function>;

    template <class S>
    GPUDSP_HD static auto apply(const sample_map* maps, S value)
    {
        return known_maps<Rest...>::apply(maps + 1, maps->parameters.as<function>()(value));
    }
    template <class S>
    GPUDSP_HD static void store(const sample_map* maps, void* out, int64_t index, S value)
    {
        known_maps<>::store(maps, out, index, apply(maps, value));
    }
};

} // namespace gr::gpudsp
