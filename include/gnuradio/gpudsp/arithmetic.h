// Generated from the declarations in lib/ops by ./run generate. Do not edit.
// clang-format off
#pragma once

#include <gnuradio/gpudsp/block.h>

#include <optional>

namespace gr::gpudsp {

/// The sum of the inputs.
class GPUDSP_API add_cc : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<add_cc>;
    static sptr make(int64_t vlen = 1, const std::string& device = "");
};
using add_vcc = add_cc;

/// The sum of the inputs.
class GPUDSP_API add_ff : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<add_ff>;
    static sptr make(int64_t vlen = 1, const std::string& device = "");
};
using add_vff = add_ff;

/// The first input less the others.
class GPUDSP_API sub_cc : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<sub_cc>;
    static sptr make(int64_t vlen = 1, const std::string& device = "");
};

/// The first input less the others.
class GPUDSP_API sub_ff : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<sub_ff>;
    static sptr make(int64_t vlen = 1, const std::string& device = "");
};

/// The product of the inputs.
class GPUDSP_API multiply_cc : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<multiply_cc>;
    static sptr make(int64_t vlen = 1, const std::string& device = "");
};
using multiply_vcc = multiply_cc;

/// The product of the inputs.
class GPUDSP_API multiply_ff : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<multiply_ff>;
    static sptr make(int64_t vlen = 1, const std::string& device = "");
};
using multiply_vff = multiply_ff;

/// The first input divided by the others.
class GPUDSP_API divide_cc : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<divide_cc>;
    static sptr make(int64_t vlen = 1, const std::string& device = "");
};

/// The first input divided by the others.
class GPUDSP_API divide_ff : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<divide_ff>;
    static sptr make(int64_t vlen = 1, const std::string& device = "");
};

/// The first input times the conjugate of the second.
class GPUDSP_API multiply_conjugate_cc : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<multiply_conjugate_cc>;
    static sptr make(int64_t vlen = 1, const std::string& device = "");
};

/// The input plus `k`.
class GPUDSP_API add_const_cc : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<add_const_cc>;
    static sptr make(gr_complex k, int64_t vlen = 1, const std::string& device = "");
    void set_k(gr_complex k);
    gr_complex k();

private:
    gr_complex d_k{};
};

/// The input plus `k`.
class GPUDSP_API add_const_ff : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<add_const_ff>;
    static sptr make(float k, int64_t vlen = 1, const std::string& device = "");
    void set_k(float k);
    float k();

private:
    float d_k{};
};

/// Each lane of the input plus its own constant.
class GPUDSP_API add_const_vcc : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<add_const_vcc>;
    static sptr make(const std::vector<gr_complex>& k, const std::string& device = "");
    void set_k(const std::vector<gr_complex>& k);
    std::vector<gr_complex> k();

private:
    std::vector<gr_complex> d_k{};
};

/// Each lane of the input plus its own constant.
class GPUDSP_API add_const_vff : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<add_const_vff>;
    static sptr make(const std::vector<float>& k, const std::string& device = "");
    void set_k(const std::vector<float>& k);
    std::vector<float> k();

private:
    std::vector<float> d_k{};
};

/// The input times `k`.
class GPUDSP_API multiply_const_cc : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<multiply_const_cc>;
    static sptr make(gr_complex k, int64_t vlen = 1, const std::string& device = "");
    void set_k(gr_complex k);
    gr_complex k();

private:
    gr_complex d_k{};
};

/// The input times `k`.
class GPUDSP_API multiply_const_ff : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<multiply_const_ff>;
    static sptr make(float k, int64_t vlen = 1, const std::string& device = "");
    void set_k(float k);
    float k();

private:
    float d_k{};
};

/// Each lane of the input times its own constant.
class GPUDSP_API multiply_const_vcc : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<multiply_const_vcc>;
    static sptr make(const std::vector<gr_complex>& k, const std::string& device = "");
    void set_k(const std::vector<gr_complex>& k);
    std::vector<gr_complex> k();

private:
    std::vector<gr_complex> d_k{};
};

/// Each lane of the input times its own constant.
class GPUDSP_API multiply_const_vff : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<multiply_const_vff>;
    static sptr make(const std::vector<float>& k, const std::string& device = "");
    void set_k(const std::vector<float>& k);
    std::vector<float> k();

private:
    std::vector<float> d_k{};
};

/// The complex conjugate.
class GPUDSP_API conjugate_cc : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<conjugate_cc>;
    static sptr make(int64_t vlen = 1, const std::string& device = "");
};

/// The absolute value.
class GPUDSP_API abs_ff : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<abs_ff>;
    static sptr make(int64_t vlen = 1, const std::string& device = "");
};

/// n log10(x) + k. Zero and below count as 1.2e-38, and infinity as 3.4e38, so the result is
/// finite.
class GPUDSP_API nlog10_ff : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<nlog10_ff>;
    static sptr make(
        float n = 1.0, int64_t vlen = 1, float k = 0.0, const std::string& device = "");
};

