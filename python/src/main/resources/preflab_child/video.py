"""Answers Java's calls about video. Features travel as rows of float16."""

from typing import Any

import numpy as np

from . import disturbances, encoders, frames

Reply = tuple[dict[str, Any], bytes]
PICTURE_HEIGHT = 240


class Service:
    def __init__(self) -> None:
        self.encoder: encoders.Encoder | None = None
        self.side = 0

    def rows(self, squares: Any) -> Reply:
        parts = encoders.features(squares, self.encoder)
        return {"parts": [part.shape[1] for part in parts]}, np.hstack(parts).astype(
            "<f2"
        ).tobytes()

    def open(self, _: bytes, encoder: str, device: str, side: int) -> Reply:
        self.encoder = encoders.Encoder(encoder, device, side) if encoder else None
        self.side = side
        return self.rows(np.zeros((1, side, side, 3), np.uint8))

    def features(self, _: bytes, path: str, times: list[float]) -> Reply:
        return self.rows(frames.squares(path, times, self.side))

    def disturbed(self, _: bytes, stretches: list[dict[str, Any]], count: int, seed: int) -> Reply:
        own, other = (frames.squares(side=self.side, **stretch) for stretch in stretches)
        return self.rows(disturbances.disturbed(own, other, count, seed))

    def covered(self, _: bytes, path: str, times: list[float]) -> Reply:
        return self.rows(disturbances.covered(frames.squares(path, times, self.side)[0]))

    def picture(self, _: bytes, path: str, times: list[float]) -> Reply:
        [frame] = frames.at(path, times)
        return {}, frames.jpeg(frames.shrunk(frame, PICTURE_HEIGHT))

    def length(self, _: bytes, path: str) -> Reply:
        return frames.length_of(path), b""

    def convert(self, _: bytes, **clip: Any) -> Reply:
        frames.convert(**clip)
        return {}, b""

    def close(self) -> None:
        pass
