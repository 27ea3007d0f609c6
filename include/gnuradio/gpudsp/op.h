#pragma once

#include <gnuradio/gpudsp/complex.h>
#include <gnuradio/gpudsp/device.h>

#include <complex>
#include <mutex>
#include <optional>
#include <variant>
#include <vector>

namespace gr::gpudsp {

/// A sample type, named as in SigMF: "cf32", "rf64", "ci16", "cu8".
struct GPUDSP_API sample_type {
    bool complex;
    char kind; ///< 'f', 'i' or 'u'
    int bits;  ///< of one component

    /// Throws std::invalid_argument on an unknown name.
    static sample_type named(const std::string& name);
    std::string name() const;
    int64_t bytes() const { return int64_t(complex ? 2 : 1) * bits / 8; }
};

/// One item of a stream: a row-major array of samples.
struct GPUDSP_API port {
    port(const std::string& type, std::vector<int64_t> dims = {});
    int64_t item_bytes() const;

    sample_type type;
    std::vector<int64_t> dims;
};

/// All that a flowgraph needs to know about an op.
struct op_shape {
    std::string name;
    std::vector<port> inputs, outputs;
    /// Every `frame_in` items on each input give `frame_out` items on each output.
    int64_t frame_in = 1, frame_out = 1;
    /// Items are taken in multiples of this; 0 means whole frames.
    int64_t step = 0;
    /// Items that the first frame needs beyond `frame_in`.
    int64_t lead_in = 0;
    /// Whether a frame's outputs come out as its inputs go in, instead of at its end.
    bool gradual = false;
    /// How many of the last outputs may stay unconnected.
    int optional_outputs = 0;
    /// Whether any number of further inputs like the last may be connected.
    bool more_inputs = false;
    /// Tags move to the nearest output item, as in stock blocks, instead of the one they fall in.
    bool nearest_tags = false;
    /// Output items by which the op delays its input, and so its tags.
    int64_t delay = 0;
    /// Whether the output's bytes are the input's, so that a flowgraph may skip the copy.
    bool passes_through = false;
    /// How many of the last inputs may stay unconnected.
    int optional_inputs = 0;
    /// Whether any number of further outputs like the last may be connected.
    bool more_outputs = false;
    /// Whether the `lead_in` items are discarded, with their tags.
    bool skips_lead_in = false;
    /// Zero items that a stream's outputs begin with.
    int64_t padding = 0;
    /// Above 0, the outputs for each input, where no frame describes that. op::outputs_after()
    /// then counts them, and `frame_out` is the most that one input gives.
    double irregular_rate = 0;
};

/// One stretch of a stream, in the op's device memory.
struct op_call {
    const std::vector<const void*>& inputs;
    const std::vector<void*>& outputs;
    int64_t first;    ///< items taken before this call
    int64_t items;    ///< to take from each input; for a source, to produce
    int64_t produced; ///< to write to each output

    template <class S>
    const S* in(size_t index = 0) const
    {
        return static_cast<const S*>(inputs[index]);
    }
    /// Null for an output that is not connected.
    template <class S>
    S* out(size_t index = 0) const
    {
        return index < outputs.size() ? static_cast<S*>(outputs[index]) : nullptr;
    }
};

/// Named numbers, which become a dictionary.
using op_fields = std::vector<std::pair<std::string, std::variant<int64_t, double>>>;
/// Whole seconds and a fraction, as in rx_time.
using op_time = std::pair<uint64_t, double>;

struct op_tag {
    int64_t offset; ///< among the call's items on its port
    std::string key;
    /// Empty also for an input's tag whose value is of another type.
    std::variant<std::monostate, int64_t, double, op_time, op_fields> value;
    bool names_its_block = false;
    int port = -1; ///< below 0 for every output
};

/// A dictionary, or with `samples` a PDU.
struct op_message {
    std::string port;
    op_fields fields;
    std::optional<std::vector<std::complex<float>>> samples = {};
};

/// What an op asks of a flowgraph beyond a fixed rate.
struct op_traits {
    /// Its counts depend on the samples, so it overrides op::work().
    bool counts_vary = false;
    /// It holds items or messages back, so it must get a last offer.
    bool drains = false;
    /// Though its counts vary, tags move by the rate of its shape.
    bool keeps_tags_at_rate = false;
    bool reads_tags = false;
    /// It shifts frequencies, and does not tell how far.
    bool mixes = false;
    std::vector<std::string> message_ports = {};
};

/// What one call may use. Vectors are by port.
struct op_offer {
    std::vector<int64_t> available;
    int64_t room = 0;     ///< on each output
    bool is_last = false; ///< an input ends here, and so may have less than the op needs
    std::vector<const void*> inputs = {};
    std::vector<void*> outputs = {}; ///< those that are connected
    std::vector<op_tag> tags = {};   ///< of the available items, if the op reads_tags
};

/// By port.
struct op_counts {
    std::vector<int64_t> taken, produced;
};

/// A computation on streams, free of GNU Radio. Beyond rounding, its result does not depend on
/// how the stream is cut into calls.
///
/// Every op is offered items, room and tags, and answers with counts, tags and messages. By default
/// the counts follow from the shape, and all that is left to write is process().
class GPUDSP_API op {
public:
    op(op_shape shape, const std::string& device, op_traits traits = {});
    virtual ~op();
    op(const op&) = delete;
    op& operator=(const op&) = delete;

