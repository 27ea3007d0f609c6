#pragma once

#include <gnuradio/block.h>
#include <gnuradio/gpudsp/op.h>

#include <chrono>

namespace gr::gpudsp {

struct block_state;

/// Runs an op in a flowgraph. Its output stays on the op's device for blocks of this kind on the
/// same device, and is downloaded for any others.
class GPUDSP_API block : public gr::block {
public:
    using sptr = std::shared_ptr<block>;
    static sptr make(std::unique_ptr<gpudsp::op> op);

    ~block() override;

    /// "cpu" or "cuda:N".
    std::string device() const;
    gpudsp::op& op() const { return *d_op; }

    /// Forgets history, and whatever the block has learnt or counted.
    void reset();

    /// The bytes of buffer for the block's outputs together, and for its inputs from stock blocks,
    /// from the next start on. 0 means $GPUDSP_BUFFER_BYTES, else a size that suits the device.
    void set_buffer_bytes(int64_t bytes);

    bool check_topology(int ninputs, int noutputs) override;
    bool start() override;
    bool stop() override;
    void forecast(int noutput_items, gr_vector_int& ninput_items_required) override;
    int general_work(int noutput_items, gr_vector_int& ninput_items,
                     gr_vector_const_void_star& input_items,
                     gr_vector_void_star& output_items) override;

protected:
    explicit block(std::unique_ptr<gpudsp::op> op);

    template <class Op>
    Op& op_as() const
    {
        return static_cast<Op&>(*d_op);
    }

    /// Called with the op held, before `count` output items from offset `first` on are passed on.
    virtual void add_tags(uint64_t /*first*/, int64_t /*count*/) {}

private:
    friend block_state& state_of(const block& any) { return *any.d_state; }

    void declare_rate();
    void prepare();
    void follow_frame();
    int64_t room_within(int offered) const;
    std::optional<int> advance(int room, const gr_vector_int& available,
                               const gr_vector_const_void_star& host);
    op_counts serve(op_offer& offer, const gr_vector_const_void_star& host);
    std::optional<int> pass_on(const op_counts& done);
    void pause_while_idle(std::chrono::steady_clock::time_point since);
    std::vector<op_tag> tags_in(const op_offer& offer);
    void pass_tags(const op_counts& done);

    std::unique_ptr<gpudsp::op> d_op;
    std::unique_ptr<block_state> d_state;
};

/// GNU Radio lets no error out of a running block: ours end the flowgraph and keep theirs. Call
/// this after top_block::wait(). It throws the flowgraph's first error, and forgets all of them.
GPUDSP_API void throw_if_failed(const top_block& flowgraph);

} // namespace gr::gpudsp
