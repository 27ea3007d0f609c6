#include "ops/filter/filter.h"

#include "fft/fft_engine.h"
#include "fusion/deferred_maps.h"
#include "fusion/fused_demodulator.h"
#include "ops/elementwise/maps.cuh"
#include "ops/elementwise/phase.cuh"
#include "ops/filter/convolution.h"
#include "ops/filter/filter_job.h"
#include "ops/filter/lane_filters.h"
#include "ops/filter/uneven_blocks.cuh"
#include "ops/filter_bank/column_filters.h"
#include "ops/filter_bank/shared_bank.h"

#include <gnuradio/gpudsp/generate.h>

#include <numeric>

namespace gr::gpudsp {
namespace {

/// Overlap-save in separate passes. Row b * lanes + lane is that lane's part of block first + b.
template <class S, class T>
struct block_rows {
    fast_filter_job<S> job;
    int64_t lanes, first;
    cx<T>* rows;

    GPUDSP_HD int64_t block_of(int64_t row) const { return lanes == 1 ? row : row / lanes; }
};

template <class S, class T>
struct gather_block : block_rows<S, T> {
    GPUDSP_HD cx<T> operator()(int64_t row, int64_t place) const
    {
        const auto& job = this->job;
        const int64_t block = this->block_of(row), lanes = this->lanes;
        const int64_t start = (this->first + block + 1) * job.hop - job.size;
        const S* in = job.in.from(start * lanes) + (row - block * lanes);
        const cf32 sample = start + place < job.items ? as_complex(in[place * lanes]) : cf32{};
        return {sample.re, sample.im};
    }
};

template <class S, class T>
struct kept_sample : block_rows<S, T> {
    detail::divider per_block;

    GPUDSP_HD S operator()(int64_t output, int64_t lane) const
    {
        const auto& job = this->job;
        const int64_t block = per_block.quotient(output);
        const int64_t place =
            job.size - job.hop + (output - block * per_block.by()) * job.decimation;
        return job.sample(this->rows[(block * this->lanes + lane) * job.size + place]);
    }
};

template <class S, class T>
struct decimated {
    const cx<T>* in;
    int64_t decimation;
    GPUDSP_HD S operator()(int64_t i) const
    {
        return fast_filter_job<S>::sample(in[i * decimation]);
    }
};

/// Does to an output of the direct form all that the compiled convolution does to its own.
template <class S>
struct finished_output {
    void* out;
    int64_t lanes;
    fixed_phase phase = 0, step = 0;
    map_chain maps = {};

    GPUDSP_HD void operator()(int64_t output, int64_t lane, int64_t /*channel*/, S value) const
    {
        if constexpr (is_complex<S>)
            if (phase || step)
                value = value * phasor(half_turns_of(phase + uint64_t(output) * step));
        store_mapped(maps, out, output * lanes + lane, value);
    }
};

struct finish_banked {
    banked_outputs banked;
    finished_output<cf32> store;
    GPUDSP_HD void operator()(int64_t output) const { store(output, 0, 0, banked[output]); }
};

template <class S, class Tap>
class filter final : public filter_op, public absorber {
public:
    filter(const filter_settings& settings, const std::string& device)
        : filter_op(shape_for(settings), device), d_history(*this, 0), d_uneven(*this),
          d_demodulator(*this)
    {
        d_settings = settings;
    }

    void load_taps(const complex_taps& taps) override
    {
        const int64_t phases = d_settings.interpolation, lanes = d_settings.vlen;
        checks(shape().name).values("taps", taps, 1, std::min(max_taps, 16 * max_taps / lanes));
        const int64_t length = divide_up(int64_t(taps.size()), phases);
        std::vector<Tap> by_phase(phases * length);
        for (int64_t n = 0; n < int64_t(taps.size()); n++)
            by_phase[n % phases * length + length - 1 - n / phases] =
                fast_filter_job<Tap>::sample(to_cx<float>(taps[n]));

        const int64_t compiled = needs_double(length) ? 0 : compiled_size(length),
                      step = d_settings.decimation;
        const int64_t size = compiled ? compiled : size_for_passes(length);
        const int64_t hop = size ? (size - length + 1) / step * step : 0;
        const int64_t kept = size ? size - hop : length - 1;
        const int64_t for_a_bank = translates() && length >= step ? whole_rows(length, step) : 0;
        d_history.lengthen(std::max(kept, for_a_bank) * lanes,
                           std::max({size, length, for_a_bank}) * lanes);
        d_spare.length = length;
        d_spare.is_by_lane = false;
        if (compiled)
            d_spare.taps.assign(*this, by_phase);
        else
            prepare_direct(d_spare, std::move(by_phase));
        d_spare.size = int(size);
        d_spare.hop = int(hop);
        prepare_blocks(d_spare, taps, compiled > 0);
        std::swap(d_form, d_spare);
    }