    const op_shape& shape() const { return d_shape; }
    gpudsp::device& device() const { return d_device; }
    gpudsp::queue& queue() const { return *d_queue; }

    /// Keeps other threads out of the op, and makes its device current.
    std::unique_lock<std::mutex> hold();
    /// As hold(), once queued work has ended: for setters and getters.
    std::unique_lock<std::mutex> pause();

    /// Whether a source, or an op that takes a limited number of items, has ended.
    virtual bool finished() const { return false; }

    /// Called with no work queued, when a run or a call on host arrays ends; may throw, or warn.
    virtual void conclude() {}

    /// Returns to the state after construction.
    void reset();

    // The contract, in the order of a run. It may change between versions.

    const op_traits& traits() const { return d_traits; }
    /// Says how many ports are connected.
    virtual void connect(int /*inputs*/, int /*outputs*/) {}
    /// Says whether anything after the op can read tags. If not, it need not make any.
    void set_tags_read(bool are_read) { d_are_tags_read = are_read; }
    bool are_tags_read() const { return d_are_tags_read; }
    /// Whether a source's samples come at a pace of their own, as a radio's do.
    virtual bool is_live() const { return false; }
    /// How many more items it gives before it is finished(), or INT64_MAX if it cannot tell.
    virtual int64_t items_left() const { return INT64_MAX; }
    /// Begins a new stream. What was learnt stays, and so does all that a twin's stock block keeps.
    void restart();
    /// Calls prepare() with the queue in a dry run. restart() must follow.
    void warm_up(size_t inputs, size_t outputs, int64_t items, int64_t room);
    /// The items on each input without which an offer is of no use, if the counts vary.
    virtual std::vector<int64_t> needs(size_t inputs) { return std::vector<int64_t>(inputs, 1); }
    /// Cuts an offer's counts down to what the op may use, before any memory is found for them.
    /// Returns false if it can do nothing now.
    virtual bool accept(op_offer& offer);
    /// Enqueues the work on an accepted offer. Last offers are repeated until finished(), but a
    /// sink that takes all gets one more, empty one.
    op_counts serve(const op_offer& offer);
    /// Those of the last serve().
    const std::vector<op_tag>& tags() const { return d_tags; }
    std::vector<op_message> take_messages();
    virtual bool passes_tags(int /*from*/, int /*to*/) const { return true; }
    /// Where the tag of an item that the last serve() took lands, or nothing if it is dropped.
    /// `item` and the result count from the start of that call.
    virtual std::optional<int64_t> place_tag(int from, int to, int64_t item) const;

    // A fixed rate. If the counts vary, these give their bounds.

    /// The most of `available` items that the op takes when `room` output items are free.
    int64_t items_for(int64_t available, int64_t room);
    /// The output items that the next `items` give.
    int64_t outputs_for(int64_t items) const;
    /// Serves `items` on each input, with room for outputs_for() them.
    op_counts run(const std::vector<const void*>& inputs, const std::vector<void*>& outputs,
                  int64_t items);

protected:
    /// Must not wait for the device.
    virtual void process(const op_call& call);
    /// How many of `wanted` items can go ahead now.
    virtual int64_t ready(int64_t wanted) { return wanted; }
    /// How many of its `items` the last process() dealt with.
    virtual int64_t completed(int64_t items) { return items; }
    virtual void on_restart() {}
    virtual void on_reset() {}
    /// The output items that a stream's first `items` give.
    virtual int64_t outputs_after(int64_t items) const;

    // The rest of the contract.

    /// It may wait for as much of its work as its counts and messages depend on.
    virtual op_counts work(const op_offer& offer);
    /// Loads kernels, plans FFTs and reserves memory for offers up to `largest`, whose pointers
    /// lead nowhere. By default it goes through calls of each size.
    virtual void prepare(const op_offer& largest);
    void add_tag(op_tag tag) { d_tags.push_back(std::move(tag)); }
    void send(op_message message) { d_messages.push_back(std::move(message)); }

    /// Changes all but the ports. Frames, and op_call::first, count from here.
    void reshape(const op_shape& changed);
    void set_frame(int64_t frame_in, int64_t frame_out);
    /// The items taken since the last restart() or reshape().
    int64_t taken() const { return d_frames.taken; }
    /// The items of an unfinished frame that still count after a restart().
    virtual int64_t items_carried_over() const { return 0; }
    /// The next `items`, a multiple of the step, are processed, but their outputs are not passed
    /// on.
    void set_discarded_items(int64_t items) { d_to_discard = items; }
    int64_t discarded_items() const { return d_to_discard; }

private:
    struct frame_position {
        int64_t taken = 0, carried_over = 0, discarded_outputs = 0;
        int64_t first_input = 0, first_output = 0; ///< of the last call, in the stream
    };

    std::optional<int64_t> place_by_frames(int64_t item) const;

    op_shape d_shape;
    op_traits d_traits;
    gpudsp::device& d_device;
    std::unique_ptr<gpudsp::queue> d_queue;
    std::mutex d_turnstile, d_mutex;
    frame_position d_frames;
    int64_t d_to_discard = 0;
    op_counts d_last_call, d_since_restart; ///< if the counts vary
    bool d_are_tags_read = false;
    std::vector<op_tag> d_tags;
    std::vector<op_message> d_messages;
};

} // namespace gr::gpudsp
