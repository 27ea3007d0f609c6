"""What headers and names say, as people and other programs write them. No GNU Radio is needed."""

import json
import struct
import zlib
from pathlib import Path

import pytest
from gnuradio import gpudsp

pytestmark = pytest.mark.filterwarnings("ignore:.*from its name")

DADA = {
    "HDR_SIZE": 4096,
    "NBIT": 8,
    "NDIM": 2,
    "NPOL": 1,
    "FREQ": 1382.5,
    "BW": -16,
    "TSAMP": 0.0625,
}
NOVEMBER = 1_700_000_000  # 2023-11-14 22:13:20


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def opened(name, data=bytes(2000), **keywords):
    Path(name).write_bytes(data)
    return gpudsp.open_recording(name, **keywords)


def dada(line="{} {}\n", **keys):
    text = "".join(line.format(*each) for each in (DADA | keys).items())
    return text.encode().ljust(4096, b"\0") + bytes(8192)


def sdriq(bits=16, start=NOVEMBER * 1000 + 250):
    header = struct.pack("<IQQII", 2_000_000, 145_800_000, start, bits, 0)
    return header + struct.pack("<I", zlib.crc32(header))


@pytest.mark.parametrize(
    "data",
    [
        dada(BW="-16,0", FREQ="1382,5", TSAMP=".0625"),
        dada(BW="-16MHz", FREQ="1.3825 GHz # middle", TSAMP="62.5 ns"),
        dada(BW="−16", ENDIAN="little", UTC_START="unset"),
        dada("  {}\t{}\r\n"),
        b"\xef\xbb\xbf" + dada("{} = {}\r")[:-3],
    ],
    ids=range(5),
)
def test_a_dada_header_that_was_typed(data):
    found = opened("a.dada", data)
    assert (found.rate, found.center, found._conjugate) == (16e6, 1382.5e6, True)


@pytest.mark.parametrize(
    ("key", "value"),
    [
        *((key, "many") for key in (*DADA, "NCHAN", "DSB", "OBS_OFFSET", "UTC_START")),
        ("FREQ", "1,382"),
        ("FREQ", "1400\nFREQ 1500"),
        ("NPOL", 1.5),
        ("TSAMP", 0),
        ("ENDIAN", "NETWORK"),
        ("ENCODING", "OFFSET_BINARY"),
        ("ORDER", "TSF"),
        ("UTC_START", "2023-13-01-00:00:00"),
    ],
)
def test_a_dada_value_that_cannot_be_read_is_named(key, value):
    with pytest.raises(ValueError, match=f"a.dada: {key}"):
        opened("a.dada", dada(**{key: value}))


def test_an_unknown_instrument_must_give_its_order():
    with pytest.raises(ValueError, match="INSTRUMENT is Homemade, whose order"):
        opened("a.dada", dada(INSTRUMENT="Homemade"))
    assert opened("a.dada", dada(INSTRUMENT="Homemade", ORDER="TFP")).samples == 4096
    with pytest.raises(ValueError, match="INSTRUMENT is CASPSR, whose order [^;]*$"):
        opened("a.dada", dada(INSTRUMENT="CASPSR", ORDER="TFP"))


def test_a_dada_file_begins_at_its_offset_from_the_start():
    keys = {"UTC_START": "2023-11-14-22:13:20.5", "PICOSECONDS": 1000, "NPOL": 2}
    found = opened("a.dada", dada(OBS_OFFSET=4 * 12_000_000, **keys))
    assert found._times == {0: (NOVEMBER + 1, 0.250000001)}


@pytest.mark.parametrize("name", ["pass.sdriq", "pass.bin"])
@pytest.mark.parametrize(("start", "fraction"), [(NOVEMBER, 0), (NOVEMBER * 1000 + 250, 0.25)])
def test_an_sdrangel_header(name, start, fraction):
    found = opened(name, sdriq(start=start) + bytes(400))
    assert (found.samples, found.rate, found.center) == (100, 2e6, 145.8e6)
    assert found._times == {0: (NOVEMBER, fraction)}


@pytest.mark.parametrize(
    ("name", "rate", "center"),
    [
        ("g001_433.92M_250k (1).cu8", 250e3, 433.92e6),
        ("g001_433.92M_250k - Copy (2).cu8", 250e3, 433.92e6),
        ("gqrx_20240305_101500_145800000_1800000_fc(3).raw", 1.8e6, 145.8e6),
        ("door_250k_433.92M.cu8", 250e3, 433.92e6),
        ("door_433.92MHz_250ksps.cu8", 250e3, 433.92e6),
        ("2,4 Msps 433,92 mhz door.cu8", 2.4e6, 433.92e6),
        ("RTL-SDR-20240305_101500-433_92MHz-250KSps-250KHz.complex16s", 250e3, 433.92e6),
        ("door_250ksps.cu8", 250e3, None),
        ("door_433_92MHz_250ksps.cu8", 250e3, None),
        ("wifi_2412MHz_20MHz_25Msps.cu8", 25e6, None),
        ("door_2_4Msps.cu8", None, None),
        ("wifi_20MHz.cu8", None, None),
        ("hf_7100k_2M.cu8", None, None),
    ],
)
def test_a_name_gives_only_what_has_one_meaning(name, rate, center):
    found = opened(name)
    assert (found.rate, found.center) == (rate, center)


@pytest.mark.parametrize(
    "time",
    ["2023-11-14T22:13:20.25Z", "2023-11-14 23:13:20,25+0100", "2023-11-14T22:13:20.25+00:00Z"],
)
def test_sigmf_s_numbers_and_times_as_text(time):
    note = {"core:sample_start": "4", "core:sample_count": "12", "core:freq_lower_edge": "1e8"}
    meta = {"global": {"core:datatype": "ci8"}, "captures": [{"core:datetime": time}]}
    Path("a.sigmf-meta").write_text(json.dumps(meta | {"annotations": [note]}))
    found = opened("a.sigmf-data")
    assert found._times == {0: (NOVEMBER, 0.25)}
    ((sample, fields),) = found._annotations()
    assert (sample, json.loads(fields)) == (
        4,
        {"core:sample_count": 12, "core:freq_lower_edge": 1e8},
    )


def test_portapack_s_notes_after_an_editor():
    Path("a.TXT").write_text("\ufeffsample_rate = 500k\r\ncenter_frequency=433,92 MHz\r\n")
    assert (opened("a.C16").rate, opened("a.C16").center) == (500e3, 433.92e6)
    Path("a.TXT").write_text("sample_rate=fast\n")
    with pytest.raises(ValueError, match="sample_rate in a.TXT"):
        opened("a.C16")


@pytest.mark.parametrize(
    ("name", "data", "keywords", "advice"),
    [
        ("a.sdriq", sdriq()[:-1] + bytes(401), {}, "SDRangel header is damaged"),
        ("a.dada", dada(), {"channels": 2}, "leave them out"),
        ("a.csv", b"i,q\n" + b"0.5,-1e-3\n" * 20, {}, "a table of text.*convert it"),
        ("a.fil", b"\x0c\0\0\0HEADER_START" + bytes(99), {}, "filterbank.*convert it"),
        ("a.h5", b"\x89HDF\r\n" + bytes(99), {}, "HDF5.*convert it"),
    ],
    ids=range(5),
)
def test_no_refusal_of_a_container_advises_reading_it_as_samples(name, data, keywords, advice):
    with pytest.raises(ValueError, match=advice) as refusal:
        opened(name, data, **keywords)
    assert "give the" not in str(refusal.value)
