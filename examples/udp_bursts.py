"""Lists the bursts in a stream of UDP packets, until Ctrl-C."""

import argparse
import contextlib

import pmt
from gnuradio import gpudsp, gr


class BurstPrinter(gr.basic_block):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__("burst_printer", None, None)
        self.message_port_register_in(pmt.intern("bursts"))
        self.set_msg_handler(pmt.intern("bursts"), self.print_burst)

    def print_burst(self, message: object) -> None:
        line = (
            "{start_s:.6f} s for {duration_s:.6f} s at {frequency_hz:.0f} Hz, "
            "{bandwidth_hz:.0f} Hz wide, SNR {snr_db:.1f} dB"
        )
        print(line.format(**pmt.to_python(message)), flush=True)


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--address", default="127.0.0.1", help="of this machine")
parser.add_argument("--port", type=int, default=2000)
parser.add_argument("--format", default="ci16")
parser.add_argument("--header", default="sequence", help="such as none, vita49 or chdr")
parser.add_argument("--rate", type=float, default=400e6, help="samples a second")
parser.add_argument("--center", type=float, default=0, help="Hz")
options = parser.parse_args()

source = gpudsp.udp_source(options.address, options.port, options.format, options.header)
detector = gpudsp.burst_detector(options.rate, options.center)
printer = BurstPrinter()

flowgraph = gr.top_block()
flowgraph.connect(source, detector)
flowgraph.msg_connect(detector, "bursts", printer, "bursts")
flowgraph.start()
with contextlib.suppress(KeyboardInterrupt):
    print(f"listening on port {source.port()}", flush=True)
    flowgraph.wait()
flowgraph.stop()
flowgraph.wait()
print(f"{source.received_packets()} packets received, {source.lost_packets()} lost")
