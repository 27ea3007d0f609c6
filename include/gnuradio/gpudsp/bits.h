// Generated from the declarations in lib/ops by ./run generate. Do not edit.
// clang-format off
#pragma once

#include <gnuradio/gpudsp/block.h>

#include <optional>

namespace gr::gpudsp {

/// The bitwise AND of its inputs.
class GPUDSP_API and_bb : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<and_bb>;
    static sptr make(int64_t vlen = 1, const std::string& device = "");
};

/// The bitwise AND of its inputs.
class GPUDSP_API and_ss : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<and_ss>;
    static sptr make(int64_t vlen = 1, const std::string& device = "");
};

/// The bitwise AND of its inputs.
class GPUDSP_API and_ii : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<and_ii>;
    static sptr make(int64_t vlen = 1, const std::string& device = "");
};

/// The bitwise OR of its inputs.
class GPUDSP_API or_bb : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<or_bb>;
    static sptr make(int64_t vlen = 1, const std::string& device = "");
};

/// The bitwise OR of its inputs.
class GPUDSP_API or_ss : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<or_ss>;
    static sptr make(int64_t vlen = 1, const std::string& device = "");
};

/// The bitwise OR of its inputs.
class GPUDSP_API or_ii : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<or_ii>;
    static sptr make(int64_t vlen = 1, const std::string& device = "");
};

/// The bitwise exclusive OR of its inputs.
class GPUDSP_API xor_bb : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<xor_bb>;
    static sptr make(int64_t vlen = 1, const std::string& device = "");
};

/// The bitwise exclusive OR of its inputs.
class GPUDSP_API xor_ss : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<xor_ss>;
    static sptr make(int64_t vlen = 1, const std::string& device = "");
};

/// The bitwise exclusive OR of its inputs.
class GPUDSP_API xor_ii : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<xor_ii>;
    static sptr make(int64_t vlen = 1, const std::string& device = "");
};

/// Inverts every bit.
class GPUDSP_API not_bb : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<not_bb>;
    static sptr make(int64_t vlen = 1, const std::string& device = "");
};

/// Inverts every bit.
class GPUDSP_API not_ss : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<not_ss>;
    static sptr make(int64_t vlen = 1, const std::string& device = "");
};

/// Inverts every bit.
class GPUDSP_API not_ii : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<not_ii>;
    static sptr make(int64_t vlen = 1, const std::string& device = "");
};

/// Cuts the input's bits into chunks of `bits_per_chunk`, and gives each chunk an item. It takes
/// any number of streams.
class GPUDSP_API packed_to_unpacked_bb : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<packed_to_unpacked_bb>;
    static sptr make(int bits_per_chunk, int endianness, const std::string& device = "");
};

/// Cuts the input's bits into chunks of `bits_per_chunk`, and gives each chunk an item. It takes
/// any number of streams.
class GPUDSP_API packed_to_unpacked_ss : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<packed_to_unpacked_ss>;
    static sptr make(int bits_per_chunk, int endianness, const std::string& device = "");
};

/// Cuts the input's bits into chunks of `bits_per_chunk`, and gives each chunk an item. It takes
/// any number of streams.
class GPUDSP_API packed_to_unpacked_ii : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<packed_to_unpacked_ii>;
    static sptr make(int bits_per_chunk, int endianness, const std::string& device = "");
};

/// Fills whole items with the lowest `bits_per_chunk` bits of each input item. It takes any number
/// of streams.
class GPUDSP_API unpacked_to_packed_bb : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<unpacked_to_packed_bb>;
    static sptr make(int bits_per_chunk, int endianness, const std::string& device = "");
};

/// Fills whole items with the lowest `bits_per_chunk` bits of each input item. It takes any number
/// of streams.
class GPUDSP_API unpacked_to_packed_ss : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<unpacked_to_packed_ss>;
    static sptr make(int bits_per_chunk, int endianness, const std::string& device = "");
};

