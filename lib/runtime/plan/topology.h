#pragma once

#include <gnuradio/gpudsp/block.h>

#include <deque>

namespace gr::gpudsp {

/// A change of rate, as a fraction so that whole rates stay whole.
struct rate_change {
    double out = 1, in = 1;

    double ratio() const { return out / in; }
    rate_change operator*(rate_change other) const { return {out * other.out, in * other.in}; }
};

/// A block that records its input. It takes part in the plan, though it has no op.
class recorder {
public:
    virtual ~recorder() = default;
    /// Says that the coming stop is because of a failure.
    virtual void cut_short() = 0;
};

/// The blocks that streams join to one block, as they are wired for a run that is starting.
class topology {
public:
    struct stream;

    struct node {
        size_t index;
        block_sptr any;
        block* ours; ///< null for a stock block
        block_detail_sptr detail;
        std::vector<const stream*> inputs, outputs;

        /// From the items of an input to those of an output, as the block declares it.
        rate_change rate() const;
        bool is_recorder() const { return dynamic_cast<recorder*>(any.get()); }
    };

    struct reader {
        const node* by;
        int port;
    };

    struct stream {
        size_t index;
        buffer_sptr buffer;
        const node* writer;
        int port;
        std::vector<reader> readers;

        int64_t item_bytes() const;
    };

    explicit topology(const block_sptr& member);
    topology(const topology&) = delete;
    topology& operator=(const topology&) = delete;

    /// Each comes after the blocks that feed it.
    const std::vector<const node*>& nodes() const { return d_order; }
    const std::deque<stream>& streams() const { return d_streams; }
    const node& node_of(const gr::block& member) const { return *d_by_block.at(&member); }

private:
    node& add(const block_sptr& any);
    void sort();

    std::deque<node> d_nodes;
    std::deque<stream> d_streams;
    std::map<const gr::block*, node*> d_by_block;
    std::vector<const node*> d_order;
};

/// Null for a stock block.
inline const device* device_of(const topology::node& any)
{
    return any.ours ? &any.ours->op().device() : nullptr;
}

} // namespace gr::gpudsp
