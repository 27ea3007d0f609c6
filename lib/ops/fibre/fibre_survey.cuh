#pragma once

#include "core/window_sum.h"
#include "fft/fft_engine.h"
#include "ops/fibre/fibre_field.h"

namespace gr::gpudsp {
namespace maths {

template <class T>
struct slice_term {
    const cx<T>*frames, *spectra;
    detail::divider padded_size;
    int64_t size, lag;
    int polarisations;

    GPUDSP_HD int64_t wrapped(int64_t bin) const { return bin < size ? bin : bin - size; }
    GPUDSP_HD slice_sums operator()(int64_t index, int64_t /*lane*/) const
    {
        const int64_t frame = padded_size.quotient(index), place = index - frame * padded_size.by();
        slice_sums sums{};
        if (place >= size)
            return sums;
        const int64_t bin = wrapped(place + size - size / 2);
        for (int64_t row = frame * polarisations; row < (frame + 1) * polarisations; row++) {
            const auto own = float(power(spectra[row * size + bin]));
            sums.power += float(power(frames[row * size + place]));
            sums.spectral += own;
            sums.spectral_squared += own * own;
            sums.spectral_lagged += own * float(power(spectra[row * size + wrapped(bin + lag)]));
        }
        sums.cubed_power = sums.power * sums.power * sums.power;
        sums.peak_power = sums.power;
        return sums;
    }
};

struct join_slices {
    GPUDSP_HD slice_sums operator()(slice_sums a, slice_sums b) const
    {
        return {a.power + b.power,
                a.cubed_power + b.cubed_power,
                maximum(a.peak_power, b.peak_power),
                a.spectral + b.spectral,
                a.spectral_squared + b.spectral_squared,
                a.spectral_lagged + b.spectral_lagged};
    }
};

/// The power of the difference, and as the imaginary part, that of `b`.
template <class T>
struct difference_term {
    const cx<T>*a, *b;
    GPUDSP_HD cf64 operator()(int64_t index, int64_t /*lane*/) const
    {
        return {power(a[index] - b[index]), power(b[index])};
    }
};

} // namespace maths

/// Measures frames on the device, and waits for the result. A dry run does not wait.
template <class T>
class fibre_survey {
public:
    fibre_survey(const op& owner, int64_t frame, int polarisations)
        : d_owner(owner), d_cut(frame), d_polarisations(polarisations),
          d_fft(owner.device(), owner.queue(), {frame}, {true}),
          d_slice_sum(owner.device(), owner.queue(), d_cut.width, 1),
          d_difference_sum(owner.device(), owner.queue(), frame * polarisations, 1)
    {
        d_difference.reserve(owner.device(), 1);
    }

    std::vector<field_statistics> statistics(const cx<T>* frames, int64_t count)
    {
        // Far enough that the bins of a burst, which fills part of a frame, are independent.
        constexpr int64_t lag = 8;
        const int64_t rows = count * d_polarisations, padded = d_cut.slices * d_cut.width;
        cx<T>* spectra = d_spectra.reserve(d_owner.device(), rows * d_cut.size);
        slice_sums* slices = d_slices.reserve(d_owner.device(), count * d_cut.slices);
        d_fft.run(frames, spectra, rows, true, T(1) / T(d_cut.size));
        d_slice_sum.add_rows(count * padded,
                             maths::slice_term<T>{frames, spectra, detail::divider(padded),
                                                  d_cut.size, lag % d_cut.size, d_polarisations},
                             detail::matrix_cell<slice_sums>{slices, 1});
        std::vector<field_statistics> all;
        if (d_owner.queue().is_dry_run())
            return all;
        const std::vector<slice_sums> sums = d_slices.read(d_owner.queue(), count * d_cut.slices);
        all.reserve(count);
        for (int64_t frame = 0; frame < count; frame++)
            all.emplace_back(sums.data() + frame * d_cut.slices, d_cut);
        return all;
    }

    /// The relative RMS difference of two frames.
    double difference(const cx<T>* a, const cx<T>* b)
    {
        d_difference_sum.add_rows(d_cut.size * d_polarisations, maths::difference_term<T>{a, b},
                                  detail::matrix_cell<cf64>{d_difference.get(), 1});
        if (d_owner.queue().is_dry_run())
            return 0;
        const cf64 sums = d_difference.read(d_owner.queue(), 1)[0];
        return sums.re == 0 ? 0 : std::sqrt(sums.re / sums.im);
    }

private:
    const op& d_owner;
    slicing d_cut;
    int d_polarisations;
    axes_fft<T> d_fft;
    window_sum<slice_sums, maths::join_slices> d_slice_sum;
    window_sum<cf64> d_difference_sum;
    device_array<cx<T>> d_spectra;
    device_array<slice_sums> d_slices;
    device_array<cf64> d_difference;
};

} // namespace gr::gpudsp
