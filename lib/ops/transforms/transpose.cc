#include "ops/transforms/transpose.h"

#include "core/transpose.h"
#include "fusion/fusion.h"

namespace gr::gpudsp {
namespace {

template <class S>
class transpose final : public op, public absorbable {
public:
    transpose(int64_t rows, int64_t cols, bool conjugate, bool swap_iq, const std::string& device)
        : op({"transpose", {port_of<S>({rows, cols})}, {port_of<S>({cols, rows})}}, device),
          d_job{nullptr, nullptr, 0, rows, cols, conjugate, swap_iq}
    {
        checks("transpose")
            .that(is_complex<S> || !swap_iq, "swap_iq", "true", "false for real samples");
    }

private:
    std::optional<sample_map> as_map() const override { return {}; }
    bool is_transpose() const override { return !d_job.conjugated && !d_job.swap_iq; }
    void process(const op_call& call) override
    {
        if (is_absorbed)
            return;
        d_job.in = call.in<S>();
        d_job.out = call.out<S>();
        d_job.matrices = call.items;
        enqueue_transpose(queue(), d_job);
    }

    transpose_job<S> d_job;
};

} // namespace

std::unique_ptr<op> make_transpose(int64_t rows, int64_t cols, const std::string& dtype,
                                   bool conjugate, bool swap_iq, const std::string& device)
{
    const checks check("transpose");
    check.range("rows", rows, 1, max_item_bytes);
    check.range("cols", cols, 1, max_item_bytes);
    return make_for_sample<op, transpose>(check, dtype, rows, cols, conjugate, swap_iq, device);
}

} // namespace gr::gpudsp
