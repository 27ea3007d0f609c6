"""Files as other people's recorders save them."""

import bz2
import gzip
import io
import json
import lzma
import os
import shutil
import struct
import tempfile
import tracemalloc
import warnings
import zipfile
from pathlib import Path

import numpy as np
import pmt
import pytest
from gnuradio import blocks, gpudsp
from harness import Sink, assert_close, command, noise, run, tag, tags_of, tone
from test_headers_and_names import NOVEMBER, sdriq
from test_recordings import PAIRS, PCM, TONE, archive, chunk, metadata, npy, stored, wav

pytestmark = pytest.mark.filterwarnings("error::UserWarning")

CI8 = np.rint(PAIRS * 128).astype("i1").tobytes()
CU8 = np.rint(PAIRS * 127.5 + 127.5).astype("u1").tobytes()
WAV = wav(chunk(b"data", PCM))


def opened(files, warning=None, **keywords):
    if warning is None:
        return gpudsp.open_recording(stored(files), **keywords)
    with pytest.warns(UserWarning, match=warning):
        return gpudsp.open_recording(stored(files), **keywords)


def check_samples(found, expected, tolerance=0, channel=0, offset=0):
    """Through read() and through the block, whose tags it returns."""
    sink = blocks.vector_sink_c()
    run([gpudsp.recording_source(found, offset=offset, channel=channel), sink])
    assert_close(np.array(sink.data(), "c8"), expected, tolerance)
    assert_close(found.read(offset, channel=channel), expected, tolerance)
    return tags_of(sink)


def values(tags, key):
    return [(sample, value) for sample, name, value in tags if name == key]


def riff(data, channels, bits, width, order="<", encoding=1, is_extensible=False):
    frame, code = channels * width, 0xFFFE if is_extensible else encoding
    form = struct.pack(order + "HHIIHH", code, channels, 8000, 8000 * frame, frame, bits)
    if is_extensible:
        form += struct.pack(order + "HHII12x", 22, bits, 0, encoding)
    body = b"WAVE"
    for name, contents in ((b"fmt ", form), (b"data", data)):
        body += name + struct.pack(order + "I", len(contents)) + contents
    return (b"RIFF" if order == "<" else b"RIFX") + struct.pack(order + "I", len(body)) + body


@pytest.mark.parametrize("order", "<>")
@pytest.mark.parametrize(
    ("bits", "width"), [(12, 2), (16, 2), (20, 3), (24, 4), (32, 4), (36, 5), (53, 7), (64, 8)]
)
def test_wav_of_any_depth_and_byte_order(device, order, bits, width):
    x = np.random.default_rng(0).integers(-(2**63), 2**63, (500, 4)) >> (64 - bits) << (64 - bits)
    top = x.astype(">i8").view("u1").reshape(-1, 8)[:, :width]
    data = (top if order == ">" else top[:, ::-1]).tobytes()
    found = opened({"a.wav": riff(data, 4, bits, width, order, is_extensible=bits == 32)})
    check_samples(found, (x[7:, 2] + 1j * x[7:, 3]) / 2.0**63, 1e-7, channel=1, offset=7)


def test_24_bits_at_the_bottom_of_32_are_reported():
    opened({"a.wav": riff(np.arange(8, dtype="<i4").tobytes(), 2, 24, 4)}, "levels will be wrong")


