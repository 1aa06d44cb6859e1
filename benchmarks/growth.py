"""Gives each command ten times the episodes, labels or columns, and prints how its cost grows.

    python benchmarks/growth.py [--episodes 1000] [--labels 61] [--columns 29]

Times are from start to exit, and memory is the peak resident size. `label` is timed until a
scripted rater has answered all of its questions.
"""

import argparse
import os
import re
import subprocess
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np
from page_api import PREFLAB, Rater, serve

STEPS, CLIP = 103, 25

Cost = tuple[float, float]


def write_data(folder: Path, episodes: int, labels: int, columns: int) -> None:
    random = np.random.default_rng(100)
    seen = random.normal(size=(episodes, STEPS, columns)).astype("f4")
    rewards = seen[..., 0] - seen[..., 1] ** 2
    np.savez(
        folder / "data.npz",
        observations=seen.reshape(-1, columns),
        actions=random.normal(size=(episodes * STEPS, 2)).astype("f4"),
        rewards=rewards.ravel(),
        timeouts=np.arange(episodes * STEPS) % STEPS == STEPS - 1,
    )
    returns = rewards[:, :CLIP].sum(axis=1)
    rows = ["first_episode,first_start,second_episode,second_start,length,choice"]
    for first, second in (random.choice(episodes, 2, replace=False) for _ in range(labels)):
        choice = "first" if returns[first] > returns[second] else "second"
        rows.append(f"{first},0,{second},0,{CLIP},{choice}")
    (folder / "labels.csv").write_text("\n".join(rows))


def command_cost(command: str, folder: Path) -> Cost:
    start = time.perf_counter()
    silent = subprocess.DEVNULL
    process = subprocess.Popen(
        [PREFLAB, *command.split()], cwd=folder, stdout=silent, stderr=silent
    )
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"'{command}' failed")
    return time.perf_counter() - start, usage.ru_maxrss / 1024


def page_cost(labels: int, folder: Path) -> Cost:
    start = time.perf_counter()
    with serve(folder / "data.npz", "--budget", labels, "--out", folder / "page") as server:
        rater = Rater(server)
        while question := rater.next_question():
            first, second = (question[side]["observations"] for side in ("first", "second"))
            rater.answer(question, sum(row[0] for row in first) - sum(row[0] for row in second))
        peak = re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{server.pid}/status").read_text())
        return time.perf_counter() - start, int(peak[0]) / 1024


def costs(episodes: int, labels: int, columns: int) -> dict[str, Cost]:
    commands = {
        "inspect": "inspect data.npz",
        "learn --labels": "learn data.npz --labels labels.csv --out run",
        "learn --teacher": f"learn data.npz --teacher oracle --budget {labels} --out asked",
        "score": "score run data.npz --out scores.csv",
        "audit": "audit run",
        "export": "export run --out reward.onnx",
    }
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        # In a process of its own, since a child's peak memory starts from its parent's.
        with ProcessPoolExecutor(1) as writer:
            writer.submit(write_data, folder, episodes, labels, columns).result()
        measured = {name: command_cost(command, folder) for name, command in commands.items()}
        return measured | {"label": page_cost(labels, folder)}


def main() -> None:
    parser = argparse.ArgumentParser(description="Shows how each command's cost grows.")
    for name, default in {"episodes": 1000, "labels": 61, "columns": 29}.items():
        parser.add_argument(f"--{name}", type=int, default=default)
    sizes = vars(parser.parse_args())
    subprocess.run([PREFLAB, "--version"], check=True)  # Builds it, if need be.
    small = costs(**sizes)
    large = {axis: costs(**sizes | {axis: 10 * size}) for axis, size in sizes.items()}
    print("| Command | Small | " + " | ".join(f"10× {axis}" for axis in large) + " |")
    print("|---" * (2 + len(large)) + "|")
    for name, (seconds, megabytes) in small.items():
        growth = [
            f"{grown[name][0] / seconds:.1f}×, {grown[name][1] / megabytes:.1f}×"
            for grown in large.values()
        ]
        print(f"| `{name}` | {seconds:.1f} s, {megabytes:.0f} MB | " + " | ".join(growth) + " |")


if __name__ == "__main__":
    main()
