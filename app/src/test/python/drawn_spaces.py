"""Environments with randomly drawn spaces, their Minari recordings, and their ONNX files' results.

python drawn_spaces.py record|evaluate FOLDER CASES
"""

import json
import os
import sys
from pathlib import Path

import gymnasium as gym
import numpy as np
from gymnasium import spaces

STEPS = 120


def draw(random, observed, reverse, depth=0):
    kind = random.integers(8 if depth < 2 else 6)
    size, start = int(random.integers(1, 4)), int(random.integers(-2, 3))
    if kind >= 6:
        parts = [draw(random, observed, reverse, depth + 1) for _ in range(size + 1)]
        named = list(zip(random.permutation(list("abcd")).tolist(), parts, strict=False))
        return spaces.Tuple(parts) if kind == 6 else spaces.Dict(named[:: -1 if reverse else 1])
    far = (5.4e6, 5.4e6 + 0.1, (size,), np.float64) if observed else (30, 1000, (size,))
    return [
        spaces.Box(-1, 2, (size, 2)),
        spaces.Box(*far),
        spaces.Box(start, start + 4, (size,), np.int64),
        spaces.Discrete(size + 1, start=start),
        spaces.MultiDiscrete([3] * size, start=[start] * size),
        spaces.MultiBinary(size),
    ][kind]


def sample(space, random):
    """Draws a value that does not depend on the order of a Dict."""
    if isinstance(space, spaces.Dict):
        return {key: sample(space[key], random) for key in sorted(space.keys())}
    if isinstance(space, spaces.Tuple):
        return tuple(sample(part, random) for part in space)
    space.seed(int(random.integers(1 << 30)))
    return space.sample()


def flat(space, value):
    """Lists an action's numbers in declared order."""
    if isinstance(space, spaces.Dict):
        return [x for key, part in space.items() for x in flat(part, value[key])]
    if isinstance(space, spaces.Tuple):
        return [x for part, item in zip(space, value, strict=True) for x in flat(part, item)]
    return np.ravel(value).tolist()


class Drawn(gym.Env):
    """Shows the same observations in every episode, and refuses an action outside its space."""

    def __init__(self, case, reverse=False):
        self.case = case
        self.observation_space = draw(np.random.default_rng([case, 0]), True, reverse)
        self.action_space = draw(np.random.default_rng([case, 1]), False, reverse)

    def reset(self, *, seed=None, options=None):
        self.random, self.t = np.random.default_rng([self.case, 2]), 0
        return sample(self.observation_space, self.random), {}

    def step(self, action):
        assert self.action_space.contains(action), action
        self.t += 1
        return sample(self.observation_space, self.random), 0.0, False, self.t == STEPS, {}


def play(env):
    random = np.random.default_rng([env.case, 3])
    actions = [sample(env.action_space, random) for _ in range(STEPS)]
    return [env.reset()[0]] + [env.step(action)[0] for action in actions], actions


def stack(space, values):
    if isinstance(space, spaces.Dict):
        return {key: stack(part, [value[key] for value in values]) for key, part in space.items()}
    if isinstance(space, spaces.Tuple):
        return tuple(stack(part, [value[i] for value in values]) for i, part in enumerate(space))
    return np.array(values)


def record(folder, case):
    import minari
    from minari.data_collector import EpisodeBuffer

    env, turned = Drawn(case), Drawn(case, reverse=True)
    seen, actions = play(env)
    columns = np.array(
        [
            [*spaces.flatten(env.observation_space, observation), *flat(env.action_space, action)]
            for observation, action in zip(seen, actions, strict=False)
        ]
    )
    episode = EpisodeBuffer(
        observations=stack(env.observation_space, seen),
        actions=stack(env.action_space, actions),
        rewards=((columns - columns.mean(0)) / (columns.std(0) + 1e-9)).sum(1).tolist(),
        terminations=[False] * STEPS,
        truncations=[t == STEPS - 1 for t in range(STEPS)],
    )
    minari.create_dataset_from_buffers(
        f"case{case}-v0",
        [episode],
        observation_space=env.observation_space,
        action_space=env.action_space,
    )
    start = int(env.action_space.start) if isinstance(env.action_space, spaces.Discrete) else 0
    return [[x - start for x in flat(turned.action_space, action)] for action in actions]


def columns(space, value):
    """Gymnasium's own flattening, but with MultiDiscrete as numbers and doubles kept."""
    if isinstance(space, spaces.Dict):
        return [x for key, part in space.items() for x in columns(part, value[key])]
    if isinstance(space, spaces.Tuple):
        return [x for part, item in zip(space, value, strict=True) for x in columns(part, item)]
    hot = isinstance(space, spaces.Discrete)
    return (spaces.flatten(space, value) if hot else np.ravel(value)).tolist()


def run(path, **given):
    import onnxruntime

    session = onnxruntime.InferenceSession(path)
    types = {"tensor(float)": np.float32, "tensor(double)": np.float64, "tensor(int64)": np.int64}
    feed = {
        item.name: np.array(given[item.name], types[item.type]) for item in session.get_inputs()
    }
    return session.run(None, feed)[0]


def evaluate(folder, case):
    env, turned = Drawn(case), Drawn(case, reverse=True)
    seen, actions = play(env)
    lone = isinstance(env.action_space, spaces.Discrete)
    rewards = run(
        folder / f"reward{case}.onnx",
        observation=[columns(env.observation_space, value) for value in seen[:-1]],
        action=actions if lone else [flat(env.action_space, action) for action in actions],
    )
    chosen = run(
        folder / f"policy{case}.onnx",
        observation=[columns(turned.observation_space, value) for value in seen[:-1]],
    )
    return {
        "rewards": rewards.tolist(),
        "actions": (chosen - env.action_space.start if lone else chosen).tolist(),
    }


if __name__ == "__main__":
    folder = Path(sys.argv[2])
    os.environ["MINARI_DATASETS_PATH"] = str(folder)
    results = [globals()[sys.argv[1]](folder, case) for case in range(int(sys.argv[3]))]
    (folder / "results.json").write_text(json.dumps(results))
