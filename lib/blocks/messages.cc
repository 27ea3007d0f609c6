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

} // namespace gr::gpudsp
