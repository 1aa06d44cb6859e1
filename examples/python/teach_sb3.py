"""Teaches Stable-Baselines3's SAC while it trains. With --teacher human, you answer in a page."""

import argparse
import json

import gymnasium as gym
from stable_baselines3 import SAC
from stable_baselines3.common.env_util import make_vec_env
from stable_baselines3.common.evaluation import evaluate_policy

import preflab


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("env", nargs="?", default="Pendulum-v1", help="a Gymnasium id")
    parser.add_argument("--teacher", default="oracle")
    parser.add_argument("--steps", type=int, default=15_000)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()

    plain = gym.make(args.env, render_mode="rgb_array" if args.teacher == "human" else None)
    env = preflab.TeachWrapper(plain, args.steps, teacher=args.teacher, budget=100, seed=args.seed)
    model = SAC(
        "MlpPolicy", env, 1e-3, gamma=0.98, policy_kwargs={"net_arch": [64, 64]}, seed=args.seed
    )
    env.keep_rewarded(model.replay_buffer)
    model.learn(args.steps)
    env.close()

    true_return, _ = evaluate_policy(model, make_vec_env(args.env, 5, seed=1), 50)
    print(json.dumps({"true_return": true_return, "formula": env.learned_reward.formula}))


if __name__ == "__main__":
    main()
