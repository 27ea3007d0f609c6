#pragma once

#include "io/udp/datagram.h"

#include <array>
#include <map>

namespace gr::gpudsp {

/// Looks at a stream's first datagrams, for a header other than the one that the user named.
class header_check {
public:
    explicit header_check(const udp_protocol& protocol) : d_protocol(&protocol) {}

    int64_t examined() const { return d_examined; }
    bool is_done() const;
    /// Takes a whole datagram. Throws an error that names the right header, once it is sure.
    void examine(const char* datagram, int64_t bytes);
    /// Call when hardly any datagram was of use. Throws if they look like samples alone.
    void require_some_header() const;

private:
    struct run {
        uint64_t last_count = 0;
        int length = 0;
    };
    struct candidate {
        udp_header header;
        const char* name;
        std::map<uint32_t, run> runs; ///< by stream
    };

    bool counts_up(candidate& tried, const char* datagram, int64_t bytes);
    void check_chdr_width(const char* datagram, int64_t bytes);
    [[noreturn]] void refuse(const std::string& right_name) const;

    const udp_protocol* d_protocol;
    // The plain counter is last, since the header with a size begins with one.
    std::array<candidate, 4> d_candidates{{{udp_header::vita49, "vita49", {}},
                                           {udp_header::chdr, "chdr", {}},
                                           {udp_header::sequence_size, "sequence_size", {}},
                                           {udp_header::sequence, "sequence", {}}}};
    std::vector<packet_header> d_packets;
    int64_t d_examined = 0, d_with_right_length = 0, d_first_bytes = 0;
    bool d_sizes_vary = false, d_is_confirmed = false;
    int d_padded_line_bytes = 0, d_padded_run = 0;
};

} // namespace gr::gpudsp
