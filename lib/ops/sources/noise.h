#pragma once

#include "ops/sources/random_stream.h"

#include <random>

namespace gr::gpudsp {

template <class S>
noise_kind checked_noise_kind(const std::string& block, int kind)
{
    checks(block).that(!is_complex<S> || noise_kind(kind) <= noise_kind::gaussian, "type", kind,
                       "GR_UNIFORM or GR_GAUSSIAN for complex noise");
    return noise_kind(kind);
}

/// Complex noise has half its power in each part.
template <class S>
float amplitude_of_a_part(float amplitude)
{
    return is_complex<S> ? amplitude / std::sqrt(2.f) : amplitude;
}

template <class S>
class noise_op final : public op {
public:
    /// A `seed` of 0 gives another stream each time.
    noise_op(const std::string& name, int64_t seed, stock_compiler compiler,
             const std::string& device)
        : op({name, {}, {port_of<S>()}}, device), d_stream(*this, compiler)
    {
        reseed(seed ? seed : std::random_device{}());
    }

    void reseed(int64_t seed) { d_stream.seed(d_seed = seed); }
    void set_type(int kind) { d_kind = checked_noise_kind<S>(shape().name, kind); }
    void set_amplitude(float amplitude) { d_amplitude = amplitude_of_a_part<S>(amplitude); }
    float amplitude() const { return d_amplitude; }

private:
    void on_reset() override { d_stream.seed(d_seed); }
    void process(const op_call& call) override
    {
        d_stream.draw(d_kind, d_amplitude, call.out<S>(), call.items);
    }

    random_stream d_stream;
    uint64_t d_seed = 0;
    noise_kind d_kind = noise_kind::gaussian;
    float d_amplitude = 0;
};

/// Noise that is picked at random from a pool of samples. As in stock, each setter draws a new one.
template <class S>
class noise_pool {
public:
    using value = std::conditional_t<is_complex<S>, std::complex<float>, float>;

    noise_pool(const op& owner, int kind, float amplitude, uint64_t seed, int64_t size,
               stock_compiler compiler)
        : d_owner(owner), d_kind(checked_noise_kind<S>(owner.shape().name, kind)),
          d_amplitude(amplitude_of_a_part<S>(amplitude)), d_seed(seed), d_size(size),
          d_values(owner, compiler, runs_to_fill), d_choices(owner, compiler)
    {
        d_pool.reserve(owner.device(), size);
        reset();
    }

    void reset()
    {
        d_values.seed(d_seed);
        d_choices.seed(d_seed);
        fill();
    }
    void set_type(int kind)
    {
        d_kind = checked_noise_kind<S>(d_owner.shape().name, kind);
        fill();
    }
    void set_amplitude(float amplitude)
    {
        d_amplitude = amplitude_of_a_part<S>(amplitude);
        fill();
    }
    float amplitude() const { return d_amplitude; }

    void pick(S* out, int64_t count) { d_choices.pick(d_pool.get(), d_size, out, count); }

    std::vector<value> samples() const { return read(0, d_size); }
    value sample() { return read(int64_t(d_choices.next() % uint64_t(d_size)), 1)[0]; }
    value sample_with_random_signs()
    {
        const uint64_t bits = d_choices.next();
        const float part = std::real(sample()); // stock makes both parts of the real one
        const auto signed_by = [&](int bit) { return bits >> bit & 1 ? -part : part; };
        if constexpr (is_complex<S>)
            return {signed_by(23), signed_by(42)};
        else
            return signed_by(23);
    }

private:
    static constexpr int64_t runs_to_fill = 4096;

    void fill() { d_values.draw(d_kind, d_amplitude, d_pool.get(), d_size); }
    std::vector<value> read(int64_t first, int64_t count) const
    {
        std::vector<value> values(count);
        d_owner.queue().download(values.data(), d_pool.get() + first, count * sizeof(S));
        d_owner.queue().finish();
        return values;
    }

    const op& d_owner;
    noise_kind d_kind;
    float d_amplitude;
    uint64_t d_seed;
    int64_t d_size;
    random_stream d_values, d_choices;
    device_array<S> d_pool;
};

template <class S>
class pooled_noise_op final : public op {
public:
    pooled_noise_op(const std::string& name, int kind, float amplitude, uint64_t seed, int64_t size,
                    stock_compiler compiler, const std::string& device)
        : op({name, {}, {port_of<S>()}}, device),
          d_pool(*this, kind, amplitude, seed, size, compiler)
    {
    }

    noise_pool<S>& pool() { return d_pool; }

private:
    void on_reset() override { d_pool.reset(); }
    void process(const op_call& call) override { d_pool.pick(call.out<S>(), call.items); }

    noise_pool<S> d_pool;
};

} // namespace gr::gpudsp
