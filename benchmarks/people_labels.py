"""Measures robust on labels that people gave, beside linear models.

python benchmarks/people_labels.py --door ../shared/data ../shared/data/human-pairs/*.npz
"""

import argparse
import csv
import json
import random
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import h5py
import numpy as np
import numpy.typing as npt

Array = npt.NDArray[np.float64]
VIEWS: dict[str, Callable[[Array], Array]] = {
    "means": lambda steps: steps.mean(1),
    "last steps": lambda steps: steps[:, -1],
    "extremes": lambda steps: np.hstack([steps.min(1), steps.max(1)]),
}
PENALTIES = (0.1, 1, 10, 100)
FOLDS = 5
SIDES = ("first", "second")
Answer = dict[str, str]


def preflab(command: str, *arguments: object) -> Any:
    line = [command, *map(str, arguments), "--json"]
    return json.loads(subprocess.run(line, check=True, capture_output=True).stdout)


def logistic(leads: Array, targets: Array, penalty: float) -> Array:
    weights = np.zeros(leads.shape[1])
    for _ in range(15):
        p = 1 / (1 + np.exp(-leads @ weights))
        hessian = (leads.T * (p * (1 - p))) @ leads + penalty * np.eye(len(weights))
        weights += np.linalg.solve(hessian, leads.T @ (targets - p) - penalty * weights)
    return weights


def held_out(leads: Array, targets: Array, fit: Callable[[Array, Array], Array]) -> Array:
    predicted = np.zeros(len(targets))
    for fold in range(FOLDS):
        tested = np.arange(len(targets)) % FOLDS == fold
        predicted[tested] = leads[tested] @ fit(leads[~tested], targets[~tested])
    return predicted


def tuned(leads: Array, targets: Array) -> Array:
    """Chooses the penalty on inner folds."""

    def loss(penalty: float) -> float:
        lead = held_out(leads, targets, lambda x, y: logistic(x, y, penalty))
        return float((np.logaddexp(0, lead) - targets * lead).sum())

    return logistic(leads, targets, min(PENALTIES, key=loss))


def linear(file: Path, view: Callable[[Array], Array], seed: int) -> float:
    data = np.load(file)
    first, second = (view(np.dstack([data[f"obs_{i}"], data[f"action_{i}"]])) for i in (1, 2))
    order = np.random.default_rng(seed).permutation(len(first))
    leads = ((second - first) / (np.vstack([first, second]).std(0) + 1e-9))[order]
    targets = data["label"][order]
    right = (held_out(leads, targets, tuned) > 0) == (targets > 0.5)
    return float(right[targets != 0.5].mean())


def door_split(answers: list[Answer], draw: random.Random) -> tuple[list[Answer], list[Answer]]:
    """Returns 100 answers about half of the episodes, and those about the others."""
    half = set(draw.sample(sorted({answer["first_episode"] for answer in answers}), 13))
    inside = [sum(answer[f"{side}_episode"] in half for side in SIDES) for answer in answers]
    trained, tested = (
        [a for a, n in zip(answers, inside, strict=True) if n == count] for count in (2, 0)
    )
    return draw.sample(trained, min(100, len(trained))), tested


def demonstrated(episodes: Path, ids: set[str], file: Path) -> Path:
    """Writes some of the door's episodes as a file of their own."""
    with h5py.File(episodes / "data/main_data.hdf5") as data:
        chosen = [data[f"episode_{number}"] for number in sorted(ids)]
        np.savez(
            file,
            observations=np.concatenate([episode["observations"][:-1] for episode in chosen]),
            actions=np.concatenate([episode["actions"][:] for episode in chosen]),
            episode_lengths=[len(episode["actions"]) for episode in chosen],
        )
    return file


def door(command: str, data: Path, seed: int, folder: Path, way: str) -> float:
    """Tests sums of steps. A repair trains on any 100 answers, and is tested on the rest."""
    episodes = data / "minari/D4RL/door/human-v2"
    with (data / "door-crowd/labels.csv").open() as file:
        answers = list(csv.DictReader(file))
    draw = random.Random(seed)
    if way == "demonstrations":
        seen = set(draw.sample(sorted({answer["first_episode"] for answer in answers}), 12))
        tested = [a for a in answers if not seen & {a["first_episode"], a["second_episode"]}]
        options = ["--demonstrations", demonstrated(episodes, seen, folder / "shown.npz")]
    else:
        shuffled = draw.sample(answers, len(answers))
        trained, tested = (
            (shuffled[:100], shuffled[100:]) if way == "repair" else door_split(answers, draw)
        )
        with (folder / "labels.csv").open("w") as file:
            writer = csv.DictWriter(file, list(answers[0]))
            writer.writeheader()
            writer.writerows(trained)
        options = [episodes, "--labels", folder / "labels.csv", *["--repair"] * (way == "repair")]
    out = folder / f"door-{seed}-{way}"
    formula = preflab(command, "learn", *options, "--seed", seed, "--out", out)["formula"]
    print(formula, end="\n\n", file=sys.stderr)
    preflab(command, "score", out, episodes, "--out", out / "steps.csv")
    rewards: dict[str, list[float]] = {}
    with (out / "steps.csv").open() as file:
        for row in csv.DictReader(file):
            rewards.setdefault(row["episode"], []).append(float(row["reward"]))

    def worth(answer: Answer, side: str) -> float:
        steps = rewards[answer[f"{side}_episode"]][int(answer[f"{side}_start"]) :]
        return sum(steps[: int(answer["length"])])

    decisive = [answer for answer in tested if answer["choice"] in SIDES]
    return float(np.mean([max(SIDES, key=lambda s: worth(a, s)) == a["choice"] for a in decisive]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, help="pair files")
    parser.add_argument("--door", type=Path, help="the folder that holds door-crowd and minari")
    parser.add_argument("--seeds", type=int, default=5, help="the door gets more")
    parser.add_argument("--ways", nargs="+", default=["answers", "repair", "demonstrations"])
    parser.add_argument("--first-seed", type=int, default=100)
    parser.add_argument("--preflab", default="./preflab")
    args = parser.parse_args()
    seeds = range(args.first_seed, args.first_seed + args.seeds)
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        print("file", "robust", *VIEWS, sep=", ")
        for file in args.files:
            learn = ("learn", file, "--folds", FOLDS, "--seed")
            runs = [
                preflab(args.preflab, *learn, s, "--out", folder / f"{file.stem}-{s}")
                for s in seeds
            ]
            figures = [[run["cv_accuracy"] for run in runs]]
            figures += [[linear(file, view, seed) for seed in seeds] for view in VIEWS.values()]
            print(file.stem, *(f"{np.mean(each):.3f}" for each in figures), sep=", ", flush=True)
        for way in args.ways if args.door else ():
            splits = range(
                args.first_seed, args.first_seed + (4 if way == "answers" else 2) * args.seeds
            )
            right = np.mean([door(args.preflab, args.door, s, folder, way) for s in splits])
            print(f"door from {way}, {right:.3f}", flush=True)


if __name__ == "__main__":
    main()
