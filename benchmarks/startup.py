"""Times preflab's start against an empty Java program, and a cold run against a warm one.

    python benchmarks/startup.py [--launcher PATH] [--rounds 15] [--runs 2] [--run "--task lava"]

JAVA_HOME names a JDK 25. The launcher is the checkout's, or that of an unpacked archive.
"""

import argparse
import os
import shlex
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

HERE = Path(__file__).resolve().parent
JAVA = Path(os.environ["JAVA_HOME"], "bin")


def seconds(*command: str | Path, folder: Path) -> float:
    start = time.perf_counter()
    subprocess.run(command, check=True, capture_output=True, cwd=folder)
    return time.perf_counter() - start


def report(name: str, ours: list[float], other: str, theirs: list[float]) -> None:
    ratios = [own / base for own, base in zip(ours, theirs, strict=True)]
    print(
        f"{name}: {statistics.median(ours):.3f} s, {statistics.median(ratios):.2f} times {other}"
        f" ({min(ratios):.2f} to {max(ratios):.2f}), which takes {statistics.median(theirs):.3f} s",
        flush=True,
    )


def time_starts(launcher: Path, rounds: int, folder: Path) -> None:
    (folder / "Empty.java").write_text("class Empty { public static void main(String[] a) {} }")
    seconds(JAVA / "javac", "Empty.java", folder=folder)
    for argument in ("--help", "tasks"):
        empty, ours = [], []
        for _ in range(rounds):
            empty.append(seconds(JAVA / "java", "-cp", ".", "Empty", folder=folder))
            ours.append(seconds(launcher, argument, folder=folder))
        report(argument, ours, "an empty Java program", empty)


def time_runs(launcher: Path, arguments: list[str], runs: int, folder: Path) -> None:
    built = launcher.parent / ".preflab" / "current"
    jar = (built if built.exists() else launcher.parent) / "preflab.jar"
    options = [f"@{HERE.parent}/app/src/main/launch/jvm.options", "-cp", str(jar)]
    repeat = ["--add-modules=jdk.incubator.vector", str(HERE / "WarmRuns.java"), str(runs)]
    printed = subprocess.check_output(
        [JAVA / "java", *options, *repeat, *arguments],
        cwd=folder,
        stderr=subprocess.DEVNULL,
        text=True,
    )
    cold = [seconds(launcher, "run", *arguments, folder=folder) for _ in range(runs)]
    report("a cold run", cold, "a warm one", [float(line) for line in printed.split()])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--launcher", type=Path, default=HERE.parent / "preflab")
    parser.add_argument("--rounds", type=int, default=15, help="of --help and of tasks")
    parser.add_argument("--runs", type=int, default=2, help="cold, and as many warm")
    parser.add_argument("--run", default="--task lava --method impec --seed 100")
    options = parser.parse_args()
    launcher = options.launcher.resolve()
    with tempfile.TemporaryDirectory() as folder:
        seconds(launcher, "--version", folder=Path(folder))  # Builds it, if need be.
        if options.rounds:
            time_starts(launcher, options.rounds, Path(folder))
        if options.runs:
            time_runs(launcher, shlex.split(options.run), options.runs, Path(folder))


if __name__ == "__main__":
    main()
