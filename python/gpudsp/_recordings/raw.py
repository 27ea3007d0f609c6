"""Files and pipes that hold samples alone, perhaps after a header of known length."""

from .._samples import is_sample_type
from .recording import BadRecording, Recording, parse_format

_OTHER_NAMES = {
    "cu8": "complex16u",
    "ci8": "cs8 sc8 complex16s",
    "cu16": "complex32u",
    "ci16": "cs16 sc16 complex32s",
    "ci32": "cs32 sc32",
    "cf32": "fc32 cfile complex",
    "cf64": "fc64",
    "rf32": "f32",
    "rf64": "f64",
}


def raw_format_of(extension: str) -> str | None:
    """The sample type that a file's extension, in lower case and without its dot, stands for."""
    if is_sample_type(extension.removesuffix("_le").removesuffix("_be")):
        return extension
    return next((name for name, known in _OTHER_NAMES.items() if extension in known.split()), None)


def open_raw(
    path: str, size: int | None, format: str, header_bytes: int | None, channels: int | None
) -> Recording:
    """A pipe has no `size`."""
    name, big_endian = parse_format(raw_format_of(format) or format)
    start = header_bytes or 0
    if start < 0:
        raise BadRecording(f"the header length is {start}; it must be 0 or more")
    return Recording(
        path,
        name,
        1 if channels is None else channels,
        _big_endian=big_endian,
        _extents=[(start, 0 if size is None else size - start)],
        _is_pipe=size is None,
    )
