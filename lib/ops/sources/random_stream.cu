// A GPU cuts the stream of draws into runs, and each thread jumps ahead to its own. For Gaussian
// noise the threads first count the points that they accept, and a scan of the counts tells each
// where its values belong. The CPU just draws.

#include "ops/sources/random_stream.h"

#include "core/scan.cuh"

namespace gr::gpudsp {
namespace {

// A jump costs about as much as 128 draws.
constexpr int draws_in_run = 64, points_in_run = draws_in_run / 2;
constexpr double accepted_share = pi / 4;

const std::vector<jump_polynomial>& jumps_to_runs()
{
    static const std::vector<jump_polynomial> all = [] {
        std::vector<jump_polynomial> jumps(random_stream::max_runs);
        jump_polynomial jump;
        for (jump_polynomial& each : jumps) {
            each = jump;
            for (int draw = 0; draw < draws_in_run; draw++)
                jump.lengthen_by_a_step();
        }
        return jumps;
    }();
    return all;
}

struct start_of_run {
    const xoroshiro* generator;
    const jump_polynomial* jumps;
    xoroshiro* starts;

    GPUDSP_HD void operator()(int64_t run) const { starts[run] = generator->after(jumps[run]); }
};

/// Calls use(index, bits) for each draw of a run, and leaves the state after the last in `after`.
template <class Use>
struct run_of_draws {
    Use use;
    const xoroshiro* starts;
    xoroshiro* after;
    int64_t first, end, run_length;

    GPUDSP_HD void operator()(int64_t run) const
    {
        xoroshiro generator = starts[run];
        const int64_t begin = first + run * run_length, own_end = minimum(begin + run_length, end);
        for (int64_t index = begin; index < own_end; index++)
            use(index, generator.next());
        if (own_end == end)
            *after = generator;
    }
};

struct store_variate {
    noise_kind kind;
    float amplitude;
    bool swaps_pairs;
    float* out;

    GPUDSP_HD void operator()(int64_t index, uint64_t bits) const
    {
        out[index ^ int(swaps_pairs)] = amplitude * variate_of(kind, bits);
    }
};

template <class S>
struct store_pick {
    const S* pool;
    uint64_t size;
    S* out;

    GPUDSP_HD void operator()(int64_t index, uint64_t bits) const
    {
        out[index] = pool[size & (size - 1) ? bits % size : bits & (size - 1)];
    }
};

struct count_accepted {
    const xoroshiro* starts;
    bool fuses_products;
    int32_t* counts;

    GPUDSP_HD void operator()(int64_t run) const
    {
        xoroshiro generator = starts[run];
        int32_t count = 0;
        for (int trial = 0; trial < points_in_run; trial++)
            count += polar_point::drawn_from(generator, fuses_products).is_accepted();
        counts[run] = count;
    }
};

/// For the scanner: each output is the sum of the counts before it.
struct sum_of_earlier {
    using state = int32_t;
    using map = int32_t;
    using input = int32_t;
    using output = int32_t;

    const int32_t* counts;

    GPUDSP_HD input load(int64_t index) const { return counts[index]; }
    GPUDSP_HD output step(state& sum, input count, int64_t /*index*/) const
    {
        sum += count;
        return sum - count;
    }
    GPUDSP_HD map identity() const { return 0; }
    GPUDSP_HD map then(map so_far, input count) const { return so_far + count; }
    GPUDSP_HD map compose(map first, map second) const { return first + second; }
    GPUDSP_HD state apply(map of, state from) const { return from + of; }
};

/// Fills `out` with the values of the first accepted points.
struct gaussians {
    xoroshiro* generator;
    bool fuses_products, swaps_pairs;
    float amplitude;
    float *out, *spare; ///< if `count` is odd, the last value goes to `spare`
    int64_t count;

    GPUDSP_HD int64_t points() const { return (count + 1) / 2; }
    GPUDSP_HD void store(int64_t point, float first, float second) const
    {
        out[2 * point + swaps_pairs] = amplitude * first;
        if (2 * point + 1 < count)
            out[2 * point + !swaps_pairs] = amplitude * second;
        else
            *spare = second;
    }
};

struct run_of_gaussians : gaussians {
    const xoroshiro* starts;
    const int32_t* accepted_earlier;
    int64_t runs;

    GPUDSP_HD void operator()(int64_t run) const
    {
        xoroshiro own = starts[run];
        int64_t point = accepted_earlier[run];
        // In the rare case that the runs accept too few, the last one goes on.
        for (int trial = 0; point < points() && (trial < points_in_run || run == runs - 1);
             trial++) {
            const polar_point drawn = polar_point::drawn_from(own, fuses_products);
            if (!drawn.is_accepted())
                continue;
            const float scale = gaussian_scale(drawn.radius_squared);
            store(point, drawn.y * scale, drawn.x * scale);
            if (++point == points())
                *generator = own;
        }
    }
};

/// It gathers accepted points without a branch, so that their logarithms vectorise.
void draw_on_cpu(const gaussians& job)
{
    constexpr int64_t batch = 256;
    float x[batch], y[batch], radii_squared[batch];
    xoroshiro generator = *job.generator;
    for (int64_t first = 0; first < job.points(); first += batch) {
        const int64_t wanted = std::min(batch, job.points() - first);
        for (int64_t found = 0; found < wanted;) {
            const polar_point drawn = polar_point::drawn_from(generator, job.fuses_products);
            x[found] = drawn.x;
            y[found] = drawn.y;
            radii_squared[found] = drawn.radius_squared;
            found += drawn.is_accepted();
        }
        for (int64_t i = 0; i < wanted; i++) {
            const float scale = gaussian_scale(radii_squared[i]);
            x[i] *= scale;
            y[i] *= scale;
        }
        for (int64_t i = 0; i < wanted; i++)
            job.store(first + i, y[i], x[i]);
    }
    *job.generator = generator;
}

struct scaled_spare {
    const float* spare;
    float amplitude;

