"""Trains Stable-Baselines3 on a learned reward.

preflab teach --task gym:CartPole-v1 --budget 60 --out runs/cartpole
python examples/python/sb3_on_reward.py CartPole-v1 runs/cartpole
"""

import argparse
import json

from stable_baselines3 import PPO
from stable_baselines3.common.env_util import make_vec_env
from stable_baselines3.common.evaluation import evaluate_policy

import preflab


def main() -> None:
    parser = argparse.ArgumentParser(description="Trains PPO on a reward that preflab learned.")
    parser.add_argument("env", help="a Gymnasium id")
    parser.add_argument("reward", help="its folder")
    parser.add_argument("--steps", type=int, default=100_000)
    args = parser.parse_args()

    env = preflab.RewardWrapper(make_vec_env(args.env, 4, seed=0), args.reward)
    model = PPO("MlpPolicy", env, 1e-3, n_steps=512, batch_size=128, seed=0).learn(args.steps)
    print(json.dumps({"true_return": evaluate_policy(model, make_vec_env(args.env, 5, seed=1))[0]}))


if __name__ == "__main__":
    main()