    void load_lane_taps(const complex_taps& taps) override
    {
        const int64_t phases = d_settings.interpolation, lanes = d_settings.vlen;
        const int64_t given = int64_t(taps.size()) / lanes, length = divide_up(given, phases);
        const checks check(shape().name);
        check.range("the number of taps for each lane", given, 1, max_lane_taps);
        check.range("the number of taps in all lanes and phases", phases * length * lanes, 1,
                    max_taps);
        std::vector<Tap> by_phase(phases * length * lanes);
        for (int64_t lane = 0; lane < lanes; lane++)
            for (int64_t n = 0; n < given; n++)
                by_phase[(n % phases * length + length - 1 - n / phases) * lanes + lane] =
                    fast_filter_job<Tap>::sample(to_cx<float>(taps[lane * given + n]));
        d_history.lengthen((length - 1) * lanes, length * lanes);
        form next{length};
        next.is_by_lane = true;
        next.taps.assign(*this, by_phase);
        d_spare = std::exchange(d_form, next);
    }

private:
    /// The taps as the device uses them. A `size` of 0 means the direct form alone.
    struct form {
        int64_t length = 0;
        int size = 0, hop = 0;
        bool is_by_lane = false;
        band_shape band;
        device_array<Tap> taps, banded_taps;
        device_array<cf32> response;
        device_array<cf64> double_response;
        std::shared_ptr<convolution<S>> compiled;
        std::shared_ptr<array_fft<float>> fft; ///< for separate passes
        std::shared_ptr<array_fft<double>> double_fft;
    };

    static op_shape shape_for(const filter_settings& settings)
    {
        const port stream = port_of<S>(vector_dims(settings.vlen));
        const int64_t common = std::gcd(settings.interpolation, settings.decimation);
        const bool is_real = settings.kind == filter_kind::fcc;
        op_shape shape{settings.name, {is_real ? port_of<float>(stream.dims) : stream}, {stream}};
        shape.frame_in = settings.decimation / common;
        shape.frame_out = settings.interpolation / common;
        shape.nearest_tags = true;
        shape.gradual = settings.lead.has_value();
        shape.step = shape.gradual ? 1 : 0;
        shape.lead_in = settings.lead.value_or(0);
        return shape;
    }

    bool needs_double(int64_t length) const
    {
        return d_settings.form == stock_form::direct && length > longest_redone_filter;
    }

    bool slides_on_gpu(int64_t length) const
    {
        return device().is_cuda() &&
               slides(d_settings.interpolation, d_settings.decimation, length, d_settings.vlen);
    }

    /// The FFT's size where a compiled convolution is fastest, else 0.
    int64_t compiled_size(int64_t length) const
    {
        const int64_t span = length + d_settings.decimation, work = length / d_settings.decimation;
        // Up to here the direct form keeps up with memory, as a short block does at any length.
        constexpr int64_t free_taps = 16, free_taps_an_input = 2;
        if (d_settings.interpolation > 1 || length < free_taps || work < free_taps_an_input)
            return 0;
        if (d_settings.vlen > 1)
            return compiled_size_for_lanes(span, work);
        // A block's overlap is wasted work, and each larger size costs more for each sample.
        constexpr std::pair<int64_t, int64_t> sizes_and_longest_spans[] = {
            {1024, 256}, {4096, 2048}, {16384, 12288}, {8192, 6144}, {4096, 3072}};
        constexpr int64_t longest_that_beats_sliding = 2048, work_that_slides_faster = 96;
        if (span > longest_that_beats_sliding && work < work_that_slides_faster &&
            slides_on_gpu(length))
            return 0;
        for (const auto& [size, longest_span] : sizes_and_longest_spans)
            if (span <= longest_span && convolution<S>::takes_one_pass(device(), size, 1))
                return size;
        constexpr int64_t shortest_in_three_passes = 1 << 16;
        const int64_t size = std::max(shortest_in_three_passes, int64_t(1) << log2_up(4 * span));
        return work >= work_that_slides_faster && convolution<S>::takes_three_passes(device(), size)
                   ? size
                   : 0;
    }

