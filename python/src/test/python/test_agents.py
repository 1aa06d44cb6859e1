import os
import sys
from pathlib import Path

import gymnasium as gym
import nbclient
import nbformat
import numpy as np
from stable_baselines3 import PPO
from stable_baselines3.common.evaluation import evaluate_policy
from stable_baselines3.common.monitor import Monitor

import preflab

EXAMPLES = Path(__file__).parents[4] / "examples/python"


def test_the_notebook_goes_from_arrays_to_an_agent_that_solves_cartpole(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    notebook = nbformat.read(EXAMPLES / "arrays_to_agent.ipynb", 4)
    nbclient.NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()

    assert "Verdict" in notebook.cells[3].outputs[-1].data["text/html"]
    assert float(notebook.cells[-1].outputs[-1].text.split()[-1]) >= 475


class Doorway(gym.Env):
    """The door is five steps away, and every step costs 1, so the goal is to end."""

    observation_space = gym.spaces.Box(0, 20, (1,))
    action_space = gym.spaces.Discrete(2)

    def reset(self, *, seed=None, options=None):
        self.distance, self.steps = 5, 0
        return np.float32([self.distance]), {}

    def step(self, action):
        self.distance, self.steps = min(20, self.distance + 1 - 2 * int(action)), self.steps + 1
        return np.float32([self.distance]), -1, self.distance == 0, self.steps == 100, {}


def test_an_agent_ends_a_task_whose_goal_is_to_end():
    random, env, logs = np.random.default_rng(0), Doorway(), []
    for _ in range(100):
        steps, observation = [], env.reset()[0]
        while not steps or not any(steps[-1][3:]):
            action = random.integers(2)
            following, *outcome, _ = env.step(action)
            steps.append((observation, action, *outcome))
            observation = following
        keys = ("observations", "actions", "rewards", "terminated")
        logs.append(dict(zip(keys, map(np.array, zip(*steps, strict=True)), strict=False)))

    reward = preflab.learn(logs, teacher="oracle", budget=60)

    model = PPO("MlpPolicy", preflab.RewardWrapper(Doorway(), reward), n_steps=512, seed=0).learn(
        6000
    )
    assert evaluate_policy(model, Monitor(Doorway()))[0] == -5
