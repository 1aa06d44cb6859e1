"""What the wrappers need to know of an environment, or of a vector of them."""

from base64 import b64encode
from collections.abc import Iterator, Sequence
from copy import deepcopy
from functools import reduce
from operator import getitem
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from preflab_child import joints, layout
from preflab_child.description import Description

from . import _java


def layers(env: Any) -> Iterator[Any]:
    """Walks inwards through wrappers, and into a vector's first copy if that is in this process."""
    while env is not None:
        yield env
        own = vars(env)
        env = own.get("env", own.get("venv", own.get("envs", [None])[0]))


class Environment:
    """Describes steps to Java, and lays a batch of them out as rows."""

    def __init__(
        self, env: Any, observation_names: Sequence[str] | None, call: Any = _java.call
    ) -> None:
        self.copies: int = getattr(env, "num_envs", 1)
        observed = getattr(env, "single_observation_space", env.observation_space)
        acted = getattr(env, "single_action_space", env.action_space)
        inner = list(layers(env))
        for layer in inner:
            if type(layer).__name__ == "NormalizeObservation" or vars(layer).get("norm_obs"):
                raise ValueError(
                    "a reward needs observations in their own units;"
                    f" put this wrapper inside {type(layer).__name__}"
                )
        metadata = dict(getattr(env, "metadata", None) or {})
        if observation_names is not None:
            metadata["observation_names"] = list(observation_names)
        description = Description(observed, acted, metadata, call("smallest-image"))
        core = inner[-1]
        if joints.has_joints(core) and core.observation_space is observed:
            # Naming takes steps and seeds, which the user's own copy must not feel.
            description.name_after_joints(deepcopy(core))
        spec = next(
            (
                layer.spec
                for layer in inner
                if getattr(type(layer), "spec", None) is not None and layer.spec
            ),
            getattr(core, "spec", None),
        )
        fields, bounds = description.of(core, getattr(spec, "max_episode_steps", 0) or 0, False)
        self.name: str = getattr(spec, "id", type(core).__name__)
        self.fields = fields | {"bounds": b64encode(bounds).decode()}
        self.image_shape = description.image_shape
        self.observed, self.acted = description.layout.leaves, list(layout.leaves(acted))
        self.first_choice = int(acted.start) if isinstance(acted, spaces.Discrete) else 0
        self.is_flat = all(
            isinstance(space, spaces.Box) and len(space.shape) == 1 for space in (observed, acted)
        )

    def observations(self, batch: Any) -> NDArray[Any]:
        """Returns a copy, as an environment may reuse its arrays. A Discrete becomes one-hot."""
        if self.image_shape:
            return np.array(batch, np.uint8).reshape(self.copies, -1)
        parts = [
            values == np.arange(leaf.low[0], leaf.high[0] + 1) if leaf.kind == "CHOICE" else values
            for leaf, values in self.parts(self.observed, batch)
        ]
        return np.concatenate(parts, axis=1, dtype=np.float64)

    def actions(self, batch: Any) -> NDArray[Any]:
        """A lone Discrete becomes its place."""
        parts = [values for _, values in self.parts(self.acted, batch)]
        return np.concatenate(parts, axis=1, dtype=np.float64) - self.first_choice

    def parts(
        self, leaves: list[layout.Leaf], batch: Any
    ) -> Iterator[tuple[layout.Leaf, NDArray[Any]]]:
        for leaf in leaves:
            yield leaf, np.reshape(reduce(getitem, leaf.keys, batch), (self.copies, leaf.low.size))