    int64_t compiled_size_for_lanes(int64_t span, int64_t work) const
    {
        // A warp slides down a few lanes with much of each load wasted.
        constexpr int64_t few_lanes = 8, work_that_slides_faster = 32;
        const int64_t lanes = d_settings.vlen;
        if (lanes >= few_lanes && work < work_that_slides_faster)
            return 0;
        // Each call copies a block of every lane into the history.
        constexpr int64_t values_in_all_lanes = 1 << 20;
        constexpr std::pair<int64_t, int64_t> sizes_and_longest_spans[] = {
            {256, 64}, {512, 160}, {1024, 640}, {2048, 1280}, {4096, 3072}};
        for (const auto& [size, longest_span] : sizes_and_longest_spans)
            if (span <= longest_span && size * lanes <= values_in_all_lanes &&
                convolution<S>::takes_one_pass(device(), size, lanes))
                return size;
        return 0;
    }

    /// The FFT's size for separate passes, or 0 where the direct form is faster.
    int64_t size_for_passes(int64_t length) const
    {
        if (shape().gradual || d_settings.interpolation > 1)
            return 0;
        const int64_t span = length + d_settings.decimation, work = length / d_settings.decimation;
        // In taps for each input. Separate passes cost about this much; on the CPU less, unless
        // real samples leave half of each complex FFT empty.
        const int64_t break_even = device().is_cuda() ? 256 : is_complex<S> ? 48 : 128;
        // Short FFTs are slow, but every lane needs a block's memory.
        constexpr int64_t values_in_all_lanes = 1 << 23;
        const int64_t shortest = std::min<int64_t>(1024, values_in_all_lanes / d_settings.vlen);
        const int64_t spans = needs_double(length) ? 2 : 4; // the same memory for each tap
        return work < break_even ? 0 : int64_t(1) << log2_up(std::max(shortest, spans * span));
    }

    void prepare_direct(form& next, std::vector<Tap> by_phase)
    {
        const int64_t phases = d_settings.interpolation, step = d_settings.decimation;
        next.band = {};
        if (slides_on_gpu(next.length))
            by_phase.resize(next.length + direct_filter_job<S, Tap>::padding_rows * step);
        else if (device().is_cuda() && d_settings.vlen == 1)
            next.band = {phases, step, next.length};
        if (next.band.span)
            next.banded_taps.assign(*this,
                                    banded_taps(next.band, by_phase, phases, step, next.length));
        next.taps.assign(*this, by_phase);
    }

    void prepare_blocks(form& next, const complex_taps& taps, bool is_compiled)
    {
        const int64_t size = next.size;
        const bool is_double = needs_double(next.length), has_same_size = size == d_form.size;
        next.fft = has_same_size && !is_compiled && !is_double ? d_form.fft : nullptr;
        next.double_fft = has_same_size && is_double ? d_form.double_fft : nullptr;
        next.compiled = has_same_size && is_compiled ? d_form.compiled : nullptr;
        if (size == 0)
            return;
        if (is_double)
            return prepare_passes(next.double_fft, next.double_response, taps, size);
        if (!is_compiled)
            return prepare_passes(next.fft, next.response, taps, size);
        if (!next.compiled)
            next.compiled = std::make_shared<convolution<S>>(
                *this, size, d_settings.vlen, d_settings.decimation > 1 || translates());
        next.response.assign(*this, padded<float>(taps, size));
        next.compiled->transform(next.response.get());
    }

