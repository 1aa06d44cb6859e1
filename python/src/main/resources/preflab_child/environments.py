"""The Gymnasium adapter: steps a batch of environments for each message, or draws one."""

import inspect
import os
import sys
from collections.abc import Iterable
from copy import deepcopy
from functools import partial, wraps
from typing import Any

import gymnasium as gym
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from . import atari, control, copies, joints, layout
from .channel import RefusalError, load
from .description import Description

Reply = tuple[dict[str, Any], bytes]

SAMPLED_STEPS = 32
MAX_FRAME_SIDE = 640
MUJOCO_FRAME_SIDE = 320


def make(source: dict[str, Any], count: int, draws: bool) -> copies.Copies:
    """Makes copies of a registered environment, or of what a file's class or factory returns."""
    factory = load(source["file"], source["name"]) if source["file"] else None
    kwargs = source["kwargs"]
    if draws and (not factory or "render_mode" in inspect.signature(factory).parameters):
        kwargs = kwargs | {"render_mode": "rgb_array"}
    factory = factory or partial(make_registered, source["name"])

    @wraps(factory)
    def fresh(**more: Any) -> Any:
        return factory(**deepcopy(kwargs) | more)

    return copies.of(fresh, count)


def make_registered(name: str, /, **kwargs: Any) -> Any:
    try:
        if name.startswith(control.PREFIX):
            return control.Task(name.removeprefix(control.PREFIX), **kwargs)
        if atari.is_game(name):
            return atari.make(name, **kwargs)
        return gym.make(name, **{"disable_env_checker": True} | kwargs)
    except gym.error.DependencyNotInstalled as error:
        raise ModuleNotFoundError(name=getattr(error.__cause__, "name", name)) from error
    except gym.error.Error as error:
        raise RefusalError(f"{error} Name a registered id, or gym:FILE.py:NAME") from error
    except TypeError as error:
        raise RefusalError(f"{error}; check gym.kwargs") from error


def limit_time(env: Any, wanted: int) -> int:
    """Gives the environment's own time limits the wanted value, if any, and returns the least."""
    limits = []
    while isinstance(env, gym.Wrapper):
        if isinstance(env, gym.wrappers.TimeLimit):
            env._max_episode_steps = wanted or env._max_episode_steps
            limits.append(env._max_episode_steps)
        env = env.env
    return int(min(limits, default=wanted))


def draw_cheaply(env: Any) -> None:
    """Without shadows, reflections and smoothing, MuJoCo draws several times as fast on a CPU."""
    if hasattr(env, "mujoco_renderer"):
        env.mujoco_renderer.width = env.mujoco_renderer.height = MUJOCO_FRAME_SIDE
        env.model.vis.quality.offsamples = env.model.vis.quality.shadowsize = 0
        env.model.mat_reflectance[:] = 0


