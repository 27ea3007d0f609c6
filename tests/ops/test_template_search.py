"""template_search, against its definition, planted waveforms and a recording of GPS."""

import itertools

import numpy as np
import pmt
import pytest
from gnuradio import blocks, gpudsp
from gnuradio.gpudsp import ops
from harness import connected, noise, resident_bytes, source, tone

RATE = 1e6


def whole(op, x):
    return op(x) + op.drain()


def places(peaks):
    return [(each["template"], each["sample"], each["doppler_hz"]) for each in peaks]


def in_a_flowgraph(block, *chain):
    flowgraph, heard = connected([*chain, block]), blocks.message_debug()
    flowgraph.msg_connect(block, "peaks", heard, "store")
    flowgraph.run()
    return [pmt.to_python(heard.get_message(i)) for i in range(heard.num_messages())]


def planted(count, templates, where, size=2):
    x = noise(count)
    for which, start, doppler in where:
        turned = np.exp(2j * np.pi * doppler / RATE * np.arange(templates.shape[1]))
        x[start : start + len(turned)] += size * templates[which] * turned
    return x


def circular_map(x, template, dopplers):
    """Power by shift and delay, in double precision."""
    shifted = x * np.exp(-2j * np.pi * np.outer(dopplers, np.arange(len(x))) / RATE)
    spectrum = np.fft.fft(template.astype(complex), len(x))
    return abs(np.fft.ifft(np.fft.fft(shifted) * spectrum.conj())) ** 2


@pytest.mark.parametrize(
    ("length", "shifts"), [(2, 1), (100, 150), (1023, 5), (2 * 131, 3), (4096, 1), (40_000, 3)]
)
def test_periodic_peaks_are_those_of_the_definition(device, length, shifts):
    templates, x = noise(3, length) * [[1], [1e-9], [1e9]], noise(3 * length + 1)
    dopplers = np.linspace(-4e5, 3e5, shifts)
    found = whole(ops.template_search(templates, RATE, dopplers, 0, True), x)
    assert len(found) == 9
    for each, (frame, which) in zip(found, itertools.product(range(3), repeat=2), strict=True):
        power = circular_map(x[frame * length :][:length], templates[which], dopplers)
        shift, delay = np.unravel_index(power.argmax(), power.shape)
        assert each == {
            "template": which,
            "sample": frame * length + delay,
            "time_s": (frame * length + delay) / RATE,
            "doppler_hz": dopplers[shift],
            "level_db": pytest.approx(10 * np.log10(power.max() / power.mean()), abs=1e-3),
        }


def local_level(x, template):
    """Of the samples under a template of at most 65, by least squares."""
    x, template = x.astype(complex), template.astype(complex) / np.linalg.norm(template)
    match, count = abs(np.vdot(template, x)) ** 2, len(x)
    rest = x - np.vdot(template, x) * template
    shifted = [abs(np.vdot(np.roll(template, shift), rest)) ** 2 for shift in range(1, count)]
    independent = count / max(np.sum(shifted) / np.linalg.norm(rest) ** 2, 1)
    with_drift = np.c_[template, template * np.arange(count)]
    rests = np.linalg.norm(rest) ** 2, np.linalg.lstsq(with_drift, x, rcond=None)[1][0]
    return max((independent - 1 - i) * np.log1p(match / each) for i, each in enumerate(rests))


@pytest.mark.parametrize(("length", "size", "interferer"), [(300, 2, 30), (60, 4, 0), (60, 99, 0)])
def test_a_level_in_a_stream_is_that_of_the_definition(device, length, size, interferer):
    """A tone outside the template's band leaves the map's level as the higher one."""
    templates, dopplers = noise(1, length), [0, 5e3]
    if interferer:
        templates = np.repeat(templates[:, ::2], 2, axis=1)
    x = planted(4096, templates, [(0, 1234, 5e3)], size) + interferer * tone(0.502, 4096)
    power, energy = circular_map(x, templates[0], dopplers), abs(x.astype(complex)) ** 2
    under = slice(1234, 1234 + length)
    level = power[1, 1234] / power.mean() / max(energy[under].mean() / energy.mean(), 1)
    if not interferer:
        level = max(level, local_level(x[under] * tone(-5e3 / RATE, length), templates[0]))
    (found,) = whole(ops.template_search(templates, RATE, dopplers), x)
    assert found["level_db"] == pytest.approx(10 * np.log10(level), abs=1e-3)


