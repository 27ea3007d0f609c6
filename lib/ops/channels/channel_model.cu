#include "ops/channels/channel_model.h"

#include "ops/sources/signals.cuh"

namespace gr::gpudsp {
namespace {

constexpr int fraction_bits = 32, resampler_taps = 8, resampler_steps = 128;
constexpr int64_t one_sample = int64_t(1) << fraction_bits, pool_size = 16384;

/// Stock casts it. For a negative one C++ defines no result, and these are the processors' own.
uint64_t seed_of(double seed)
{
#ifdef __aarch64__
    return uint64_t(std::max(seed, 0.0));
#else
    return seed < 0 ? uint64_t(int64_t(seed)) : uint64_t(seed);
#endif
}

GPUDSP_HD int nearest_step(uint32_t fraction)
{
    return int(rintf(float(fraction) * (0x1p-32f * resampler_steps)));
}

GPUDSP_HD cf32 interpolated(const float* taps, const cf32* x)
{
    cf32 sum{};
    GPUDSP_UNROLL
    for (int j = 0; j < resampler_taps; j++)
        sum = multiply_add(taps[j], x[j], sum);
    return sum;
}

struct at_any_place {
    stream_view<cf32> in;
    const float* table;
    int64_t first_sample;
    uint64_t first_fraction, stride;

    GPUDSP_HD cf32 operator()(int64_t index) const
    {
        const uint64_t place = first_fraction + uint64_t(index) * stride;
        return interpolated(table + nearest_step(uint32_t(place)) * resampler_taps,
                            in.from(first_sample + int64_t(place >> fraction_bits)));
    }
};

/// With an epsilon of 1 the taps stay the same, and a CPU's loop vectorises.
struct at_a_fixed_delay {
    const cf32* in;
    float taps[resampler_taps];

    GPUDSP_HD cf32 operator()(int64_t index) const { return interpolated(taps, in + index); }
};

struct turned_with_noise {
    const cf32 *signal, *noise;
    fixed_phase phase, step;

