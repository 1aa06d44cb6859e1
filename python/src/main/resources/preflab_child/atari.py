"""Atari games as they are usually preprocessed, with the score hidden."""

import importlib
from typing import Any

import gymnasium as gym
import numpy as np
from numpy.typing import NDArray

from .channel import RefusalError

SIDE, STACK, SKIP, MOST_NO_OPS = 84, 4, 4, 30
FIVE_MINUTES = 4500

# What shows the score or the lives, as (top, bottom, left, right) in the 84 by 84 picture. Most
# are the bands that T-REX (Brown et al., 2019) hides. Seaquest's oxygen is needed to play it.
HIDDEN = {
    "beam_rider": [(0, 16, 0, SIDE), (73, SIDE, 0, SIDE)],
    "breakout": [(0, 10, 0, SIDE)],
    "enduro": [(64, SIDE, 0, SIDE)],
    "pong": [(0, 10, 0, SIDE)],
    "qbert": [(0, 12, 0, SIDE)],
    "seaquest": [(0, 12, 0, SIDE)],
    "space_invaders": [(0, 10, 0, SIDE)],
    "tetris": [(9, 29, 48, SIDE)],
}


def is_game(name: str) -> bool:
    """Says whether an id, with or without its package, is one of the emulator's."""
    package, _, bare = name.rpartition(":")
    if package or bare.startswith("ALE/"):
        importlib.import_module(package or "ale_py")
    specs = (
        spec for spec in gym.registry.values() if spec.id == bare or spec.id.startswith(f"{bare}-v")
    )
    return any(str(spec.entry_point).startswith("ale_py") for spec in specs)


def make(name: str, /, hide: list[list[int]] | None = None, **kwargs: Any) -> Any:
    import ale_py

    ale_py.ALEInterface.setLoggerMode(ale_py.LoggerMode.Error)
    game = gym.make(name, **kwargs, frameskip=1, obs_type="grayscale", disable_env_checker=True)
    known = HIDDEN.get(game.spec.kwargs["game"] if game.spec else "")
    if hide is None and known is None:
        raise RefusalError(
            "preflab does not know where this game shows its score, which would leak the reward;"
            ' set gym.kwargs={"hide": [[top, bottom, left, right]]} in pixels of 84 by 84'
        )
    return Game(Screens(game, known if hide is None else hide), FIVE_MINUTES)


class Game(gym.wrappers.TimeLimit[Any, Any]):
    """A preprocessed game."""


def averaging(size: int) -> NDArray[np.float32]:
    """Returns the matrix that shrinks an axis to SIDE, each pixel the mean of its area."""
    edges = np.linspace(0, size, SIDE + 1)[:, None]
    pixels = np.arange(size)
    overlap = np.minimum(edges[1:], pixels + 1) - np.maximum(edges[:-1], pixels)
    return np.asarray(overlap.clip(0) * SIDE / size, np.float32)


class Screens(gym.Wrapper[Any, Any, Any, Any]):
    """Repeats each action, and stacks small grey screens. A lost life or game leaves no mark."""

    def __init__(self, game: gym.Env[Any, Any], hidden: Any) -> None:
        super().__init__(game)
        self.observation_space = gym.spaces.Box(0, 255, (STACK, SIDE, SIDE), np.uint8)
        self.metadata = {"render_fps": 60 / SKIP}
        self.down, self.across = map(averaging, game.observation_space.shape or ())
        self.visible = np.ones((SIDE, SIDE), np.float32)
        for top, bottom, left, right in hidden:
            self.visible[top:bottom, left:right] = 0
        self.stack = np.zeros((STACK, SIDE, SIDE), np.uint8)

    def push(self, screen: Any) -> NDArray[np.uint8]:
        small = (self.down @ screen @ self.across.T * self.visible).round().astype(np.uint8)
        self.stack = np.concatenate([self.stack[1:], small[None]])
        return self.stack

    def reset(self, *, seed: int | None = None, options: Any = None) -> tuple[Any, dict[str, Any]]:
        screen, _ = self.env.reset(seed=seed, options=options)
        for _idle in range(self.np_random.integers(1, MOST_NO_OPS + 1)):
            screen = self.env.step(0)[0]
        # After a lost game the stack rolls on, since a fresh one would give the end away.
        for _frame in range(1 if seed is None else STACK):
            self.push(screen)
        return self.stack, {}

    def step(self, action: Any) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        screens, score = [], 0.0
        for _frame in range(SKIP):
            screen, reward, terminated, truncated, _ = self.env.step(action)
            screens.append(screen)
            score += float(reward)
            if terminated or truncated:
                break
        # Some things are drawn only in every other frame.
        return self.push(np.max(screens[-2:], axis=0)), score, terminated, truncated, {}
