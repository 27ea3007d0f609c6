#include "runtime/adapter/op_messages.h"

#include "runtime/gnuradio_internals.h"

#include <gnuradio/block_detail.h>

namespace gr::gpudsp {

pmt::pmt_t dictionary_of(const op_fields& fields)
{
    pmt::pmt_t dictionary = pmt::make_dict();
    for (const auto& [key, value] : fields) {
        const auto* whole = std::get_if<int64_t>(&value);
        dictionary = pmt::dict_add(dictionary, pmt::mp(key),
                                   whole ? pmt::from_long(*whole)
                                         : pmt::from_double(std::get<double>(value)));
    }
    return dictionary;
}

void send_messages(block& owner)
{
    for (const auto& [port, fields, samples] : owner.op().take_messages()) {
        const pmt::pmt_t dictionary = dictionary_of(fields);
        owner.message_port_pub(
            pmt::mp(port),
            samples ? pmt::cons(dictionary, pmt::init_c32vector(samples->size(), *samples))
                    : dictionary);
    }
}

bool has_unread_messages(block& owner, size_t allowed)
{
    for (const std::string& name : owner.op().traits().message_ports)
        for (const auto& [reader, port] : subscriptions_to(owner, pmt::mp(name)))
            if (reader->nmsgs(port) > allowed && !reader->empty_handled_p(port) &&
                reader->detail() && !reader->detail()->done())
                return true;
    return false;
}

} // namespace gr::gpudsp