    /// With the inverse FFT's scale.
    template <class T>
    static std::vector<cx<T>> padded(const complex_taps& taps, int64_t size)
    {
        std::vector<cx<T>> values(size);
        for (size_t n = 0; n < taps.size(); n++)
            values[n] = 1 / T(size) * cx<T>{taps[n].real(), is_complex<Tap> ? taps[n].imag() : 0};
        return values;
    }

    template <class T>
    void prepare_passes(std::shared_ptr<array_fft<T>>& fft, device_array<cx<T>>& response,
                        const complex_taps& taps, int64_t size)
    {
        if (!fft)
            fft = std::make_shared<array_fft<T>>(device(), queue(), std::vector{size});
        response.assign(*this, padded<T>(taps, size));
        fft->run({response.get(), response.get(), 1, true});
        fft->prepare({nullptr, nullptr, 0, false, false, response.get()});
    }

    int64_t start_of(const op_call& call) const
    {
        return int64_t(__int128_t(outputs_after(call.first)) * d_settings.decimation -
                       __int128_t(call.first - shape().lead_in) * d_settings.interpolation);
    }

    void clear_history() override { d_history.clear(); }

    /// Other forms would gain nothing. The fake device has only those, and tests the plans.
    bool can_absorb() const override
    {
        return may_compile && (d_form.compiled || !device().is_cuda());
    }
    bool can_demodulate() const override { return is_complex<S> && d_settings.vlen == 1; }
    bool can_load_maps() const override
    {
        return can_absorb() && d_settings.kind != filter_kind::fcc;
    }
    bool is_one_pass() const { return d_form.compiled && d_form.compiled->is_one_pass(); }

    void process(const op_call& call) override
    {
        const stream_view<S> in = d_history.before(samples_of(call), call.items * d_settings.vlen);
        if (demodulates())
            filter_and_demodulate(call, in);
        else if (!take_from_bank(call, in, store_in(call.outputs[0], absorbed)))
            filter_alone(call, in, store_in(call.outputs[0], absorbed));
        d_history.advance();
        note_outputs(call.produced);
    }

    finished_output<S> store_in(void* out, const map_chain& maps = {}) const
    {
        return {out, d_settings.vlen, d_translation.phase, d_translation.output_step, maps};
    }

    void filter_and_demodulate(const op_call& call, stream_view<S> in)
    {
        const demodulation demodulated = d_demodulator.begin(call, absorbed);
        const finished_output<S> store = store_in(demodulated.samples);
        fused_demodulator::stretches done;
        const bool is_banked = take_from_bank(call, in, store);
        if (!is_banked && is_one_pass()) {
            convolve(call, in, store, demodulated);
            done = {d_form.hop / d_settings.decimation, d_uneven.marks()};
        } else if (!is_banked) {
            filter_alone(call, in, store);
        }
        d_demodulator.finish(call, done, discarded_items() == 0);
    }

    bool take_from_bank(const op_call& call, [[maybe_unused]] stream_view<S> in,
                        [[maybe_unused]] const finished_output<S>& store)
    {
        // A run's history begins with zeros, where the other filters may have samples.
        if (!d_seat.bank || queue().is_dry_run() || call.first < d_form.length)
            return false;
        if constexpr (is_complex<S>)
            return d_seat.bank->serve(
                d_seat.channel, queue(), in, call.items,
                d_seat.first_output + call.first / d_settings.decimation,
                [&](banked_outputs banked) {
                    for_each(queue(), call.produced, finish_banked{banked, store});
                });
        return false;
    }

    void filter_alone(const op_call& call, stream_view<S> in, const finished_output<S>& store)
    {
        if (d_form.compiled)
            return convolve(call, in, store);
        if (store.maps.length == 0)
            return filter_in_steps(call, in, static_cast<S*>(store.out));
        const int64_t count = call.produced * d_settings.vlen;
        S* unmapped = d_unmapped_outputs.reserve(device(), count);
        filter_in_steps(call, in, unmapped);
        enqueue_maps(
            *this,
            {unmapped, nullptr, store.out, count, sizeof(S), map_chain_job::one_input, store.maps},
            false);
    }

