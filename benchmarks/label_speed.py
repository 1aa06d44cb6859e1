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
SECONDS_TO_ANSWER = 5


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


def measure_refits(folder: Path) -> None:
    """Times the last 20 of 200 answers about 60 columns, until the page has their reward."""
    random = np.random.default_rng(100)
    steps = random.normal(size=(400, 1, 60)) + random.normal(0, 0.3, (400, 25, 60)).cumsum(1)
    np.savez(folder / "logs.npz", observations=steps.reshape(-1, 60), episode_lengths=[25] * 400)
    with serve(folder / "logs.npz", "--budget", 220, "--out", folder / "refits") as server:
        rater = Rater(server, "rater")
        sent: list[float] = []
        waits: list[float] = []

        def watch(until: float) -> None:
            while time.perf_counter() < until and len(waits) < 200:
                fitted = rater.call("review")["answers"]
                waits.extend(time.perf_counter() - at for at in sent[len(waits) : fitted])
                time.sleep(0.1)

        for number in range(1, 201):
            question = rater.next_question()
            first, second = (
                sum(row[3] - abs(row[17] - 1) - row[40] ** 2 / 2 for row in clip["observations"])
                for clip in (question["first"], question["second"])
            )
            rater.answer(question, (first - second) * (-1 if random.random() < 0.1 else 1))
            sent.append(time.perf_counter())
            watch(sent[-1] + (60 if number == 200 else SECONDS_TO_ANSWER if number > 175 else 0.2))
    last = np.array(waits[180:])
    print(
        f"{sum(last < SECONDS_TO_ANSWER)} of 20 refits came within {SECONDS_TO_ANSWER} s; "
        f"median {np.median(last):.1f} s, longest {last.max():.1f} s"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["waits", "growth", "refits"])
    parser.add_argument("--methods", default="robust,impec,infogain")
    parser.add_argument("--answers", type=int, default=50, help="for each rater")
    parser.add_argument("--think", type=float, default=0.25, help="mean seconds for an answer")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        if options.what == "waits":
            measure_waits(Path(folder), options.methods.split(","), options.answers, options.think)
        elif options.what == "refits":
            measure_refits(Path(folder))
        else:
            measure_growth(Path(folder))


if __name__ == "__main__":
    main()
