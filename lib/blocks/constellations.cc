#include "blocks/constellations.h"

#include "core/checks.h"

#include <gnuradio/block_detail.h>
#include <gnuradio/digital/constellation.h>
#include <gnuradio/gpudsp/constellations.h>

#include <numeric>
#include <random>
#include <set>

namespace gr::gpudsp {
namespace {

constexpr int64_t max_points = 4096;

std::vector<cf32> points_of(const std::string& block, const constellation_sptr& constellation)
{
    const checks check(block);
    check.that(bool(constellation), "constellation", "None", "one of gnuradio.digital's");
    check.values("the constellation's points", constellation->points(), 1, max_points);
    return to_cx<float>(constellation->points());
}

float largest_part(const std::vector<cf32>& points)
{
    float largest = FLT_MIN;
    for (const cf32 point : points)
        largest = std::max({largest, std::abs(point.re), std::abs(point.im)});
    return largest;
}

/// The same ones each time, in a square that reaches well beyond the points.
std::vector<cf32> scattered(int count, float size)
{
    std::minstd_rand random; // NOLINT(cert-msc32-c,cert-msc51-cpp)
    std::uniform_real_distribution<float> part(-2 * size, 2 * size);
    std::vector<cf32> samples(count);
    for (cf32& each : samples)
        each = {part(random), part(random)};
    return samples;
}

class slicer_fitter {
public:
    slicer_fitter(digital::constellation& stock, slicer_table unfitted)
        : d_stock(stock), d_table(std::move(unfitted)), d_size(largest_part(d_table.points))
    {
        choose_probes();
    }

    /// A sample on an axis is often a tie, so a rule that settles those as stock does is preferred.
    std::optional<slicer_table> fitted()
    {
        const size_t without_ties = d_probes.size();
        for (const cf32 x : scattered(64, d_size))
            d_probes.insert(d_probes.end(), {{x.re, 0}, {0, x.im}});
        if (auto table = quickest_that_agrees())
            return table;
        d_probes.resize(without_ties);
        return quickest_that_agrees();
    }

private:
    std::optional<slicer_table> quickest_that_agrees() const
    {
        constexpr int most_sectors = 256;
        if (slicer_table table = by_octants(); agrees(table))
            return table;
        if (agrees(d_table))
            return d_table;
        if (slicer_table table = by_grid(); agrees(table))
            return table;
        for (int sectors = 1; sectors <= most_sectors; sectors++)
            if (slicer_table table = by_sectors(sectors); agrees(table))
                return table;
        return {};
    }

    int decision(cf32 x) const
    {
        const gr_complex sample(x.re, x.im);
        return int(d_stock.decision_maker(&sample));
    }

    /// Ties, samples at random, and samples close to each side of the borders between those.
    void choose_probes()
    {
        constexpr int halvings = 14;
        constexpr float margin = 2e-5f; // of the size; well above rounding
        d_probes = scattered(1024 + 4 * int(d_table.points.size()), d_size);
        for (size_t pair = 0; pair < 512; pair += 2) {
            cf32 one = d_probes[pair], other = d_probes[pair + 1];
            const int symbol = decision(one);
            if (symbol == decision(other))
                continue;
            for (int i = 0; i < halvings; i++) {
                const cf32 middle = 0.5f * (one + other);
                (decision(middle) == symbol ? one : other) = middle;
            }
            d_probes.insert(d_probes.end(), {one, other});
        }
        const float step = margin * d_size;
        const auto is_on_a_border = [&](cf32 x) {
            const int symbol = decision(x);
            return decision({x.re + step, x.im}) != symbol ||
                   decision({x.re - step, x.im}) != symbol ||
                   decision({x.re, x.im + step}) != symbol ||
                   decision({x.re, x.im - step}) != symbol;
        };
        d_probes.erase(std::remove_if(d_probes.begin(), d_probes.end(), is_on_a_border),
                       d_probes.end());
        d_probes.push_back({0, 0});
    }

    bool agrees(const slicer_table& table) const
    {
        const std::vector<float> edges = table.all_edges();
        const slicer ours = table.view(edges.data());
        return std::all_of(d_probes.begin(), d_probes.end(),
                           [&](cf32 x) { return ours.decide(&x) == decision(x); });
    }

    slicer_table by_octants() const
    {
        slicer_table table = d_table;
        table.rule = slicer_rule::octants;
        table.cells.resize(27);
        const slicer ours = table.view(nullptr);
        for (int re = -2; re <= 2; re++)
            for (int im = -2; im <= 2; im++) {
                const cf32 x{float(re) * d_size / 2, float(im) * d_size / 2};
                table.cells[ours.cell_of(x)] = decision(x);
            }
        return table;
    }

    slicer_table by_sectors(int sectors) const
    {
        slicer_table table = d_table;
        table.rule = slicer_rule::sectors;
        for (int sector = 0; sector < sectors; sector++)
            table.cells.push_back(decision(d_size * to_cx<float>(root_of_unity(sector, sectors))));
        return table;
    }