/// Fills whole items with the lowest `bits_per_chunk` bits of each input item. It takes any number
/// of streams.
class GPUDSP_API unpacked_to_packed_ii : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<unpacked_to_packed_ii>;
    static sptr make(int bits_per_chunk, int endianness, const std::string& device = "");
};

/// Packs the lowest bits of `k` bytes into one, with the first bit highest.
class GPUDSP_API pack_k_bits_bb : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<pack_k_bits_bb>;
    static sptr make(int k, const std::string& device = "");
    int64_t decimation() const;
    /// Refuses any other.
    void set_decimation(int64_t decimation);
};

/// Gives a byte to each of a byte's lowest `k` bits, from the highest down.
class GPUDSP_API unpack_k_bits_bb : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<unpack_k_bits_bb>;
    static sptr make(int k, const std::string& device = "");
    int64_t interpolation() const;
    /// Refuses any other.
    void set_interpolation(int64_t interpolation);
};

/// Takes `k` bits from each input byte, and puts `l` bits into each output byte.
class GPUDSP_API repack_bits_bb : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<repack_bits_bb>;
    static sptr make(
        int k, int l = 8, const std::string& tsb_tag_key = "", bool align_output = false,
        int endianness = 1, const std::string& device = "");
    void set_k_and_l(int k, int l);
};

/// For each input n, gives the `D` symbols of `symbol_table` from n * `D` on. A tag with the key
/// set_symbol_table changes the table from its item on. It takes any number of streams.
class GPUDSP_API chunks_to_symbols_bc : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<chunks_to_symbols_bc>;
    static sptr make(
        const std::vector<gr_complex>& symbol_table, int64_t D = 1, const std::string& device = "");
    void set_symbol_table(const std::vector<gr_complex>& symbol_table);
    int64_t D() const;
    std::vector<gr_complex> symbol_table();
    int64_t interpolation() const;
    /// Refuses any other.
    void set_interpolation(int64_t interpolation);

private:
    int64_t d_D{};
};

/// For each input n, gives the `D` symbols of `symbol_table` from n * `D` on. A tag with the key
/// set_symbol_table changes the table from its item on. It takes any number of streams.
class GPUDSP_API chunks_to_symbols_bf : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<chunks_to_symbols_bf>;
    static sptr make(
        const std::vector<float>& symbol_table, int64_t D = 1, const std::string& device = "");
    void set_symbol_table(const std::vector<float>& symbol_table);
    int64_t D() const;
    std::vector<float> symbol_table();
    int64_t interpolation() const;
    /// Refuses any other.
    void set_interpolation(int64_t interpolation);

private:
    int64_t d_D{};
};

/// For each input n, gives the `D` symbols of `symbol_table` from n * `D` on. A tag with the key
/// set_symbol_table changes the table from its item on. It takes any number of streams.
class GPUDSP_API chunks_to_symbols_sc : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<chunks_to_symbols_sc>;
    static sptr make(
        const std::vector<gr_complex>& symbol_table, int64_t D = 1, const std::string& device = "");
    void set_symbol_table(const std::vector<gr_complex>& symbol_table);
    int64_t D() const;
    std::vector<gr_complex> symbol_table();
    int64_t interpolation() const;
    /// Refuses any other.
    void set_interpolation(int64_t interpolation);

private:
    int64_t d_D{};
};

/// For each input n, gives the `D` symbols of `symbol_table` from n * `D` on. A tag with the key
/// set_symbol_table changes the table from its item on. It takes any number of streams.
class GPUDSP_API chunks_to_symbols_sf : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<chunks_to_symbols_sf>;
    static sptr make(
        const std::vector<float>& symbol_table, int64_t D = 1, const std::string& device = "");
    void set_symbol_table(const std::vector<float>& symbol_table);
    int64_t D() const;
    std::vector<float> symbol_table();
    int64_t interpolation() const;
    /// Refuses any other.
    void set_interpolation(int64_t interpolation);

