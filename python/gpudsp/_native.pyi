from collections.abc import Sequence
from os import PathLike
from typing import Any

from gnuradio import gr
from numpy.typing import ArrayLike, NDArray

version: str
usual_link: dict[str, float]

class Device:
    name: str
    description: str
    total_bytes: int
    free_bytes: int

class Failure:
    serial: int
    block: int
    message: bytes

def open_device(name: str | None = None) -> Device: ...
def transferred() -> tuple[int, int]: ...
def cuda_obstacle() -> str: ...
def cuda_facts() -> tuple[str, str, str, int]: ...
def fail_fake_operation(nth: int, /) -> int: ...
def failed_blocks() -> list[Failure]: ...
def forget_failures(serials: list[int], /) -> None: ...
def raise_failures(serials: list[int], /) -> None: ...
def block_ids(flowgraph: Any, /) -> list[int]: ...
def cut_recordings_short(flowgraph: Any, /) -> None: ...
def blocks_started() -> int: ...
def scalar_lattice(reference: ArrayLike, desired: ArrayLike, stages: int, /) -> NDArray[Any]: ...
def channel_of(frequency: float, channels: int, sample_rate: float, center: float = 0.0) -> int: ...

class NativeOp:
    inputs: list[tuple[str, list[int]]]
    outputs: list[tuple[str, list[int]]]
    more_inputs: bool
    step: int
    stream: int
    def outputs_for(self, items: int, /) -> int: ...
    def run_on_device(
        self, inputs: list[int], outputs: list[int], items: int, produced: int, /
    ) -> None: ...
    def run_from_host(
        self, inputs: list[int], outputs: list[int], items: int, produced: int, /
    ) -> None: ...

class block(gr.block):  # type: ignore[misc]
    def device(self) -> str: ...
    def reset(self) -> None: ...
    def set_buffer_bytes(self, bytes: int) -> None: ...
    def _op(self) -> NativeOp: ...
    def _in_use(self) -> bool: ...

class UserBlock(block):
    def __init__(
        self,
        name: str,
        inputs: list[int],
        outputs: list[int],
        frame_in: int,
        frame_out: int,
        hooks: object,
        device: str,
        /,
    ) -> None: ...
    def set_frame(self, frame_in: int, frame_out: int, /) -> None: ...

class IdleSource(gr.sync_block):  # type: ignore[misc]
    def __init__(self, itemsize: int, /) -> None: ...

class Layout:
    def __init__(
        self,
        path: bytes,
        format: str,
        big_endian: bool,
        channels: int,
        extents: list[tuple[int, int]],
        tags: list[tuple[int, str, float]],
        times: list[tuple[int, int, float]],
        annotations: list[tuple[int, str]],
        /,
    ) -> None: ...

class SigmfWriter:
    def __init__(self, base: bytes, dtype: str, channels: int, /) -> None: ...
    def open(self) -> None: ...
    def set_rate(self, sample_rate: float, /) -> None: ...
    def add_capture(
        self, sample: int, frequency: float | None, time: tuple[int, float] | None, /
    ) -> None: ...
    def add_annotation(self, sample: int, fields: str, /) -> None: ...
    def write(self, samples: NDArray[Any], /) -> None: ...
    def finish(self) -> None: ...
    def discard(self) -> None: ...

class FieldSolver:
    def __init__(
        self,
        shape: Sequence[int],
        spacing: Sequence[float],
        interaction: float,
        imaginary_time: bool,
        dtype: str,
        device: str,
        /,
    ) -> None: ...
    def set_potential(self, values: NDArray[Any], /) -> None: ...
    def set_field(self, values: NDArray[Any], /) -> None: ...
    def get_field(self, values: NDArray[Any], /) -> None: ...
    def advance(self, dt: float, steps: int, /) -> None: ...
    def measure(self) -> tuple[float, float, float, float, float, float]: ...

class recording_sink(gr.sync_block):  # type: ignore[misc]
    def __init__(
        self,
        path: str | PathLike[str],
        sample_rate: float = 0.0,
        center_freq: float | None = None,
        dtype: str = "cf32",
        vlen: int = 1,
        overwrite: bool = False,
        description: str = "",
    ) -> None: ...
    def discard(self) -> None: ...

class RecordingSource(block):
    def __init__(
        self,
        layout: Layout,
        repeat: bool,
        offset: int,
        length: int,
        channel: int,
        dtype: str,
        *,
        device: str | None = None,
    ) -> None: ...
    def position(self) -> int: ...
    def _end_pipe(self) -> None: ...