    /// Along the real or the imaginary axis, on lines through the points; each exact to the bit.
    std::vector<float> edges_along(float cf32::*along, float cf32::*across) const
    {
        constexpr int steps = 1024;
        constexpr size_t most_lines = 64, most_edges = 256;
        std::set<float> lines, edges;
        for (const cf32 point : d_table.points)
            if (lines.size() < most_lines)
                lines.insert(point.*across);
        for (const float line : lines) {
            const auto at = [&](float place) {
                cf32 x{};
                x.*along = place;
                x.*across = line;
                return decision(x);
            };
            const auto place_of = [&](int step) {
                return 4 * d_size * (float(step) / steps - 0.5f);
            };
            for (int step = 0; step < steps && edges.size() < most_edges; step++) {
                float low = place_of(step), high = place_of(step + 1);
                const int symbol = at(low);
                if (symbol == at(high))
                    continue;
                for (float middle = (low + high) / 2; middle != low && middle != high;
                     middle = (low + high) / 2)
                    (at(middle) == symbol ? low : high) = middle;
                edges.insert(high);
            }
        }
        return {edges.begin(), edges.end()};
    }

    slicer_table by_grid() const
    {
        slicer_table table = d_table;
        table.rule = slicer_rule::grid;
        table.real_edges = edges_along(&cf32::re, &cf32::im);
        table.imaginary_edges = edges_along(&cf32::im, &cf32::re);
        const auto centres = [&](const std::vector<float>& edges) {
            std::vector<float> found{-2 * d_size};
            for (size_t i = 0; i < edges.size(); i++) {
                const float next = i + 1 < edges.size() ? edges[i + 1] : 2 * d_size;
                const float middle = (edges[i] + next) / 2;
                found.push_back(middle < next ? middle : edges[i]);
            }
            return found;
        };
        for (const float re : centres(table.real_edges))
            for (const float im : centres(table.imaginary_edges))
                table.cells.push_back(decision({re, im}));
        return table;
    }