private:
    int64_t d_D{};
};

/// For each input n, gives the `D` symbols of `symbol_table` from n * `D` on. A tag with the key
/// set_symbol_table changes the table from its item on. It takes any number of streams.
class GPUDSP_API chunks_to_symbols_ic : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<chunks_to_symbols_ic>;
    static sptr make(
        const std::vector<gr_complex>& symbol_table, int64_t D = 1, const std::string& device = "");
    void set_symbol_table(const std::vector<gr_complex>& symbol_table);
    int64_t D() const;
    std::vector<gr_complex> symbol_table();
    int64_t interpolation() const;
    /// Refuses any other.
    void set_interpolation(int64_t interpolation);

private:
    int64_t d_D{};
};

/// For each input n, gives the `D` symbols of `symbol_table` from n * `D` on. A tag with the key
/// set_symbol_table changes the table from its item on. It takes any number of streams.
class GPUDSP_API chunks_to_symbols_if : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<chunks_to_symbols_if>;
    static sptr make(
        const std::vector<float>& symbol_table, int64_t D = 1, const std::string& device = "");
    void set_symbol_table(const std::vector<float>& symbol_table);
    int64_t D() const;
    std::vector<float> symbol_table();
    int64_t interpolation() const;
    /// Refuses any other.
    void set_interpolation(int64_t interpolation);

private:
    int64_t d_D{};
};

/// Gives 1 for a sample of 0 or more, and 0 for any other.
class GPUDSP_API binary_slicer_fb : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<binary_slicer_fb>;
    static sptr make(const std::string& device = "");
};

/// Gives `map`[n] for each byte n, or n itself if `map` is too short.
class GPUDSP_API map_bb : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<map_bb>;
    static sptr make(const std::vector<int32_t>& map, const std::string& device = "");
    void set_map(const std::vector<int32_t>& map);
    /// For all 256 bytes.
    std::vector<int32_t> map();
};

/// Adds each symbol to the last output, modulo `modulus`. With digital.DIFF_NRZI as `coding`, a 0
/// changes the output and a 1 keeps it.
class GPUDSP_API diff_encoder_bb : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<diff_encoder_bb>;
    static sptr make(int64_t modulus, int coding = 0, const std::string& device = "");
};

/// Subtracts the last symbol from each, modulo `modulus`. With digital.DIFF_NRZI as `coding`, a
/// change gives 0 and no change gives 1.
class GPUDSP_API diff_decoder_bb : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<diff_decoder_bb>;
    static sptr make(int64_t modulus, int coding = 0, const std::string& device = "");
    /// The input items that one output depends on.
    int64_t history();
};

/// Undoes digital.scrambler_bb, on the lowest bit of each byte. Its shift register has `len` + 1
/// bits, begins with `seed`, and has the taps in `mask`.
class GPUDSP_API descrambler_bb : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<descrambler_bb>;
    static sptr make(uint64_t mask, uint64_t seed, int len, const std::string& device = "");
};

/// Adds a shift register's output to the lowest `bits_per_byte` bits of each byte, modulo 2. The
/// register returns to `seed` at each tag with the key `reset_tag_key`. Without a key, it does so
/// every `count` bytes, or never if that is 0.
class GPUDSP_API additive_scrambler_bb : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<additive_scrambler_bb>;
    static sptr make(
        uint64_t mask, uint64_t seed, int len, int64_t count = 0, int bits_per_byte = 1,
        const std::string& reset_tag_key = "", const std::string& device = "");
    uint64_t mask() const;
    uint64_t seed() const;
    int len() const;
    int bits_per_byte() const;
    /// -1 if it follows tags.
    int64_t count() const;

private:
    uint64_t d_mask{};
    uint64_t d_seed{};
    int d_len{};
    int d_bits_per_byte{};
};

} // namespace gr::gpudsp
