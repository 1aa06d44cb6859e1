"""Copies of an environment behind one interface, be they separate or a Gymnasium vector."""

import inspect
import random
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import gymnasium as gym
import numpy as np
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space, concatenate, create_empty_array, iterate

from .channel import RefusalError


def checked(result: Any, call: str, *parts: str) -> Any:
    if not isinstance(result, tuple) or len(result) != len(parts):
        raise RefusalError(f"{call}() must return ({', '.join(parts)}), as Gymnasium's does")
    return result


def started(result: Any) -> Any:
    return checked(result, "reset", "observation", "info")[0]


def stepped(result: Any) -> Any:
    return checked(result, "step", "observation", "reward", "terminated", "truncated", "info")


class Separate:
    """Ordinary environments, which step in turn."""

    def __init__(self, envs: list[Any]) -> None:
        self.envs = envs

    def reset(self, seeds: Sequence[int]) -> list[Any]:
        seen = []
        for env, seed in zip(self.envs, seeds, strict=True):
            # For environments that draw from the global generators instead of their own.
            random.seed(seed)
            np.random.seed(seed)
            seen.append(started(env.reset(seed=seed)))
        return seen

    def step(self, actions: Any) -> list[Any]:
        """Returns each copy's observation, reward and two end flags."""
        return [stepped(env.step(own))[:4] for env, own in zip(self.envs, actions, strict=True)]

    def restart(self, copies: list[int]) -> list[Any]:
        return [started(self.envs[copy].reset()) for copy in copies]

    def close(self) -> None:
        for env in self.envs:
            if hasattr(env, "close"):
                env.close()


class Vector:
    """A vector environment, in any of the autoreset modes."""

    def __init__(self, factory: Callable[..., Any], count: int) -> None:
        self.factory, self.count = factory, count
        self.env = factory(num_envs=count)
        if getattr(self.env, "num_envs", None) != count:
            raise RefusalError("a factory that takes num_envs must return a vector of so many")
        self.observation_space = self.env.single_observation_space
        self.action_space = self.env.single_action_space
        self.metadata = self.env.metadata
        self.batches = batch_space(self.observation_space, count)
        self.envs = [self]
        self.waiting: dict[int, Any] = {}

    def rows(self, batch: Any) -> list[Any]:
        return list(iterate(self.batches, batch))

    def reset(self, seeds: Sequence[int]) -> list[Any]:
        """A vector takes one seed, from which its copies count on. EnvPool takes it when made."""
        if "seed" not in inspect.signature(self.factory).parameters:
            return self.rows(started(self.env.reset(seed=seeds[0])))
        self.env.close()
        self.env = self.factory(num_envs=self.count, seed=seeds[0])
        return self.rows(started(self.env.reset()))

    def step(self, actions: Any) -> list[Any]:
        empty: Any = create_empty_array(self.action_space, self.count)
        batch = concatenate(self.action_space, actions, empty)
        observations, rewards, terminated, truncated, info = stepped(self.env.step(batch))
        seen, self.waiting = self.rows(observations), {}
        if self.metadata.get("autoreset_mode") == AutoresetMode.SAME_STEP:
            for copy in np.flatnonzero(np.logical_or(terminated, truncated)).tolist():
                self.waiting[copy], seen[copy] = seen[copy], info["final_obs"][copy]
        return list(zip(seen, rewards, terminated, truncated, strict=True))

    def masked(self, copies: list[int]) -> list[Any]:
        """Resets some copies. ALE and EnvPool return only those, and Gymnasium's own all."""
        options = {"reset_mask": np.isin(range(self.count), copies)}
        return self.rows(started(self.env.reset(options=options)))

    def restart(self, copies: list[int]) -> list[Any]:
        if left := [copy for copy in copies if copy not in self.waiting]:
            seen = self.masked(left)
            self.waiting |= (
                dict(zip(left, seen, strict=True))
                if len(seen) == len(left)
                else {copy: seen[copy] for copy in left}
            )
        return [self.waiting.pop(copy) for copy in copies]

    def restarts_one_alone(self) -> bool:
        self.reset([0])
        self.action_space.seed(0)
        last = self.step([self.action_space.sample() for _ in range(self.count)])[-1][0]
        flat: Any = partial(gym.spaces.flatten, self.observation_space)
        before, seen = flat(last), self.masked([0])
        return len(seen) == 1 or np.array_equal(flat(seen[-1]), before)

    def render(self) -> Any:
        return (self.env.render() or [None])[0]

    def close(self) -> None:
        self.env.close()


class Joined:
    """Vectors of one copy each, for a kind that cannot restart a copy without the others."""

    def __init__(self, envs: list[Vector]) -> None:
        self.envs = envs

    def reset(self, seeds: Sequence[int]) -> list[Any]:
        return [env.reset([seed])[0] for env, seed in zip(self.envs, seeds, strict=True)]

    def step(self, actions: Any) -> list[Any]:
        return [env.step([own])[0] for env, own in zip(self.envs, actions, strict=True)]

    def restart(self, copies: list[int]) -> list[Any]:
        return [self.envs[copy].restart([0])[0] for copy in copies]

    def close(self) -> None:
        for env in self.envs:
            env.close()


type Copies = Separate | Vector | Joined


def of(factory: Callable[..., Any], count: int) -> Copies:
    """A factory that takes `num_envs` makes vectors."""
    if "num_envs" not in inspect.signature(factory).parameters:
        return Separate([factory() for _ in range(count)])
    vector = Vector(factory, count)
    if vector.restarts_one_alone():
        return vector
    vector.close()
    return Joined([Vector(factory, 1) for _ in range(count)])
