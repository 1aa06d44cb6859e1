"""Records LeRobot datasets whose state leaves out the object, so that only the video shows it.

python benchmarks/video_data.py pusht OUT --seed 100    # or a task of Meta-World, as door-open-v3

It needs lerobot, gym-pusht and metaworld. A step's true reward is how near the object is to its
goal. Of the episodes, two in five fail, and one in ten each is hesitant or jerky.
"""

import argparse
import os
import warnings
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

import gymnasium as gym
import numpy as np

SIDE, FPS = 128, 10
KINDS = ["good"] * 4 + ["failed"] * 4 + ["hesitant", "jerky"]
Step = tuple[Any, Any, float, Any]  # The state, the action, the true reward and the frame.


class PushT:
    """Each push is the best of some that were tried out, or any of them in a failed episode."""

    def __init__(self) -> None:
        from gym_pusht.envs import PushTEnv

        self.env = PushTEnv("state", "rgb_array", None, None, SIDE, SIDE, SIDE, SIDE)

    def nearness(self) -> float:
        corners = np.array([[-60, 0], [60, 0], [0, 120]])
        goal = self.env.get_goal_pose_body(self.env.goal_pose)
        gaps = [self.env.block.local_to_world((*c,)) - goal.local_to_world((*c,)) for c in corners]
        return -float(np.mean([gap.length for gap in gaps])) / 100

    def move(self, target: Any) -> None:
        agent = self.env.agent
        for _ in range(10):
            pull = 100 * (target - agent.position) - 20 * np.array(agent.velocity)
            agent.velocity += (*(pull * 0.01),)
            self.env.space.step(0.01)

    def push(self, random: np.random.Generator, tries: int) -> Any:
        agent, block = self.env.agent, self.env.block
        saved = agent.position, agent.velocity, block.angle, block.position
        plans = []
        for _ in range(tries):
            middle = block.local_to_world((0, 45)) + random.normal(0, 25, 2)
            way = np.exp(1j * random.uniform(0, 2 * np.pi)) * np.array([1, -1j])
            start, end = middle - 110 * way.real, middle + random.uniform(-40, 50) * way.real
            path = np.vstack([np.linspace(saved[0], start, 5), np.linspace(start, end, 5)])
            path = path.clip(20, 492)
            for target in path:
                self.move(target)
            plans.append((self.nearness(), path))
            agent.position, agent.velocity, block.angle, block.position = saved
        return max(plans, key=lambda plan: plan[0])[1]

    def play(self, kind: str, random: np.random.Generator) -> Iterator[Step]:
        self.env.reset(seed=int(random.integers(1 << 30)))
        for _ in range(10):
            path = self.push(random, 1 if kind == "failed" else 40)
            if kind == "hesitant" and random.random() < 0.6:
                path = np.tile(self.env.agent.position, (len(path), 1))
            for target in path + random.normal(0, 25 * (kind == "jerky"), path.shape):
                yield tuple(self.env.agent.position), target, self.nearness(), self.env.render()
                self.move(target)


class MetaWorld:
    """The task's own script. A failed episode replays the moves for another place of the object."""

    def __init__(self, task: str) -> None:
        os.environ.setdefault("MUJOCO_GL", "osmesa")
        from metaworld.policies import ENV_POLICY_MAP

        self.script = ENV_POLICY_MAP[task]()
        camera: Any = {"camera_name": "corner2", "width": SIDE, "height": SIDE}
        self.env: Any = gym.make(
            "Meta-World/MT1", env_name=task, seed=0, render_mode="rgb_array", **camera
        )
        physics: Any = self.env.unwrapped
        model = physics.model
        model.light_castshadow, model.mat_reflectance, model.vis.quality.offsamples = 0, 0, 0
        model.cam("corner2").pos, model.cam("corner2").fovy = (0.75, 0.075, 0.7), 50

    def moves(self, kind: str, random: np.random.Generator, replayed: Any = ()) -> Iterator[Any]:
        seen, _ = self.env.reset(seed=int(random.integers(1 << 30)))
        for step in range(60):
            action = replayed[step] if len(replayed) else self.script.get_action(seen).clip(-1, 1)
            action[:3] += random.normal(0, 0.6 if kind == "jerky" else 0.05, 3)
            action[:3] *= kind != "hesitant" or step // 6 % 2
            yield seen, action.clip(-1, 1)
            for _ in range(2):
                seen, *_ = self.env.step(action.clip(-1, 1))

    def play(self, kind: str, random: np.random.Generator) -> Iterator[Step]:
        replayed = [action for _, action in self.moves("good", random)] if kind == "failed" else ()
        for seen, action in self.moves(kind, random, replayed):
            nearness = -10 * float(np.linalg.norm(seen[4:7] - seen[-3:]))
            yield seen[:4], action, nearness, self.env.render()[::-1]


def simulate(task: str, count: int, seed: int) -> list[list[Step]]:
    warnings.simplefilter("ignore")
    simulator = PushT() if task == "pusht" else MetaWorld(task)
    random = np.random.default_rng(seed)
    kinds = random.permutation(np.resize(KINDS, count))
    return [list(simulator.play(kind, random)) for kind in kinds]


def episodes(task: str, count: int, seed: int) -> list[list[Step]]:
    # The renderer's LLVM clashes with PyTorch's, so it gets a process of its own.
    with ProcessPoolExecutor(1) as pool:
        return pool.submit(simulate, task, count, seed).result()


def write(recorded: list[list[Step]], folder: Path) -> None:
    from lerobot.datasets import LeRobotDataset

    names = ("observation.state", "action", "next.reward", "observation.images.top")
    features: dict[str, Any] = {
        name: {"dtype": "float32", "shape": (np.size(value),), "names": None}
        for name, value in zip(names, recorded[0][0], strict=True)
    }
    features[names[3]] = {"dtype": "video", "shape": (SIDE, SIDE, 3), "names": ["h", "w", "c"]}
    dataset = LeRobotDataset.create(f"local/{folder.name}", FPS, features, root=folder)
    for episode in recorded:
        for *numbers, frame in episode:
            values = [np.atleast_1d(np.array(each, np.float32)) for each in numbers]
            step = dict(zip(names, [*values, np.ascontiguousarray(frame)], strict=True))
            dataset.add_frame(step | {"task": "Bring the object to its goal."})
        dataset.save_episode()
    dataset.finalize()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("task")
    parser.add_argument("out", type=Path)
    parser.add_argument("--episodes", type=int, default=100)
    parser.add_argument("--seed", type=int, default=100)
    args = parser.parse_args()
    write(episodes(args.task, args.episodes, args.seed), args.out)
