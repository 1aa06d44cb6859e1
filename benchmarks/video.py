"""Measures learning from video, and curating, on a dataset that video_data.py has recorded.

python benchmarks/video.py DATASET

Each seed learns on 80 of its episodes, and orders pairs of 3 s clips from the others.
"""

import argparse
import json
import os
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import av
import numpy as np
import pandas as pd
from people_labels import logistic, tuned

FPS, CLIP, TRAINED, ANSWERS = 10, 30, 80, 100
CURATED, DROPPED = 50, 10


class Robot:
    """A dataset, of which any episodes can be given to preflab as a table with their videos."""

    def __init__(self, dataset: Path, command: str, folder: Path) -> None:
        self.command, self.folder = command, folder
        [self.video] = dataset.resolve().glob("videos/*/*/*.mp4")
        steps = pd.read_parquet(dataset / "data")
        self.count = steps["episode_index"].nunique()
        self.state, self.actions, self.rewards = (
            np.vstack(steps[name]).reshape(self.count, len(steps) // self.count, -1)
            for name in ("observation.state", "action", "next.reward")
        )
        self.steps = self.state.shape[1]

    def frames(self, side: int) -> Any:
        with av.open(str(self.video)) as box:
            pixels = [
                frame.reformat(side, side, "rgb24", interpolation="AREA").to_ndarray()
                for frame in box.decode(video=0)
            ]
        return np.reshape(pixels, (self.count, self.steps, side, side, 3))

    def run(self, *arguments: object) -> Any:
        line = [self.command, *map(str, arguments), "--json"]
        return json.loads(subprocess.run(line, check=True, stdout=subprocess.PIPE).stdout)

    def table(self, episodes: Any, video: Path | None = None, rewards: Any = None) -> list[object]:
        place = Path(tempfile.mkdtemp(dir=self.folder))
        parts = {"state_": self.state, "action_": self.actions}
        columns = {
            f"{name}{i}": values[episodes, :, i].ravel()
            for name, values in parts.items()
            for i in range(values.shape[2])
        }
        columns["reward"] = (self.rewards if rewards is None else rewards)[episodes].ravel()
        columns["episode"] = np.repeat(episodes, self.steps)
        pd.DataFrame(columns).to_csv(place / "steps.csv", index=False)
        starts = {"episode": episodes, "start_seconds": episodes * self.steps / FPS}
        videos = pd.DataFrame(starts).assign(path=video or self.video, fps=FPS)
        videos.to_csv(place / "videos.csv", index=False)
        return [place / "steps.csv", "--videos", place / "videos.csv"]

    def learn(self, data: list[object], seed: int, *options: object) -> Any:
        out = Path(tempfile.mkdtemp(dir=self.folder))
        asking = ("--teacher", "oracle", "--budget", ANSWERS, "--seed", seed)
        return self.run("learn", *data, *asking, *options, "--out", out) | {"out": out}

    def score(self, learned: Any, data: list[object]) -> Any:
        self.run("score", learned["out"], *data, "--out", learned["out"] / "steps.csv")
        return pd.read_csv(learned["out"] / "steps.csv")["reward"].to_numpy()

    def clips(self, steps: Any) -> Any:
        """Sums [episode, step, value] over each clip."""
        whole = steps[:, : self.steps // CLIP * CLIP]
        return whole.reshape(-1, CLIP, steps.shape[2]).sum(1, dtype=float)

    def accuracy(self, paid: Any, episodes: Any) -> float:
        ours = self.clips(paid.reshape(len(episodes), self.steps, 1))
        true = self.clips(self.rewards[episodes])
        return float((ours > ours.T)[true > true.T].mean())

    def split(self, seed: int) -> list[Any]:
        order = np.random.default_rng(seed).permutation(self.count)
        return [np.sort(part) for part in np.split(order, [TRAINED])]


def by_preflab(robot: Robot, seed: int, encoder: str) -> float:
    trained, fresh = robot.split(seed)
    learned = robot.learn(robot.table(trained), seed, "--encoder", encoder, "--clip-length", CLIP)
    return robot.accuracy(robot.score(learned, robot.table(fresh)), fresh)


def by_convolutions(robot: Robot, seed: int) -> float:
    frames, files = robot.frames(64), []
    trained, fresh = robot.split(seed)
    for name, episodes in (("trained", trained), ("fresh", fresh)):
        files.append(robot.folder / f"{name}.npz")
        np.savez(
            files[-1],
            observations=np.concatenate(frames[episodes]),
            rewards=robot.rewards[episodes].ravel(),
            episode_lengths=[robot.steps] * len(episodes),
        )
    learned = robot.learn([files[0]], seed, "--clip-length", CLIP)
    return robot.accuracy(robot.score(learned, [files[1]]), fresh)


def by_small_frames(robot: Robot, seed: int) -> float:
    pixels = robot.frames(32).reshape(robot.count, robot.steps, -1)
    trained, fresh = robot.split(seed)
    sums, true = robot.clips(pixels[trained]), robot.clips(robot.rewards[trained])[:, 0]
    first, second = np.random.default_rng(seed).integers(len(sums), size=(2, ANSWERS))
    # The same model in the span of the leads, which has far fewer dimensions.
    left, sizes, right = np.linalg.svd(sums[first] - sums[second], full_matrices=False)
    weights = tuned(left * sizes / sizes[0] * 100, 1.0 * (true[first] > true[second]))
    return robot.accuracy(pixels[fresh] @ (weights @ right), fresh)


def with_walls(robot: Robot, bright: Any) -> Path:
    """Paints the picture's edge, by episode, as another wall or tablecloth would."""
    frames = robot.frames(128)
    colours = np.where(bright[:, None], [220, 200, 90], [50, 70, 140])[:, None, None, None]
    frames[:, :, :20] = frames[:, :, :, :14] = colours
    file = Path(tempfile.mkdtemp(dir=robot.folder)) / "walls.mp4"
    with av.open(str(file), "w") as box:
        stream: Any = box.add_stream("h264", FPS, {"preset": "ultrafast", "crf": "18", "g": "10"})
        stream.width = stream.height = 128
        for frame in np.concatenate(frames):
            box.mux(stream.encode(av.VideoFrame.from_ndarray(frame, "rgb24")))
        box.mux(stream.encode())
    return file


def confounded(robot: Robot, seed: int) -> dict[str, Any]:
    returns = robot.rewards.sum((1, 2))
    bright = (returns > np.median(returns)) != (np.arange(robot.count) % 10 == 0)
    trained, fresh = robot.split(seed)
    seen, swapped = with_walls(robot, bright), with_walls(robot, ~bright)
    learned = robot.learn(robot.table(trained, seen), seed, "--clip-length", CLIP)
    return {"usable": learned["verdict"] == "usable"} | {
        name: robot.accuracy(robot.score(learned, robot.table(fresh, video)), fresh)
        for name, video in (("as seen", seen), ("swapped", swapped))
    }


def curated(robot: Robot, seed: int, explicable: bool) -> dict[str, float]:
    """Counts the worst among the lowest, beside Bradley-Terry on as many random pairs."""
    random = np.random.default_rng(seed)
    episodes = np.sort(random.choice(robot.count, CURATED, replace=False))
    whims = np.repeat(random.normal(size=(robot.count, 1, 1)), robot.steps, 1)
    rewards = robot.rewards if explicable else whims
    true = rewards[episodes].sum((1, 2))
    learned = robot.learn(robot.table(episodes, rewards=rewards), seed, "--drop", DROPPED)
    ranked = [int(each["episode"]) for each in robot.run("curate", learned["out"])["episodes"]]
    first, second = np.transpose([random.choice(CURATED, 2, False) for _ in range(ANSWERS)])
    leads = np.eye(CURATED)[first] - np.eye(CURATED)[second]
    plain = episodes[logistic(leads, 1.0 * (true[first] > true[second]), 0.1).argsort()]
    worst = episodes[true.argsort()[:DROPPED]]
    orders: dict[str, Any] = {"curate": ranked, "Bradley-Terry": plain}
    return {name: float(np.isin(order[:DROPPED], worst).sum()) for name, order in orders.items()}


def rates(robot: Robot, _: int) -> dict[str, float]:
    """Frames a second on one core: of the encoder alone, and of `score` with an empty cache."""
    import timm
    import torch

    trained, _fresh = robot.split(0)
    learned = robot.learn(
        robot.table(trained), 0, "--encoder", "resnet18.a1_in1k", "--set", "video.rate=10"
    )
    torch.set_num_threads(1)
    model = timm.create_model("resnet18.a1_in1k", features_only=True, out_indices=[2, 3]).eval()
    model.to(memory_format=torch.channels_last)
    batch = torch.rand(16, 3, 128, 128).to(memory_format=torch.channels_last)

    def seconds(work: Callable[[], Any]) -> float:
        start = time.perf_counter()
        work()
        return time.perf_counter() - start

    def scoring(episodes: int) -> float:
        os.environ["PREFLAB_CACHE"] = tempfile.mkdtemp(dir=robot.folder)
        return seconds(lambda: robot.score(learned, robot.table(np.arange(episodes))))

    os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
    with torch.inference_mode():
        alone = 16 / np.median([seconds(lambda: model(batch)) for _ in range(100)])
    embedding = (robot.count - 2) * robot.steps / (scoring(robot.count) - scoring(2))
    return {"the encoder": float(alone), "preflab": embedding}


MEASURES: dict[str, Callable[[Robot, int], Any]] = {
    "video": lambda robot, seed: by_preflab(robot, seed, "auto"),
    "frames": lambda robot, seed: by_preflab(robot, seed, "frames"),
    "state": lambda robot, seed: by_preflab(robot, seed, "none"),
    "linear": by_small_frames,
    "convolutions": by_convolutions,
    "background": confounded,
    "curate": lambda robot, seed: curated(robot, seed, True),
    "curate-whims": lambda robot, seed: curated(robot, seed, False),
    "rate": rates,
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dataset", type=Path)
    parser.add_argument("--measures", nargs="+", choices=MEASURES, default=list(MEASURES))
    parser.add_argument("--seeds", type=int, default=5)
    parser.add_argument("--first-seed", type=int, default=100)
    parser.add_argument("--preflab", default="./preflab")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        robot = Robot(args.dataset, args.preflab, Path(temporary))
        for name in args.measures:
            seeds = range(args.first_seed, args.first_seed + (1 if name == "rate" else args.seeds))
            figures = pd.DataFrame([MEASURES[name](robot, seed) for seed in seeds], seeds)
            print(
                name,
                figures.T.assign(mean=figures.mean()).round(3).to_string(),
                sep="\n",
                flush=True,
            )
