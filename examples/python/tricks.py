"""Two behaviours that MuJoCo's own rewards do not pay for, with scripts that stand in for a rater.

A script replaces the environment's reward, which only the simulated teacher reads:

preflab teach --task gym:examples/python/tricks.py:backflip --budget 900
"""

from collections.abc import Callable
from typing import Any

import gymnasium as gym
import numpy as np

PITCH = 1


class Trick(gym.Wrapper[Any, Any, Any, Any]):
    """Scores steps with a script. The pitch is wrapped, since it grows with every somersault."""

    def __init__(self, env: gym.Env[Any, Any], script: Callable[[Any, float], float]) -> None:
        super().__init__(env)
        self.script = script
        self.pitch = 0.0

    def reset(self, **kwargs: Any) -> tuple[Any, dict[str, Any]]:
        observation, info = self.env.reset(**kwargs)
        return self.wrapped(observation), info

    def step(self, action: Any) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        observation, _, terminated, truncated, info = self.env.step(action)
        turn = float(observation[PITCH]) - self.pitch
        observation = self.wrapped(observation)
        return observation, self.script(observation, turn), terminated, truncated, info

    def wrapped(self, observation: Any) -> Any:
        self.pitch = float(observation[PITCH])
        observation[PITCH] = (self.pitch + np.pi) % (2 * np.pi) - np.pi
        return observation


class OnFoot(gym.Wrapper[Any, Any, Any, Any]):
    """Ends Hopper's episode when anything but its foot touches the floor."""

    def step(self, action: Any) -> tuple[Any, Any, bool, bool, dict[str, Any]]:
        observation, reward, _, truncated, info = self.env.step(action)
        physics: Any = self.unwrapped
        floor, foot = (physics.model.geom(name).id for name in ("floor", "foot_geom"))
        fallen = any(floor in pair and foot not in pair for pair in physics.data.contact.geom)
        return observation, reward, fallen, truncated, info


def backflip(render_mode: str | None = None) -> Trick:
    """Hopper turns over backwards and lands on its foot, again and again."""
    hopper = gym.make("Hopper-v5", max_episode_steps=500, render_mode=render_mode)
    return Trick(OnFoot(hopper), lambda _, turn: -turn)


def one_leg(render_mode: str | None = None) -> Trick:
    """Cheetah rears up on its hind leg, and moves forward."""
    speed, reared = 8, -1.2
    cheetah = gym.make("HalfCheetah-v5", max_episode_steps=240, render_mode=render_mode)
    return Trick(cheetah, lambda seen, _: float(0.05 * seen[speed] - (seen[PITCH] - reared) ** 2))
