"""Reading and writing recordings."""

import io
import json
import os
import struct
import tarfile
import threading
import warnings
import wave
from pathlib import Path

import numpy as np
import pytest
from gnuradio import blocks, gpudsp
from harness import (
    LTE,
    WMBUS,
    Sink,
    assert_close,
    connected,
    noise,
    power_db,
    run,
    tags_of,
    tone,
)

TONE = 0.5 * tone(37 / 1024, 5000)
PAIRS = TONE.view("f4").astype(float)
PCM = np.rint(PAIRS * 32768).astype("<i2").tobytes()


def played(*arguments, **keywords):
    sink = Sink()
    run([gpudsp.recording_source(*arguments, **keywords), sink])
    return sink.data()


def chunk(name, data, size=None):
    return (
        name
        + struct.pack("<I", len(data) if size is None else size)
        + data
        + b"\0" * (len(data) % 2)
    )


def wav(*chunks, magic=b"RIFF", encoding=1, bits=16):
    description = chunk(b"fmt ", struct.pack("<HHIIHH", encoding, 2, 48000, 0, bits // 4, bits))
    return magic + b"\xff\xff\xff\xffWAVE" + description + b"".join(chunks)


def metadata(captures=(), datatype="ci16_le", **fields):
    fields = {f"core:{key}": value for key, value in {"datatype": datatype, **fields}.items()}
    captures = [{f"core:{key}": value for key, value in each.items()} for each in captures]
    return json.dumps(
        {"captures": captures, "global": fields}, indent=1, ensure_ascii=False
    ).encode()


def archive(members):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w") as tar:
        for name, data in members.items():
            info = tarfile.TarInfo(name)
            info.size = len(data)
            tar.addfile(info, io.BytesIO(data))
    return packed.getvalue()


def npy(array):
    np.save(packed := io.BytesIO(), array)
    return packed.getvalue()


HEADERS = [{"sample_start": 0, "header_bytes": 5}, {"sample_start": 1000, "header_bytes": 3}]
UNTIDY = b"\xef\xbb\xbf" + metadata(sample_rate=1, author="Zoë").replace(
    b": 1,", b": 2.4e6,"
).replace(b"\n", b"\r\n")
FORMS = {
    "cu8": ({"a.CU8": np.rint(PAIRS * 127.5 + 127.5).astype("u1").tobytes()}, {}),
    "ci8": ({"a.cs8": np.rint(PAIRS * 128).astype("i1").tobytes()}, {}),
    "ci16": ({"a.Sc16": PCM}, {}),
    "ci32": ({"a.bin": np.rint(PAIRS * 2**31).astype("i4").tobytes()}, {"format": "ci32"}),
    "cf32": ({"a.cfile": TONE.tobytes()}, {}),
    "big-endian": ({"a.bin": TONE.astype(">c16").tobytes()}, {"format": "CF64_BE"}),
    "header": ({"a.ci16": b"seven b" + PCM}, {"header_bytes": 7}),
    "wav": (
        {"a.WAV": wav(chunk(b"LIST", b"odd"), chunk(b"data", PCM), chunk(b"id3 ", b"tail"))},
        {},
    ),
    "float wav": ({"a.wav": wav(chunk(b"data", TONE.tobytes()), encoding=3, bits=32)}, {}),
    "unfinished wav": ({"a.wav": wav(chunk(b"data", PCM, 0))}, {}),
    "kiwi": (
        {
            "a.wav": wav(
                *(
                    chunk(b"kiwi", bytes(10)) + chunk(b"data", PCM[n : n + 800])
                    for n in range(0, len(PCM), 800)
                )
            )
        },
        {},
    ),
    "rf64": (
        {
            "a.wav": wav(
                chunk(b"ds64", struct.pack("<QQQI", 0, len(PCM), 0, 0)),
                chunk(b"data", PCM, 2**32 - 1),
                chunk(b"LIST", b"tail"),
                magic=b"RF64",
            )
        },
        {},
    ),
    "npy": ({"a.npy": npy(TONE.astype(">c8"))}, {}),
    "sigmf": (
        {
            "a.sigmf-meta": metadata(HEADERS, trailing_bytes=2),
            "a.sigmf-data": b"12345" + PCM[:4000] + b"678" + PCM[4000:] + b"90",
        },
        {},
    ),
    "untidy sigmf": ({"é b.SIGMF-DATA": PCM, "é b.SIGMF-META": UNTIDY}, {}),
    "archive": (
        {"a.sigmf": archive({"../../a.sigmf-meta": metadata(), "../../a.sigmf-data": PCM})},
        {},
    ),
}


def stored(files):
    for name, data in files.items():
        Path(name).write_bytes(data)
    return next(iter(files))


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.filterwarnings("error::UserWarning")
def test_one_tone_in_every_form(device, form):
    files, keywords = FORMS[form]
    path = stored(files)
    samples = played(path, **keywords)
    assert_close(samples, TONE, 0.01 if form in ("cu8", "ci8") else 1e-4)
    assert_close(gpudsp.open_recording(path, **keywords).read(1234, 2000), samples[1234:3234], 1e-7)


@pytest.mark.parametrize(
    ("name", "format", "samples", "level", "rate", "center"),
    [
        (LTE, "ci8", 1_536_000, -9.82, None, None),
        (WMBUS, None, 102_400, -12.47, None, None),
        ("ft8_20m_busy_12k.sigmf-data", None, 180_000, None, 12e3, 0),
        ("dmr_call_48k", None, 81_600, -2.93, 48e3, 446.00625e6),
        ("GSoC_CTTC_capture_2012_07_26_4Msps_4ms.dat", "cf32", 16_000, 47.97, None, None),
        ("modes1.bin", "cu8", 356_868, -14.19, None, None),
        ("homematic.complex32s", None, 117_396, -35.90, None, None),
        ("20171127T104156Z_77500_F1JEK_iq.wav", None, 348_160, -13.58, 12_001, 77_500),
        ("sample.dada", None, 16_000, -29.03, 16e6, 320e6),
    ],
)
def test_real_recordings(device, recordings, name, format, samples, level, rate, center):
    found = gpudsp.open_recording(recordings / name, format)
    assert (found.samples, found.rate, found.center) == (samples, rate, center)
    x = played(found)
    assert len(x) == samples
    assert level is None or power_db(x) == pytest.approx(level, abs=0.01)


def test_a_long_file_in_order_with_offset_length_and_repeat(device):
    x = np.random.default_rng(0).integers(-128, 128, (9_000_001, 2), "i1")
    x.tofile("a.ci8")
    expected = (x / np.float32(128)).view("c8").ravel()
    assert_close(played("a.ci8"), expected, 0)
    sink = Sink()
    run([gpudsp.recording_source("a.ci8", None, True, 77, 1001), gpudsp.head(8, 3_003_000), sink])
    assert_close(sink.data(), np.tile(expected[77:1078], 3000), 0)


def test_channels_and_real_samples(device):
    x = noise(1000, 3, dtype="f4")
    np.save("a.npy", x)
    first, sinks = gpudsp.recording_source("a.npy", dtype="rf32"), [Sink("f4") for _ in range(3)]
    run(*([(first, k), sink] for k, sink in enumerate(sinks)))
    assert_close([sink.data() for sink in sinks], x.T, 0)
    assert_close(played("a.npy", channel=2), x[:, 2], 0)


@pytest.mark.parametrize("channels", [1, 4])
def test_a_24_bit_wav_of_many_chunks(device, channels):
    x = np.random.default_rng(0).integers(-(2**23), 2**23, (1_000_001, channels), "i4")
    x[:3] = [[-(2**23)], [-1], [2**23 - 1]]
    with wave.open("a.wav", "wb") as file:
        file.setparams((channels, 3, 48000, 0, "NONE", ""))
        file.writeframes(x.view("u1").reshape(-1, 4)[:, :3].tobytes())
    expected = (x[:, 0] if channels == 1 else x[:, 2] + 1j * x[:, 3]) / 2**23
    last = (channels - 1) // 2
    assert_close(played("a.wav", channel=last), expected, 0)
    assert_close(gpudsp.open_recording("a.wav").read(channel=last), expected, 0)


def test_a_pipe_that_delivers_odd_pieces(device):
    os.mkfifo("pipe")

    def write():
        with open("pipe", "wb", buffering=0) as pipe:
            for start in range(0, len(PCM), 777):
                pipe.write(PCM[start : start + 777])

    threading.Thread(target=write, daemon=True).start()
    assert_close(played("pipe", "ci16", offset=10), TONE[10:], 1e-4)


@pytest.mark.parametrize("rate", ["2.4M", "2.4e6", "2400000", "2400 kHz", 2.4e6])
def test_metadata_becomes_tags(rate):
    captures = [{"sample_start": n, "frequency": 1e6 + n} for n in (0, 100, 3000)]
    stored({"a.sigmf-meta": metadata(captures), "a.sigmf-data": PCM})
    sink = blocks.vector_sink_c()
    run([gpudsp.recording_source("a.sigmf-meta", offset=200, rate=rate), sink])
    assert tags_of(sink) == [
        (0, "rx_freq", 1000100),
        (0, "rx_rate", 2.4e6),
        (2800, "rx_freq", 1003000),
    ]


def test_a_file_cut_inside_a_sample(device):
    with pytest.warns(UserWarning, match="a.ci16 ends inside a sample"):
        assert len(played(stored({"a.ci16": PCM[:-1]}))) == len(TONE) - 1
    with pytest.warns(UserWarning, match="a.wav is cut short by 9 bytes"):
        assert len(played(stored({"a.wav": wav(chunk(b"data", PCM))[:-9]}))) == len(TONE) - 3


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"a.cf32": b""}, "a.cf32: it is empty"),
        ({"a.bin": PCM}, "a.bin: nothing says what it holds; .* give the format"),
        ({"a.sigmf-data": PCM}, "a.sigmf-data: its metadata, a.sigmf-meta, is missing"),
        ({"a.sigmf-meta": metadata()}, "No such file.*a.sigmf-data"),
        ({"a.sigmf-meta": b"{", "a.sigmf-data": PCM}, "not JSON"),
        ({"a.sigmf-meta": b"[" * 100_000, "a.sigmf-data": PCM}, "not JSON"),
        (
            {"a.sigmf-meta": metadata(datatype="cq4"), "a.sigmf-data": PCM},
            '"cq4" is no sample format',
        ),
        (
            {"a.sigmf-meta": metadata(sample_rate="fast"), "a.sigmf-data": PCM},
            "core:sample_rate is 'fast'",
        ),
        ({"a.sigmf": archive({"a.sigmf-meta": b"", "b.sigmf-meta": b""})}, "it holds 2 recordings"),
        ({"a.wav": wav(chunk(b"data", PCM), bits=12)}, "its samples are 12-bit"),
        ({"a.npy": npy(np.zeros((2, 100)))}, r"its shape is \(2, 100\)"),
    ],
)
def test_bad_files(files, words):
    with pytest.raises((ValueError, OSError), match=words):
        gpudsp.recording_source(stored(files))


