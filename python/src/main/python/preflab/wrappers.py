"""Environments that pay a learned reward.

Both take a Gymnasium environment, a Gymnasium vector of them, or Stable-Baselines3's VecEnv, and
return a wrapper of the same kind. The environment's own reward is in `info["original_reward"]`.
"""

import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, Unpack

import gymnasium as gym

from . import _adapters, _files
from ._environment import Environment
from ._java import Java
from ._options import Options, keys
from ._payment import Payer, Payment
from ._questions import Teacher
from ._teaching import Teaching
from .reward import Reward, load


def wrap(env: Any, environment: Environment, payer: Payer) -> Any:
    if isinstance(env, gym.Env):
        return _adapters.Single(env, environment, payer)
    if isinstance(env, gym.vector.VectorEnv):
        return _adapters.Vector(env, environment, payer)
    from ._sb3 import Vec

    return Vec(env, environment, payer)


def RewardWrapper(
    env: Any,
    reward: Reward | str | os.PathLike[str],
    *,
    observation_names: Sequence[str] | None = None,
) -> Any:
    """Pays a learned reward in place of the environment's own, scaled to a typical size of 1.

    Args:
        reward: A reward, or its folder.
        observation_names: The environment's columns, unless its space or its metadata names them.
    """
    environment = Environment(env, observation_names)
    payment = Payment.of(
        (reward if isinstance(reward, Reward) else load(reward))._call, environment
    )
    assert payment is not None
    return wrap(env, environment, payment)


def camera(env: Any) -> Callable[[], Any] | None:
    """Returns what draws the first copy, if it can be drawn."""
    if env.render_mode != "rgb_array":
        return None
    if isinstance(env, gym.Env):
        return env.render
    if isinstance(env, gym.vector.VectorEnv):
        return lambda: (env.render() or [None])[0]
    return lambda: env.env_method("render", indices=0)[0]


def TeachWrapper(
    env: Any,
    steps: int,
    *,
    teacher: Teacher | str | None = None,
    out: str | os.PathLike[str] | None = None,
    observation_names: Sequence[str] | None = None,
    host: str = "127.0.0.1",
    port: int = 0,
    **options: Unpack[Options],
) -> Any:
    """Asks about what a learner does on this environment, and pays it the latest reward.

    The wrapper has `learned_reward`, `url` and `keep_rewarded(buffer)`. Close it at the end.

    Args:
        steps: How many steps the learner will take. The questions are spread over them.
        teacher: A function as for `label`, or a name such as "oracle", which answers from the
            environment's reward. Without one, people answer in a page, and training never waits.
        out: The folder for the answers. People's go under ./runs by default.
    """
    java = Java()
    try:
        environment = Environment(env, observation_names, java.call)
        given = keys(options) | {"environment": environment.name, "steps": str(steps)}
        if "clip-length" in given:
            given["teach.clip-length"] = given.pop("clip-length")
        given["teacher"] = teacher if isinstance(teacher, str) else "human"
        people = given["teacher"] == "human" and not callable(teacher)
        folder = out if out is not None or people else _files.folder_for(java)
        opened = java.call(
            "teach",
            environment=environment.fields,
            keys=given,
            in_code=not people,
            out=folder and Path(folder),
            host=host,
            port=port,
        )
    except BaseException:
        java.end()
        raise
    draw = camera(env) if people and not environment.image_shape else None
    return wrap(env, environment, Teaching(java, environment, opened, teacher, draw))