@pytest.mark.parametrize(
    ("chips", "oversampling", "weakest_db"), [(13, 1, 20), (48, 1, 10), (13, 8, 5), (500, 1, -5)]
)
@pytest.mark.parametrize("drift", [0, 0.25])
def test_a_stronger_match_is_never_lost(device, chips, oversampling, weakest_db, drift):
    """The drift, in turns over the template, is that of a shift between two that are tried."""
    template = np.repeat(np.exp(1j * np.angle(noise(chips))), oversampling)
    levels = range(weakest_db, 80, 5)
    x, starts = noise(9000 * len(levels)), 9000 * np.arange(len(levels)) + 777
    for start, db in zip(starts, levels, strict=True):
        turned = template * tone(drift / len(template), len(template))
        x[start : start + len(template)] += 10 ** (db / 20) * turned
    found = whole(ops.template_search(template, RATE), x)
    assert [each["sample"] for each in found] == list(starts)


LOUD = {"white": noise(800), "narrow": np.repeat(noise(100), 8), "tone": tone(0.02, 800)}


@pytest.mark.parametrize("kind", LOUD)
@pytest.mark.parametrize("first", [4200, 5200, 5230, 6500])
def test_a_loud_burst_hides_no_weak_match_beside_it(device, kind, first):
    templates = np.sign(noise(1, 200, dtype="f4"))
    x = planted(20_000, templates, [(0, 5000, 0)], 0.7)
    x[first : first + 800] += 1000 * LOUD[kind]
    assert places(whole(ops.template_search(templates, RATE), x)) == [(0, 5000, 0)]


@pytest.mark.parametrize(("chips", "oversampling"), [(13, 1), (200, 1), (32, 8)])
@pytest.mark.parametrize("kind", ["none", "white", "narrow"])
def test_the_rate_of_false_matches(device, chips, oversampling, kind):
    """One point in 22,000 passes 10 dB, which is 18 of these, and none passes the default."""
    template, count = np.repeat(np.sign(noise(chips, dtype="f4")), oversampling), 400_000
    x, is_on = noise(count), np.arange(count) % 5000 < 700
    if kind != "none":
        x += (
            300
            * is_on
            * np.convolve(noise(count, seed=1), np.ones(8 if kind == "narrow" else 1), "same")
        )
    levels = [each["level_db"] for each in whole(ops.template_search(template, RATE, [0], 10), x)]
    assert 2 < len(levels) < 36
    assert max(levels) < 15


