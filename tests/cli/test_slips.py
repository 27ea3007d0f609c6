"""Values that cannot be meant as they were typed, and names in another encoding."""

import os

import pytest
from harness import command, tone

WFM = "demodulate in.cf32 --rate 2.4M --mode wfm -o out"


@pytest.fixture(autouse=True)
def recording(monkeypatch):
    monkeypatch.setenv("GPUDSP_DEVICE", "cpu")
    tone(1 / 8, 49_152).tofile("in.cf32")


@pytest.mark.parametrize(
    ("line", "status", "meant"),
    [
        (f"{WFM} --center 100 --frequencies 99.1", 1, "100M"),
        (f"{WFM} --center 100M --frequencies 99.1", 1, "99.1M"),
        (f"{WFM} --frequencies 99.1", 1, "99.1M, with --center"),
        (f"{WFM} --frequencies 0 --bandwidth 150", 1, "150k"),
        ("channelize in.cf32 --rate 2.4M -n 4 -o out --frequencies 0.3", 0, "0.3M"),
        ("spectrum in.cf32 --rate 2.4", 0, "2.4M"),
        ("fibre in.cf32 --rate 64G --length-km 1 --wavelength-nm 1.55 -o out", 1, "1550"),
    ],
)
def test_a_slip_is_answered_with_the_likely_value(line, status, meant):
    assert f"did you mean {meant}?" in command(*line.split(), status=status)


def test_a_folder_named_in_latin_1(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "utf-8:strict")
    command("channelize", "in.cf32", "--rate", "1M", "-n", 2, "-o", os.fsdecode(b"caf\xe9"))
    assert len(os.listdir(b"caf\xe9")) == 4
