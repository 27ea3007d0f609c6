#pragma once

#include "core/device_array.h"

namespace gr::gpudsp {

/// A table that is read both on the device and on the host.
template <class T>
class mirrored {
public:
    void assign(const op& owner, std::vector<T> values)
    {
        if (!values.empty())
            d_on_device.assign(owner, values);
        d_on_host = std::move(values);
    }
    const T* get(bool on_host) const { return on_host ? d_on_host.data() : d_on_device.get(); }

private:
    std::vector<T> d_on_host;
    device_array<T> d_on_device;
};

} // namespace gr::gpudsp
