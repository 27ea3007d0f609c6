"""What the blocks compute, in float64 and in the plainest way."""

import numpy as np
from scipy import linalg, signal


def lattice(reference, desired, stages, mu_lattice=1e-4, mu_ladder=1e-3, beta=0.999, floor=None):
    """The error, the reflections, the taps and the error powers; one stage at a time."""

    def smoothed(x, start=0.0):
        return signal.lfilter([1 - beta], [1, -beta], x, zi=[beta * start])[0]

    f = b = reference.astype(complex)
    error = desired.astype(complex)
    floors = np.full(len(f), floor) if floor else 0.01 * smoothed(abs(f) ** 2) + 1e-20
    norm, reflections, taps, powers = floors, [], [], []
    for _ in range(stages + 1):
        norm = norm + abs(b) ** 2
        tap, errors = 0j, []
        for e, x, step in zip(error.tolist(), b.tolist(), (mu_ladder / norm).tolist(), strict=True):
            errors.append(e - tap.conjugate() * x)
            tap += step * x * errors[-1].conjugate()
        error, late = np.array(errors), np.r_[0, b[:-1]]
        steps = mu_lattice / (smoothed(abs(f) ** 2 + abs(late) ** 2, floor or 0) + floors)
        k, pairs = 0j, []
        for ahead, behind, step in zip(f.tolist(), late.tolist(), steps.tolist(), strict=True):
            pairs.append((ahead + k.conjugate() * behind, behind + k * ahead))
            k -= step * (ahead.conjugate() * pairs[-1][1] + behind * pairs[-1][0].conjugate())
        f, b = np.array(pairs).T
        reflections.append(k)
        taps.append(tap)
        powers.append(smoothed(abs(error) ** 2)[-1])
    return error, np.array(reflections[:-1]), np.array(taps), np.array(powers)


def delays_of(x, taps):
    return linalg.toeplitz(x.astype(np.result_type(x, float)), np.zeros(taps))


def recursive_least_squares(reference, desired, taps, forgetting):
    """Each sample's error under the weighted fit to all before it, and the last such fit."""
    delays = delays_of(reference, taps)
    fits = np.zeros_like(delays, shape=(len(delays) + 1, taps))
    sums = signal.lfilter(
        [1], [1, -forgetting], delays.conj()[:, :, None] * np.c_[delays, desired][:, None], axis=0
    )[2 * taps :]
    fits[2 * taps + 1 :] = np.linalg.solve(sums[..., :-1], sums[..., -1:])[..., 0]
    return desired - (delays * fits[:-1]).sum(1), fits[-1]


def cancel(references, desired, taps, interval):
    delays = np.hstack([delays_of(x, taps) for x in np.atleast_2d(references)])
    parts = []
    for end in range(interval, len(desired) + 1, interval):
        a, d = delays[end - interval : end], desired[end - interval : end]
        parts.append(d - a @ np.linalg.lstsq(a, d, rcond=None)[0])
    return np.concatenate(parts)


def resample(x, taps, interpolation, decimation):
    """Along axis 0; only whole frames."""
    common = np.gcd(interpolation, decimation)
    count = len(x) // (decimation // common) * (interpolation // common)
    wide = x.astype(np.result_type(x, float))
    return signal.upfirdn(
        np.r_[taps, np.zeros(interpolation)], wide, interpolation, decimation, axis=0
    )[:count]


def channelize(x, taps, channels, decimation, select=None):
    time = np.arange(len(x)) - decimation + 1
    columns = []
    for k in range(channels) if select is None else select:
        mixed = x * np.exp(-2j * np.pi * (k * time % channels) / channels)
        columns.append(
            signal.fftconvolve(mixed, np.asarray(taps, float))[decimation - 1 : len(x) : decimation]
        )
    return np.array(columns).T


def spectra(x, size, average, window=None, overlap=0, combine=np.mean):
    window = np.hanning(size) if window is None else np.asarray(window, float)
    frames = np.lib.stride_tricks.sliding_window_view(x, len(window))[:: size - overlap]
    folded = (frames * window / window.sum()).reshape(len(frames), -1, size).sum(axis=1)
    if np.iscomplexobj(x):
        power = abs(np.fft.fftshift(np.fft.fft(folded), axes=1)) ** 2
    else:
        power = abs(np.fft.rfft(folded)) ** 2
        power[:, 1 : (size + 1) // 2] *= 4
    return combine(windows(power, average), axis=1)


def windows(x, length):
    return x[: len(x) // length * length].reshape(-1, length, *x.shape[1:])


def split_step(field, half_kinetic, potential, steps, nonlinear=0, renormalise=False):
    """`field` has a leading axis of components."""
    axes = tuple(range(1, field.ndim))

    def half_step(x):
        return np.fft.ifftn(half_kinetic * np.fft.fftn(x, axes=axes), axes=axes)

    x = field.astype(complex)
    for _ in range(steps):
        x = half_step(x)
        x = half_step(x * potential * np.exp(nonlinear * (abs(x) ** 2).sum(axis=0)))
        if renormalise:
            x *= np.linalg.norm(field.astype(complex)) / np.linalg.norm(x)
    return x


def fibre(field, rate, length, steps, loss=0.2, beta2=0.0, beta3=0.0, gamma=1.3):
    """One transform over the whole signal, with a row a polarisation."""
    w, dz = 2e-12 * np.pi * rate * np.fft.fftfreq(field.shape[1]), length / steps
    exponent = -loss * np.log(10) / 20 + 1j * beta2 / 2 * w**2 - 1j * beta3 / 6 * w**3
    kerr = gamma * dz * (8 / 9 if len(field) == 2 else 1)
    return split_step(field, np.exp(exponent * dz / 2), 1, steps, 1j * kerr)


def translated(x, taps, decimation, cycles):
    """Mixed down, filtered and decimated. As in stock, the mixer leads by half of the taps."""
    mixed = x * np.exp(-2j * np.pi * cycles * (np.arange(len(x)) + (len(taps) - 1) / 2))
    return np.convolve(mixed, taps)[: len(x) // decimation * decimation : decimation]