/// Each output is a row of `A` times the inputs. `A` has at most 128 rows and 128 columns.
class GPUDSP_API multiply_matrix_ff : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<multiply_matrix_ff>;
    static sptr make(
        const std::vector<std::vector<float>>& A, int tag_propagation_policy = 1,
        const std::string& device = "");
    std::vector<std::vector<float>> get_A();
    /// False, and no change, unless the shape is the same.
    bool set_A(const std::vector<std::vector<float>>& new_A);
};

/// Each output is a row of `A` times the inputs. `A` has at most 128 rows and 128 columns.
class GPUDSP_API multiply_matrix_cc : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<multiply_matrix_cc>;
    static sptr make(
        const std::vector<std::vector<gr_complex>>& A, int tag_propagation_policy = 1,
        const std::string& device = "");
    std::vector<std::vector<gr_complex>> get_A();
    /// False, and no change, unless the shape is the same.
    bool set_A(const std::vector<std::vector<gr_complex>>& new_A);
};

/// Turns the phase on by `phase_inc` radians with each item.
class GPUDSP_API rotator_cc : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<rotator_cc>;
    static sptr make(
        double phase_inc = 0.0, bool tag_inc_updates = false, int64_t vlen = 1,
        const std::string& device = "");
    void set_phase_inc(double phase_inc);

private:
    void schedule(double inc, int64_t offset);
};

/// `gain` times the phase step from one sample to the next: an FM demodulator.
class GPUDSP_API quadrature_demod_cf : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<quadrature_demod_cf>;
    static sptr make(float gain, int64_t vlen = 1, const std::string& device = "");
    void set_gain(float gain);
    float gain();
    /// The input items that one output depends on.
    int64_t history();

private:
    float d_gain{};
};

/// The magnitude.
class GPUDSP_API complex_to_mag : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<complex_to_mag>;
    static sptr make(int64_t vlen = 1, const std::string& device = "");
};

/// The squared magnitude.
class GPUDSP_API complex_to_mag_squared : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<complex_to_mag_squared>;
    static sptr make(int64_t vlen = 1, const std::string& device = "");
};

/// The angle, from -pi to pi.
class GPUDSP_API complex_to_arg : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<complex_to_arg>;
    static sptr make(int64_t vlen = 1, const std::string& device = "");
};

/// The real part.
class GPUDSP_API complex_to_real : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<complex_to_real>;
    static sptr make(int64_t vlen = 1, const std::string& device = "");
};

/// The imaginary part.
class GPUDSP_API complex_to_imag : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<complex_to_imag>;
    static sptr make(int64_t vlen = 1, const std::string& device = "");
};

/// The real part and, optionally, the imaginary part.
class GPUDSP_API complex_to_float : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<complex_to_float>;
    static sptr make(int64_t vlen = 1, const std::string& device = "");
};

/// Joins a real part and, optionally, an imaginary part.
class GPUDSP_API float_to_complex : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<float_to_complex>;
    static sptr make(int64_t vlen = 1, const std::string& device = "");
};

/// Pairs of I and Q, divided by `scale_factor`. With `vector_input`, a pair is one item.
class GPUDSP_API interleaved_short_to_complex : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<interleaved_short_to_complex>;
    static sptr make(
        bool vector_input = false, bool swap = false, float scale_factor = 1.0,
        const std::string& device = "");
    void set_swap(bool swap);
    void set_scale_factor(float new_value);
    int64_t decimation() const;
    /// Refuses any other.
    void set_decimation(int64_t decimation);
};

/// Pairs of I and Q, times `scale_factor`. With `vector`, a pair is one item. It rounds to the
/// nearest and saturates, and NaN becomes 0.
class GPUDSP_API complex_to_interleaved_short : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<complex_to_interleaved_short>;
    static sptr make(bool vector = false, float scale_factor = 1.0, const std::string& device = "");
    void set_scale_factor(float new_value);
    int64_t interpolation() const;
    /// Refuses any other.
    void set_interpolation(int64_t interpolation);
};

/// Pairs of I and Q, divided by `scale_factor`. With `vector_input`, a pair is one item.
class GPUDSP_API interleaved_char_to_complex : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<interleaved_char_to_complex>;
    static sptr make(
        bool vector_input = false, float scale_factor = 1.0, const std::string& device = "");
    void set_scale_factor(float new_value);
    int64_t decimation() const;
    /// Refuses any other.
    void set_decimation(int64_t decimation);
};

/// Pairs of I and Q, times `scale_factor`. With `vector`, a pair is one item. It rounds to the
/// nearest and saturates, and NaN becomes 0.
class GPUDSP_API complex_to_interleaved_char : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<complex_to_interleaved_char>;
    static sptr make(bool vector = false, float scale_factor = 1.0, const std::string& device = "");
    void set_scale_factor(float new_value);
    int64_t interpolation() const;
    /// Refuses any other.
    void set_interpolation(int64_t interpolation);
};

