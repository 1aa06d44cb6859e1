"""Teaches Lava with the oracle twice for each seed: in `run`, and through the page's API."""

import argparse
import csv
import json
import statistics
import subprocess
import tempfile
from collections import defaultdict
from pathlib import Path
from typing import Any

from page_api import PREFLAB, Rater, serve


def preflab(*arguments: object) -> Any:
    command = [PREFLAB, *map(str, arguments), "--json"]
    return json.loads(subprocess.run(command, check=True, capture_output=True).stdout)


def true_returns(episodes: Path) -> dict[str, float]:
    returns: dict[str, float] = defaultdict(float)
    with episodes.open(newline="") as file:
        for row in csv.DictReader(file):
            returns[row["episode"]] += float(row["reward"])
    return returns


def teach_through_page(folder: Path, seed: int, method: list[str]) -> float:
    """Returns the true return of PPO on the reward that a script's answers leave."""
    task = ["--task", "lava", "--seed", seed]
    episodes, labels = folder / "episodes.csv", folder / "labels"
    preflab("rollouts", *task, "--out", episodes)
    returns = true_returns(episodes)
    with serve(
        episodes,
        *method,
        "--set",
        "probes=false",
        "--clip-length",
        "episode",
        "--seed",
        seed,
        "--out",
        labels,
    ) as server:
        script = Rater(server)
        while question := script.next_question():
            script.answer(
                question,
                returns[question["first"]["episode"]] - returns[question["second"]["episode"]],
            )
    return float(
        preflab("policy", *task, "--reward", labels, "--out", folder / "policy")["policy_return"]
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--method", default="robust")
    parser.add_argument("--budget", default="100")
    parser.add_argument("--seeds", type=int, nargs="+", default=range(100, 105))
    options = parser.parse_args()
    method = ["--method", options.method, "--budget", options.budget]
    in_run, through_page = [], []
    for seed in options.seeds:
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            run = preflab(
                "run",
                "--task",
                "lava",
                "--teacher",
                "oracle",
                *method,
                "--seed",
                seed,
                "--out",
                folder / "run",
            )
            in_run.append(run["policy_return"])
            through_page.append(teach_through_page(folder, seed, method))
        print(f"seed {seed}: run {in_run[-1]:.2f}, page {through_page[-1]:.2f}", flush=True)
    print(f"mean: run {statistics.mean(in_run):.2f}, page {statistics.mean(through_page):.2f}")


if __name__ == "__main__":
    main()