    digital::constellation& d_stock;
    slicer_table d_table;
    float d_size;
    std::vector<cf32> d_probes;
};

std::vector<float> decided(const soft_table& table, cf32 x)
{
    std::vector<float> bits(table.rule.bits);
    soft_decider{table.rule, table.points.data(), table.codes.data(), table.decisions.data()}
        .decide(x, bits.data());
    return bits;
}

/// A table that was made for very little noise has NaNs.
bool is_same(float a, float b) { return a == b || (std::isnan(a) && std::isnan(b)); }

bool agrees(digital::constellation& stock, const soft_table& table)
{
    constexpr float tolerance = 1e-3f;
    for (const cf32 x : scattered(64, largest_part(table.points) * 0.6f)) {
        const std::vector<float> ours = decided(table, x),
                                 wanted = stock.soft_decision_maker({x.re, x.im});
        const auto is_close = [](float a, float b) {
            return is_same(a, b) || std::abs(a - b) <= tolerance * (1 + std::abs(b));
        };
        if (!std::equal(ours.begin(), ours.end(), wanted.begin(), wanted.end(), is_close))
            return false;
    }
    return true;
}

/// A constellation does not tell its noise power. This is the one at which its decisions are the
/// same as by default.
float noise_of(digital::constellation& stock, cf32 point)
{
    const auto certainty = [](const std::vector<float>& bits) {
        double sum = 0;
        for (const float bit : bits)
            sum += std::abs(bit);
        return sum;
    };
    // At a point, one weight is 1, so the certainty grows even where the others underflow.
    const gr_complex sample(point.re, point.im);
    const double wanted = certainty(stock.calc_soft_dec(sample));
    float low = 1e-9f, high = 1e9f;
    for (int i = 0; i < 32; i++) {
        const float middle = std::sqrt(low * high);
        (certainty(stock.calc_soft_dec(sample, middle)) > wanted ? low : high) = middle;
    }
    return high;
}

/// They change with its noise power, its code and its table.
std::vector<float> some_decisions(digital::constellation& stock)
{
    std::vector<float> bits = stock.soft_decision_maker({0.113f, 0.047f});
    for (const float bit : stock.soft_decision_maker({-0.61f, 0.83f}))
        bits.push_back(bit);
    return bits;
}

} // namespace

slicer_table slicer_of(const std::string& block, const constellation_sptr& constellation,
                       bool is_optional)
{
    slicer_table table;
    if (is_optional && !constellation)
        return table;
    table.points = points_of(block, constellation);
    table.dimensions = int(constellation->dimensionality());
    table.symmetry = int(constellation->rotational_symmetry());
    std::optional<slicer_table> fitted;
    if (table.dimensions == 1)
        fitted = slicer_fitter(*constellation, table).fitted();
    else if (dynamic_cast<digital::constellation_calcdist*>(constellation.get()))
        fitted = table;
    const auto is_a_point = [&](int symbol) { return size_t(symbol) < table.points.size(); };
    checks(block).that(
        fitted && std::all_of(fitted->cells.begin(), fitted->cells.end(), is_a_point),
        "the constellation's rule", "unknown", "the nearest point, equal sectors, or a grid");
    return *fitted;
}

soft_table soft_table_of(const std::string& block, const constellation_sptr& constellation,
                         float noise)
{
    soft_table table{{}, points_of(block, constellation)};
    const checks check(block);
    check.range("the constellation's dimensionality", constellation->dimensionality(), 1, 1);
    soft_rule& rule = table.rule;
    rule.arity = int(table.points.size());
    rule.bits = int(constellation->bits_per_symbol());
    check.range("the bits in a symbol", rule.bits, 1, soft_decider::max_bits);
    table.codes = constellation->pre_diff_code();
    if (!constellation->apply_pre_diff_code()) {
        table.codes.resize(rule.arity);
        std::iota(table.codes.begin(), table.codes.end(), 0);
    }
    check.range("the length of the pre-differential code", int64_t(table.codes.size()), rule.arity,
                rule.arity);
    const std::vector<std::vector<float>> cells = constellation->soft_dec_lut();
    rule.side = int(std::lround(std::sqrt(cells.size())));
    for (const std::vector<float>& cell : cells)
        table.decisions.insert(table.decisions.end(), cell.begin(), cell.end());
    const int64_t in_a_square = int64_t(rule.side) * rule.side * rule.bits;
    check.range("the size of the table of soft decisions", int64_t(table.decisions.size()),
                in_a_square, in_a_square);

    bool fits = agrees(*constellation, table);
    if (!fits) {
        rule.is_gaussian = true;
        rule.noise = cells.empty() ? noise_of(*constellation, table.points[0]) : 1;
        // A constellation that was not normalised keeps the size 1.
        for (const float size : {largest_part(table.points), 1.f})
            if (!fits) {
                rule.extent = 2 * size;
                fits = agrees(*constellation, table);
            }
    }
    check.that(fits, "the constellation's rule for soft decisions", "unknown",
               "one of GNU Radio's own");
    rule.noise = noise > 0 ? noise : rule.noise;
    return table;
}

constellation_sptr constellation_in(const pmt::pmt_t& message)
{
    if (!pmt::is_any(message))
        return {};
    const boost::any held = pmt::any_ref(message);
    const auto* constellation = boost::any_cast<constellation_sptr>(&held);
    return constellation ? *constellation : nullptr;
}

void give_constellation(block& owner, const constellation_sptr& constellation)
{
    const slicer_table table = slicer_of(owner.name(), constellation);
    const auto lock = owner.op().pause();
    dynamic_cast<follows_a_constellation&>(owner.op()).set_slicer(table);
}

void follow_constellation_tags(block& owner)
{
    using fit = std::pair<constellation_sptr, slicer_table>;
    // A modem that changes its constellation for each packet has only a few.
    constexpr size_t most_kept = 16;
    dynamic_cast<follows_a_constellation&>(owner.op()).slicer_in_tag =
        [&owner, fits = std::vector<fit>()](int64_t item) mutable -> std::optional<slicer_table> {
        std::vector<tag_t> tags;
        const uint64_t offset = owner.nitems_read(0) + item;
        owner.detail()->get_tags_in_range(tags, 0, offset, offset + 1, pmt::mp("set_constellation"),
                                          owner.unique_id());
        const constellation_sptr named =
            tags.empty() ? nullptr : constellation_in(tags.back().value);
        if (!named)
            return {};
        for (const auto& [constellation, table] : fits)
            if (constellation == named)
                return table;
        if (fits.size() == most_kept)
            fits.clear();
        return fits.emplace_back(named, slicer_of(owner.name(), named)).second;
    };
}

void follow_soft_decisions(block& owner, const constellation_sptr& constellation)
{
    dynamic_cast<follows_soft_decisions&>(owner.op()).changed_table =
        [name = owner.name(), constellation,
         last = some_decisions(*constellation)]() mutable -> std::optional<soft_table> {
        std::vector<float> now = some_decisions(*constellation);
        if (std::equal(now.begin(), now.end(), last.begin(), last.end(), is_same))
            return {};
        last = std::move(now);
        return soft_table_of(name, constellation, 0);
    };
}

void constellation_decoder_cb::set_constellation(const constellation_sptr& constellation)
{
    give_constellation(*this, constellation);
}

void constellation_soft_decoder_cf::set_constellation(const constellation_sptr& constellation)
{
    const soft_table table = soft_table_of(name(), constellation, 0);
    const auto lock = op().pause();
    dynamic_cast<follows_soft_decisions&>(op()).set_table(table);
    follow_soft_decisions(*this, d_constellation = constellation);
}

void constellation_soft_decoder_cf::set_npwr(float npwr)
{
    checks(name()).positive("npwr", npwr);
    const soft_table table = soft_table_of(name(), d_constellation, npwr);
    const auto lock = op().pause();
    dynamic_cast<follows_soft_decisions&>(op()).set_table(table);
}

} // namespace gr::gpudsp
