// Generated from the declarations in lib/ops by ./run generate. Do not edit.
// clang-format off
#pragma once

#include <gnuradio/gpudsp/block.h>
#include <gnuradio/gpudsp/convolutional_code.h>

#include <optional>

namespace gr::gpudsp {

/// Encodes with a convolutional code, with a bit in each byte. `k` may be from 2 to 31, and the
/// code's `rate` from 2 to 32.
/// `my_encoder` is what fec.cc_encoder.make() returns. Import gpudsp before you call that, so that
/// it sees the arguments. In C++ it is a convolutional_code. A frame may have up to 4,194,304 bits.
/// As in stock, blocks that use one streaming object in turn go on from each other's state. The
/// array form leaves the object alone.
class GPUDSP_API encoder : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<encoder>;
    static sptr make(
        const convolutional_code& my_encoder, int64_t input_item_size = 1,
        int64_t output_item_size = 1, const std::string& device = "");
};

/// A Viterbi decoder for codes with K = 7 and rate 1/2. It takes a byte for each coded bit, from 0
/// for a sure 0 to 255 for a sure 1, and gives a bit in each byte.
/// `my_decoder` is what fec.cc_decoder.make() returns. Import gpudsp before you call that, so that
/// it sees the arguments. In C++ it is a convolutional_code. A frame may have up to 4,194,304 bits.
/// As in stock, blocks that use one streaming object in turn go on from each other's state. The
/// array form leaves the object alone.
class GPUDSP_API decoder : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<decoder>;
    static sptr make(
        const convolutional_code& my_decoder, int64_t input_item_size = 1,
        int64_t output_item_size = 1, const std::string& device = "");
};

/// Of each `puncsize` items, keeps those whose bit in `puncpat` is set, from its highest bit down.
/// `delay` rotates the pattern to the right.
class GPUDSP_API puncture_bb : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<puncture_bb>;
    static sptr make(int puncsize, int puncpat, int delay = 0, const std::string& device = "");
};

/// Of each `puncsize` items, keeps those whose bit in `puncpat` is set, from its highest bit down.
/// `delay` rotates the pattern to the right.
class GPUDSP_API puncture_ff : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<puncture_ff>;
    static sptr make(int puncsize, int puncpat, int delay = 0, const std::string& device = "");
};

/// Puts `symbol` in the places that a puncture block with the same arguments has dropped.
class GPUDSP_API depuncture_bb : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<depuncture_bb>;
    static sptr make(
        int puncsize, int puncpat, int delay = 0, int symbol = 127, const std::string& device = "");
};

/// Encodes with K = 7, rate 1/2 and the polynomials 109 and 79. Each byte of eight bits gives 16
/// bytes of one.
class GPUDSP_API encode_ccsds_27_bb : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<encode_ccsds_27_bb>;
    static sptr make(const std::string& device = "");
    int64_t interpolation() const;
    /// Refuses any other.
    void set_interpolation(int64_t interpolation);
};

/// Decodes what encode_ccsds_27_bb gives, from symbols about -1 for a 0 and 1 for a 1. Its bytes
/// have eight bits, and come four bytes late.
class GPUDSP_API decode_ccsds_27_fb : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<decode_ccsds_27_fb>;
    static sptr make(const std::string& device = "");
    int64_t decimation() const;
    /// Refuses any other.
    void set_decimation(int64_t decimation);
};

} // namespace gr::gpudsp