@pytest.mark.parametrize("length", [127, 1500, 5000])
def test_planted_waveforms_are_found_however_the_stream_is_cut(device, small_buffers, length):
    templates, count, step = noise(2, length), 40 * length + 30_000, RATE / length
    # At both ends, back to back, and at every place in a frame.
    starts = [0, length, *range(3 * length, count - 3 * length, 2 * length + 37), count - length]
    where = [(i // 2 % 2, start, step * (i % 3 - 1)) for i, start in enumerate(starts)]
    x = planted(count, templates, where, 1.5)
    arguments = templates, RATE, [-step, 0, step]
    op = ops.template_search(*arguments)
    found = whole(op, x)
    assert places(found) == where

    cuts = [0, 1, 2, 4095, 4097, 9000, 9001, count - 5, count]
    in_pieces = [each for a, b in itertools.pairwise(cuts) for each in op(x[a:b])] + op.drain()
    block = gpudsp.template_search(*arguments)
    for again in (
        in_pieces,
        in_a_flowgraph(block, source(x)),
        in_a_flowgraph(block, source(x), gpudsp.multiply_const_cc(1)),
    ):
        assert again == [pytest.approx(each, abs=1e-3) for each in found]


def test_a_wide_peak_is_sent_once(device):
    template = np.repeat(np.sign(noise(128, dtype="f4")), 8)
    x = planted(20_000, template[None], [(0, 3070, 0), (0, 9000, 0)])
    assert places(whole(ops.template_search(template, RATE), x)) == [(0, 3070, 0), (0, 9000, 0)]


def test_noise_silence_and_loud_bursts_give_no_peak(device):
    x = noise(200_000)
    x[50_000:50_200] *= 1000
    x[100_000:120_000] = 0
    x[150_000] = 1e6
    op = ops.template_search(noise(2, 200), RATE, [0, 1e3])
    assert whole(op, x) == []
    op.set_threshold_db(9)
    assert op.threshold_db() == 9
    assert len(whole(op, x)) > 10


@pytest.mark.parametrize("bad", [np.nan, np.inf, 1e30])
def test_a_bad_sample_is_told_of_once_and_spoils_only_its_frame(device, capfd, bad):
    templates, where = noise(1, 200), [(0, 500, 0), (0, 30_000, 0)]
    x = planted(40_000, templates, where)
    x[[10_000, 20_000]] = bad
    assert places(whole(ops.template_search(templates, RATE), x)) == where
    assert capfd.readouterr().err.count("hold a NaN") == 1


def test_a_search_that_can_find_nothing_says_so(device, capfd):
    assert whole(ops.template_search(noise(2), RATE), noise(1)) == []
    printed = capfd.readouterr().err
    assert "about 12.1 dB" in printed
    assert "nothing was searched" in printed
    assert in_a_flowgraph(gpudsp.template_search(noise(64), RATE), source(noise(0))) == []


def test_memory_is_flat(device):
    op, x = ops.template_search(noise(64), RATE, threshold_db=6), noise(100_000)
    for calls in 10, 40:
        before = resident_bytes()
        assert all(len(op(x)) > 500 for _ in range(calls))
    assert resident_bytes() - before < 2 << 20


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (([], RATE), "length of a template is 0"),
        (([[1, 1], [1]], RATE), "templates must be an array"),
        (([[1, 1], [0, 0]], RATE), r"templates\[1\] is all zeros"),
        (([1, np.nan], RATE), r"templates\[0\]\[1\] is .*nan"),
        ((np.ones((4097, 2)), RATE), "number of templates is 4097"),
        (([1, 1], 0), "sample_rate is 0"),
        (([1, 1], RATE, [0, 6e5]), r"dopplers\[1\] is 600000"),
        (([1, 1], RATE, np.zeros(65_537)), "length of dopplers is 65537"),
        ((np.ones((100, 2)), RATE, np.zeros(60_000)), "templates x dopplers"),
        (([1, 1], RATE, [0], np.nan), "threshold_db is nan"),
    ],
)
def test_refusals(arguments, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        gpudsp.template_search(*arguments, device="cpu")


def shift_register(taps):
    bits = [1] * 10
    while len(bits) < 1023:
        bits.append(sum(bits[-tap] for tap in taps) % 2)
    return np.array(bits)


def gps_codes():
    """The C/A codes of PRN 1 to 32, by their delays of the second register (IS-GPS-200)."""
    delays = [5, 6, 7, 8, 17, 18, 139, 140, 141, 251, 252, *range(254, 259), *range(469, 475)]
    delays += [509, *range(512, 517), *range(859, 863)]
    first, second = shift_register([3, 10]), shift_register([2, 3, 6, 8, 9, 10])
    return np.array([1 - 2 * (first ^ np.roll(second, delay)) for delay in delays])


def test_the_five_satellites_in_a_recording_of_gps(device, recordings):
    chips = gps_codes()[:, np.arange(16_000) * 1023 // 4000 % 1023]
    block = gpudsp.template_search(chips, 4e6, np.arange(-12e3, 12e3 + 1, 125), periodic=True)
    path = recordings / "GSoC_CTTC_capture_2012_07_26_4Msps_4ms.dat"
    assert [
        (each["template"] + 1, each["sample"] % 4000, each["doppler_hz"], each["level_db"])
        for each in in_a_flowgraph(block, blocks.file_source(8, str(path)))
    ] == [
        (2, 873, 8125, pytest.approx(16.2, abs=0.06)),
        (12, 510, 7125, pytest.approx(18.9, abs=0.06)),
        (25, 686, 9000, pytest.approx(25.5, abs=0.06)),
        (29, 3705, 9750, pytest.approx(26.8, abs=0.06)),
        (31, 1949, 11750, pytest.approx(23.3, abs=0.06)),
    ]
