"""Minigrid's Empty under random actions, without its image observation: steps per second."""

import json
import time

import numpy as np
from minigrid.envs import EmptyEnv

STEPS = 300_000

grid = EmptyEnv(size=8, max_steps=30)
grid.gen_obs = dict  # Drawing the image would take most of a step.
grid.reset(seed=0)
actions = np.random.default_rng(0).integers(3, size=STEPS).tolist()
start, cpu = time.perf_counter(), time.process_time()
for action in actions:
    _, _, terminated, truncated, _ = grid.step(action)
    if terminated or truncated:
        grid.reset()
seconds = time.perf_counter() - start
busy = (time.process_time() - cpu) / seconds
print(json.dumps({"steps_per_s": STEPS / seconds, "cpu_over_wall": busy}))
