"""SigMF archives. A plain one is read where it lies, and no member's name becomes a path."""

import bz2
import gzip
import io
import lzma
import os
import shutil
import tarfile
import tempfile
import weakref
import zipfile
import zlib
from collections.abc import Callable, Collection, Iterator
from typing import IO, Any

from . import signatures
from .recording import BadRecording, Recording
from .sigmf import ARCHIVE, DATA, META, described, require_samples
from .sigmf_metadata import MAX_METADATA_BYTES, load

COMPRESSED = tuple(ARCHIVE + each for each in (".gz", ".xz", ".bz2", ".zip"))
MAX_UNPACKED_BYTES = 64 << 30

_DECOMPRESSORS: dict[signatures.Kind, Callable[[str], Any]] = {
    signatures.GZIP: gzip.open,
    signatures.XZ: lzma.open,
    signatures.BZIP2: bz2.open,
}
_PIECE_BYTES = 1 << 20
_Members = Iterator[tuple[str, int, IO[bytes]]]
"""Each one's name in lower case, its size and its contents."""


def _is_part(name: str, extension: str) -> bool:
    return name.endswith(extension) and "/._" not in f"/{name}"  # macOS adds ._NAME beside NAME


def _stem_of_only_recording(names: Collection[str]) -> str:
    stems = [name.removesuffix(META) for name in names if _is_part(name, META)]
    if len(stems) != 1:
        raise BadRecording(f"it holds {len(stems)} recordings, not one; extract it first")
    return stems[0]


def _lacks_samples(meta: Any) -> BadRecording:
    require_samples(meta)
    return BadRecording(f"it holds no {DATA} file for its metadata")


def _open_plain(path: str) -> Recording:
    try:
        with tarfile.open(path, "r:") as archive:
            members = {m.name.lower(): m for m in archive if m.isfile() and not m.issparse()}
            stem = _stem_of_only_recording(members)
            meta = load(archive.extractfile(members[stem + META]) or io.BytesIO())
    except tarfile.TarError as error:
        raise BadRecording(f"it is no whole tar archive ({error})") from None
    if (data := members.get(stem + DATA)) is None:
        raise _lacks_samples(meta)
    return described(meta, path, data.offset_data, data.size)


def _zip_members(path: str) -> _Members:
    with zipfile.ZipFile(path) as archive:
        for member in archive.infolist():
            with archive.open(member) as contents:
                yield member.filename.lower(), member.file_size, contents


def _tar_members(path: str, kind: signatures.Kind) -> _Members:
    with _DECOMPRESSORS[kind](path) as stream:
        with tarfile.open(fileobj=stream, mode="r:") as archive:
            for member in archive:
                if member.isfile() and (contents := archive.extractfile(member)):
                    yield member.name.lower(), member.size, contents
        while stream.read(_PIECE_BYTES):  # the checksum comes last
            pass


def _require_room(size: int) -> None:
    folder = tempfile.gettempdir()
    if size > (most := min(MAX_UNPACKED_BYTES, shutil.disk_usage(folder).free // 2)):
        raise BadRecording(
            f"its samples unpack to {size} bytes, over the limit of {most}, which is "
            f"{MAX_UNPACKED_BYTES >> 30} GiB or half the room in {folder}; extract it first"
        )


def _unpack(members: _Members, samples: IO[bytes]) -> Any:
    """Copies the samples and returns the metadata, in one pass."""
    names, text, copied = [], b"", None
    for name, size, contents in members:
        if _is_part(name, META):
            names.append(name)
            text = contents.read(MAX_METADATA_BYTES + 1)
        elif _is_part(name, DATA):
            if copied:
                raise BadRecording("it holds several recordings, not one; extract it first")
            _require_room(size)
            shutil.copyfileobj(contents, samples, _PIECE_BYTES)
            copied = name
    stem, meta = _stem_of_only_recording(names), load(io.BytesIO(text))
    if copied != stem + DATA:
        raise _lacks_samples(meta)
    return meta


def _open_compressed(path: str, kind: signatures.Kind) -> Recording:
    members = _zip_members(path) if kind is signatures.ZIP else _tar_members(path, kind)
    with tempfile.TemporaryFile(prefix="gpudsp-") as samples:
        try:
            meta = _unpack(members, samples)
        except (
            tarfile.TarError,
            zipfile.BadZipFile,
            lzma.LZMAError,
            zlib.error,
            EOFError,
            OSError,
            RuntimeError,  # zipfile's, for a password or a method that it lacks
            UnicodeDecodeError,
        ) as error:
            raise BadRecording(
                f"it is {kind.name}, and does not unpack as a SigMF archive ({error}); "
                "if it is another kind of recording, unpack it first"
            ) from None
        found = described(meta, path, 0, samples.tell())
        found._unpacked = os.fdopen(os.dup(samples.fileno()), "rb")
    weakref.finalize(found, found._unpacked.close)
    return found


def open_archive(path: str) -> Recording:
    kind = signatures.kind_of_start(path)
    if kind and kind.is_compressed and kind.format:
        return _open_compressed(path, kind)
    return _open_plain(path)
