"""dm_control's tasks as Gymnasium environments."""

import os
from typing import Any

import gymnasium as gym
import numpy as np
from numpy.typing import NDArray

from .channel import RefusalError

PREFIX = "dmc:"
FRAME_SIDE = 320


class Task(gym.Env[NDArray[np.float64], NDArray[np.float32]]):
    """A task such as walker-walk, whose observation is one flat vector."""

    def __init__(self, name: str, render_mode: str | None = None, **kwargs: Any) -> None:
        if not render_mode:
            os.environ["MUJOCO_GL"] = "disable"
        from dm_control import suite

        known = {"-".join(pair): pair for pair in suite.ALL_TASKS}
        if name not in known:
            domain = name.partition("-")[0]
            near = [task for task in known if task.startswith(domain)] or ["walker-walk"]
            raise RefusalError(f"dm_control has no task '{name}'; name one such as {near[0]}")
        self.inner = suite.load(*known[name], task_kwargs=kwargs)
        self.render_mode = render_mode
        self.dt = self.inner.control_timestep()
        sizes = {
            key: int(np.prod(part.shape)) for key, part in self.inner.observation_spec().items()
        }
        self.plain_names = [
            f"{key}_{i}" if size > 1 else key for key, size in sizes.items() for i in range(size)
        ]
        self.observation_space = gym.spaces.Box(
            -np.inf, np.inf, (len(self.plain_names),), np.float64
        )
        bounds = self.inner.action_spec()
        low, high = (np.broadcast_to(b, bounds.shape) for b in (bounds.minimum, bounds.maximum))
        self.action_space = gym.spaces.Box(low.astype(np.float32), high.astype(np.float32))
        if render_mode:
            self.model.vis.quality.offsamples = self.model.vis.quality.shadowsize = 0
            self.model.mat_reflectance[:] = 0

    @property
    def model(self) -> Any:
        return self.inner.physics.model.ptr

    @property
    def data(self) -> Any:
        return self.inner.physics.data.ptr

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[np.float64], dict[str, Any]]:
        if seed is not None:
            self.inner.task.random.seed(seed)
        return flat(self.inner.reset()), {}

    def step(self, action: Any) -> tuple[NDArray[np.float64], float, bool, bool, dict[str, Any]]:
        moment = self.inner.step(action)
        terminated = moment.last() and moment.discount == 0
        return flat(moment), moment.reward, terminated, moment.last() and not terminated, {}

    def render(self) -> Any:
        return self.inner.physics.render(FRAME_SIDE, FRAME_SIDE, camera_id=0)


def flat(moment: Any) -> NDArray[np.float64]:
    return np.concatenate([np.ravel(part) for part in moment.observation.values()])
