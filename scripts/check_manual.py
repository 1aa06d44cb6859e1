"""Runs the manual's blocks that are marked "sh quick", as they are printed.

    python scripts/check_manual.py [PAGE...]

Each page starts in an empty folder with the checkout's launcher and examples. A command that
serves the labelling page gets its questions answered, and is then stopped as by Ctrl-C.
"""

import re
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from urllib.parse import urlsplit

ROOT = Path(__file__).resolve().parents[1]
sys.path.append(str(ROOT / "benchmarks"))
from page_api import Rater, Server  # noqa: E402

JAVA_NOISE = re.compile(r"^(WARNING|INFO|SLF4J|Exception)|\]\[(warning|error)", re.MULTILINE)
STOPPED = 128 + signal.SIGTERM


def quick_commands(page: Path) -> list[str]:
    blocks = re.findall(r"^```sh quick\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL)
    return [line for block in blocks for line in re.split(r"(?<!\\)\n", block) if line.strip()]


def answer_questions(process: subprocess.Popen[str]) -> None:
    assert process.stdout is not None
    if address := re.search(r"http://\S+", process.stdout.readline()):
        rater = Rater(Server(address[0], urlsplit(address[0]).path.strip("/"), process.pid))
        # A run that teaches ends by itself after the last answer.
        left = rater.call("status")["budget"]
        while left and (question := rater.next_question()):
            first, second = (question[side]["observations"] for side in ("first", "second"))
            rater.answer(question, sum(row[0] for row in first) - sum(row[0] for row in second))
            left -= 1


def run(command: str, folder: Path) -> None:
    labels = command.startswith("./preflab label ")
    with (
        tempfile.TemporaryFile("w+") as log,
        subprocess.Popen(
            ["bash", "-c", f"exec {command}"],
            cwd=folder,
            stdout=subprocess.PIPE,
            stderr=log,
            text=True,
        ) as process,
    ):
        try:
            if labels or "--teacher human" in command:
                answer_questions(process)
            if labels:
                process.terminate()
            process.communicate(timeout=600)
        finally:
            process.kill()
        log.seek(0)
        errors = log.read()
    if process.returncode != (STOPPED if labels else 0) or JAVA_NOISE.search(errors):
        sys.exit(f"{errors}\nexit code {process.returncode}: {command}")


def main() -> None:
    pages = list(map(Path, sys.argv[1:])) or [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
    for page in pages:
        with tempfile.TemporaryDirectory(prefix="preflab manual ") as folder:
            for name in ("preflab", "examples"):
                Path(folder, name).symlink_to(ROOT / name)
            for command in quick_commands(page):
                start = time.perf_counter()
                run(command, Path(folder))
                print(f"{page.name}, {time.perf_counter() - start:.0f} s: {command}", flush=True)


if __name__ == "__main__":
    main()
