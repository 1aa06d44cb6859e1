"""Tells Java what an environment's steps are made of."""

import math
from typing import Any

import numpy as np
from gymnasium import spaces

from . import joints, layout
from .channel import RefusalError


def given_names(columns: int, metadata: dict[str, Any]) -> list[str]:
    if columns > layout.MAX_COLUMNS:
        raise RefusalError(
            f"an observation of {columns} values is above the limit of {layout.MAX_COLUMNS}"
        )
    given = [str(name) for name in metadata.get("observation_names", ())]
    if "observation_names" in metadata and not len(set(given)) == len(given) == columns:
        raise RefusalError(f"metadata['observation_names'] needs {columns} distinct names")
    return given


def image_shape(space: spaces.Space[Any], smallest: int) -> list[int]:
    """Returns the shape of a space of pictures, which travel as bytes, and else nothing."""
    shape = [int(side) for side in space.shape or ()]
    is_image = space.dtype == np.uint8 and len(shape) > 1 and math.prod(shape) >= smallest
    return shape if is_image else []


class Description:
    """The parts of an observation and of an action, with whatever names they have."""

    def __init__(
        self, observed: Any, acted: Any, metadata: dict[str, Any], smallest_image: int
    ) -> None:
        self.layout, self.acted, self.metadata = layout.Observations(observed), acted, metadata
        self.image_shape = image_shape(observed, smallest_image)
        self.names = [] if self.image_shape else given_names(self.layout.size, metadata)
        self.motors: list[str] = []

    def name_after_joints(self, env: Any) -> None:
        """Names a MuJoCo environment's flat columns, which takes a few of its steps."""
        is_flat = self.layout.is_box and isinstance(self.acted, spaces.Box) and not self.image_shape
        if is_flat and not self.names:
            core, size = getattr(env, "unwrapped", env), self.layout.size
            plain = getattr(core, "plain_names", [f"obs_{i}" for i in range(size)])
            self.names = joints.observation_names(env, plain) if len(plain) == size else []
            self.motors = joints.action_names(core, math.prod(self.acted.shape))

    def of(self, core: Any, time_limit: int, atari: bool) -> tuple[dict[str, Any], bytes]:
        """Returns the fields, and each part's bounds, actions first."""
        acted = list(layout.leaves(self.acted))
        observed = [] if self.image_shape else self.layout.leaves
        fps = self.metadata.get("render_fps")
        return {
            "action": [leaf.describe() for leaf in acted],
            "observation": [leaf.describe() for leaf in observed],
            "names": self.names,
            "actionNames": self.motors,
            "imageShape": self.image_shape,
            "timeLimit": time_limit,
            "stepsPerSecond": float(1 / core.dt if getattr(core, "dt", 0) else fps or 0),
            "atari": atari,
        }, b"".join(leaf.low.tobytes() + leaf.high.tobytes() for leaf in acted + observed)
