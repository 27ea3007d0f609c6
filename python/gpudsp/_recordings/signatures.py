"""What a file's first bytes show it to be."""

import os
import re
import zlib
from typing import NamedTuple

DETACHED_HEADER = ".hdr"


class Kind(NamedTuple):
    signature: bytes
    name: str
    format: str | None = None
    """None if we have no reader for it."""
    is_compressed: bool = False

    @property
    def remedy(self) -> str:
        if self.is_compressed:
            return "unpack it first" + (
                ", or leave the format out for SigMF" if self.format else ""
            )
        return "leave the format out" if self.format else "convert it to SigMF or raw samples"


GZIP = Kind(rb"\x1f\x8b\x08[\x00-\x1f]", "compressed with gzip", "sigmf", True)
XZ = Kind(rb"\xfd7zXZ\x00", "compressed with xz", "sigmf", True)
BZIP2 = Kind(rb"BZh[1-9]1AY&SY", "compressed with bzip2", "sigmf", True)
ZIP = Kind(rb"PK\x03\x04", "a zip archive", "sigmf", True)
WAV = Kind(rb"(RIFF|RIFX|RF64|BW64)....WAVE", "a WAV file", "wav")
FILE_META = Kind(
    rb"[\x07\x09]\x07\x02\x00.{0,140}strt\x0b", "from GNU Radio's File Meta Sink", "file-meta"
)
SDRIQ = Kind(rb".{20}[\x10\x18]\0\0\0.{8}", "an SDRangel recording", "sdriq")
_KINDS = (
    GZIP,
    XZ,
    BZIP2,
    ZIP,
    WAV,
    FILE_META,
    SDRIQ,
    Kind(rb"\x93NUMPY", "a NumPy file", "npy"),
    Kind(rb".{257}ustar[\x00 ]", "a tar archive", "sigmf"),
    Kind(rb"([\t\r\n -\xff]*[\r\n]|\xef\xbb\xbf)?[ \t]*HDR_SIZE[ \t]+\d", "a DADA file", "dada"),
    Kind(rb"\x28\xb5\x2f\xfd", "compressed with zstd", is_compressed=True),
    Kind(rb"7z\xbc\xaf\x27\x1c", "a 7z archive", is_compressed=True),
    Kind(rb"fLaC[\x00\x80]", "compressed with FLAC", is_compressed=True),
    Kind(rb"OggS\x00", "an Ogg file", is_compressed=True),
    Kind(rb"ZIQ[_2]", "SatDump's ZIQ", is_compressed=True),
    Kind(rb"riff\x2e\x91\xcf\x11", "a Wave64 file"),
    Kind(rb"\x89HDF\r\n", "an HDF5 file"),
    Kind(rb"MATLAB \d\.\d MAT-file", "a MATLAB file"),
    Kind(rb"BLUE(EEEI|IEEE)", "a Midas BLUE file"),
    Kind(rb"\x0c\0\0\0HEADER_START", "a SIGPROC filterbank"),
    Kind(rb"SIMPLE  = ", "a FITS file"),
    Kind(rb"BACKEND = ", "a GUPPI raw file"),
    Kind(rb"TDSm", "a TDMS file"),
    Kind(rb"(\xd4\xc3|\x4d\x3c)\xb2\xa1\x02\0|\n\r\r\n....\x4d\x3c\x2b\x1a", "a packet capture"),
    Kind(rb"([^\0\n]{0,200}\n){0,20}?([-+.,;\deEij()\t ]{3,200}\r?\n){8}", "a table of text"),
)


def shows(start: bytes, kind: Kind) -> bool:
    if kind is SDRIQ and zlib.crc32(start[:28]).to_bytes(4, "little") != start[28:32]:
        return False  # its header has a checksum, and no magic number
    return re.match(kind.signature, start, re.DOTALL) is not None


def kind_of_start(path: str) -> Kind | None:
    with open(path, "rb") as file:
        start = file.read(4096)
    return next((kind for kind in _KINDS if shows(start, kind)), None)


def kind_of(path: str) -> Kind | None:
    """As kind_of_start(), but a header may also lie beside the file."""
    if kind := kind_of_start(path):
        return kind
    header = path + DETACHED_HEADER
    return FILE_META if os.path.isfile(header) and kind_of_start(header) is FILE_META else None
