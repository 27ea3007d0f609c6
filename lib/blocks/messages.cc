#include "blocks/messages.h"

#include "base/notify.h"
#include "base/text.h"

namespace gr::gpudsp {
namespace {

pmt::pmt_t element(const pmt::pmt_t& list, size_t index)
{
    if (pmt::is_f32vector(list))
        return pmt::from_double(pmt::f32vector_ref(list, index));
    if (pmt::is_c32vector(list))
        return pmt::from_complex(pmt::c32vector_ref(list, index));
    if (pmt::is_f64vector(list))
        return pmt::from_double(pmt::f64vector_ref(list, index));
    if (pmt::is_c64vector(list))
        return pmt::from_complex(pmt::c64vector_ref(list, index));
    return pmt::is_tuple(list) ? pmt::tuple_ref(list, index) : pmt::vector_ref(list, index);
}

template <class Value, class Convert>
std::vector<std::vector<Value>> matrix_in(const pmt::pmt_t& message, Convert convert)
{
    std::vector<std::vector<Value>> rows(pmt::length(message));
    for (size_t row = 0; row < rows.size(); row++) {
        const pmt::pmt_t values = element(message, row);
        for (size_t column = 0; column < pmt::length(values); column++)
            rows[row].push_back(Value(convert(element(values, column))));
    }
    return rows;
}

/// Returns the length of the innermost lists.
size_t append_numbers(const pmt::pmt_t& list, std::vector<gr_complexd>& numbers, int depth = 1)
{
    constexpr int deepest = 3;
    const size_t length = pmt::length(list);
    size_t innermost = length;
    for (size_t i = 0; i < length; i++)
        if (const pmt::pmt_t each = element(list, i); pmt::is_number(each) || depth == deepest)
            numbers.push_back(pmt::to_complex(each));
        else
            innermost = append_numbers(each, numbers, depth + 1);
    return innermost;
}

/// PMT takes any pair for a dictionary, which is a list of pairs.
bool is_single_pair(const pmt::pmt_t& message)
{
    return pmt::is_pair(message) && !pmt::is_pair(pmt::car(message));
}

} // namespace

void on_message(gr::block& owner, const std::string& port,
                std::function<void(const pmt::pmt_t&)> handler)
{
    owner.message_port_register_in(pmt::mp(port));
    owner.set_msg_handler(pmt::mp(port), [&owner,
                                          handler = std::move(handler)](const pmt::pmt_t& message) {
        try {
            handler(message);
        } catch (
            const std::exception& error) { // would end the block's thread, and hang the flowgraph
            notify(text(owner.alias(), " ignores the message ", pmt::write_string(message), ": ",
                        error.what()));
        }
    });
}

pmt::pmt_t entry_in(const pmt::pmt_t& message, const std::string& key)
{
    if (is_single_pair(message))
        return pmt::car(message) == pmt::mp(key) ? pmt::cdr(message) : nullptr;
    if (!pmt::is_dict(message))
        throw std::invalid_argument("it is neither a dictionary nor a pair");
    return pmt::dict_ref(message, pmt::mp(key), nullptr);
}

pmt::pmt_t number_in(const pmt::pmt_t& message, const std::string& key)
{
    if (pmt::is_number(message))
        return message;
    if (pmt::is_pair(message) && pmt::is_number(pmt::cdr(message)))
        return pmt::cdr(message);
    if (pmt::pmt_t found = entry_in(message, key))
        return found;
    throw std::invalid_argument("it has no " + key);
}

std::vector<std::vector<gr_complex>> complex_matrix_in(const pmt::pmt_t& message)
{
    return matrix_in<gr_complex>(message, pmt::to_complex);
}

std::vector<std::vector<float>> float_matrix_in(const pmt::pmt_t& message)
{
    return matrix_in<float>(message, pmt::to_double);
}

std::vector<std::vector<gr_complexd>> weights_in(const pmt::pmt_t& message, const op_shape& twiddle)
{
    const size_t outputs = twiddle.outputs[0].dims[0], channels = twiddle.inputs[0].dims[0],
                 frame = twiddle.inputs[0].dims[1];
    std::vector<gr_complexd> numbers;
    const size_t innermost =
        append_numbers(pmt::is_pair(message) ? pmt::cdr(message) : message, numbers);
    const size_t places = numbers.size() == outputs * channels ? 1 : frame;
    if (numbers.size() != places * outputs * channels ||
        (innermost != channels && innermost != numbers.size()))
        throw std::invalid_argument(text("its shape is neither (", outputs, ", ", channels,
                                         ") nor (", frame, ", ", outputs, ", ", channels, ")"));
    std::vector rows(outputs, std::vector<gr_complexd>(channels * places));
    for (size_t i = 0; i < numbers.size(); i++)
        rows[i / channels % outputs][i % channels * places + i / channels / outputs] = numbers[i];
    return rows;
}

} // namespace gr::gpudsp
