"""An environment of your own, with no reward and no time limit.

preflab teach --task gym:examples/python/puck.py:Puck --set 'gym.kwargs={"friction": 0.2}' \
    --teacher human --instructions "Prefer the puck that stays far to the right."
"""

from typing import Any

import gymnasium as gym
import numpy as np


class Puck(gym.Env[Any, Any]):
    """A puck that is pushed about a table with walls."""

    metadata = {"render_modes": ["rgb_array"], "render_fps": 20}

    def __init__(self, friction: float = 0.1, render_mode: str | None = None) -> None:
        self.render_mode = render_mode
        self.friction = friction
        plane = gym.spaces.Box(-1, 1, (2,), np.float32)
        self.observation_space = gym.spaces.Dict(position=plane, velocity=plane)
        self.action_space = plane

    def observe(self) -> dict[str, Any]:
        return {"position": self.position, "velocity": self.velocity}

    def reset(self, *, seed: int | None = None, options: Any = None) -> tuple[Any, dict[str, Any]]:
        super().reset(seed=seed)
        self.position = self.np_random.uniform(-1, 1, 2)
        self.velocity = np.zeros(2)
        return self.observe(), {}

    def step(self, action: Any) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        self.velocity = np.clip((1 - self.friction) * self.velocity + 0.1 * action, -1, 1)
        self.position = np.clip(self.position + 0.1 * self.velocity, -1, 1)
        return self.observe(), 0.0, False, False, {}

    def render(self) -> Any:
        y, x = np.mgrid[1.1:-1.1:240j, -1.1:1.1:240j]
        on_puck = np.hypot(x - self.position[0], y - self.position[1]) < 0.1
        return np.where(on_puck[..., None], (200, 60, 40), (235, 240, 235)).astype(np.uint8)