class Service:
    """Copies of one environment. Each starts anew when its episode ends."""

    def __init__(self) -> None:
        self.copies: copies.Copies = copies.Separate([])

    def open(
        self,
        _: bytes,
        source: dict[str, Any],
        count: int,
        draws: bool,
        describes: bool,
        origins: list[float],
    ) -> Reply:
        """Makes the copies and describes them. The data are each part's bounds, actions first."""
        if draws and sys.platform == "linux" and "DISPLAY" not in os.environ:
            os.environ.setdefault("MUJOCO_GL", "osmesa")
        self.copies = make(source, count, draws)
        env = self.copies.envs[0]
        for needed in ("observation_space", "action_space"):
            if not isinstance(getattr(env, needed, None), spaces.Space):
                raise RefusalError(f"the environment has no {needed}; set it to a Gymnasium space")
        self.layout, self.action_space = (
            layout.Observations(env.observation_space),
            env.action_space,
        )
        self.origins = np.array(origins) if any(origins) else None
        core = getattr(env, "unwrapped", env)
        description = Description(
            env.observation_space,
            env.action_space,
            getattr(env, "metadata", {}),
            source["smallestImage"],
        )
        limits = [limit_time(copy, source["timeLimit"]) for copy in self.copies.envs]
        self.time_limit = limits[0] or source["usualTimeLimit"]
        self.steps = [0] * count
        self.observations = np.zeros(
            (2, count, self.layout.size), np.uint8 if description.image_shape else np.float32
        )
        self.signals = np.zeros((3, count), np.float32)

        if draws:
            draw_cheaply(core)
        if describes and joints.has_joints(core):
            description.name_after_joints(env)
        fields, bounds = description.of(core, self.time_limit, isinstance(env, atari.Game))
        return fields | {"vector": isinstance(env, copies.Vector)}, bounds

    def sample(self, _: bytes) -> Reply:
        """Returns a few steps' observations as doubles, if floats may be too coarse for them."""
        if not self.layout.has_doubles:
            return {}, b""
        self.observations = self.observations.astype(np.float64)
        self.action_space.seed(0)
        seen = [self.reset(b"", [0])[1]]
        for _step in range(SAMPLED_STEPS):
            self.advance([self.action_space.sample()])
            seen.append(self.observations[0].tobytes())
        return {}, b"".join(seen)

    def flatten(self, observation: Any) -> Any:
        flat = self.layout.flatten(observation)
        return flat if self.origins is None else flat - self.origins

    def begin(self, which: Iterable[int], observations: list[Any]) -> None:
        for copy, observation in zip(which, observations, strict=True):
            self.observations[0, copy] = self.flatten(observation)
            self.steps[copy] = 0

    def reset(self, _: bytes, seeds: list[int]) -> Reply:
        self.begin(range(len(seeds)), self.copies.reset(seeds))
        return {}, self.observations[0].tobytes()

    def decode(self, data: bytes) -> Any:
        return layout.decode_actions(self.action_space, np.frombuffer(data, np.float32))

    def advance(self, actions: Any) -> None:
        ended = []
        for copy, outcome in enumerate(self.copies.step(actions)):
            observation, reward, terminated, truncated = outcome
            self.steps[copy] += 1
            truncated = truncated or self.steps[copy] >= self.time_limit
            self.signals[0, copy : copy + 1] = 0 if reward is None else reward
            self.signals[1, copy], self.signals[2, copy] = bool(terminated), bool(truncated)
            self.observations[int(bool(terminated or truncated)), copy] = self.flatten(observation)
            if terminated or truncated:
                ended.append(copy)
        self.begin(ended, self.copies.restart(ended))

    def step(self, data: bytes) -> Reply:
        """Returns the observations, the final observations, the rewards and the two end flags."""
        self.advance(self.decode(data))
        return {}, self.observations.tobytes() + self.signals.tobytes()

    def film(self, data: bytes, seed: int, start: int, stride: int) -> Reply:
        """Replays actions. From step `start` on, returns observations and then RGB pictures."""
        self.reset(b"", [seed])
        seen, frames = [], []
        for step, action in enumerate(self.decode(data)):
            if step >= start:
                seen.append(self.observations[0].tobytes())
                if (step - start) % stride == 0:
                    frames.append(self.picture())
            self.advance([action])
        height, width, _ = frames[0].shape
        return {"height": height, "width": width}, b"".join(seen) + np.stack(frames).tobytes()

    def picture(self) -> NDArray[np.uint8]:
        try:
            env = self.copies.envs[0]
            frame = env.render() if hasattr(env, "render") else None
        except gym.error.DependencyNotInstalled as error:
            raise RefusalError(str(error)) from error
        except NotImplementedError:
            frame = None
        if not isinstance(frame, np.ndarray) or frame.ndim != 3 or frame.shape[2] < 3:
            raise RefusalError("its render() returns no RGB array")
        skip = -(-max(frame.shape) // MAX_FRAME_SIDE)
        return np.array(frame[::skip, ::skip, :3], np.uint8)

    def close(self) -> None:
        self.copies.close()
