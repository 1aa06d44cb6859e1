"""Shows how `bench` scales: its time with threads, and its memory with runs.

Usage: suite_scaling.py threads|memory [COMMAND...]; the command is ./preflab by default.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

TIMED = "table1 --tasks lava --methods baseline,impec --seeds 8"
TINY_RUNS = (
    "table1 --tasks cartpole --methods baseline,impec --set budget=16"
    " --set steps=2048 --set ppo.epochs=1 --set dataset.episodes=12"
)


@dataclass
class Measured:
    cells: object
    runs: int
    seconds: float
    cpu_seconds: float
    megabytes: float


def bench(command: list[str], arguments: str) -> Measured:
    """Runs a suite from nothing, start-up included."""
    with tempfile.TemporaryDirectory() as out, tempfile.TemporaryFile() as printed:
        start = time.perf_counter()
        process = subprocess.Popen(
            [*command, "bench", *arguments.split(), "--json", "--out", out],
            stdout=printed,
            stderr=subprocess.DEVNULL,
        )
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        if status != 0:
            sys.exit(f"bench {arguments} failed")
        printed.seek(0)
        result = json.load(printed)
    cpu_seconds = usage.ru_utime + usage.ru_stime
    return Measured(
        result["cells"],
        result["executed"],
        seconds,
        cpu_seconds,
        usage.ru_maxrss / 1024,
    )


def threads(command: list[str]) -> None:
    one, two = (bench(command, f"{TIMED} --threads {count}") for count in "12")
    print(f"{one.runs} runs: {one.seconds:.1f} s on one thread, {two.seconds:.1f} s on two")
    print(f"CPU time: {one.cpu_seconds:.1f} s and {two.cpu_seconds:.1f} s")
    print(f"speed-up {one.seconds / two.seconds:.2f}; identical: {one.cells == two.cells}")


def memory(command: list[str]) -> None:
    for seeds in ("50", "500"):
        measured = bench(command, f"{TINY_RUNS} --seeds {seeds}")
        print(f"{measured.runs} runs: {measured.megabytes:.0f} MB resident at most")


if __name__ == "__main__":
    measures = {"threads": threads, "memory": memory}
    if len(sys.argv) < 2 or sys.argv[1] not in measures:
        sys.exit(__doc__)
    measures[sys.argv[1]](sys.argv[2:] or [str(Path(__file__).parents[1] / "preflab")])
