"""Pays the latest reward, while clips go to Java and answers come in."""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _questions
from ._clips import Clips
from ._environment import Environment
from ._java import Java
from ._payment import Payment, Steps
from .reward import Reward, load


class Ledger:
    """Keeps each step in the slot that a replay buffer gives it, to reward it again later.

    A buffer's own copies will not do: it may have scaled the actions, or dropped the ends' kinds.
    """

    def __init__(self, buffer: Any) -> None:
        if not hasattr(buffer, "pos") or not hasattr(buffer, "rewards"):
            raise ValueError(
                "the buffer needs `pos` and `rewards`, as Stable-Baselines3's and CleanRL's have"
            )
        if buffer.pos or getattr(buffer, "full", False):
            raise ValueError("the buffer holds steps already; hand it over before training")
        self.buffer, self.newest, self.filled = buffer, 0, 0
        self.steps: Steps | None = None

    def keep(self, steps: Steps) -> None:
        size = len(self.buffer.rewards)
        if self.steps is None:
            self.steps = Steps(
                *(np.zeros((size, *own.shape), own.dtype) for own in vars(steps).values())
            )
        self.newest = self.buffer.pos
        self.filled = max(self.filled, self.newest + 1)
        for kept, own in zip(vars(self.steps).values(), vars(steps).values(), strict=True):
            kept[self.newest] = own

    def reward_again(self, payment: Payment) -> None:
        oldest_first = np.roll(np.arange(self.filled), -(self.newest + 1))
        for copy in range(self.steps.own.shape[1] if self.steps else 0):
            assert self.steps is not None
            paid = payment.replay(self.steps.at((oldest_first, copy)))
            self.buffer.rewards.reshape(len(self.buffer.rewards), -1)[oldest_first, copy] = paid


class Teaching:
    """One run of questions about a learner. Before the first answer, every step earns 0."""

    def __init__(
        self, java: Java, environment: Environment, opened: dict[str, Any], teacher: Any, draw: Any
    ) -> None:
        self.java, self.environment, self.teacher = java, environment, teacher
        self.folder = Path(opened["folder"]).absolute()
        self.clips = Clips(environment.copies, opened["clip_length"], draw)
        self.payment: Payment | None = None
        self.ledger: Ledger | None = None
        self.steps, self.version, self.url = 0, 0, ""

    def pay_one(
        self,
        observation: Any,
        action: Any,
        own: float,
        first: bool,
        terminated: bool,
        truncated: bool,
    ) -> float:
        self.record(Steps.single(observation, action, own, first, terminated, truncated), None)
        return (
            self.payment.pay_one(observation, action, own, first, terminated, truncated)
            if self.payment
            else 0.0
        )

    def pay(self, steps: Steps, taken: NDArray[np.bool_] | None = None) -> NDArray[Any]:
        self.record(steps, taken)
        return self.payment.pay(steps, taken) if self.payment else np.zeros(len(steps.own))

    def record(self, steps: Steps, taken: NDArray[np.bool_] | None) -> None:
        self.steps += len(steps.own)
        if self.ledger:
            self.ledger.keep(steps)
        if complete := self.clips.see(steps, taken):
            news = self.java.call("push", clips=complete, steps=self.steps)
            if news["due"]:
                _questions.answer_all(self.java, self.teacher)
                news = self.java.call("push", clips=[], steps=self.steps)
            if news["url"] != self.url:
                self.url = news["url"]
                _questions.show(self.url)
            if news["version"] != self.version:
                self.version = news["version"]
                self.payment = Payment.of(self.java.call, self.environment)
                if self.ledger and self.payment:
                    self.ledger.reward_again(self.payment)

    def reward(self) -> Reward:
        return (
            Reward._from(self.java.call, "latest", self.folder)
            if self.java.end.alive
            else load(self.folder)
        )

    def close(self) -> None:
        self.java.close()
