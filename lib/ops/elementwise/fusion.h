#pragma once

// What the plan of a run sees of ops that fuse. docs/design.md has the rules.

#include "core/support.h"
#include "ops/elementwise/map_chain.h"

#include <optional>

namespace gr::gpudsp {

/// An op whose work the op before it may do.
class absorbable {
public:
    virtual ~absorbable() = default;
    /// With its present parameters; empty if it does not fuse after all.
    virtual std::optional<sample_map> as_map() const = 0;

    /// Its input has been through its function already, and its output shows the same memory.
    bool is_absorbed = false;
};

/// An op with one output, which can apply the maps that follow it as it writes.
class absorber {
public:
    static constexpr int max_absorbed = map_chain::max_length - 1; // it may be a map itself

    virtual ~absorber() = default;
    virtual bool can_absorb() const = 0;

    map_chain absorbed;
    bool may_compile = false; ///< a kernel for the chain, as the flowgraph starts
};

/// The bytes of a sample of `own_bytes`, after `chain`.
inline int bytes_after(const map_chain& chain, size_t own_bytes)
{
    return chain.length ? chain.maps[chain.length - 1].output_bytes : int(own_bytes);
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
