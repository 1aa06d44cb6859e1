"""Changes to frames that no rater would care about, and covers for parts of them."""

from typing import Any

import numpy as np

# A pixel that changes by less than this, of 255, counts as the same.
SAME = 12
COVERS_ACROSS = 6


def relit(frame: Any, random: np.random.Generator) -> Any:
    return frame * random.uniform(0.8, 1.2) * random.uniform(0.95, 1.05, 3)


def reframed(frame: Any, random: np.random.Generator) -> Any:
    """Moves and zooms the camera, by up to 3% of the picture."""
    side, zoom = len(frame), random.uniform(0.97, 1.03)
    places = (np.arange(side) - side / 2) * zoom + side * random.uniform(0.47, 0.53, (2, 1))
    rows, columns = places.round().clip(0, side - 1).astype(int)
    return frame[rows][:, columns]


def around(values: Any) -> Any:
    """Returns the mean of [row, column, channel] over a quarter of the side."""
    places = np.arange(len(values))
    near = (abs(places - places[:, None]) <= len(values) / 8).astype(np.float32)
    near /= near.sum(1, keepdims=True)
    return near @ (near @ values.reshape(len(values), -1)).reshape(values.shape)


def alike(one: Any, other: Any) -> Any:
    return abs(one - other).max(-1, keepdims=True) < SAME


def with_background(frames: Any, others: Any) -> Any:
    """Gives frames from across an episode the background of another episode's.

    That is what stays still in both, and differs between them over a wide area, as objects do not.
    """
    own, other = (np.median(each, 0) for each in (frames, others))
    still = alike(frames.max(0), frames.min(0)) & alike(others.max(0), others.min(0))
    weight = around(still * 1.0) + 1e-6
    differing = around((still & ~alike(own, other)) * 1.0) / weight
    wide = around(((differing > 0.5) & (weight > 0.25)) * 1.0) > 0
    # Where things move, the background is what looks like the still pixels nearby.
    own_colour, other_colour = (around(still * each) / weight for each in (own, other))
    guessed = np.where(alike(frames, own_colour), other_colour, frames)
    return np.where(wide, np.where(still, other, guessed), frames)


def disturbed(frames: Any, others: Any, count: int, seed: int) -> Any:
    """Returns some frames, each followed by itself with another background, light and camera."""
    random = np.random.default_rng(seed)
    frames = frames.astype(np.float32)
    swapped = with_background(frames, others.astype(np.float32))
    versions = [
        [frames[i], swapped[i], relit(frames[i], random), reframed(frames[i], random)]
        for i in random.choice(len(frames), count)
    ]
    return np.concatenate(versions).round().clip(0, 255).astype(np.uint8)


def covered(frame: Any) -> Any:
    """Returns the frame, and then a copy for each cell of a grid, with that cell in one colour."""
    edges = np.linspace(0, len(frame), COVERS_ACROSS + 1).astype(int)
    copies = np.repeat(frame[None], 1 + COVERS_ACROSS**2, 0)
    for copy, (row, column) in zip(
        copies[1:], np.ndindex(COVERS_ACROSS, COVERS_ACROSS), strict=True
    ):
        cell = copy[edges[row] : edges[row + 1], edges[column] : edges[column + 1]]
        cell[:] = np.median(cell, (0, 1))
    return copies
