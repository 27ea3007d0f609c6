"""Quantities as people type them. These tests need no GNU Radio."""

import pytest
from gnuradio.gpudsp import _units as units
from gnuradio.gpudsp._cli import build_parser

DEMODULATE = "demodulate in.cf32 -o out --mode wfm "


def parsed(line, *more):
    return build_parser().parse_args([*line.split(), *more])


@pytest.mark.parametrize(
    ("unit", "value", "spellings"),
    [
        (units.RATE, 2.4e6, "2.4M|2,4M|2.4 MS/s|2.4Msps|2400 kSa/s|2.4mhz|2,4e6|2.4\xa0MHz"),
        (units.RATE, 2.4e6, "2,400,000|2.400.000|2 400 000|2_400_000|2'400'000|2.400.000,0"),
        (units.HERTZ, -300e3, "-300k|−300 kHz|-0,3M|-.3M|-3E+5|-300,000.0"),
        (units.HERTZ, 433.92e6, "433.92M|433.920 MHz|0,43392G|433920k"),
        (units.MEGAHERTZ, 1382.5, "1382,5|1.3825GHz|1382500000 Hz|1382.5 MHz"),
        (units.SECONDS, 0.25, "0,25|0,250|250ms|250 MS|.25 s|250000µs"),
        (units.SECONDS, 90, "1.5min|0,025 h"),
        (units.MICROSECONDS, 50, "50|50us|50 μs|0.05ms|50e-6 s"),
        (units.NANOMETRES, 1550, "1550nm|1.55 µm|1.55e-6m"),
        (units.DBFS, -40, "-40|-40dB|-40 dBFS"),
    ],
)
def test_each_spelling_gives_the_same_float(unit, value, spellings):
    assert {units.number(each, unit) for each in spellings.split("|")} == {value}


@pytest.mark.parametrize("unit", [units.RATE, units.HERTZ])
@pytest.mark.parametrize("value", [1, 48e3, 2.4e6, 12.5e9, 193.1e12])
def test_what_is_printed_can_be_typed(unit, value):
    printed = units.with_prefix(value, "S/s" if unit is units.RATE else "Hz")
    assert units.number(printed, unit) == value


@pytest.mark.parametrize(
    "text", ["", "M", "nan", "inf", "1e999", "2.4 ms/h", "1..2", "1,2,3", "2 4", "5 dB", "1M5"]
)
def test_what_is_no_number_is_refused(text):
    with pytest.raises(ValueError, match="is no number; write it as 2.4M"):
        units.number(text, units.RATE)


def test_a_comma_before_three_digits_has_two_meanings():
    with pytest.raises(ValueError, match="two meanings; write 1.024 or 1024"):
        units.number("1,024M", units.RATE)
    assert parsed("spectrum in.cf32 --fft-size 1,024").fft_size == 1024


@pytest.mark.parametrize(
    "words",
    [
        "100.3M 99.75M",
        "100.3M,99.75M",
        "100.3M, 99.75M",
        "100,3M,99,75M",
        "100,3M;99,75M",
        "100.3 MHz, 99.75 MHz",
        "100.3e6,99.75e6",
        "100300000,99750000",
        "100.3M --frequencies 99.75M",
        "100.3M --frequencies=99,750,000.0",
    ],
)
def test_lists(words):
    assert parsed(DEMODULATE + "--frequencies " + words).frequencies == [100.3e6, 99.75e6]


def test_other_lists():
    assert parsed("channelize in -n 8 -o out --select 1,-2 --select 3").select == [1, -2, 3]
    assert parsed("ground-state --trap 1,2,3 --grid 128,256,256").grid == [128, 256, 256]
    for line in "--band -1M,2M in", "--band -1 MHz 2 MHz in", "in --band=-1M,2M":
        given = parsed("spectrum " + line)
        assert (given.band, given.file) == ([-1e6, 2e6], "in")


@pytest.mark.parametrize(
    "line", ["ground-state --trap 1,5", DEMODULATE + "--frequencies 100,200,300"]
)
def test_a_comma_that_may_part_a_list_is_refused(line, capsys):
    with pytest.raises(SystemExit):
        parsed(line)
    assert "may be one number or several" in capsys.readouterr().err


def test_a_flag_refuses_what_is_no_number_by_its_name(capsys):
    with pytest.raises(SystemExit):
        parsed("fibre in -o out --length-km 1 --power-dbm nan")
    assert "--power-dbm: 'nan' is no number" in capsys.readouterr().err


def test_units_and_choices_in_any_case_and_as_words_of_their_own():
    given = parsed(DEMODULATE + "--frequencies 1M --rate 2.4 MS/s --squelch -40 dB --start=5 ms")
    assert (given.rate, given.squelch, given.start) == (2.4e6, -40, 0.005)
    assert parsed("demodulate in -o out --frequencies 0 --mode WFM").mode == "wfm"


def test_a_file_named_like_a_unit_stays_a_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "k").touch()
    given = parsed("spectrum --rate 250 k")
    assert (given.rate, given.file) == (250, "k")


def test_a_repeated_value_is_not_dropped_in_silence(capsys):
    assert parsed("spectrum in --rate 1M --rate 2M").rate == 2e6
    assert "--rate is repeated" in capsys.readouterr().err
