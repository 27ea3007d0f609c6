"""Runs a small PyTorch model on spectra, which never leave the GPU on their way to it."""

from typing import Any

import numpy as np
import torch
from gnuradio import blocks, gpudsp, gr

BINS, AVERAGE, FRAMES = 64, 16, 200


def scene(occupied: Any, seed: int) -> Any:
    """Noise, with a tone of any frequency in the frames that are `occupied`."""
    random = np.random.default_rng(seed)
    noise = random.standard_normal((len(occupied), 2 * BINS * AVERAGE)).view(complex)
    phase = 2 * np.pi * np.outer(random.random(len(occupied)), np.arange(BINS * AVERAGE))
    return (noise + occupied[:, None] * np.exp(1j * phase)).ravel()


def trained(place: str) -> Any:
    torch.manual_seed(0)
    labels = np.arange(FRAMES) % 2
    spectra = gpudsp.ops.spectrometer(BINS, AVERAGE)(torch.tensor(scene(labels, 1), device=place))
    layers = (
        torch.nn.Unflatten(1, (1, BINS)),
        torch.nn.Conv1d(1, 4, 3),
        torch.nn.AdaptiveMaxPool1d(1),
    )
    model = torch.nn.Sequential(*layers, torch.nn.Flatten(), torch.nn.Linear(4, 2)).to(place)
    optimiser = torch.optim.Adam(model.parameters(), 0.05)
    for _ in range(100):
        optimiser.zero_grad()
        torch.nn.functional.cross_entropy(
            model(spectra), torch.tensor(labels, device=place)
        ).backward()
        optimiser.step()
    return model.requires_grad_(False)


class Classifier(gpudsp.sync_block):
    def __init__(self) -> None:
        super().__init__("classifier", [(np.float32, BINS)], [np.int32])
        self.model = trained(self.device())

    def work(self, input_items: list[Any], output_items: list[Any]) -> int:
        # DLPack shares the GPU's buffers. NumPy refuses to share a read-only array.
        spectra = torch.from_dlpack(input_items[0].copy() if self.xp is np else input_items[0])
        torch.from_dlpack(output_items[0]).copy_(self.model(spectra).argmax(dim=1))
        return len(spectra)


truth = np.random.default_rng(2).integers(0, 2, FRAMES)
verdicts = blocks.vector_sink_i()
flowgraph = gr.top_block()
flowgraph.connect(
    gpudsp.vector_source(scene(truth, 3)),
    gpudsp.spectrometer(BINS, AVERAGE),
    Classifier(),
    verdicts,
)
flowgraph.run()
print(f"right in {np.sum(verdicts.data() == truth)} of {FRAMES} frames")
