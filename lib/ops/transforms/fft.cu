#include "ops/transforms/fft.h"

#include "fft/fft_engine.h"
#include "fusion/deferred_maps.h"

#include <gnuradio/gpudsp/generate.h>

#include <array>

namespace gr::gpudsp {
namespace {

class windowed_fft final : public windowed_fft_op, public absorber {
public:
    windowed_fft(const op_shape& shape, int64_t size, bool forward,
                 const std::vector<float>& window, bool shift, const std::string& device)
        : windowed_fft_op(shape, device), d_size(size), d_forward(forward), d_shift(shift),
          d_fft(this->device(), queue(), {size})
    {
        // A shift on one side of a transform is a phase ramp on the other.
        if (shift && !forward)
            d_after.assign(*this, ramp(-(size / 2), {}));
        set_window(window);
    }

    void set_window(const std::vector<float>& window) override
    {
        const checks check(shape().name);
        check.that(window.empty() || int64_t(window.size()) == d_size, "the length of window",
                   window.size(), text("0 or fft_size, ", d_size));
        check.finite("window", window);
        const bool ramped = d_shift && d_forward;
        device_array<cf32> before;
        device_array<float> real_before;
        if (ramped || !window.empty()) {
            const std::vector<cf32> weights = ramp(ramped ? d_size / 2 : 0, window);
            before.assign(*this, weights);
            if (d_fft.can_apply_maps() && (!ramped || d_size % 2 == 0)) {
                std::vector<float> real(d_size);
                std::transform(weights.begin(), weights.end(), real.begin(), maths::real_part{});
                real_before.assign(*this, real);
            }
        }
        fft_job<float> next = job_for(nullptr, nullptr, 0);
        next.before = before.get();
        next.real_before = real_before.get();
        d_fft.prepare(next);
        d_before = before;
        d_real_before = real_before;
    }

private:
    std::vector<cf32> ramp(int64_t turns, const std::vector<float>& window) const
    {
        std::vector<cf32> weights(d_size);
        for (int64_t n = 0; n < d_size; n++)
            weights[n] =
                to_cx<float>(root_of_unity(n * turns, d_size) * (window.empty() ? 1.0 : window[n]));
        return weights;
    }

    fft_job<float> job_for(const void* in, cf32* out, int64_t count) const
    {
        fft_job<float> job{in, out, count, d_forward};
        job.real_input = !shape().inputs[0].type.complex;
        job.before = d_before.get();
        job.real_before = d_real_before.get();
        job.after = d_after.get();
        return job;
    }
    bool can_absorb() const override { return may_compile && d_fft.can_apply_maps(); }
    bool can_load_maps() const override { return may_compile; }
    void process(const op_call& call) override
    {
        fft_job<float> job = job_for(call.inputs[0], call.out<cf32>(), call.items);
        if (deferred)
            take_up_maps(job, call.items * d_size);
        d_fft.run(job, absorbed);
        if (deferred)
            deferred->advance(*this, call.items * d_size);
    }
    void take_up_maps(fft_job<float>& job, int64_t count)
    {
        if (const auto input = deferred->input(job.in, count); input && d_fft.can_apply_maps()) {
            job.unmapped = *input;
            return;
        }
        cf32* samples = d_mapped.reserve(device(), count);
        job.real_input ? deferred->apply(*this, job.in, 0, count, reinterpret_cast<float*>(samples))
                       : deferred->apply(*this, job.in, 0, count, samples);
        job.in = samples;
    }

    int64_t d_size;
    bool d_forward, d_shift;
    array_fft<float> d_fft;
    device_array<cf32> d_before, d_after, d_mapped;
    device_array<float> d_real_before;
};

/// Removing the mean along the transformed axes clears the bins where all their indices are 0.
template <class T>
struct clear_mean_bins {
    cx<T>* spectra;
    int64_t lengths[3], kept[3]; // kept: the length, or 1 for a transformed axis

