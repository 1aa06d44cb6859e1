"""Compares preflab's PPO with Stable-Baselines3's on a Gymnasium task, both on one core.

    python benchmarks/gym_ppo.py Hopper-v5 --steps 300000 --seeds 100 101 102

Both have Stable-Baselines3's default settings on 8 copies, with observations and rewards scaled
as its VecNormalize does. Speeds leave out start-up and evaluation. Prints one line for each seed.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import torch
from stable_baselines3 import PPO
from stable_baselines3.common.env_util import make_vec_env
from stable_baselines3.common.evaluation import evaluate_policy
from stable_baselines3.common.vec_env import VecNormalize

PREFLAB = os.environ.get("PREFLAB", str(Path(__file__).resolve().parent.parent / "preflab"))


def ours(env: str, steps: int, seed: int) -> tuple[float, float]:
    with tempfile.TemporaryDirectory() as out:
        command = f"policy --task gym:{env} --steps {steps} --seed {seed} --threads 1 --json"
        printed = subprocess.check_output(
            [PREFLAB, *command.split(), "--python", sys.executable, "--out", out]
        )
    result = json.loads(printed)
    return result["policy_return"], result["steps_per_second"]


def theirs(env: str, steps: int, seed: int) -> tuple[float, float]:
    training = VecNormalize(make_vec_env(env, 8, seed))
    model = PPO("MlpPolicy", training, n_steps=256, seed=seed, device="cpu")
    start = time.perf_counter()
    model.learn(steps)
    speed = model.num_timesteps / (time.perf_counter() - start)
    testing = VecNormalize(make_vec_env(env, 10, seed + 1000), training=False, norm_reward=False)
    testing.obs_rms = training.obs_rms
    mean, _ = evaluate_policy(model, testing, n_eval_episodes=20)
    assert isinstance(mean, float)
    return mean, speed


def main() -> None:
    parser = argparse.ArgumentParser(description="Compares PPO with Stable-Baselines3's.")
    parser.add_argument("env")
    parser.add_argument("--steps", type=int, default=300_000)
    parser.add_argument("--seeds", type=int, nargs="+", default=[100])
    args = parser.parse_args()
    os.sched_setaffinity(0, [max(os.sched_getaffinity(0))])
    torch.set_num_threads(1)
    for seed in args.seeds:
        our_return, our_speed = ours(args.env, args.steps, seed)
        their_return, their_speed = theirs(args.env, args.steps, seed)
        print(
            f"seed {seed}: return {our_return:.0f} against {their_return:.0f};"
            f" {our_speed:.0f} steps a second against {their_speed:.0f},"
            f" {our_speed / their_speed:.2f} times as fast",
            flush=True,
        )


if __name__ == "__main__":
    main()
