"""Samples from the network."""

from generator.model import CompanionBlock, Declarations, Family, Method, Parameter

FORMATS = "ci16", "ci16_le", "ci16_be", "ci12", "ci8", "cu8", "ci4", "cf32", "ri16", "rf32"
HEADERS = {
    "none": "None",
    "sequence": "64-bit Sequence Number",
    "sequence_size": "Sequence + 16-bit Data Size",
    "vita49": "VITA 49 (DIFI, VRL)",
    "chdr": "CHDR (UHD 3, or 64 bits wide)",
    **{f"chdr{bits}": f"CHDR ({bits} bits wide)" for bits in (128, 256, 512)},
}
COUNTS = (
    ("received_packets", "received", "Datagrams of every kind."),
    ("lost_packets", "lost", "Those that zeros stand for."),
    ("lost_samples", "lost_samples", "The zeros in all gaps."),
    ("malformed_packets", "malformed", "With a bad header, no samples, or part of a sample."),
    ("discarded_packets", "discarded", "Doubled, too late, stray, or of another stream."),
    ("restarts", "restarts", "Jumps of the counter that were not filled."),
)

UDP_SOURCE = Family(
    "udp_source",
    "Receives UDP packets at `address`, which is this machine's, and unpacks their samples to "
    "complex or real floats.\n\n"
    '`header` is "none"; "sequence" or "sequence_size" for the stock UDP sink\'s two headers; '
    '"vita49", whose context becomes rx_rate, rx_freq and rx_time tags; or "chdr", "chdr128", '
    '"chdr256" or "chdr512" for a USRP\'s. `stream_id` chooses a VITA 49 or CHDR stream, and -1 '
    "follows the first one seen. `format` is a type such as ci16, ci12, cu8 or cf32. It has the "
    "header's byte order, or is little-endian without one, unless it ends in _le or _be. Lost "
    "packets become zeros and a udp_gap tag.",
    "udp_source_op::make(address, port, format, header, stream_id, device)",
    [
        Parameter("address", "str", start="127.0.0.1"),
        Parameter("port", "int32", limits=(0, 65535), start="2000"),
        Parameter("format", "str"),
        Parameter("header", "str", "none", choices=HEADERS, start="none"),
        Parameter("stream_id", "int", -1, (-1, 2**32 - 1), keyword_only=True, label="Stream ID"),
    ],
    methods=[
        Method(
            "port",
            "int32",
            "op.bound_port()",
            doc="The one that the system chose, if `port` was 0.",
            is_const=True,
        ),
        *(
            Method(name, "int", f"op.counts().{count}", doc=doc, is_const=True)
            for name, count, doc in COUNTS
        ),
    ],
    companion=[
        CompanionBlock(
            "udp_source",
            "UDP Source",
            inputs=[],
            menu={each: {"output": "complex" if each[0] == "c" else "float"} for each in FORMATS},
            given={"format": '"${type}"'},
        )
    ],
    on_arrays=False,
)

DECLARATIONS = Declarations(
    "Sources and Sinks", "network.h", ["ops/streams/udp_source.h"], [UDP_SOURCE]
)
