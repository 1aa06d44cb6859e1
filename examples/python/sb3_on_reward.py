"""Trains Stable-Baselines3 on an exported reward.

preflab teach --task gym:Pendulum-v1 --steps 200000 --out runs/pendulum
preflab export runs/pendulum --out reward.onnx
python examples/python/sb3_on_reward.py Pendulum-v1 reward.onnx
"""

import argparse
import json
from typing import Any

import gymnasium as gym
import numpy as np
import onnxruntime
from stable_baselines3 import PPO
from stable_baselines3.common.env_util import make_vec_env
from stable_baselines3.common.evaluation import evaluate_policy


class LearnedReward(gym.Wrapper[Any, Any, Any, Any]):
    """Pays the exported reward, standardised, in place of the environment's own.

    Comparisons of equally long clips do not fix the reward's offset. Where episodes can end
    early, the offset decides whether ending is good, so add one that suits the task.
    """

    def __init__(self, env: gym.Env[Any, Any], path: str, offset: float = 0) -> None:
        super().__init__(env)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        self.model = onnxruntime.InferenceSession(path, options)
        facts = self.model.get_modelmeta().custom_metadata_map
        self.mean = json.loads(facts["reward_mean"])
        self.deviation = json.loads(facts["reward_deviation"]) or 1
        self.offset = offset

    def reset(self, **kwargs: Any) -> tuple[Any, dict[str, Any]]:
        self.observation, info = self.env.reset(**kwargs)
        return self.observation, info

    def step(self, action: Any) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        # The reward is of the observation on which the action was taken, not of the next one.
        seen = np.array([gym.spaces.flatten(self.observation_space, self.observation)], np.float32)
        if isinstance(self.action_space, gym.spaces.Discrete):
            taken = np.array([action - self.action_space.start], np.int64)
        else:
            taken = np.array([np.ravel(action)], np.float32)
        learned = self.model.run(["reward"], {"observation": seen, "action": taken})[0][0]
        self.observation, _, terminated, truncated, info = self.env.step(action)
        reward = float(learned - self.mean) / self.deviation + self.offset
        return self.observation, reward, terminated, truncated, info


def main() -> None:
    parser = argparse.ArgumentParser(description="Trains PPO on a reward that preflab exported.")
    parser.add_argument("env", help="a Gymnasium id")
    parser.add_argument("reward", help="the ONNX file")
    parser.add_argument("--steps", type=int, default=100_000)
    parser.add_argument("--offset", type=float, default=0, help="added to every step's reward")
    args = parser.parse_args()

    taught = make_vec_env(lambda: LearnedReward(gym.make(args.env), args.reward, args.offset), 4, 0)
    model = PPO("MlpPolicy", taught, 1e-3, n_steps=512, batch_size=128, gamma=0.9, seed=0)
    unchanged = make_vec_env(args.env, 5, seed=1)
    before, _ = evaluate_policy(model, unchanged)
    after, _ = evaluate_policy(model.learn(args.steps), unchanged)
    print(json.dumps({"true_return_before": before, "true_return_after": after}))


if __name__ == "__main__":
    main()
