"""Stable-Baselines3 PPO with the Nature CNN on an Atari game: agent steps per second.

Usage: sb3_atari.py [ROM_NAME]. The default is tetris, the only ROM in conda-forge's ale-py.
Frame skip 4, max over the last two frames, grey, 84x84 (Pillow, so OpenCV is not needed), stack
of 4. 8 environments, 2048 steps in total, batch 64, 10 epochs; a small warm-up, then ONE timed
iteration. Prints one JSON line.
"""

import json
import sys
import time
from typing import Any

import ale_py
import gymnasium as gym
import numpy as np
import stable_baselines3 as sb3
import torch
from ale_py import roms
from PIL import Image
from stable_baselines3.common.vec_env import DummyVecEnv

torch.set_num_threads(1)
ale_py.ALEInterface.setLoggerMode(ale_py.LoggerMode.Error)
rom = sys.argv[1] if len(sys.argv) > 1 else "tetris"


class Atari(gym.Env[Any, Any]):
    stack: Any
    observation_space = gym.spaces.Box(0, 255, (4, 84, 84), np.uint8)

    def __init__(self) -> None:
        self.ale = ale_py.ALEInterface()
        self.ale.setFloat("repeat_action_probability", 0.0)
        self.ale.loadROM(str(roms.get_rom_path(rom)))
        self.actions = self.ale.getMinimalActionSet()
        self.action_space = gym.spaces.Discrete(len(self.actions))

    def observe(self, screen: Any) -> Any:
        self.stack = np.concatenate(
            [
                self.stack[1:],
                np.asarray(Image.fromarray(screen).resize((84, 84), Image.Resampling.BOX))[None],
            ]
        )
        return self.stack

    def reset(self, *, seed: Any = None, options: Any = None) -> Any:
        self.ale.reset_game()
        self.stack = np.zeros((4, 84, 84), np.uint8)
        return self.observe(self.ale.getScreenGrayscale()), {}

    def step(self, action: Any) -> Any:
        reward = sum(self.ale.act(self.actions[action]) for _ in range(3))
        before = self.ale.getScreenGrayscale()
        reward += self.ale.act(self.actions[action])
        return (
            self.observe(np.maximum(before, self.ale.getScreenGrayscale())),
            float(np.sign(reward)),
            self.ale.game_over(),
            False,
            {},
        )


class TimedPPO(sb3.PPO):
    def train(self) -> None:
        t = time.perf_counter()
        super().train()
        self.update_s = time.perf_counter() - t


env = Atari()
env.reset()
t = time.perf_counter()
for a in np.random.default_rng(0).integers(len(env.actions), size=2000):
    if env.step(a)[2]:
        env.reset()
env_rate = 2000 / (time.perf_counter() - t)
envs = DummyVecEnv([Atari] * 8)
TimedPPO("CnnPolicy", envs, n_steps=8, n_epochs=3, seed=0, device="cpu").learn(64)
model = TimedPPO("CnnPolicy", envs, n_steps=256, batch_size=64, n_epochs=10, seed=0, device="cpu")
t, c = time.perf_counter(), time.process_time()
model.learn(2048)
wall = time.perf_counter() - t
print(
    json.dumps(
        {
            "peer": "sb3_ppo_cnn",
            "rom": rom,
            "steps_per_s": round(2048 / wall, 1),
            "collect_steps_per_s": round(2048 / (wall - model.update_s)),
            "update_samples_per_s": round(20480 / model.update_s),
            "env_only_steps_per_s": round(env_rate),
            "cpu_over_wall": round((time.process_time() - c) / wall, 2),
            "versions": {
                "sb3": sb3.__version__,
                "torch": torch.__version__,
                "ale_py": ale_py.__version__,
            },
        }
    )
)
