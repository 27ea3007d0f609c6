#include "ops/coding/viterbi_windows.h"

#include <gnuradio/gpudsp/generate.h>

#include <cstring>

namespace gr::gpudsp {
namespace {

// Wider vectors would gain little, since interleaving them is slow.
using metrics = uint16_t __attribute__((vector_size(16)));
using bytes = uint8_t __attribute__((vector_size(8)));
constexpr int width = 8, groups = code_states / width;

metrics lesser(metrics a, metrics b) { return a < b ? a : b; }

/// Its lanes take neighbouring states.
class simd_trellis {
public:
    struct branches {
        explicit branches(const branch_bits& bits)
        {
            for (int state = 0; state < butterflies; state++) {
                first[state / width][state % width] = bits[state] & 1 ? 255 : 0;
                second[state / width][state % width] = bits[state] & 2 ? 255 : 0;
            }
        }
        metrics first[groups / 2]{}, second[groups / 2]{};
    };

    explicit simd_trellis(int start_state)
    {
        uint16_t all[code_states];
        for (int state = 0; state < code_states; state++)
            all[state] = first_metric(state, start_state);
        std::memcpy(d_groups, all, sizeof all);
    }

    void step(const branches& sent, uint16_t first, uint16_t second, int place)
    {
        constexpr uint16_t longest = longest_branch;
        const uint16_t lower_mark = 1 << place;
        metrics even[groups / 2], odd[groups / 2];
        for (int i = 0; i < groups / 2; i++) {
            const metrics straight = branch_metric(sent.first[i] ^ first, sent.second[i] ^ second);
            const metrics crossed = longest - straight;
            const metrics lower = d_groups[i] + lower_mark, upper = d_groups[i + groups / 2];
            even[i] = lesser(lower + straight, upper + crossed);
            odd[i] = lesser(lower + crossed, upper + straight);
        }
        for (int i = 0; i < groups / 2; i++) {
            const metrics a = even[i], b = odd[i];
            d_groups[2 * i] = metrics{a[0], b[0], a[1], b[1], a[2], b[2], a[3], b[3]};
            d_groups[2 * i + 1] = metrics{a[4], b[4], a[5], b[5], a[6], b[6], a[7], b[7]};
        }
    }

    void store_decisions(uint32_t* words, int64_t /*stride*/) const
    {
        for (int i = 0; i < groups; i++) {
            const bytes low = __builtin_convertvector(d_groups[i], bytes);
            std::memcpy(words + 2 * i, &low, sizeof low);
        }
    }

    void end_stage()
    {
        constexpr uint16_t distance_bits = uint16_t(~decision_bits);
        metrics least = ~metrics{};
        for (metrics& group : d_groups)
            least = lesser(least, group &= distance_bits);
        const uint16_t least_of_all = least_lane(least);
        for (metrics& group : d_groups)
            group -= least_of_all;
    }

    int best_state() const
    {
        metrics least = ~metrics{}, states{0, 1, 2, 3, 4, 5, 6, 7};
        for (int i = 0; i < groups; i++, states += width)
            least = lesser(least, d_groups[i] | states);
        return least_lane(least);
    }

private:
    static uint16_t least_lane(metrics a)
    {
        a = lesser(a, metrics{a[4], a[5], a[6], a[7], a[0], a[1], a[2], a[3]});
        a = lesser(a, metrics{a[2], a[3], a[0], a[1], a[6], a[7], a[4], a[5]});
        return minimum<uint16_t>(a[0], a[1]);
    }

    metrics d_groups[groups];
};

} // namespace

void decode_on_cpu(const viterbi_job& job, const branch_bits& branches)
{
    detail::vectorised([&] {
        viterbi_windows<simd_trellis>{job, simd_trellis::branches(branches)}(0);
    });
}

} // namespace gr::gpudsp
