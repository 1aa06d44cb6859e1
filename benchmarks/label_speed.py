"""Measures how long raters wait for `preflab label`, and how it grows with the data.

Needs NumPy, and Linux for the peak memory. Writes about 2 GB to a temporary folder.
"""

import argparse
import re
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
from page_api import Rater, Server, serve

COLUMNS = 40
ACTIONS = 4
EPISODE_STEPS = 500
RATERS = 8


def write_data(folder: Path, steps: int) -> Path:
    """Writes random episodes as a flat npz."""
    random = np.random.default_rng(100)
    path = folder / f"{steps}.npz"
    np.savez(
        path,
        observations=random.standard_normal((steps, COLUMNS - ACTIONS), dtype=np.float32),
        actions=random.standard_normal((steps, ACTIONS), dtype=np.float32),
        terminals=np.arange(1, steps + 1) % EPISODE_STEPS == 0,
    )
    return path


def rate(server: Server, name: str, answers: int, think_seconds: float) -> list[float]:
    """Returns each wait from sending an answer to holding the next question, in milliseconds."""
    rater = Rater(server, name)
    random = np.random.default_rng(list(name.encode()))
    waits = []
    question = rater.next_question()
    for _ in range(answers):
        first, second = (
            sum(row[0] for row in question[side]["observations"]) for side in ("first", "second")
        )
        time.sleep(think_seconds * random.uniform(0.5, 1.5))
        start = time.perf_counter()
        rater.answer(question, first - second)
        question = rater.next_question()
        waits.append(1000 * (time.perf_counter() - start))
        if question is None:
            return waits[:-1]
    return waits


def measure_waits(folder: Path, methods: list[str], answers: int, think_seconds: float) -> None:
    data = write_data(folder, 1_000_000)
    # A few questions are left over, so that no wait is for the end of the budget.
    budget = RATERS * (answers + 2)
    for method in methods:
        with (
            serve(data, "--method", method, "--budget", budget, "--out", folder / method) as server,
            ThreadPoolExecutor(RATERS) as pool,
        ):
            jobs = [
                pool.submit(rate, server, f"rater {i}", answers, think_seconds)
                for i in range(RATERS)
            ]
            waits = np.concatenate([job.result() for job in jobs])
            fitted = Rater(server).call("review")["answers"]
            peak = peak_megabytes(server)
        median, tail, most = np.percentile(waits, [50, 99, 100])
        print(
            f"{method}: {len(waits)} waits, median {median:.0f} ms, 99th percentile {tail:.0f} ms, "
            f"longest {most:.0f} ms; "
            f"the saved reward had {fitted} answers by then; peak {peak:.0f} MB"
        )


def peak_megabytes(server: Server) -> float:
    status = Path(f"/proc/{server.pid}/status").read_text()
    return int(re.findall(r"VmHWM:\s+(\d+)", status)[0]) * 1024 / 1e6


def measure_growth(folder: Path) -> None:
    for steps in (1_000_000, 10_000_000):
        data = write_data(folder, steps)
        start = time.perf_counter()
        with serve(data, "--out", folder / str(steps)) as server:
            script = Rater(server)
            script.next_question()
            first = time.perf_counter() - start
            rate(server, "", 100, 0)
            while script.call("review")["answers"] < 100:
                time.sleep(0.05)
            saved = time.perf_counter() - start
            while not script.call("review")["findings"]:
                time.sleep(0.05)
            peak = peak_megabytes(server)
        allowed = 2 * 4 * COLUMNS * steps / 1e6 + 300
        print(
            f"{steps:,} steps: first question after {first:.1f} s, reward of 100 answers saved "
            f"after {saved:.1f} s, peak {peak:.0f} MB (twice the data plus 300: {allowed:.0f} MB)"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["waits", "growth"])
    parser.add_argument("--methods", default="robust,impec,infogain")
    parser.add_argument("--answers", type=int, default=50, help="for each rater")
    parser.add_argument("--think", type=float, default=0.25, help="mean seconds for an answer")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        if options.what == "waits":
            measure_waits(Path(folder), options.methods.split(","), options.answers, options.think)
        else:
            measure_growth(Path(folder))


if __name__ == "__main__":
    main()
