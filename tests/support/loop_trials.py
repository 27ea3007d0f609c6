"""Arguments and signals for the tracking loops' twins. On noise a loop is chaotic, so each gets a
signal that it locks to."""

import numpy as np
from gnuradio import digital, filter
from gnuradio.gpudsp._bench.modulated import carrier, psk, shaped, with_noise

MATCHED = filter.firdes.root_raised_cosine(32, 32, 1 / 4, 0.35, 32 * 45)
CLOCKS = ("clock_recovery_mm", "pfb_clock_sync", "symbol_sync")
DECIDING = [digital.TED_MUELLER_AND_MULLER, digital.TED_MOD_MUELLER_AND_MULLER]


def qpsk():
    return digital.constellation_qpsk().base()


def symbols_on_a_carrier(count, order=4, snr_db=15, frequency=2e-3, ramp=0):
    return with_noise(psk(count, order) * carrier(count, frequency, ramp), snr_db)


def pulses(count, period=4.001, snr_db=20, is_matched=True, is_real=False):
    x = with_noise(shaped(psk(int(count / period) + 16), period, is_matched)[:count], snr_db)
    return np.ascontiguousarray(x.real) if is_real else x


def _oscillator_calls(c):
    return {
        "set_loop_bandwidth": (c.between(0.005, 0.03),),
        "set_damping_factor": (c.between(0.6, 1.2),),
        "set_frequency": (1e-3,),
        "set_phase": (c.between(-7, 7),),
        "set_max_freq": (0.5,),
        "advance_loop": (0.1,),
        "phase_wrap": (),
    }


def _pll(c):
    calls = _oscillator_calls(c)
    if "carriertracking" in c.name:
        calls |= {"set_lock_threshold": (0.5,), "squelch_enable": (True,)}
    frequency = c.between(-0.05, 0.05)
    return {
        "arguments": (c.between(0.02, 0.1), 0.2, -0.1),
        "outputs": c.output,
        "calls": calls,
        "signal": lambda count: with_noise(carrier(count, frequency), 10),
    }


def _costas(c):
    order = c.one_of(2, 4, 8)
    return {
        "arguments": (c.between(0.01, 0.05), order),
        "outputs": c.one_of("c8", "c8 f4", "c8 f4 f4 f4"),
        "calls": _oscillator_calls(c),
        "signal": lambda count: symbols_on_a_carrier(count, order, 22),
    }


def _receiver(c):
    outputs = c.one_of("u1", "u1 f4 f4 f4 c8")
    return {
        "arguments": (qpsk(), c.between(0.01, 0.05), -0.25, 0.25),
        "outputs": outputs,
        "calls": _oscillator_calls(c),
        "signal": symbols_on_a_carrier,
    }


def _band_edge(c):
    return {
        "arguments": (4, 0.35, c.one_of(44, 45, 129), c.between(0.002, 0.02)),
        "outputs": "c8",
        "calls": {
            "set_rolloff": (0.4,),
            "set_samples_per_symbol": (4.1,),
            "set_frequency": (0.01,),
        },
        "signal": lambda count: (pulses(count, is_matched=False) * carrier(count, 0.02)).astype(
            "c8"
        ),
    }


def _clock(c, arguments, calls, optional, is_matched=True):
    return {
        "arguments": arguments,
        "inputs": c.input,
        "outputs": c.one_of(c.output, c.output + " f4" * optional),
        "calls": calls,
        "tolerance": 1e-2,
        "held_back": 2,
        "signal": lambda count: pulses(count, 4.001, 25, is_matched, c.input == "f4"),
    }


def _symbol_sync(c):
    detector = c.one_of(*DECIDING, digital.TED_ZERO_CROSSING, digital.TED_GARDNER)
    slicer = qpsk() if c.input == "c8" else digital.constellation_bpsk().base()
    interpolator = c.one_of(digital.IR_MMSE_8TAP, digital.IR_PFB_NO_MF)
    arguments = detector, 4, 0.01, 1, 1, 0.5, c.one_of(1, 2), slicer, interpolator, 100
    calls = {"set_loop_bandwidth": (0.02,), "set_damping_factor": (2,), "set_ted_gain": (0.8,)}
    return _clock(c, arguments, calls, 3)


def _mueller_muller(c):
    calls = {"set_omega": (4.002,), "set_gain_mu": (0.05,), "set_mu": (0.2,)}
    trial = _clock(c, (4, 1e-4, 0.5, 0.03, 0.005), calls, int(c.input == "c8"))
    return trial | {"has_same_tags": False}


def _polyphase(c):
    arguments = 4, 0.03, MATCHED, 32, c.one_of(0, 16), 1.5, c.one_of(1, 2)
    calls = {"set_loop_bandwidth": (0.02,), "set_max_rate_deviation": (1,)}
    return _clock(c, arguments, calls, 0, False) | {"has_same_tags": c.input == "c8"}


def _constellation(c):
    return c.one_of(
        qpsk(),
        digital.constellation_8psk().base(),
        digital.constellation_16qam().base(),
        digital.psk_constellation(8).base(),
    )


_MAKERS = {
    "pll_": _pll,
    "costas": _costas,
    "constellation_receiver": _receiver,
    "fll_": _band_edge,
    "symbol_sync": _symbol_sync,
    "clock_recovery": _mueller_muller,
    "pfb_clock_sync": _polyphase,
    "constellation_decoder": lambda c: {"arguments": (_constellation(c),), "outputs": "u1"},
    "constellation_soft": lambda c: {"arguments": (_constellation(c),), "outputs": "f4"},
}


def loop_trial(c):
    """The fields of its Trial, or None if it is another block."""
    make = next((each for start, each in _MAKERS.items() if c.name.startswith(start)), None)
    return make and {"inputs": "c8", "tolerance": 1e-4} | make(c)