    GPUDSP_HD cf32 operator()(int64_t index) const
    {
        return (*this)(index, phasor(half_turns_of(phase + uint64_t(index) * step)));
    }
    GPUDSP_HD cf32 operator()(int64_t index, cf32 turn) const
    {
        return signal[index] * turn + noise[index];
    }
};

} // namespace

channel_op::channel_op(const std::string& name, const settings& first,
                       const std::vector<std::vector<float>>& table, stock_compiler compiler,
                       const std::string& device)
    : op(stream_shape<cf32>(name, 1), device), d_table(table),
      d_history(*this, resampler_taps, resampler_taps), d_multipath(*this, 1, stock_form::direct),
      d_noise(*this, int(noise_kind::gaussian), float(first.noise_voltage),
              seed_of(first.noise_seed), pool_size, compiler),
      d_blocks_tags(first.blocks_tags), d_tag_rate(1 / double(float(first.epsilon)))
{
    std::vector<float> rows;
    for (const std::vector<float>& row : table)
        rows.insert(rows.end(), row.begin(), row.end());
    d_table_on_device.assign(*this, rows);
    set_frequency_offset(first.frequency_offset);
    set_epsilon(first.epsilon);
    set_taps(first.taps);
    d_length_in_last_call = int64_t(d_taps.size());
}

void channel_op::set_frequency_offset(double cycles_a_sample)
{
    d_step = stock_phase_of(float(2 * pi * cycles_a_sample));
}

void channel_op::set_epsilon(double inputs_an_output)
{
    count_from_here(int64_t(std::ldexp(float(inputs_an_output), fraction_bits)), left_to_skip());
}

double channel_op::epsilon() const { return std::ldexp(double(d_stride), -fraction_bits); }

void channel_op::set_taps(complex_taps taps)
{
    taps.resize(std::max<size_t>(taps.size(), 2));
    count_from_here(d_stride, left_to_skip() + load_taps(taps));
    d_taps = std::move(taps);
}

/// Returns how many outputs stock's filter skips for their length.
int64_t channel_op::load_taps(const complex_taps& taps)
{
    stock_window window = d_window;
    const int64_t skipped = window.resize(int64_t(taps.size()));
    complex_taps delayed(window.lag());
    delayed.insert(delayed.end(), taps.begin(), taps.end());
    d_multipath->set_taps(delayed);
    d_window = window;
    return skipped;
}

/// Stock's resampler waits for one input more than its taps cover.
int64_t channel_op::resampled_after(int64_t items) const
{
    const place span = place(items - resampler_taps) * one_sample - d_first;
    return span > 0 ? int64_t((span + d_stride - 1) / d_stride) : 0;
}

int64_t channel_op::outputs_after(int64_t items) const
{
    return std::max<int64_t>(resampled_after(items) - d_skipped, 0);
}

/// From the next input.
channel_op::place channel_op::next_place() const
{
    return d_first + place(resampled_after(taken())) * d_stride - place(taken()) * one_sample;
}

int64_t channel_op::left_to_skip() const
{
    return std::max<int64_t>(d_skipped - resampled_after(taken()), 0);
}

void channel_op::count_from_here(int64_t stride, int64_t skipped)
{
    const place first = next_place();
    op_shape changed = shape();
    changed.irregular_rate = double(one_sample) / double(stride);
    changed.frame_out = divide_up(one_sample, stride);
    reshape(changed);
    d_first = first;
    d_stride = stride;
    d_skipped = skipped;
}

std::optional<int64_t> channel_op::place_tag(int /*from*/, int /*to*/, int64_t item) const
{
    return std::llround(double(d_before_call.in + item) * d_tag_rate) - d_before_call.out;
}

void channel_op::start_as_stock(const stock_start& how)
{
    d_window.start(how, d_length_in_last_call);
    d_skipped = d_skipped_at_start = load_taps(d_taps);
}

void channel_op::on_restart()
{
    d_history.clear();
    d_multipath->restart();
    d_first = d_fraction;
    d_skipped = d_skipped_at_start;
    d_after_call = {};
}

void channel_op::on_reset()
{
    d_first = d_fraction = 0;
    d_skipped = d_skipped_at_start = 0;
    d_length_in_last_call = int64_t(d_taps.size());
    d_phase = 0;
    d_noise.reset();
}

int64_t channel_op::ready(int64_t wanted)
{
    // Longer filters go by FFT, which costs no more than this.
    const auto taps = double(std::min<size_t>(d_taps.size(), 64));
    return items_for_a_moment(*this, wanted, shape().irregular_rate * (resampler_taps + taps));
}

void channel_op::resample(stream_view<cf32> in, place first, cf32* out, int64_t count)
{
    const auto sample = int64_t(first >> fraction_bits);
    const auto fraction = uint32_t(first);
    const bool has_fixed_delay = device().is_host() && d_stride == one_sample;
    const int64_t general = has_fixed_delay ? std::clamp<int64_t>(-sample, 0, count) : count;
    generate(queue(), out, general,
             at_any_place{in, d_table_on_device.get(), sample, fraction, uint64_t(d_stride)});
    if (general < count) {
        at_a_fixed_delay rest{in.from(sample + general)};
        std::copy_n(d_table[nearest_step(fraction)].begin(), resampler_taps, rest.taps);
        generate(queue(), out + general, count - general, rest);
    }
}

void channel_op::mix_and_add(const cf32* signal, const cf32* noise, cf32* out, int64_t count)
{
    const turned_with_noise element{signal, noise, d_phase, d_step};
    if (device().is_host())
        generate_from_phasors(queue(), out, count, d_phase, d_step, element);
    else
        generate(queue(), out, count, element);
    if (!queue().is_dry_run())
        d_phase += uint64_t(count) * d_step;
}

void channel_op::process(const op_call& call)
{
    const stream_view<cf32> in = d_history.before(call.in<cf32>(), call.items);
    const int64_t resampled = resampled_after(taken() + call.items) - resampled_after(taken());
    const int64_t skipped = resampled - call.produced;
    const int64_t piece = std::min(resampled, scratch_items<cf32>(device(), 2));
    cf32 *scratch = d_scratch.reserve(device(), piece),
         *filtered = d_filtered.reserve(device(), piece);
    const place start = next_place();
    in_pieces(resampled, piece, [&](int64_t first, int64_t count) {
        resample(in, start + place(first) * d_stride, scratch, count);
        d_multipath.run(scratch, filtered, count);
        const int64_t unused = std::max<int64_t>(skipped - first, 0), kept = count - unused;
        if (kept <= 0)
            return;
        d_noise.pick(scratch, kept);
        mix_and_add(filtered + unused, scratch, call.out<cf32>() + (first + unused - skipped),
                    kept);
    });
    d_history.advance();
    if (queue().is_dry_run())
        return;
    d_fraction = uint32_t(start + place(resampled) * d_stride);
    d_length_in_last_call = int64_t(d_taps.size());
    d_before_call = d_after_call;
    d_after_call = {d_before_call.in + call.items, d_before_call.out + call.produced};
}

} // namespace gr::gpudsp
