"""Environments for the adapter's tests: recorded ones, odd ones and broken ones."""

import itertools
import json
import os
import time
from pathlib import Path

import gymnasium as gym
import numpy as np
from gymnasium import spaces

COPIES = itertools.count()


class Recorded(gym.Wrapper):
    """A MuJoCo task whose every copy starts in the first state of another recorded episode."""

    def __init__(self, path):
        recording = json.loads(Path(path).read_text())
        super().__init__(gym.make(recording["env_id"]))
        self.episode = recording["episodes"][next(COPIES)]

    def reset(self, **kwargs):
        import mujoco

        self.env.reset(**kwargs)
        task = self.unwrapped
        mujoco.mj_resetData(task.model, task.data)
        task.set_state(np.array(self.episode["qpos"]), np.array(self.episode["qvel"]))
        return np.array(self.episode["observation"]), {}


class Corridor(gym.Env):
    """Prints, has a Dict observation and actions from -1, and fails in the way it is told to."""

    def __init__(self, fault="", render_mode=None):
        print("made")
        self.fault = fault
        self.action_space = spaces.Discrete(3, start=-1)
        self.observation_space = spaces.Dict(
            cell=spaces.Discrete(3), wind=spaces.Dict(speed=spaces.Box(0, 1, (2,)))
        )
        if fault == "actions":
            self.action_space = spaces.Sequence(spaces.Discrete(2))
        if fault == "observations":
            self.observation_space = spaces.Text(5)
        if fault == "import":
            import a_package_that_is_missing  # noqa: F401

    def observe(self):
        random = np.random.default_rng() if self.fault == "unseeded" else self.np_random
        wind = random.random(2) * (np.nan if self.fault == "nan" and self.cell else 1)
        return {"cell": self.cell, "wind": {"speed": wind}}

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.cell = 0
        return self.observe(), {}

    def step(self, action):
        os.write(1, b".")
        self.cell = max(0, self.cell + action)
        if self.fault == "raise":
            raise ValueError("the wheel came off")
        if self.fault == "die":
            os._exit(3)
        if self.fault == "hang":
            time.sleep(600)
        if self.fault == "old":
            return self.observe(), 0, False, {}
        return self.observe(), action or None, self.cell == 2, False, {}

    def render(self):
        if self.fault == "blind":
            return None
        picture = np.zeros((16, 16, 3), np.uint8)
        picture[:, :, self.cell] = 255
        return picture


class Cinema(gym.Env):
    """Pictures so large that their clips fit in no memory."""

    observation_space = spaces.Box(0, 255, (1080, 1280, 3), np.uint8)
    action_space = spaces.Discrete(2)


def poles(num_envs, mode):
    if mode == "native":
        return gym.make_vec("CartPole-v1", num_envs, "vector_entry_point")
    return gym.make_vec("CartPole-v1", num_envs, "sync", {"autoreset_mode": mode})


def pongs(num_envs):
    from ale_py.vector_env import AtariVectorEnv

    return AtariVectorEnv("pong", num_envs, num_threads=1, max_num_frames_per_episode=120)
