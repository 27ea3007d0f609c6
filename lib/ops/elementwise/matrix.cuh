#pragma once

#include "core/support.h"

#include <gnuradio/gpudsp/generate.h>

namespace gr::gpudsp {

/// The pointers travel as a kernel's argument.
constexpr int max_matrix_ports = 128;

template <class S>
struct matrix_product {
    /// Samples for each thread, so that it has several loads in flight.
    static constexpr int each = 4;

    const S* matrix;
    int rows, columns;
    int64_t samples, stride;
    const S* in[max_matrix_ports];
    S* out[max_matrix_ports];

    GPUDSP_HD void operator()(int64_t first) const
    {
        // Two rows share each load. A last, odd row is computed and written twice.
        for (int row = 0; row < rows; row += 2) {
            const int other = minimum(row + 1, rows - 1);
            S sums[each] = {}, other_sums[each] = {};
#ifdef __CUDA_ARCH__
#pragma unroll 2
#endif
            for (int column = 0; column < columns; column++) {
                const S weight = matrix[row * columns + column],
                        other_weight = matrix[other * columns + column];
                GPUDSP_UNROLL
                for (int i = 0; i < each; i++) {
                    const S x = in[column][minimum(first + i * stride, samples - 1)];
                    sums[i] = multiply_add(weight, x, sums[i]);
                    other_sums[i] = multiply_add(other_weight, x, other_sums[i]);
                }
            }
            GPUDSP_UNROLL
            for (int i = 0; i < each; i++)
                if (const int64_t at = first + i * stride; at < samples) {
                    out[row][at] = sums[i];
                    out[other][at] = other_sums[i];
                }
        }
    }

    void run_on_cpu() const
    {
        for (int row = 0; row < rows; row++) {
            S* __restrict sums = out[row];
            std::fill_n(sums, samples, S{});
            for (int column = 0; column < columns; column++) {
                const S weight = matrix[row * columns + column], *from = in[column];
                for (int64_t n = 0, end = samples; n < end; n++)
                    sums[n] = multiply_add(weight, from[n], sums[n]);
            }
        }
    }
};

/// Each output is a row of a matrix times the inputs.
template <class Value>
class matrix_op final : public op {
public:
    using matrix_type = std::vector<std::vector<Value>>;
    /// As GNU Radio numbers them. The last sends a tag wherever its samples go.
    enum tag_policy { dont, all_to_all, one_to_one, by_matrix };

    matrix_op(const std::string& name, const matrix_type& matrix, int policy,
              const std::string& device)
        : op(shape_for(name, matrix), device), d_policy(tag_policy(policy))
    {
        checks(name).that(set_matrix(matrix), "A", "ragged", "a list of rows of one length");
    }

    /// False, and no change, unless the shape is the same.
    bool set_matrix(const matrix_type& matrix)
    {
        std::vector<Value> flat;
        for (const std::vector<Value>& row : matrix) {
            if (row.size() != shape().inputs.size())
                return false;
            flat.insert(flat.end(), row.begin(), row.end());
        }
        if (matrix.size() != shape().outputs.size())
            return false;
        checks(shape().name).finite("A", flat);
        d_weights.assign(*this, on_device(flat));
        d_matrix = matrix;
        return true;
    }
    const matrix_type& matrix() const { return d_matrix; }

private:
    using sample = decltype(on_device(Value{}));

    static op_shape shape_for(const std::string& name, const matrix_type& matrix)
    {
        const checks check(name);
        check.range("the number of rows in A", int64_t(matrix.size()), 1, max_matrix_ports);
        check.range("the length of A[0]", int64_t(matrix[0].size()), 1, max_matrix_ports);
        return {name, std::vector(matrix[0].size(), port_of<sample>()),
                std::vector(matrix.size(), port_of<sample>())};
    }

    bool passes_tags(int from, int to) const override
    {
        return d_policy == all_to_all || (d_policy == one_to_one && from == to) ||
               (d_policy == by_matrix && d_matrix[to][from] != Value{});
    }

    void process(const op_call& call) override
    {
        matrix_product<sample> product{};
        product.matrix = d_weights.get();
        product.rows = int(call.outputs.size());
        product.columns = int(call.inputs.size());
        product.samples = call.items;
        product.stride = divide_up(call.items, product.each);
        for (int column = 0; column < product.columns; column++)
            product.in[column] = call.in<sample>(column);
        for (int row = 0; row < product.rows; row++)
            product.out[row] = call.out<sample>(row);
        if (queue().cuda_stream())
            for_each(queue(), product.stride, product);
        else
            queue().call([product] { detail::vectorised([&] { product.run_on_cpu(); }); });
    }

    tag_policy d_policy;
    matrix_type d_matrix;
    device_array<sample> d_weights;
};

} // namespace gr::gpudsp