    GPUDSP_HD float operator()(int64_t /*index*/) const { return amplitude * *spare; }
};

/// The runs that accept so many points, unless they fall three standard deviations short.
int64_t runs_for_points(int64_t points)
{
    const double spread = std::sqrt(double(points) * (1 - accepted_share));
    return int64_t(std::ceil((double(points) + 3 * spread) / accepted_share / points_in_run));
}

} // namespace

struct random_stream::acceptance_sums {
    scanner<sum_of_earlier> scan;
    device_array<int32_t> counts, earlier;
};

random_stream::random_stream(const op& owner, stock_compiler compiler, int64_t runs)
    : d_owner(owner), d_compiler(compiler), d_runs(runs), d_sums(new acceptance_sums{{owner, 1}})
{
    d_spare.reserve(owner.device(), 1);
    if (!owner.device().is_host())
        d_jumps.assign(owner.device(), owner.queue(), jumps_to_runs().data(), runs);
}

random_stream::~random_stream() = default;

void random_stream::seed(uint64_t seed)
{
    d_generator.assign(d_owner, {xoroshiro::seeded_as_stock(seed)});
    d_has_spare = false;
}

uint64_t random_stream::next()
{
    std::vector<xoroshiro> generator = d_generator.read(d_owner.queue(), 1);
    const uint64_t bits = generator[0].next();
    d_generator.assign(d_owner, generator);
    return bits;
}

const xoroshiro* random_stream::starts_of_runs(int64_t runs)
{
    xoroshiro* starts = d_starts.reserve(d_owner.device(), runs);
    for_each(d_owner.queue(), runs, start_of_run{d_generator.get(), d_jumps.get(), starts});
    return starts;
}

template <class Use>
void random_stream::for_each_draw(int64_t count, const Use& use)
{
    xoroshiro* generator = d_generator.get();
    if (d_owner.device().is_host())
        return for_each(d_owner.queue(), 1,
                        run_of_draws<Use>{use, generator, generator, 0, count, count});
    in_pieces(count, d_runs * draws_in_run, [&](int64_t first, int64_t draws) {
        const int64_t runs = divide_up(draws, draws_in_run);
        for_each(d_owner.queue(), runs,
                 run_of_draws<Use>{use, starts_of_runs(runs), generator, first, first + draws,
                                   draws_in_run});
    });
}

void random_stream::draw_gaussians(float amplitude, bool swaps_pairs, float* out, int64_t count)
{
    queue& on = d_owner.queue();
    gaussians job{d_generator.get(),
                  d_compiler.fuses_products,
                  swaps_pairs,
                  amplitude,
                  out,
                  d_spare.get(),
                  count};
    if (d_owner.device().is_host())
        return on.call([job] { detail::vectorised([&] { draw_on_cpu(job); }); });
    constexpr int64_t safe_points_in_run = points_in_run * 3 / 4;
    in_pieces(count, 2 * d_runs * safe_points_in_run, [&](int64_t first, int64_t values) {
        job.out = out + first;
        job.count = values;
        const int64_t runs = std::min(runs_for_points(job.points()), d_runs);
        const xoroshiro* starts = starts_of_runs(runs);
        int32_t* counts = d_sums->counts.reserve(d_owner.device(), runs);
        int32_t* earlier = d_sums->earlier.reserve(d_owner.device(), runs);
        for_each(on, runs, count_accepted{starts, job.fuses_products, counts});
        d_sums->scan.try_out({counts}, earlier, runs);
        for_each(on, runs, run_of_gaussians{job, starts, earlier, runs});
    });
}

void random_stream::draw_parts(noise_kind kind, float amplitude, bool swaps_pairs, float* out,
                               int64_t count)
{
    if (kind != noise_kind::gaussian)
        return for_each_draw(count, store_variate{kind, amplitude, swaps_pairs, out});
    const int64_t spares = d_has_spare && count > 0;
    if (spares || d_owner.queue().is_dry_run())
        generate(d_owner.queue(), out, 1, scaled_spare{d_spare.get(), amplitude});
    draw_gaussians(amplitude, swaps_pairs, out + spares, count - spares);
    if (!d_owner.queue().is_dry_run())
        d_has_spare ^= count % 2;
}

void random_stream::draw(noise_kind kind, float amplitude, float* out, int64_t count)
{
    draw_parts(kind, amplitude, false, out, count);
}

void random_stream::draw(noise_kind kind, float amplitude, cf32* out, int64_t count)
{
    draw_parts(kind, amplitude, d_compiler.draws_imaginary_first, reinterpret_cast<float*>(out),
               2 * count);
}

void random_stream::pick(const float* pool, int64_t pool_size, float* out, int64_t count)
{
    for_each_draw(count, store_pick<float>{pool, uint64_t(pool_size), out});
}

void random_stream::pick(const cf32* pool, int64_t pool_size, cf32* out, int64_t count)
{
    for_each_draw(count, store_pick<cf32>{pool, uint64_t(pool_size), out});
}

} // namespace gr::gpudsp