/// Each integer divided by `scale`.
class GPUDSP_API short_to_float : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<short_to_float>;
    static sptr make(int64_t vlen = 1, float scale = 1.0, const std::string& device = "");
    void set_scale(float scale);
    float scale();

private:
    float d_scale{};
};

/// Each sample times `scale`, as an integer. It rounds to the nearest and saturates, and NaN
/// becomes 0.
class GPUDSP_API float_to_short : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<float_to_short>;
    static sptr make(int64_t vlen = 1, float scale = 1.0, const std::string& device = "");
    void set_scale(float scale);
    float scale();

private:
    float d_scale{};
};

/// Each integer divided by `scale`.
class GPUDSP_API char_to_float : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<char_to_float>;
    static sptr make(int64_t vlen = 1, float scale = 1.0, const std::string& device = "");
    void set_scale(float scale);
    float scale();

private:
    float d_scale{};
};

/// Each sample times `scale`, as an integer. It rounds to the nearest and saturates, and NaN
/// becomes 0.
class GPUDSP_API float_to_char : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<float_to_char>;
    static sptr make(int64_t vlen = 1, float scale = 1.0, const std::string& device = "");
    void set_scale(float scale);
    float scale();

private:
    float d_scale{};
};

/// Each unsigned byte as a float.
class GPUDSP_API uchar_to_float : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<uchar_to_float>;
    static sptr make(int64_t vlen = 1, const std::string& device = "");
};

/// Each sample times `scale`, plus `bias`, as an integer. It rounds to the nearest and saturates,
/// and NaN becomes 0.
class GPUDSP_API float_to_uchar : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<float_to_uchar>;
    static sptr make(
        int64_t vlen = 1, float scale = 1.0, float bias = 0.0, const std::string& device = "");
    void set_scale(float scale);
    float scale();
    void set_bias(float bias);
    float bias();

private:
    float d_scale{};
    float d_bias{};
};

/// Each integer divided by `scale`.
class GPUDSP_API int_to_float : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<int_to_float>;
    static sptr make(int64_t vlen = 1, float scale = 1.0, const std::string& device = "");
    void set_scale(float scale);
    float scale();

private:
    float d_scale{};
};

/// Each sample times `scale`, as an integer. It rounds to the nearest and saturates, and NaN
/// becomes 0.
class GPUDSP_API float_to_int : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<float_to_int>;
    static sptr make(int64_t vlen = 1, float scale = 1.0, const std::string& device = "");
    void set_scale(float scale);
    float scale();

private:
    float d_scale{};
};

/// Joins a magnitude and an angle in radians.
class GPUDSP_API magphase_to_complex : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<magphase_to_complex>;
    static sptr make(int64_t vlen = 1, const std::string& device = "");
};

/// The magnitude, and the angle from -pi to pi.
class GPUDSP_API complex_to_magphase : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<complex_to_magphase>;
    static sptr make(int64_t vlen = 1, const std::string& device = "");
};

/// A phasor whose angle is `sensitivity` times the sample, in radians.
class GPUDSP_API phase_modulator_fc : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<phase_modulator_fc>;
    static sptr make(double sensitivity, int64_t vlen = 1, const std::string& device = "");
    void set_sensitivity(double s);
    double sensitivity();
    /// The last one, of the first lane.
    double phase();
    /// As in stock, it changes only what phase() gives.
    void set_phase(double p);

private:
    double d_sensitivity{};
};

/// An oscillator whose frequency is `sensitivity` times the sample, in radians a second.
class GPUDSP_API vco_c : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<vco_c>;
    static sptr make(
        double sampling_rate, double sensitivity, double amplitude, const std::string& device = "");
};

/// An oscillator whose frequency is `sensitivity` times the sample, in radians a second.
class GPUDSP_API vco_f : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<vco_f>;
    static sptr make(
        double sampling_rate, double sensitivity, double amplitude, const std::string& device = "");
};

/// The largest sample over all inputs: in each lane, or with a `vlen_out` of 1 in the whole item.
class GPUDSP_API max_ff : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<max_ff>;
    static sptr make(int64_t vlen, int64_t vlen_out = 1, const std::string& device = "");
};

/// The smallest sample over all inputs: in each lane, or with a `vlen_out` of 1 in the whole item.
class GPUDSP_API min_ff : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<min_ff>;
    static sptr make(int64_t vlen, int64_t vlen_out = 1, const std::string& device = "");
};

/// Where each item's largest sample lies, over up to 64 inputs: the lane, and the input.
class GPUDSP_API argmax_fs : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<argmax_fs>;
    static sptr make(int64_t vlen, const std::string& device = "");
};

} // namespace gr::gpudsp
