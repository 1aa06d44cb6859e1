"""Pays a reward in Python, by the module that Java has written for it."""

import runpy
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from . import _files
from ._environment import Environment


@dataclass
class Steps:
    """One step of each copy. `own` is the environment's reward."""

    observations: NDArray[Any]
    actions: NDArray[Any]
    own: NDArray[Any]
    first: NDArray[np.bool_]
    terminated: NDArray[np.bool_]
    truncated: NDArray[np.bool_]

    def at(self, index: Any) -> Steps:
        return Steps(*(values[index] for values in vars(self).values()))

    @staticmethod
    def single(*values: Any) -> Steps:
        return Steps(*(np.array([value]) for value in values))


class Payer(Protocol):
    def pay_one(
        self,
        observation: Any,
        action: Any,
        own: float,
        first: bool,
        terminated: bool,
        truncated: bool,
    ) -> float: ...

    def pay(self, steps: Steps, taken: NDArray[np.bool_] | None = None) -> NDArray[Any]:
        """`taken` marks the copies that took a step, where the others only started anew."""

    def close(self) -> None: ...


class Payment:
    """A reward of a typical size of 1, with each copy's history."""

    def __init__(self, module: dict[str, Any], environment: Environment) -> None:
        self.module, self.image_shape = module, environment.image_shape
        self.columns, self.formula, self.scale = (
            module["columns"],
            module.get("pay"),
            module["SCALE"],
        )
        self.memory: Any = None

    @staticmethod
    def of(call: Callable[..., Any], environment: Environment) -> Payment | None:
        with _files.scratch() as folder:
            notes = call("wrap", environment=environment.fields, file=folder / "reward.py")
            if notes is None:
                return None
            module = runpy.run_path(str(folder / "reward.py"))
            if "weights" in module:
                module["weights"](np, None)
        for note in notes:
            warnings.warn(note, stacklevel=3)
        return Payment(module, environment)

    def pay_one(
        self,
        observation: Any,
        action: Any,
        own: float,
        first: bool,
        terminated: bool,
        truncated: bool,
    ) -> float:
        if self.formula is None:
            return float(
                self.pay(Steps.single(observation, action, own, first, terminated, truncated))[0]
            )
        # On one step, plain floats are many times as fast as NumPy.
        now = self.columns(observation, action, own)
        first = first or self.memory is None
        paid, self.memory = self.formula(
            now, self.memory, 1.0 * first, 1.0 * (terminated or truncated), 1.0 * terminated
        )
        return float(self.scale * paid)

    def pay(self, steps: Steps, taken: NDArray[np.bool_] | None = None) -> NDArray[Any]:
        paid, self.memory = self.advance(self.memory, steps)
        return paid if taken is None else np.where(taken, paid, 0)

    def advance(self, memory: Any, steps: Steps) -> tuple[NDArray[Any], Any]:
        now = self.columns(steps.observations.T, steps.actions.T, steps.own)
        if self.formula is not None:
            flags = (
                steps.first | (memory is None),
                steps.terminated | steps.truncated,
                steps.terminated,
            )
            paid, memory = self.formula(now, memory, *(1.0 * flag for flag in flags))
            return self.scale * paid, memory
        seen, acted = (
            np.array([now[name] for name in self.module[kind]]).T
            for kind in ("OBSERVATIONS", "ACTIONS")
        )
        seen = steps.observations.reshape(-1, *self.image_shape) if self.image_shape else seen
        return self.scale * self.module["step"](None, seen, acted, False, False)[0], None

    def replay(self, steps: Steps) -> NDArray[Any]:
        """Pays consecutive steps afresh, and leaves the copies' history alone."""
        count = len(steps.own)
        starts = np.flatnonzero(steps.first | (np.arange(count) == 0))
        if not self.module["REMEMBERS"]:
            starts = np.arange(0, count, -(-count // (64 if self.image_shape else 8192)))
        ends = np.append(starts[1:], count)
        rewards, memory = np.zeros(count), None
        for offset in range(max(ends - starts)):
            going = starts + offset < ends
            paid, memory = self.advance(memory, steps.at(np.minimum(starts + offset, ends - 1)))
            rewards[starts[going] + offset] = paid[going]
        return rewards

    def close(self) -> None:
        pass
