"""Times `learn`, its verdict included, in turn with another checkout's.

python benchmarks/learn_speed.py OTHER/preflab --door DATA
"""

import argparse
import os
import subprocess
import tempfile
import time
from pathlib import Path

import numpy as np
from page_api import PREFLAB

EPISODES, STEPS, ANSWERS = 200, 25, 100


def wide(folder: Path, columns: int) -> list[str | Path]:
    """Writes drifting columns, of which two matter, and returns the arguments that name them."""
    random = np.random.default_rng(100)
    drift = random.normal(0, 0.3, (EPISODES, STEPS, columns)).cumsum(1)
    seen = (random.normal(size=(EPISODES, 1, columns)) + drift).astype(np.float32)
    data, labels = folder / f"{columns}.npz", folder / f"{columns}.csv"
    ends = np.arange(EPISODES * STEPS) % STEPS == STEPS - 1
    np.savez(data, observations=seen.reshape(-1, columns), timeouts=ends)
    worth = (seen[..., 3] - 0.7 * seen[..., 17] ** 2).sum(1)
    pairs = (random.choice(EPISODES, 2, replace=False) for _ in range(ANSWERS))
    rows = [f"{a},{b},{'first' if worth[a] > worth[b] else 'second'}" for a, b in pairs]
    labels.write_text("\n".join(["first_episode,second_episode,choice", *rows]))
    return [data, "--labels", labels]


def seconds(*command: str | Path, java: str = "") -> float:
    start = time.perf_counter()
    variables = os.environ | {"PREFLAB_JAVA_OPTS": java}
    subprocess.run(command, check=True, capture_output=True, env=variables)
    return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("other", help="the launcher to compare with")
    parser.add_argument("--door", type=Path, help="the folder that holds door-crowd and minari")
    given = parser.parse_args()
    programs = (PREFLAB, given.other)
    for program in programs:
        seconds(program, "--version")  # It may have to build itself first.
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        works = {"4,000 columns": wide(folder, 4000)}
        if given.door:
            labels = given.door / "door-crowd/labels.csv"
            works["door"] = [given.door / "minari/D4RL/door/human-v2", "--labels", labels]
        for name, data in works.items():
            own, other = (
                seconds(program, "learn", *data, "--out", folder / f"{name} {i}")
                for i, program in enumerate(programs)
            )
            print(f"{name}: {own:.1f} s against {other:.1f} s, {other / own:.2f} times as fast")
        small = seconds(
            PREFLAB, "learn", *wide(folder, 2000), "--out", folder / "small", java="-Xmx512m"
        )
        print(f"2,000 columns in a heap of 512 MB: {small:.1f} s")


if __name__ == "__main__":
    main()
