"""The wrapper for Stable-Baselines3's own kind of vector environment."""

from typing import Any

import numpy as np
from stable_baselines3.common.vec_env import VecEnv, VecEnvWrapper

from ._adapters import ORIGINAL, Paying
from ._environment import Environment
from ._payment import Payer, Steps


class Vec(VecEnvWrapper, Paying):
    def __init__(self, env: VecEnv, environment: Environment, payer: Payer) -> None:
        super().__init__(env)
        self._environment, self._payer = environment, payer

    def reset(self) -> Any:
        observations = self.venv.reset()
        self._seen = self._environment.observations(observations)
        self._first = np.ones(self.num_envs, bool)
        return observations

    def step_async(self, actions: Any) -> None:
        self._taken = self._environment.actions(actions)
        self.venv.step_async(actions)

    def step_wait(self) -> Any:
        observations, own, dones, infos = self.venv.step_wait()
        ended = np.array(dones, bool)
        truncated = ended & [info.get("TimeLimit.truncated", False) for info in infos]
        paid = self._payer.pay(
            Steps(
                self._seen,
                self._taken,
                np.array(own, float),
                self._first,
                ended & ~truncated,
                truncated,
            )
        )
        self._seen, self._first = self._environment.observations(observations), ended
        infos = [info | {ORIGINAL: reward} for info, reward in zip(infos, own, strict=True)]
        return observations, paid.astype(np.float32), dones, infos

    def close(self) -> None:
        super().close()
        self._payer.close()