    /// Empty if uneven blocks stay as they are. A transform holds `together` blocks.
    std::optional<filtered_blocks<S, Tap>> blocks_of(const op_call& call, stream_view<S> in,
                                                     int together) const
    {
        if (d_form.length > longest_redone_filter && !d_form.double_fft)
            return {};
        // Stock's FFT filter and DC blocker spread their errors too, at a cost that hardly grows
        // with their length. Computing a long one directly would make us far slower than they are.
        constexpr int64_t longest_for_range = 1 << 12;
        const bool is_direct = d_settings.form == stock_form::direct;
        filtered_blocks<S, Tap> blocks{in, call.items, call.produced, d_settings.vlen};
        blocks.decimation = d_settings.decimation;
        blocks.start = start_of(call);
        blocks.oldest = blocks.start + d_form.hop - d_form.size;
        blocks.inputs_in_block = d_form.size + int64_t(together - 1) * d_form.hop;
        blocks.outputs_in_block = int64_t(together) * d_form.hop / d_settings.decimation;
        blocks.taps = d_form.taps.get();
        blocks.length = d_form.length;
        blocks.unmapped = d_unmapped_input;
        blocks.quiet = is_direct || d_form.length <= longest_for_range ? quiet_power : 0;
        if (d_form.double_fft) {
            blocks.quiet = quiet_power_in_double;
            blocks.is_silence_quiet = false;
        }
        return blocks;
    }

    /// If it demodulates, `store` is for the samples before that.
    void convolve(const op_call& call, stream_view<S> in, const finished_output<S>& store,
                  demodulation demodulated = {})
    {
        const auto blocks = blocks_of(call, in, is_complex<S> ? 1 : 2);
        convolution_job<S> job{in, store.out, call.items, call.produced, start_of(call)};
        job.hop = d_form.hop;
        job.decimation = int(d_settings.decimation);
        job.lanes = int(d_settings.vlen);
        job.phase = store.phase;
        job.step = store.step;
        job.maps = store.maps;
        job.unmapped = d_unmapped_input;
        if (demodulated.samples) {
            job.demodulated = demodulated;
            job.out = call.outputs[0];
            job.maps = d_demodulator.later_maps();
        }
        job.energies = blocks ? d_uneven.energies_for(*blocks) : nullptr;
        job.response = d_form.response.get();
        d_form.compiled->run(job);
        if (blocks)
            d_uneven.redo(*blocks, store, job.energies);
    }

    void filter_in_steps(const op_call& call, stream_view<S> in, S* out)
    {
        const int64_t lanes = d_settings.vlen, step = d_settings.decimation;
        const bool fills_a_block = call.produced * d_form.length >= 4 * int64_t(d_form.size);
        if ((d_form.fft || d_form.double_fft) && fills_a_block) {
            const fast_filter_job<S> job{in, out, call.items, d_form.size, d_form.hop, int(step)};
            if (d_form.fft)
                filter_in_passes(job, *d_form.fft, d_form.response.get(), d_rows);
            else
                filter_in_passes(job, *d_form.double_fft, d_form.double_response.get(),
                                 d_double_rows);
            if (const auto blocks = blocks_of(call, in, 1))
                d_uneven.redo(*blocks, finished_output<S>{out, lanes});
        } else if (d_form.is_by_lane) {
            enqueue_lane_filters(*this, direct_job(call, in, out));
        } else {
            enqueue(queue(), direct_job(call, in, out));
        }
        if constexpr (is_complex<S>)
            if (d_translation.phase || d_translation.output_step)
                rotate(queue(), out, out, call.produced, lanes, d_translation.phase,
                       d_translation.output_step);
    }

    direct_filter_job<S, Tap> direct_job(const op_call& call, stream_view<S> in, S* out) const
    {
        direct_filter_job<S, Tap> job{in, d_form.taps.get(), out, call.produced};
        job.lanes = d_settings.vlen;
        job.length = d_form.length;
        job.interpolation = d_settings.interpolation;
        job.decimation = d_settings.decimation;
        job.start = start_of(call);
        job.items = call.items;
        job.outputs_before = outputs_after(call.first);
        job.band = d_form.band;
        job.banded_taps = d_form.banded_taps.get();
        return job;
    }

