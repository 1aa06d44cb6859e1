"""Measures what preflab adds to the time that the example method spends in its own code.

    preflab run --task lava --no-policy --method py:benchmarks/python_bridge.py:Timed

The time between the method's calls holds the bridge, and the simulated teacher too.
"""

import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

sys.path.append(str(Path(__file__).resolve().parent.parent / "examples" / "python"))

from torch_method import Heads  # noqa: E402


class Timed:
    def __init__(self) -> None:
        self.method = Heads()
        self.start = time.perf_counter()
        self.inside = 0.0
        self.summary = ""

    def timed(self, call: Callable[..., Any], *arguments: Any) -> Any:
        start = time.perf_counter()
        result = call(*arguments)
        self.inside += time.perf_counter() - start
        return result

    def fit(self, data: Any) -> None:
        self.timed(self.method.fit, data)
        added = time.perf_counter() - self.start - self.inside
        self.summary = f"{self.inside:.2f} s in the method, {added / self.inside:.1%} added"

    def propose(self, data: Any, count: int) -> Any:
        return self.timed(self.method.propose, data, count)

    def reward(self, observations: Any, actions: Any) -> Any:
        return self.timed(self.method.reward, observations, actions)

    def save(self, _: Path) -> None:
        print("Up to the last fit:", self.summary)
