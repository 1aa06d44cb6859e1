"""Gymnasium wrappers that hand each step to a payer.

A step is an action with the observation on which it was taken, not the one that follows.
"""

from typing import Any

import gymnasium as gym
import numpy as np
from gymnasium.vector import AutoresetMode, VectorWrapper

from ._environment import Environment
from ._payment import Payer, Steps
from ._teaching import Ledger, Teaching
from .reward import Reward

ORIGINAL = "original_reward"


class Paying:
    """What every wrapper of preflab has."""

    _payer: Payer

    def _teaching(self) -> Teaching:
        if not isinstance(self._payer, Teaching):
            raise AttributeError("only a TeachWrapper has that")
        return self._payer

    @property
    def learned_reward(self) -> Reward:
        """A TeachWrapper's reward so far."""
        return self._teaching().reward()

    @property
    def url(self) -> str:
        """The address of a TeachWrapper's page, or "" until there are clips to ask about."""
        return self._teaching().url

    def keep_rewarded(self, buffer: Any) -> None:
        """Has a TeachWrapper write each new reward into an off-policy learner's replay buffer."""
        self._teaching().ledger = Ledger(buffer)


class Single(gym.Wrapper[Any, Any, Any, Any], Paying):
    def __init__(self, env: gym.Env[Any, Any], environment: Environment, payer: Payer) -> None:
        super().__init__(env)
        self._environment, self._payer = environment, payer

    def _row(self, observation: Any) -> Any:
        if self._environment.is_flat:
            return np.asarray(observation, float).tolist()
        row = self._environment.observations(observation)[0]
        return row if self._environment.image_shape else row.tolist()

    def reset(self, **kwargs: Any) -> tuple[Any, dict[str, Any]]:
        observation, info = self.env.reset(**kwargs)
        self._seen, self._first = self._row(observation), True
        return observation, info

    def step(self, action: Any) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        flat = self._environment.is_flat
        taken = (
            np.asarray(action, float) if flat else self._environment.actions(action)[0]
        ).tolist()
        observation, own, terminated, truncated, info = self.env.step(action)
        paid = self._payer.pay_one(
            self._seen, taken, float(own or 0), self._first, bool(terminated), bool(truncated)
        )
        self._seen, self._first = self._row(observation), False
        return observation, paid, terminated, truncated, info | {ORIGINAL: own}

    def close(self) -> None:
        super().close()
        self._payer.close()


class Vector(VectorWrapper, Paying):
    def __init__(self, env: gym.vector.VectorEnv, environment: Environment, payer: Payer) -> None:
        super().__init__(env)
        self._environment, self._payer = environment, payer
        mode = env.metadata.get("autoreset_mode", AutoresetMode.NEXT_STEP)
        self._resets_late = AutoresetMode(mode) == AutoresetMode.NEXT_STEP
        self._first, self._over = np.ones(env.num_envs, bool), np.zeros(env.num_envs, bool)

    def reset(
        self, *, seed: Any = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        mask = np.array((options or {}).get("reset_mask", True))
        observations, info = self.env.reset(seed=seed, options=options)
        self._seen = self._environment.observations(observations)
        self._first, self._over = self._first | mask, self._over & ~mask
        return observations, info

    def step(self, actions: Any) -> tuple[Any, Any, Any, Any, dict[str, Any]]:
        taken = self._environment.actions(actions)
        observations, own, terminated, truncated, info = self.env.step(actions)
        steps = Steps(
            self._seen,
            taken,
            np.array(own, float),
            self._first,
            np.array(terminated, bool),
            np.array(truncated, bool),
        )
        paid = self._payer.pay(steps, ~self._over)
        ended = steps.terminated | steps.truncated
        # Where a copy starts anew a step late, that step is none, and the one after is its first.
        self._first, self._over = ended | self._over, ended & self._resets_late
        self._seen = self._environment.observations(observations)
        return (
            observations,
            paid,
            terminated,
            truncated,
            info | {ORIGINAL: own, f"_{ORIGINAL}": np.ones_like(ended)},
        )

    def close(self, **kwargs: Any) -> None:
        super().close(**kwargs)
        self._payer.close()