class VectorSource(block):
    def __init__(
        self, data: NDArray[Any], repeat: bool, vlen: int, dtype: str, *, device: str | None = None
    ) -> None: ...

class fft_vcc(block):
    def __init__(
        self,
        fft_size: int,
        forward: bool,
        window: ArrayLike,
        shift: bool = False,
        nthreads: int = 1,
        *,
        device: str | None = None,
    ) -> None: ...
    def set_window(self, window: ArrayLike) -> bool: ...
    def set_nthreads(self, n: int) -> None: ...
    def nthreads(self) -> int: ...

class fft_vfc(block):
    def __init__(
        self,
        fft_size: int,
        forward: bool,
        window: ArrayLike,
        shift: bool = False,
        nthreads: int = 1,
        *,
        device: str | None = None,
    ) -> None: ...
    def set_window(self, window: ArrayLike) -> bool: ...
    def set_nthreads(self, n: int) -> None: ...
    def nthreads(self) -> int: ...

class fft(block):
    def __init__(
        self,
        shape: int | Sequence[int],
        forward: bool = True,
        axes: int | Sequence[int] | None = None,
        dtype: str = "cf32",
        remove_mean: bool = False,
        scale: float = 1.0,
        *,
        device: str | None = None,
    ) -> None: ...

class transpose(block):
    def __init__(
        self,
        rows: int,
        cols: int,
        dtype: str = "cf32",
        conjugate: bool = False,
        swap_iq: bool = False,
        *,
        device: str | None = None,
    ) -> None: ...

class twiddle(block):
    def __init__(
        self,
        channels: int,
        frame: int = 1,
        matrix: ArrayLike | None = None,
        dtype: str = "cf32",
        *,
        device: str | None = None,
    ) -> None: ...
    def set_matrix(self, matrix: ArrayLike | None) -> None: ...

class lattice(block):
    def __init__(
        self,
        stages: int,
        mu_lattice: float = 1e-4,
        mu_ladder: float = 1e-3,
        beta: float = 0.999,
        floor: float | None = None,
        vlen: int = 1,
        dtype: str = "cf32",
        *,
        device: str | None = None,
    ) -> None: ...
    def reflection(self) -> NDArray[Any]: ...
    def taps(self) -> NDArray[Any]: ...
    def error_power(self) -> NDArray[Any]: ...
    def set_mu_lattice(self, mu_lattice: float) -> None: ...
    def mu_lattice(self) -> float: ...
    def set_mu_ladder(self, mu_ladder: float) -> None: ...
    def mu_ladder(self) -> float: ...
    def set_frozen(self, frozen: bool) -> None: ...
    def frozen(self) -> bool: ...

class canceller(block):
    def __init__(
        self, taps: int, interval: int, lead: int = 0, *, device: str | None = None
    ) -> None: ...

class squared_error(block):
    def __init__(
        self,
        window: int,
        mode: str = "rmse",
        vlen: int = 1,
        dtype: str = "cf32",
        *,
        device: str | None = None,
    ) -> None: ...

class spectrometer(block):
    def __init__(
        self,
        fft_size: int,
        average: int,
        window: ArrayLike | None = None,
        taps: int = 1,
        overlap: int = 0,
        dtype: str = "cf32",
        mode: str = "mean",
        db: bool = False,
        *,
        device: str | None = None,
    ) -> None: ...

class channelizer(block):
    def __init__(
        self,
        channels: int,
        taps: ArrayLike | None = None,
        decimation: int | None = None,
        select: Sequence[int] | None = None,
        ports: bool = False,
        *,
        device: str | None = None,
    ) -> None: ...
    def set_taps(self, taps: ArrayLike | None) -> None: ...
    def taps(self) -> list[float]: ...

class synthesizer(block):
    def __init__(
        self,
        channels: int,
        taps: ArrayLike | None = None,
        decimation: int | None = None,
        *,
        device: str | None = None,
    ) -> None: ...
    def delay(self) -> int: ...

class correlator(block):
    def __init__(
        self, inputs: int, channels: int, average: int, *, device: str | None = None
    ) -> None: ...

class fir_filter_ccf(block):
    def __init__(
        self, decimation: int, taps: ArrayLike, vlen: int = 1, *, device: str | None = None
    ) -> None: ...
    def set_taps(self, taps: ArrayLike) -> None: ...
    def taps(self) -> list[float]: ...

class freq_xlating_fir_filter_ccf(block):
    def __init__(
        self,
        decimation: int,
        taps: ArrayLike,
        center_freq: float,
        sampling_freq: float,
        vlen: int = 1,
        *,
        device: str | None = None,
    ) -> None: ...
    def set_taps(self, taps: ArrayLike) -> None: ...
    def taps(self) -> list[float]: ...
    def set_center_freq(self, center_freq: float) -> None: ...
    def center_freq(self) -> float: ...

