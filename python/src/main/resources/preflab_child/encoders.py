"""Turns square frames into rows of features: small frames, and a frozen encoder's."""

import inspect
import logging
import os
import sys
from collections.abc import Callable
from typing import Any

import numpy as np

from .channel import RefusalError

SMALL_SIDE = 16
GRID, GRID_CHANNELS = 8, 64
BATCH = 16


def small(frames: Any) -> Any:
    """Blurs as it shrinks, so that a thing that moves a little changes the values a little."""
    side = frames.shape[1]
    gaps = (np.arange(side) + 0.5) / side - (np.arange(SMALL_SIDE)[:, None] + 0.5) / SMALL_SIDE
    blur = np.exp(-0.5 * (gaps * SMALL_SIDE / 0.75) ** 2).astype(np.float32)
    blur /= blur.sum(1, keepdims=True)
    rows = (blur @ frames.reshape(len(frames), side, -1)).reshape(-1, side, 3)
    return (blur @ rows).reshape(len(frames), -1) / 255


def middle(stages: Any) -> list[int]:
    """A network's last stages know what a thing is, but no longer where it is."""
    return [len(stages) // 2, len(stages) * 3 // 4]


def of_timm(name: str, side: int) -> tuple[Any, Callable[[Any], Any], Any]:
    import timm

    sized: Any = {"img_size": side} if timm.get_pretrained_cfg(name).fixed_input_size else {}  # type: ignore[union-attr]
    stages: Any = timm.create_model(name, features_only=True, **sized).feature_info
    chosen = [stages.out_indices[place] for place in middle(stages.out_indices)]
    model: Any = timm.create_model(name, True, features_only=True, out_indices=chosen, **sized)
    return model, model, (model.pretrained_cfg["mean"], model.pretrained_cfg["std"])


def of_transformers(name: str) -> tuple[Any, Callable[[Any], Any], Any]:
    import transformers

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    model = transformers.AutoModel.from_pretrained(name)
    model = getattr(model, "vision_model", model)
    colours = transformers.AutoImageProcessor.from_pretrained(name)
    resizes = {"interpolate_pos_encoding"} & set(inspect.signature(model.forward).parameters)

    def as_grid(state: Any) -> Any:
        if state.ndim == 4:
            return state
        across = int(state.shape[1] ** 0.5)
        return state[:, -(across**2) :].mT.unflatten(2, (across, across))

    def stages(pixels: Any) -> Any:
        given = model(pixels, output_hidden_states=True, **dict.fromkeys(resizes, True))
        return [as_grid(given.hidden_states[place]) for place in middle(given.hidden_states)]

    return model, stages, (colours.image_mean, colours.image_std)


class Encoder:
    """A model of timm or, if its name has an owner or is a folder, of transformers."""

    def __init__(self, name: str, device: str, side: int) -> None:
        import torch

        logging.getLogger("huggingface_hub").setLevel(logging.ERROR)
        os.environ.setdefault("HF_HUB_DISABLE_PROGRESS_BARS", str(int(not sys.stderr.isatty())))
        # The hub's client overflows on a wait of over 24 days.
        wait = min(int(os.environ.get("HF_HUB_ETAG_TIMEOUT", 10)), 1_000_000)
        os.environ["HF_HUB_ETAG_TIMEOUT"] = str(wait)
        name = name.removeprefix("timm/")
        try:
            self.device = torch.empty(0, device=device).device
        except (RuntimeError, AssertionError) as error:
            raise RefusalError(
                f"PyTorch cannot use the device '{device}': {first_line(error)}"
            ) from None
        try:
            model, self.stages, colours = (
                of_transformers(name) if "/" in name else of_timm(name, side)
            )
        except ImportError:
            raise
        except Exception as error:
            raise RefusalError(
                f"cannot load the encoder '{name}' ({first_line(error)}); check its name, run once"
                " with a network to fetch it, or give --encoder frames, which needs no download"
            ) from None
        model.eval().to(self.device, memory_format=torch.channels_last)
        self.mean, self.deviation = (
            torch.tensor(own, device=device)[:, None, None] for own in colours
        )
        self.mixes: Any = None

    def __call__(self, frames: Any) -> list[Any]:
        """Returns a grid of the earlier stage, and the means of both stages."""
        import torch

        with torch.inference_mode():
            pixels = torch.from_numpy(frames).to(self.device).permute(0, 3, 1, 2) / 255
            early, late = self.stages((pixels - self.mean) / self.deviation)
            if self.mixes is None:
                # Random mixes keep most of the channels' geometry. This generator never changes.
                drawn = np.random.RandomState(0).randn(early.shape[1], GRID_CHANNELS)
                self.mixes = torch.from_numpy(np.linalg.qr(drawn)[0]).to(early)
            grid = (
                torch.nn.functional.adaptive_avg_pool2d(early, GRID).permute(0, 2, 3, 1)
                @ self.mixes
            )
            parts = grid.flatten(1), early.mean((2, 3)), late.mean((2, 3))
            return [part.float().cpu().numpy() for part in parts]


def first_line(error: Exception) -> str:
    return (str(error).strip() or type(error).__name__).splitlines()[0][:120]


def features(frames: Any, encoder: Encoder | None) -> list[Any]:
    """Returns each part of the features, as [frame, value]."""
    batches = (frames[first : first + BATCH] for first in range(0, len(frames), BATCH))
    parts = [[small(batch), *(encoder(batch) if encoder else [])] for batch in batches]
    return [np.concatenate(part) for part in zip(*parts, strict=True)]
