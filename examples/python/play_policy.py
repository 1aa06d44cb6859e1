"""Plays an exported policy, with nothing of preflab.

preflab export runs/hopper --policy --out policy.onnx
python examples/python/play_policy.py Hopper-v5 policy.onnx
"""

import argparse
import json

import gymnasium as gym
import numpy as np
import onnxruntime


def main() -> None:
    parser = argparse.ArgumentParser(description="Plays a policy that preflab exported.")
    parser.add_argument("env", help="a Gymnasium id")
    parser.add_argument("policy", help="the ONNX file")
    parser.add_argument("--episodes", type=int, default=5)
    args = parser.parse_args()

    env, policy = gym.make(args.env), onnxruntime.InferenceSession(args.policy)
    total = 0.0
    for seed in range(args.episodes):
        observation, _ = env.reset(seed=seed)
        over = False
        while not over:
            batch = np.array([gym.spaces.flatten(env.observation_space, observation)], np.float32)
            action = policy.run(["action"], {"observation": batch})[0][0]
            observation, reward, terminated, truncated, _ = env.step(action)
            total += float(reward)
            over = terminated or truncated
    print(json.dumps({"true_return": total / args.episodes}))


if __name__ == "__main__":
    main()