@pytest.mark.parametrize(
    ("size", "total", "tail"),
    [
        (40_000, 2**32 + 40_000, b""),
        (40_000, 2**33 + 40_000, chunk(b"LIST", b"tail")),
        (0, 2**32, b""),
        (2**32 - 1, 2**32 + 40_000, b""),
        (0x7FFFF000, 40_000, b""),
        (0x7FFFF000, 0x7FFFF000 + 400, b""),
        (0x7FFFFFFF, 2**32 + 40_000, b""),
        (0x80000000, 3 * 2**30, b""),
    ],
)
def test_wav_with_a_wrapped_or_placeholder_size(device, size, total, tail):
    header = wav(chunk(b"data", b"", size))
    with open("a.wav", "wb") as file:
        file.write(header)
        file.seek(len(header) + total - len(PCM))
        file.write(PCM + tail)
    found = gpudsp.open_recording("a.wav")
    assert found.samples == total // 4
    check_samples(found, TONE, 1e-4, offset=total // 4 - len(TONE))


def test_wav_whose_header_is_behind_its_samples():
    like_a_chunk = PCM[:400] + b"~}|{~}|{" + PCM[408:]
    found = opened({"a.wav": wav(chunk(b"data", like_a_chunk, 400))}, "more bytes than its header")
    assert found.samples == len(TONE)
    found = opened({"a.wav": WAV + b"TAG" + bytes(125)}, "128 bytes of no known kind")
    assert found.samples == len(TONE)


XML = '<?xml version="1.0"?><SDR-XML-Root><Definition RadioCenterFreq="7100000"/></SDR-XML-Root>'


@pytest.mark.parametrize(
    "auxi",
    [
        *(XML.encode(encoding) for encoding in ("utf-16-le", "utf-16", "utf-8", "utf-8-sig")),
        struct.pack("<H30xI", 2024, 7_100_000),
    ],
    ids=range(5),
)
def test_the_auxi_chunk_gives_the_centre_before_the_name_does(auxi):
    name = "SDRSharp_20240305_101500Z_137100000Hz_IQ.wav"
    assert opened({name: wav(chunk(b"auxi", auxi), chunk(b"data", PCM))}).center == 7.1e6


SATDUMP = "2024-03-05_10-15-00_2400000SPS_137100000Hz"


@pytest.mark.parametrize(
    ("recorder", "name", "data", "rate", "center"),
    [
        ("gqrx", "gqrx_20240305_101500_145800000_1800000_fc.raw", "cf32", 1.8e6, 145.8e6),
        ("rtl_433", "g003_433.92M_250k.cu8", "cu8", 250e3, 433.92e6),
        ("SatDump", SATDUMP + ".cs16", "ci16", 2.4e6, 137.1e6),
        ("SatDump", SATDUMP + ".f32", "cf32", 2.4e6, 137.1e6),
        ("SatDump", SATDUMP + ".s16", "ci16", 2.4e6, 137.1e6),
        ("SatDump", SATDUMP + ".s8", "ci8", 2.4e6, 137.1e6),
        ("osmocom", "a-f1.458000e+08-s2.000000e+06-t20240305101500.cfile", "cf32", 2e6, 145.8e6),
        (r"SDR\+\+", "baseband_137100000Hz_10-15-00_05-03-2024.wav", "wav", 48e3, 137.1e6),
        ("SDR#", "SDRSharp_20240305_101500Z_7100kHz_IQ.wav", "wav", 48e3, 7.1e6),
        ("KiwiSDR", "20171127T104156Z_77500_a_iq.wav", "wav", 48e3, 77.5e3),
        ("PortaPack", "BBD_0001.C16", "ci16", 500e3, 433.92e6),
        ("PortaPack", "BBD_0001.C8", "ci8", 500e3, 433.92e6),
    ],
)
def test_names_give_the_format_rate_and_centre(recorder, name, data, rate, center):
    files = {
        name: {"cf32": TONE.tobytes(), "ci16": PCM, "ci8": CI8, "cu8": CU8, "wav": WAV}[data],
        "BBD_0001.TXT": b"center_frequency=433920000\r\nsample_rate=500000\r\n",
    }
    found = opened(files, f"the centre .* from its name.* as {recorder} writes")
    assert check_samples(found, TONE, 0.01) == [(0, "rx_freq", center), (0, "rx_rate", rate)]
    found = opened(files, format=data, rate=5, center=6)
    assert (found.rate, found.center) == (5, 6)


@pytest.mark.parametrize(
    ("name", "data", "format"),
    [
        ("a.f32", PCM, "rf32"),
        ("take_2M_5k_b.cu8", PCM, "cu8"),
        ("audio_137100000Hz_10-15-00_05-03-2024.wav", WAV, "ci16"),
    ],
    ids=range(3),
)
def test_other_names_say_nothing(name, data, format):
    found = opened({name: data})
    assert (found.format, found.center) == (format, None)


def dada(samples, **keys):
    usual = {"HDR_SIZE": 4096, "FREQ": 1400, "BW": 16, "TSAMP": 0.0625, "NBIT": 8}
    usual |= {"NDIM": 2, "NPOL": 1}
    text = "".join(f"{key} {value} # note\n" for key, value in (usual | keys).items())
    return {"a.dada": text.encode().ljust(4096, b"\0") + samples.tobytes()}


def bytes_of_noise(*shape):
    return np.random.default_rng(0).integers(-128, 128, (*shape, 2), "i1")


def scaled(pairs):
    return (pairs[..., 0] + 1j * pairs[..., 1]) / 128


def test_a_lower_sideband_is_conjugated(device):
    x = bytes_of_noise(3000)
    found = opened(dada(x, BW=-16))
    assert values(check_samples(found, scaled(x).conj()), "rx_freq") == [(0, 1400e6)]
    sink = Sink("i1", 2)
    run([gpudsp.recording_source(found, dtype="ci8"), sink])
    assert_close(sink.data(), np.minimum(x * np.array([1, -1]), 127), 0)


@pytest.mark.parametrize(
    ("keys", "megahertz"),
    [
        ({"NCHAN": 4, "BW": 64}, [1376, 1392, 1408, 1424]),
        ({"NCHAN": 4, "BW": -64}, [1424, 1408, 1392, 1376]),
        ({"NCHAN": 2, "NPOL": 2, "BW": 32, "ORDER": "TFP"}, [1392, 1392, 1408, 1408]),
        ({"NCHAN": 2, "NPOL": 2, "BW": 32, "ORDER": "TPF"}, [1392, 1408, 1392, 1408]),
        ({"NCHAN": 4, "BW": 32, "NDIM": 1}, [1384, 1392, 1400, 1408]),
    ],
)
def test_each_dada_channel_has_its_frequency(device, keys, megahertz):
    found = opened(dada(bytes_of_noise(100, 4), **keys))
    assert [found.center_of(k) / 1e6 for k in range(4)] == megahertz
    source, sinks = gpudsp.recording_source(found), [blocks.vector_sink_c() for _ in range(4)]
    run(*([(source, k), sink] for k, sink in enumerate(sinks)))
    assert [values(tags_of(s), "rx_freq") for s in sinks] == [[(0, f * 1e6)] for f in megahertz]


@pytest.mark.parametrize(
    ("cycles", "keys", "flags", "words"),
    [
        (1 / 8, {"BW": -16}, [], "at 1398.000000"),
        (1 / 8, {"BW": 64, "NCHAN": 4}, ["--input-channel", 2], "at 1410.000000"),
        (1 / 16, {"NDIM": 1, "BW": 400, "TSAMP": 0.00125}, [], "at 1250.000000"),
        (1 / 16, {"NDIM": 1, "BW": -400, "TSAMP": 0.00125}, [], "at 1550.000000"),
    ],
)
def test_the_command_gives_sky_frequencies(cycles, keys, flags, words):
    x = np.repeat(tone(cycles, 4096), keys.get("NCHAN", 1))
    path = stored(dada(x.real if "NDIM" in keys else x, NBIT=32, **keys))
    said = command("spectrum", path, "--peaks", 1, "--device", "cpu", *flags)
    assert words in said
    assert ("real samples of the band from 1.2 GHz to 1.6 GHz" in said) == ("NDIM" in keys)


def test_32_bits_in_dada_are_floats_unless_they_cannot_be():
    check_samples(opened(dada(TONE, NBIT=32)), TONE)
    check_samples(opened(dada(TONE.astype(">c8"), NBIT=-32, ENDIAN="BIG")), TONE)
    integers = dada(np.rint(PAIRS * 2**20).astype("<i4"), NBIT=32)
    check_samples(opened(integers, "read as integers"), TONE / 2**11, 1e-5)


def test_meerkat_heaps(device):
    x = bytes_of_noise(100 * 256, 2, 3)  # time, polarisation, frequency
    heaps = x.reshape(100, 256, 2, 3, 2).transpose(0, 2, 3, 1, 4)
    files = dada(heaps, INSTRUMENT="MKBF", NPOL=2, NCHAN=3, BW=48)
    found, expected = opened(files), scaled(x).reshape(-1, 6)
    tags = check_samples(found, expected[300:, 5], channel=5, offset=300)
    assert values(tags, "rx_freq") == [(0, 1416e6)]
    assert_close(found.read(250, 10, 1), expected[250:260, 1], 0)
    source, sinks = gpudsp.recording_source(found, offset=3), [Sink() for _ in range(6)]
    run(*([(source, k), sink] for k, sink in enumerate(sinks)))
    assert_close([sink.data() for sink in sinks], expected[3:].T, 0)
    assert opened({"a.dada": files["a.dada"][:-2]}, "inside a heap").samples == 99 * 256


def test_parkes_blocks_of_offset_binary(device):
    x = np.random.default_rng(0).integers(-(2**15), 2**15, (3, 2, 2048, 2))
    found = opened(dada((x + 2**15).astype("<u2"), INSTRUMENT="UWB", NBIT=16, NPOL=2, BW=-128))
    check_samples(found, scaled(x[:, 1]).ravel().conj() / 256, 1e-4, channel=1)


def test_kat_7_blocks(device):
    x = bytes_of_noise(5, 3, 128)
    found = opened(dada(x, INSTRUMENT="KPSR", NCHAN=3))
    check_samples(found, scaled(x[:, 2]).ravel(), channel=2)


@pytest.mark.parametrize(("bits", "dtype"), [(16, "<i2"), (24, "<i4")])
def test_sdrangel_s_samples(device, bits, dtype):
    full = 2 ** (bits - 1)
    x = np.random.default_rng(0).integers(-full, full, (3000, 2))
    found = opened({"a.sdriq": sdriq(bits) + x.astype(dtype).tobytes()})
    tags = check_samples(found, scaled(x)[7:] * 128 / full, offset=7)
    assert values(tags, "rx_time") == [(0, (NOVEMBER, pytest.approx(0.25 + 7 / 2e6, abs=1e-9)))]


def test_real_dada_files(device, recordings):
    def contents(name):
        return gpudsp.open_recording(recordings / name), np.fromfile(recordings / name, "i1")[4096:]

    found, x = contents("sample.dada")
    tags = check_samples(found, scaled(x.reshape(-1, 2, 2)[:, 1]), channel=1)
    assert tags[:2] == [(0, "rx_freq", 320e6), (0, "rx_rate", 16e6)]
    assert values(tags, "rx_time") == [(0, (1372729160, 0))]  # 2013-07-02 01:39:20
    found, x = contents("sample_meerkat.dada")
    tags = check_samples(found, x[1::2] / 128, channel=1)
    assert tags[:2] == [(0, "rx_freq", 1200e6), (0, "rx_rate", 800e6)]
    # UNIX_TIME, and OBS_OFFSET over BYTES_PER_SECOND.
    assert values(tags, "rx_time") == [(0, (1642400270 + 2673, pytest.approx(0.638315)))]
    found, x = contents("sample_mkbf.dada")
    tags = check_samples(found, scaled(x.reshape(2, 1024, 256, 2)[1, 512]), channel=1536)
    # MeerKAT's UHF band begins at 544 MHz, and its middle channel is at 816.
    assert (found.center, found.rate, tags[0][2]) == pytest.approx((544e6, 531_250, 816e6), 1e-12)


def test_one_channel_of_a_large_file_is_read_in_little_memory():
    os.truncate(stored(dada(bytes_of_noise(1), NCHAN=1024)), 4096 + (128 << 20))
    tracemalloc.start()
    samples = gpudsp.open_recording("a.dada").read(channel=5)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert len(samples) == 1 << 16
    assert peak < 20 << 20


def zipped(members):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as file:
        for name, data in members.items():
            file.writestr(name, data)
    return packed.getvalue()


MEMBERS = {
    "../a/a.sigmf-data": PCM,
    "../a/a.sigmf-meta": metadata([{"sample_start": 0, "frequency": 1e8}]),
}
COMPRESSED = {
    "a.sigmf.gz": gzip.compress(archive(MEMBERS), mtime=0),
    "a.sigmf.xz": lzma.compress(archive(MEMBERS)),
    "a.sigmf.bz2": bz2.compress(archive(MEMBERS)),
    "a.sigmf.zip": zipped(MEMBERS),
}


@pytest.mark.parametrize("name", COMPRESSED)
def test_compressed_sigmf(device, name, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", os.getcwd())
    found = opened({name: COMPRESSED[name]})
    assert check_samples(found, TONE, 1e-4) == [(0, "rx_freq", 1e8)]
    assert (found.path, os.listdir()) == (name, [name])
    assert not os.path.exists("../a")


def test_an_archive_that_would_fill_the_disk_is_refused(monkeypatch):
    usage = shutil.disk_usage(".")._replace(free=len(PCM))
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage)
    with pytest.raises(ValueError, match="unpack to 20000 bytes, over the limit of 10000"):
        opened(COMPRESSED)


@pytest.mark.parametrize(
    ("starts", "warning", "tunings", "seconds", "notes"),
    [
        ([50_000, 50_100, 53_000], None, [(0, 0), (100, 1), (3000, 2)], 0, [0, 100, 3000]),
        ([0, 100, 3000], "from the file's start", [(0, 0), (100, 1), (3000, 2)], 0, [0, 100, 3000]),
        ([0, 49_990, 53_000], "before the file", [(0, 1), (3000, 2)], 2, [0, 3000]),
    ],
)
def test_sigmf_offset(starts, warning, tunings, seconds, notes):
    captures = [
        {"sample_start": start, "frequency": k, "datetime": "1970-01-01T00:01:00Z"}
        for k, start in enumerate(starts)
    ]
    meta = json.loads(metadata(captures, offset=50_000, sample_rate=5))
    meta["annotations"] = [{"core:sample_start": n, "core:sample_count": 30} for n in starts]
    found = opened({"a.sigmf-meta": json.dumps(meta).encode(), "a.sigmf-data": PCM}, warning)
    tags = check_samples(found, TONE, 1e-4)
    assert values(tags, "rx_freq") == found.tunings == tunings
    assert values(tags, "rx_time")[0] == (0, (60 + seconds, 0))
    annotations = values(tags, "sigmf_annotation")
    assert [sample for sample, _ in annotations] == notes
    assert annotations[0][1] == {"core:sample_count": 30 - 5 * seconds}


def file_meta(name, source, size=8, kind=blocks.GR_FILE_FLOAT, is_complex=True, is_detached=False):
    extras = pmt.dict_add(pmt.make_dict(), pmt.intern("gains"), pmt.init_f32vector(2, [1, 2]))
    sink = blocks.file_meta_sink(size, name, 1e3, 1, kind, is_complex, 700, extras, is_detached)
    run([source, sink])
    sink.close()
    return name


@pytest.mark.parametrize("is_detached", [False, True])
@pytest.mark.parametrize("name", ["a.cfile", "a.dat"])
def test_file_meta_sink(device, name, is_detached):
    time = tag(2000, "rx_time", 0)
    time.value = pmt.make_tuple(pmt.from_uint64(1_700_000_000), pmt.from_double(0.25))
    tags = [tag(0, "rx_freq", 1e8), tag(1000, "rx_freq", 2e8), time, tag(3000, "other", 1)]
    file_meta(name, blocks.vector_source_c(TONE, tags=tags), is_detached=is_detached)
    assert check_samples(gpudsp.open_recording(name), TONE) == [
        (0, "rx_freq", 1e8),
        (0, "rx_rate", 1e3),
        (1000, "rx_freq", 2e8),
        (2000, "rx_time", (1_700_000_000, 0.25)),
    ]


def test_file_meta_sink_with_vectors_of_shorts_and_a_new_rate():
    x = np.arange(3000)
    source = blocks.vector_source_s(x, vlen=3, tags=[tag(800, "rx_rate", 2e3)])
    with pytest.warns(UserWarning, match="changes its rate at sample 800"):
        found = gpudsp.open_recording(file_meta("a", source, 6, blocks.GR_FILE_SHORT, False))
    tags = check_samples(found, x[2::3] / 32768, channel=2)
    assert tags == [(0, "rx_rate", 1e3), (800, "rx_rate", 2e3)]


def test_a_file_meta_sink_that_was_never_closed():
    data = Path(file_meta("a", blocks.vector_source_c(TONE[:900]))).read_bytes()
    size = b"bytes\x0b" + struct.pack(">Q", 200 * 8)
    assert size in data
    check_samples(opened({"a": data.replace(size, b"bytes\x0b" + bytes(8))}), TONE[:900])


def test_an_extension_outranks_a_detached_header():
    file_meta("a.cfile", blocks.vector_source_c(TONE), is_complex=False, is_detached=True)
    with pytest.warns(UserWarning, match="the header beside it says 2 of rf32"):
        check_samples(gpudsp.open_recording("a.cfile"), TONE)
    assert gpudsp.open_recording("a.cfile.hdr").samples == len(TONE)


def test_two_real_columns(device):
    files = {"a.npy": npy(PAIRS.reshape(-1, 2))}
    check_samples(opened(files, "two real channels; the format npy-iq"), TONE.imag, channel=1)
    check_samples(opened(files, format="npy"), TONE.real)
    check_samples(opened(files, format="npy-iq"), TONE)


def test_the_command_compares_two_columns_with_raw_samples():
    stored({"a.npy": npy(PAIRS.reshape(-1, 2)), "b.cf32": (TONE + 0.25j).tobytes()})
    said = command("compare", "a.npy", "b.cf32", "--format", "npy-iq", "--device", "cpu")
    assert float(said.split("RMSE")[1].split()[0]) == pytest.approx(0.25)
    assert "warning" not in said


@pytest.mark.parametrize(
    "data",
    [WAV, npy(TONE), archive(MEMBERS), dada(TONE, NBIT=32)["a.dada"]],
    ids=["wav", "npy", "tar", "dada"],
)
def test_a_container_under_another_name(data):
    assert_close(opened({"a.bin": data}).read(), TONE, 1e-4)
    assert_close(opened({"a.cu8": data}, "whatever its extension").read(), TONE, 1e-4)
    assert opened({"a.bin": data}, "header is read as samples", format="cu8").format == "cu8"
    assert opened({"a.cu8": data}, header_bytes=0).samples == len(data) // 2


def test_a_container_in_a_pipe_is_reported():
    flags = "spectrum", "-", "--format", "ci16", "--device", "cpu"
    assert "begins as a WAV file" in command(*flags, input=WAV)
    assert "begins as" not in command(*flags, "--header-bytes", 44, input=WAV)


@pytest.mark.parametrize(
    ("files", "format", "words"),
    [
        ({"a.sigmf.gz": COMPRESSED["a.sigmf.gz"]}, "ci16", "compressed with gzip, not raw"),
        ({"a.cu8.gz": gzip.compress(CU8)}, None, "compressed with gzip.*unpack it first"),
        ({"a.sigmf.gz": COMPRESSED["a.sigmf.gz"][:-8] + bytes(8)}, None, "CRC"),
        ({"a.sigmf.zip": zipped(MEMBERS | {"b.sigmf-data": PCM})}, None, "several recordings"),
        ({"a.cs16": b"ZIQ_" + PCM}, None, "SatDump's ZIQ"),
        ({"a.sigmf-meta": metadata(metadata_only=True)}, None, "published without samples"),
        ({"a.sigmf-collection": b"{}"}, None, "a SigMF collection"),
        ({"a.npy": npy(noise(9, 3, dtype="f4"))}, "npy-iq", "need two columns"),
        (dada(TONE, NBIT=2), None, "NBIT is 2"),
        (dada(TONE, NDIM=4), None, "NDIM is 4"),
        (dada(TONE, NCHAN=4, ORDER="FTP"), None, "ORDER is FTP"),
        (dada(TONE, INSTRUMENT="CASPSR"), None, "INSTRUMENT is CASPSR"),
    ],
)
def test_refusals_name_the_cause(files, format, words):
    with pytest.raises(ValueError, match=words):
        opened(files, format=format)


@pytest.mark.parametrize("name", [*COMPRESSED, "a.dada", "a.cfile"])
def test_damaged_containers_are_read_or_refused(name):
    whole = {**COMPRESSED, **dada(TONE, NCHAN=2, NBIT=32, INSTRUMENT="MKBF")}.get(name)
    whole = whole or Path(file_meta(name, blocks.vector_source_c(TONE))).read_bytes()
    random, refused = np.random.default_rng(0), 0
    for _ in range(int(os.environ.get("GPUDSP_FUZZ_FILES", 100))):
        data = bytearray(whole)
        for place in random.integers(-100, 200, random.integers(1, 4)):
            data[place] = random.choice([random.integers(256), *b"9-e\xff"])
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                found = opened({name: data})
        except ValueError as error:
            assert str(error).startswith(name)
            refused += 1
        else:
            gpudsp.recording_source(found, device="cpu")
            assert len(found.read()) == found.samples
    assert refused
