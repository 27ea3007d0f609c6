#pragma once

// What the plan of a run sees of ops that fuse. docs/design.md has the rules.

#include "core/support.h"
#include "fusion/map_chain.h"

#include <optional>

namespace gr::gpudsp {

class deferred_maps;

/// An op whose work the op before it may do.
class absorbable {
public:
    virtual ~absorbable() = default;
    /// With its present parameters; empty if it does not fuse after all.
    virtual std::optional<sample_map> as_map() const = 0;
    /// Whether it only transposes each item.
    virtual bool is_transpose() const { return false; }

    /// Its input has been through its function already, and its output shows the same memory.
    bool is_absorbed = false;
};

/// An op with one output, which can apply the maps that follow it as it writes.
class absorber {
public:
    static constexpr int max_absorbed = map_chain::max_length - 1; // it may be a map itself

    virtual ~absorber() = default;
    virtual bool can_absorb() const = 0;
    /// Whether it can write each of its items, which are matrices, transposed.
    virtual bool can_transpose() const { return false; }
    virtual bool can_demodulate() const { return false; }
    /// Whether it can also apply the maps before it, as it reads.
    virtual bool can_load_maps() const { return false; }

    bool demodulates() const
    {
        return absorbed.length > 0 && absorbed.maps[0].function == sample_map::demodulator;
    }

    map_chain absorbed;
    bool transposes = false;
    /// A map leaves its work here, with that of those it has absorbed, and another op takes it up.
    std::shared_ptr<deferred_maps> deferred;
    bool may_compile = false; ///< a kernel for the chain, as the flowgraph starts
};

/// The bytes of a sample of `own_bytes`, after `chain`.
GPUDSP_HD int bytes_after(const map_chain& chain, size_t own_bytes)
{
    return chain.length ? chain.maps[chain.length - 1].output_bytes : int(own_bytes);
}

/// Calls use(Function{}) with the function at `place`.
template <class... Functions, class Use>
GPUDSP_HD void with_function(function_list<Functions...> /*list*/, int place, const Use& use)
{
    int next = 0;
    (void)((next++ == place && (use(Functions{}), true)) || ...);
}

template <class Use>
GPUDSP_HD void with_word(int bytes, const Use& use)
{
    bytes == 8   ? use(uint64_t{})
    : bytes == 4 ? use(uint32_t{})
    : bytes == 2 ? use(uint16_t{})
                 : use(uint8_t{});
}

/// As known_maps::apply(), for a chain that is only known at run time.
GPUDSP_HD eight_bytes mapped(const map_chain& chain, eight_bytes value)
{
    for (int step = 0; step < chain.length; step++) {
        const sample_map& map = chain.maps[step];
        with_function(fusable_maps{}, map.function, [&](auto kind) {
            using function = decltype(kind);
            value = eight_bytes::of(map.parameters.as<function>()(value.as<input_of<function>>()));
        });
    }
    return value;
}

template <class S>
GPUDSP_HD void store_mapped(const map_chain& chain, void* out, int64_t index, S sample)
{
    const eight_bytes value = mapped(chain, eight_bytes::of(sample));
    with_word(bytes_after(chain, sizeof(S)), [&](auto word) {
        static_cast<decltype(word)*>(out)[index] = value.as<decltype(word)>();
    });
}

template <class S>
GPUDSP_HD S load_mapped(const unmapped_input& in, int64_t index)
{
    eight_bytes value{};
    with_word(in.sample_bytes, [&](auto word) {
        value = eight_bytes::of(static_cast<const decltype(word)*>(in.samples)[index]);
    });
    return mapped(in.maps, value).as<S>();
}

/// The chain's type, for a kernel's source.
inline std::string type_name(const map_chain& chain)
{
    std::string places;
    for (int i = 0; i < chain.length; i++)
        places += text(i ? ", " : "", chain.maps[i].function);
    return text("known_maps<", places, ">");
}

/// A built-in kernel runs any chain, and one that is compiled for it is faster.
void enqueue_maps(const op& owner, const map_chain_job& job, bool may_compile);

} // namespace gr::gpudsp
