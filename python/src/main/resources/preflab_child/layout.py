"""Lays the values of any Gymnasium space out as one flat row. Java names its columns."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from .channel import RefusalError

MAX_COLUMNS = 1 << 18


@dataclass(frozen=True)
class Leaf:
    """A space that holds no other, with the keys that lead to it and each value's bounds."""

    keys: tuple[Any, ...]
    path: tuple[str, ...]
    space: Any
    kind: str
    low: NDArray[np.float64]
    high: NDArray[np.float64]

    def describe(self) -> dict[str, Any]:
        return {"path": self.path, "kind": self.kind, "size": self.low.size}


def leaves(space: Any, keys: tuple[Any, ...] = (), path: tuple[str, ...] = ()) -> Iterator[Leaf]:
    """Walks a space in its declared order. A tuple's places are named as Minari names them."""
    if isinstance(space, spaces.Dict):
        for key, part in space.items():
            yield from leaves(part, (*keys, key), (*path, str(key)))
    elif isinstance(space, spaces.Tuple):
        for place, part in enumerate(space):
            yield from leaves(part, (*keys, place), (*path, f"_index_{place}"))
    else:
        kind, *bounds = kind_and_bounds(space)
        low, high = (np.ravel(bound).astype(np.float64) for bound in bounds)
        yield Leaf(keys, path, space, kind, low, high)


def kind_and_bounds(space: Any) -> tuple[str, Any, Any]:
    if isinstance(space, spaces.Box):
        return "AMOUNTS" if space.low.dtype.kind == "f" else "COUNTS", space.low, space.high
    if isinstance(space, spaces.Discrete):
        return "CHOICE", space.start, space.start + space.n - 1
    if isinstance(space, spaces.MultiDiscrete):
        return "CHOICES", space.start, space.start + space.nvec - 1
    if isinstance(space, spaces.MultiBinary):
        return "CHOICES", np.zeros(space.shape), np.ones(space.shape)
    raise RefusalError(
        f"the space {space} is not supported; use Box, Discrete, MultiDiscrete, MultiBinary,"
        " or a Dict or Tuple of them"
    )


class Observations:
    """Flattens observations. A Discrete becomes one-hot."""

    def __init__(self, space: Any) -> None:
        self.space, self.leaves = space, list(leaves(space))
        self.size = sum(
            int(leaf.space.n) if leaf.kind == "CHOICE" else leaf.low.size for leaf in self.leaves
        )
        self.is_box = isinstance(space, spaces.Box)
        self.has_doubles = any(
            leaf.kind in ("AMOUNTS", "COUNTS") and leaf.space.dtype.itemsize > 4
            for leaf in self.leaves
        )

    def flatten(self, observation: Any) -> NDArray[Any]:
        if self.is_box:
            flat = np.asarray(observation).ravel()
        else:
            flat = np.concatenate([self.values(leaf, observation) for leaf in self.leaves])
        if flat.size != self.size:
            raise RefusalError(f"an observation of {flat.size} values does not fit {self.space}")
        return flat

    @staticmethod
    def values(leaf: Leaf, value: Any) -> NDArray[Any]:
        for key in leaf.keys:
            value = value[key]
        if leaf.kind != "CHOICE":
            return np.ravel(value).astype(np.float64)
        hot = np.arange(leaf.low[0], leaf.high[0] + 1) == np.ravel(value)[0]
        if not hot.any():
            raise RefusalError(f"the observation {value} is not in {leaf.space}")
        return np.asarray(hot, np.float64)


def decode_actions(space: Any, values: NDArray[np.float32]) -> Any:
    """Turns flat rows into actions. A lone Discrete comes as its place, any other as its value."""
    if isinstance(space, spaces.Discrete):
        return (values.astype(int) + space.start).tolist()
    if isinstance(space, spaces.Box):
        return values.astype(space.dtype).reshape(-1, *space.shape)
    width = sum(leaf.low.size for leaf in leaves(space))
    return [assemble(space, iter(row)) for row in values.reshape(-1, width)]


def assemble(space: Any, values: Iterator[Any]) -> Any:
    if isinstance(space, spaces.Dict):
        return {key: assemble(part, values) for key, part in space.items()}
    if isinstance(space, spaces.Tuple):
        return tuple(assemble(part, values) for part in space)
    if isinstance(space, spaces.Discrete):
        return int(next(values))
    return np.fromiter(values, space.dtype, int(np.prod(space.shape))).reshape(space.shape)