    const S* take_up_maps(const op_call& call)
    {
        const int64_t count = call.items * d_settings.vlen;
        S* samples = d_inputs.reserve(device(), count);
        // The history needs the call's ends, and so does a pair of real blocks that begins in it.
        const int64_t ends = 2 * d_history.extent();
        const auto input = deferred->input(call.inputs[0], count);
        const bool is_fused = input && is_one_pass() && count > 2 * ends;
        deferred->apply(*this, call.inputs[0], 0, is_fused ? ends : count, samples);
        if (is_fused) {
            deferred->apply(*this, call.inputs[0], count - ends, count, samples);
            d_unmapped_input = *input;
        }
        deferred->advance(*this, count);
        return samples;
    }

    const S* samples_of(const op_call& call)
    {
        d_unmapped_input = {};
        if (deferred)
            return take_up_maps(call);
        if constexpr (is_complex<S>)
            if (d_settings.kind == filter_kind::fcc) {
                const int64_t count = call.items * d_settings.vlen;
                cf32* complex = d_inputs.reserve(device(), count);
                generate(queue(), complex, count,
                         applied<maths::from_real_part>{{}, call.in<float>()});
                return complex;
            }
        return call.in<S>();
    }

    template <class T>
    void filter_in_passes(const fast_filter_job<S>& job, array_fft<T>& fft, const cx<T>* response,
                          device_array<cx<T>>& scratch)
    {
        const int64_t lanes = d_settings.vlen, per_block = job.hop / job.decimation;
        in_pieces(
            job.blocks(), scratch_items<cx<T>>(device(), 2 * lanes * job.size),
            [&](int64_t first, int64_t blocks) {
                const int64_t count = blocks * lanes;
                cx<T>* rows = scratch.reserve(device(), 2 * count * job.size);
                cx<T>* spectra = rows + count * job.size;
                const block_rows<S, T> layout{job, lanes, first, rows};
                generate(queue(), rows, count, job.size, gather_block<S, T>{layout});
                fft.run({rows, spectra, count, true});
                fft.run(fft_job<T>{spectra, rows, count, false, false, response});
                const int64_t outputs =
                    std::min(blocks * per_block, job.items / job.decimation - first * per_block);
                S* const out = job.out + first * per_block * lanes;
                if (lanes > 1 || device().is_cuda())
                    return generate(queue(), out, outputs, lanes,
                                    kept_sample<S, T>{layout, detail::divider(per_block)});
                // Block by block, the CPU need not divide for each sample.
                in_pieces(outputs, per_block, [&](int64_t done, int64_t kept) {
                    const cx<T>* fresh = rows + (done / per_block + 1) * job.size - job.hop;
                    generate(queue(), out + done, kept, decimated<S, T>{fresh, job.decimation});
                });
            });
    }

    history<S> d_history;
    uneven_blocks d_uneven;
    form d_form, d_spare; // new taps go into the spare one, so that a failure changes nothing
    fused_demodulator d_demodulator;
    unmapped_input d_unmapped_input; ///< of this call
    device_array<cf32> d_rows;
    device_array<cf64> d_double_rows;
    device_array<S> d_inputs, d_unmapped_outputs;
};

} // namespace

std::unique_ptr<filter_op> filter_op::without_taps(const filter_settings& settings,
                                                   const std::string& device)
{
    const checks check(settings.name);
    check.range("interpolation", settings.interpolation, 1, max_taps);
    check.range("decimation", settings.decimation, 1, max_taps);
    check.range("vlen", settings.vlen, 1, max_vlen);
    if (settings.kind == filter_kind::ccf)
        return std::make_unique<filter<cf32, float>>(settings, device);
    if (settings.kind != filter_kind::fff)
        return std::make_unique<filter<cf32, cf32>>(settings, device);
    return std::make_unique<filter<float, float>>(settings, device);
}

} // namespace gr::gpudsp
