"""SBX's SAC update alone, all jitted, on replayed noise: samples per second. Prints one JSON line.

Usage: sbx_sac.py WIDTH BATCH

Its critics are not normalised, so it does less than preflab.
"""

import json
import os
import statistics
import sys
import time

os.environ.setdefault(
    "XLA_FLAGS", "--xla_cpu_multi_thread_eigen=false intra_op_parallelism_threads=1"
)
os.environ["JAX_PLATFORMS"] = "cpu"
import gymnasium
import numpy as np
import sbx
from stable_baselines3.common.logger import Logger

OBSERVATIONS, ACTIONS, STEPS, UPDATES = 17, 6, 20_000, 100
WIDTH, BATCH = map(int, sys.argv[1:])


class Spaces(gymnasium.Env[np.ndarray, np.ndarray]):
    observation_space = gymnasium.spaces.Box(-10, 10, (OBSERVATIONS,))
    action_space = gymnasium.spaces.Box(-1, 1, (ACTIONS,))


model = sbx.SAC(
    "MlpPolicy",
    Spaces(),
    learning_rate=1e-3,
    buffer_size=STEPS,
    policy_delay=2,
    policy_kwargs={"net_arch": [WIDTH, WIDTH]},
    seed=100,
)
model.set_logger(Logger(None, []))
random = np.random.default_rng(100)
replay = model.replay_buffer
for array in (replay.observations, replay.next_observations, replay.rewards):
    array[:] = random.normal(size=array.shape)
replay.actions[:] = random.uniform(-1, 1, replay.actions.shape)
replay.full = True
model.train(UPDATES, BATCH)
rates, shares = [], []
for _ in range(9):
    wall, cpu = time.perf_counter(), time.process_time()
    model.train(UPDATES, BATCH)
    wall = time.perf_counter() - wall
    rates.append(UPDATES * BATCH / wall)
    shares.append((time.process_time() - cpu) / wall)
print(
    json.dumps(
        {
            "peer": "sbx_sac",
            "samples_per_s": round(statistics.median(rates)),
            "cpu_over_wall": round(statistics.median(shares), 2),
            "versions": {"sbx": sbx.__version__},
        }
    )
)