def test_missing_file():
    with pytest.raises(FileNotFoundError, match="gone.cu8"):
        gpudsp.recording_source("gone.cu8")


def test_a_file_that_shrinks(device):
    first = gpudsp.recording_source(stored({"a.ci16": PCM}))
    os.truncate("a.ci16", 400)
    with pytest.raises(RuntimeError, match="a.ci16 shrank"):
        run([first, gpudsp.recording_sink("out")])
    assert os.listdir() == ["a.ci16"]


@pytest.mark.parametrize("form", ["wav", "kiwi", "rf64", "npy", "sigmf", "archive"])
def test_damaged_files_are_read_or_refused(form):
    files, random, opened = FORMS[form][0], np.random.default_rng(0), 0
    path = stored(files)
    for _ in range(int(os.environ.get("GPUDSP_FUZZ_FILES", 400))):
        data = bytearray(files[path])
        for place in random.integers(
            0, min(len(data), random.choice([60, 200, 1200])), random.integers(1, 4)
        ):
            data[place : place + random.integers(0, 3)] = random.choice(
                [random.bytes(1), b"9", b"-", b"\xff" * 4, b"e9", b""]
            )
        Path(path).write_bytes(
            data[: random.choice([len(data), random.integers(len(data))], p=[0.8, 0.2])]
        )
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                found = gpudsp.open_recording(path)
        except (ValueError, OSError) as error:
            assert "a." in str(error)
            continue
        gpudsp.recording_source(found, device="cpu")
        assert len(found.read()) == found.samples
        opened += 1
    assert opened
    assert sorted(os.listdir()) == sorted(files)


def test_a_second_run_is_told_the_rate_and_frequency(device):
    first = gpudsp.recording_source(stored({"a.ci16": PCM}), repeat=True, rate=1e3, center=5e6)
    for _ in range(2):
        sink = blocks.vector_sink_c()
        run([first, blocks.head(8, 100), sink])
        assert tags_of(sink) == [(0, "rx_freq", 5e6), (0, "rx_rate", 1e3)]


def test_a_named_pipe_opens_before_it_has_a_writer(device):
    os.mkfifo("pipe")
    sink = blocks.vector_sink_c()
    flowgraph = connected([gpudsp.recording_source("pipe", "cf32"), sink])
    flowgraph.start()
    Path("pipe").write_bytes(np.array([1, 2j], "c8").tobytes())
    flowgraph.wait()
    assert sink.data() == [1, 2j]


@pytest.mark.parametrize(("name", "format"), [("a.rf64_be", None), ("a.bin", "rf64")])
def test_any_sample_type_names_a_raw_file(name, format):
    np.array([1, -2], ">f8" if name.endswith("be") else "<f8").tofile(name)
    assert list(gpudsp.open_recording(name, format).read()) == [1, -2]
