"""Stable-Baselines3 PPO: environment steps per second of whole training (collect + update).

Usage: sb3_ppo.py ENV_ID N_ENVS [ITERATIONS]

Defaults of SB3: separate 64x64 tanh actor and
critic, batch 64, 10 epochs, 2048 steps per iteration in total. One untimed iteration, then the
median of the timed ones. Prints one JSON line.
"""

import json
import statistics
import sys
import time

import gymnasium
import stable_baselines3 as sb3
import torch
from stable_baselines3.common.env_util import make_vec_env

torch.set_num_threads(1)
env_id, n_envs = sys.argv[1], int(sys.argv[2])
iterations = int(sys.argv[3]) if len(sys.argv) > 3 else 7
STEPS, EPOCHS = 2048, 10
update_s: list[float] = []


class TimedPPO(sb3.PPO):
    def train(self) -> None:
        t = time.perf_counter()
        super().train()
        update_s.append(time.perf_counter() - t)


model = TimedPPO(
    "MlpPolicy",
    make_vec_env(env_id, n_envs, seed=0),
    n_steps=STEPS // n_envs,
    batch_size=64,
    n_epochs=EPOCHS,
    seed=0,
    device="cpu",
)
model.learn(STEPS)
update_s.clear()
total_s, cpu0 = [], time.process_time()
for _ in range(iterations):
    t = time.perf_counter()
    model.learn(STEPS, reset_num_timesteps=False)
    total_s.append(time.perf_counter() - t)
cpu = time.process_time() - cpu0
med = statistics.median
print(
    json.dumps(
        {
            "peer": "sb3_ppo",
            "env": env_id,
            "n_envs": n_envs,
            "iterations": iterations,
            "steps_per_s": round(STEPS / med(total_s)),
            "min": round(STEPS / max(total_s)),
            "max": round(STEPS / min(total_s)),
            "collect_steps_per_s": round(
                STEPS / med(a - b for a, b in zip(total_s, update_s, strict=True))
            ),
            "update_samples_per_s": round(STEPS * EPOCHS / med(update_s)),
            "cpu_over_wall": round(cpu / sum(total_s), 2),
            "versions": {
                "sb3": sb3.__version__,
                "torch": torch.__version__,
                "gymnasium": gymnasium.__version__,
            },
        }
    )
)
