"""Times the installed package against what it should be close to, and prints ratios from one run.

python benchmarks/python_package.py
"""

import contextlib
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import gymnasium as gym
import numpy as np

import preflab

ROUNDS = 5


def compare(name: str, ours: Callable[[], Any], theirs: Callable[[], Any]) -> None:
    def seconds(work: Callable[[], Any]) -> float:
        start = time.perf_counter()
        work()
        return time.perf_counter() - start

    times = [(seconds(ours), seconds(theirs)) for _ in range(ROUNDS)]
    own, other = (statistics.median(side) for side in zip(*times, strict=True))
    print(f"{name}: {own:.2f} s against {other:.2f} s, {own / other:.2f} times as long")


def play(env: Any, steps: int) -> list[dict[str, Any]]:
    actions = np.random.default_rng(0).uniform(-1, 1, (steps, 3)).astype(np.float32)
    episodes: list[dict[str, Any]] = []
    over = True
    for action in actions:
        if over:
            observation, _ = env.reset(seed=len(episodes))
            episodes.append({"observations": [], "actions": [], "rewards": []})
        following, reward, terminated, truncated, _ = env.step(action)
        for key, value in zip(episodes[-1], (observation, action, reward), strict=True):
            episodes[-1][key].append(value)
        observation, over = following, terminated or truncated
    return episodes


def first_learn(folder: Path) -> None:
    random = np.random.default_rng(100)
    steps = random.normal(size=(200, 1, 20)) + random.normal(size=(200, 25, 20))
    np.savez(
        folder / "episodes.npz", observations=steps.reshape(-1, 20), episode_lengths=[25] * 200
    )
    worth = (steps[..., 0] - steps[..., 1] ** 2).sum(1)
    rows = [
        f"{i},{i + 100},{'first' if worth[i] > worth[i + 100] else 'second'}" for i in range(100)
    ]
    (folder / "labels.csv").write_text("\n".join(["first_episode,second_episode,choice", *rows]))
    code = """
import numpy, preflab
preflab.learn(numpy.load("episodes.npz")["observations"].reshape(200, 25, 20), "labels.csv")
"""

    def run(*command: str) -> None:
        subprocess.run([sys.executable, *command], cwd=folder, check=True, capture_output=True)

    compare(
        "import and learn, against the command",
        lambda: run("-c", code),
        lambda: run("-m", "preflab", "learn", "episodes.npz", "--labels", "labels.csv"),
    )


def main() -> None:
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        first_learn(folder)

        hopper = gym.make("Hopper-v5")
        reward = preflab.learn(play(hopper, 5000), teacher="oracle", budget=100, seed=100)
        wrapped = preflab.RewardWrapper(gym.make("Hopper-v5"), reward)
        print(reward.formula)
        compare(
            "Hopper wrapped, against plain",
            lambda: play(wrapped, 20_000),
            lambda: play(hopper, 20_000),
        )

        steps = np.random.default_rng(100).normal(size=(1000, 1000, 14)).astype(np.float32)
        arrays: dict[str, Any] = {
            "observations": steps[..., :11].copy(),
            "actions": steps[..., 11:].copy(),
        }
        episodes = [{key: array[i] for key, array in arrays.items()} for i in range(1000)]

        def through_numpy() -> None:
            np.savez(folder / "steps.npz", **arrays)
            dict(np.load(folder / "steps.npz"))

        def hand_over() -> None:
            # Without labels it is refused, but only after Java has read and checked every step.
            with contextlib.suppress(ValueError):
                preflab.learn(episodes)

        compare("A million steps handed over, against savez and load", hand_over, through_numpy)
        compare(
            "A million steps handed over, scored and handed back, against savez and load",
            lambda: reward.score(episodes),
            through_numpy,
        )


if __name__ == "__main__":
    main()