class fir_filter_ccc(block):
    def __init__(
        self, decimation: int, taps: ArrayLike, vlen: int = 1, *, device: str | None = None
    ) -> None: ...
    def set_taps(self, taps: ArrayLike) -> None: ...
    def taps(self) -> list[complex]: ...

class freq_xlating_fir_filter_ccc(block):
    def __init__(
        self,
        decimation: int,
        taps: ArrayLike,
        center_freq: float,
        sampling_freq: float,
        vlen: int = 1,
        *,
        device: str | None = None,
    ) -> None: ...
    def set_taps(self, taps: ArrayLike) -> None: ...
    def taps(self) -> list[complex]: ...
    def set_center_freq(self, center_freq: float) -> None: ...
    def center_freq(self) -> float: ...

class fir_filter_fff(block):
    def __init__(
        self, decimation: int, taps: ArrayLike, vlen: int = 1, *, device: str | None = None
    ) -> None: ...
    def set_taps(self, taps: ArrayLike) -> None: ...
    def taps(self) -> list[float]: ...

class rational_resampler_ccf(block):
    def __init__(
        self,
        interpolation: int,
        decimation: int,
        taps: ArrayLike = ...,
        fractional_bw: float = 0.0,
        vlen: int = 1,
        *,
        device: str | None = None,
    ) -> None: ...
    def set_taps(self, taps: ArrayLike) -> None: ...
    def taps(self) -> list[float]: ...
    def interpolation(self) -> int: ...
    def decimation(self) -> int: ...

class add_cc(block):
    def __init__(self, vlen: int = 1, *, device: str | None = None) -> None: ...

class sub_cc(block):
    def __init__(self, vlen: int = 1, *, device: str | None = None) -> None: ...

class multiply_cc(block):
    def __init__(self, vlen: int = 1, *, device: str | None = None) -> None: ...

class multiply_conjugate_cc(block):
    def __init__(self, vlen: int = 1, *, device: str | None = None) -> None: ...

class complex_to_mag_squared(block):
    def __init__(self, vlen: int = 1, *, device: str | None = None) -> None: ...

class multiply_const_cc(block):
    def __init__(self, k: complex, vlen: int = 1, *, device: str | None = None) -> None: ...
    def set_k(self, k: complex) -> None: ...
    def k(self) -> complex: ...

class nlog10_ff(block):
    def __init__(
        self, n: float = 1.0, vlen: int = 1, k: float = 0.0, *, device: str | None = None
    ) -> None: ...

class quadrature_demod_cf(block):
    def __init__(self, gain: float, vlen: int = 1, *, device: str | None = None) -> None: ...
    def set_gain(self, gain: float) -> None: ...
    def gain(self) -> float: ...

class convert(block):
    def __init__(
        self, source: str, target: str = "cf32", vlen: int = 1, *, device: str | None = None
    ) -> None: ...

class stream_to_vector(block):
    def __init__(
        self, itemsize: int, nitems_per_block: int, *, device: str | None = None
    ) -> None: ...

class vector_to_stream(block):
    def __init__(
        self, itemsize: int, nitems_per_block: int, *, device: str | None = None
    ) -> None: ...

class head(block):
    def __init__(
        self, sizeof_stream_item: int, nitems: int, *, device: str | None = None
    ) -> None: ...

class null_sink(block):
    def __init__(self, sizeof_stream_item: int, *, device: str | None = None) -> None: ...

class split_step(block):
    def __init__(
        self,
        shape: int | Sequence[int],
        half_kinetic: ArrayLike,
        potential: ArrayLike,
        steps: int,
        nonlinear: complex = 0.0,
        renormalise: bool = False,
        dtype: str = "cf64",
        components: int = 1,
        *,
        device: str | None = None,
    ) -> None: ...

class fibre(block):
    def __init__(
        self,
        sample_rate: float,
        length_km: float,
        loss_db_km: float = 0.2,
        dispersion: float = 17.0,
        beta2: float | None = None,
        beta3: float = 0.0,
        gamma: float = 1.3,
        wavelength_nm: float = 1550.0,
        step_km: float = 0.5,
        span_km: float = 0.0,
        noise_figure_db: float | None = None,
        seed: int = 0,
        polarisations: int = 1,
        backward: bool = False,
        frame: int = 0,
        periodic: bool = False,
        dtype: str = "cf32",
        *,
        device: str | None = None,
    ) -> None: ...
    def delay(self) -> int: ...
    def hop(self) -> int: ...