    GPUDSP_HD void operator()(int64_t index) const
    {
        int64_t place = 0, stride = 1;
        for (int axis = 2; axis >= 0; axis--) {
            place += index % kept[axis] * stride;
            index /= kept[axis];
            stride *= lengths[axis];
        }
        spectra[index * stride + place] = {};
    }
};

struct fft_settings {
    std::vector<int64_t> shape;
    std::vector<bool> transformed;
    bool forward, remove_mean;
    double scale;
};

template <class T>
class fft final : public op, public absorber {
public:
    fft(const fft_settings& settings, const std::string& device)
        : op({"fft", {port_of<cx<T>>(settings.shape)}, {port_of<cx<T>>(settings.shape)}}, device),
          d_settings(settings), d_fft(this->device(), queue(), settings.shape, settings.transformed)
    {
        d_can_transpose = settings.transformed == std::vector{false, true} &&
                          settings.shape[1] > 1 && d_fft.only_rows()->prepare_transposing();
    }

private:
    bool can_absorb() const override
    {
        return may_compile && d_fft.only_rows() && d_fft.only_rows()->can_apply_maps() &&
               !d_settings.remove_mean;
    }
    bool can_transpose() const override { return d_can_transpose; }
    void process(const op_call& call) override
    {
        if (transposes || absorbed.length > 0) {
            array_fft<T>& rows = *d_fft.only_rows();
            const int64_t height = saturating_product(d_settings.shape) / rows.size();
            fft_job<T> job{call.inputs[0], call.out<cx<T>>(), call.items * height,
                           d_settings.forward};
            job.scale = T(d_settings.scale);
            return transposes ? rows.run_transposing(job, height, absorbed)
                              : rows.run(job, absorbed);
        }
        d_fft.run(call.in<cx<T>>(), call.out<cx<T>>(), call.items, d_settings.forward,
                  T(d_settings.scale));
        if (!d_settings.remove_mean)
            return;
        clear_mean_bins<T> clear{call.out<cx<T>>(), {1, 1, 1}, {1, 1, 1}};
        int64_t bins = call.items;
        for (size_t axis = 0; axis < d_settings.shape.size(); axis++) {
            clear.lengths[axis] = d_settings.shape[axis];
            clear.kept[axis] = d_settings.transformed[axis] ? 1 : d_settings.shape[axis];
            bins *= clear.kept[axis];
        }
        for_each(queue(), bins, clear);
    }

    fft_settings d_settings;
    axes_fft<T> d_fft;
    bool d_can_transpose;
};

} // namespace

std::unique_ptr<windowed_fft_op> windowed_fft_op::make(bool real_input, int64_t fft_size,
                                                       bool forward,
                                                       const std::vector<float>& window, bool shift,
                                                       const std::string& device)
{
    const char* name = real_input ? "fft_vfc" : "fft_vcc";
    checks(name).range("fft_size", fft_size, 1, max_fft_size);
    const op_shape shape{
        name, {port(real_input ? "rf32" : "cf32", {fft_size})}, {port("cf32", {fft_size})}};
    return std::make_unique<windowed_fft>(shape, fft_size, forward, window, shift, device);
}

std::unique_ptr<op> make_fft(const std::vector<int64_t>& shape, bool forward,
                             const std::optional<std::vector<int>>& axes, const std::string& dtype,
                             bool remove_mean, double scale, const std::string& device)
{
    const checks check("fft");
    check.grid("shape", shape);
    check.finite("scale", scale);
    const int rank = int(shape.size());
    fft_settings settings{shape, std::vector<bool>(rank, !axes), forward, remove_mean, scale};
    if (axes) {
        check.range("the length of axes", int64_t(axes->size()), 1, rank);
        for (const int axis : *axes) {
            check.range("an entry of axes", axis, -rank, rank - 1);
            check.that(!settings.transformed[(axis + rank) % rank], "axes", listed(*axes),
                       "free of repeats");
            settings.transformed[(axis + rank) % rank] = true;
        }
    }
    return make_in_precision<op, fft>(check, dtype, settings, device);
}

} // namespace gr::gpudsp
