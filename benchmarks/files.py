"""Times preflab's file commands against pandas, h5py and pyarrow, and as the data grows tenfold.

    python benchmarks/files.py write FOLDER      # about 15 GB
    python benchmarks/files.py peers FOLDER [--steps N] [--kinds csv,h5]
    python benchmarks/files.py growth FOLDER [--kinds csv,h5] [--commands inspect,score]

preflab is timed as a whole process, with the start of Java; a peer only in its reading call.
"""

import argparse
import importlib
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import h5py
import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

PREFLAB = str(Path(__file__).resolve().parent.parent / "preflab")
SIZES = (1_000_000, 10_000_000)
OBSERVATIONS, ACTIONS, LENGTH = 32, 8, 1000
PART = 500_000  # Steps in one Parquet file, which comes to about LeRobot's 100 MB.
KINDS = ("csv", "npz", "h5", "gzip.h5", "minari", "lerobot")
MB = 1e6


def steps_of(part: int) -> dict[str, Any]:
    values = np.random.default_rng(part).standard_normal((PART, OBSERVATIONS + ACTIONS), "f4")
    index = part * PART + np.arange(PART)
    return {
        "observations": values[:, :OBSERVATIONS].copy(),
        "actions": values[:, OBSERVATIONS:].copy(),
        "rewards": values[:, 0] - values[:, 1],
        "terminals": index % LENGTH == LENGTH - 1,
        "episode": index // LENGTH,
        "step": index % LENGTH,
    }


def write_csv(path: Path, parts: list[dict[str, Any]]) -> None:
    csv = importlib.import_module("pyarrow.csv")  # Its types do not list these names.
    with path.open("wb") as file:
        for number, part in enumerate(parts):
            columns = {"episode": part["episode"], "step": part["step"], "reward": part["rewards"]}
            columns |= {f"x{i}": part["observations"][:, i] for i in range(OBSERVATIONS)}
            columns |= {f"action_{i}": part["actions"][:, i] for i in range(ACTIONS)}
            options = csv.WriteOptions(include_header=number == 0)
            csv.write_csv(pa.table(columns), file, options)


def write_lerobot(folder: Path, parts: list[dict[str, Any]]) -> None:
    (folder / "data").mkdir(parents=True)
    (folder / "meta/episodes/chunk-000").mkdir(parents=True)
    for number, part in enumerate(parts):
        columns = {
            "observation.state": pa.FixedSizeListArray.from_arrays(
                part["observations"].ravel(), OBSERVATIONS
            ),
            "action": pa.FixedSizeListArray.from_arrays(part["actions"].ravel(), ACTIONS),
            "next.reward": part["rewards"],
            "episode_index": part["episode"],
            "frame_index": part["step"],
        }
        pq.write_table(pa.table(columns), folder / f"data/{number}.parquet", row_group_size=LENGTH)
    index = np.arange(len(parts) * PART // LENGTH)
    episodes = {
        "episode_index": index,
        "length": 0 * index + LENGTH,
        "data/chunk_index": 0 * index,
        "data/file_index": index * LENGTH // PART,
    }
    pq.write_table(pa.table(episodes), folder / "meta/episodes/chunk-000/file-000.parquet")
    widths = {"observation.state": OBSERVATIONS, "action": ACTIONS, "next.reward": 1}
    features = {name: {"dtype": "float32", "shape": [width]} for name, width in widths.items()}
    info = {
        "codebase_version": "v3.0",
        "data_path": "data/{file_index}.parquet",
        "features": features,
    }
    (folder / "meta/info.json").write_text(json.dumps(info))


def write_minari(folder: Path, flat: dict[str, Any]) -> None:
    (folder / "data").mkdir(parents=True)
    (folder / "data/metadata.json").write_text("{}")
    with h5py.File(folder / "data/main_data.hdf5", "w", track_order=True) as file:
        for start in range(0, len(flat["rewards"]), LENGTH):
            for name, values in flat.items():
                path = f"episode_{start // LENGTH}/{name.replace('terminals', 'terminations')}"
                file.create_dataset(
                    path, data=values[start : start + LENGTH], maxshape=(None, *values.shape[1:])
                )


def write(folder: Path) -> None:
    folder.mkdir(parents=True)
    for steps in SIZES:
        parts = [steps_of(part) for part in range(steps // PART)]
        write_csv(folder / f"{steps}.csv", parts)
        write_lerobot(folder / f"{steps}.lerobot", parts)
        names = ("observations", "actions", "rewards", "terminals")
        flat: dict[str, Any] = {
            name: np.concatenate([part[name] for part in parts]) for name in names
        }
        np.savez(folder / f"{steps}.npz", **flat)
        write_minari(folder / f"{steps}.minari", flat)
        for kind, compression in {"h5": None, "gzip.h5": "gzip"}.items():
            with h5py.File(folder / f"{steps}.{kind}", "w") as file:
                for name, values in flat.items():
                    file.create_dataset(name, data=values, compression=compression)


def read_hdf5(path: Path) -> object:
    with h5py.File(path) as file:
        return [file[name][()] for name in file]


def read_minari(path: Path) -> object:
    with h5py.File(path / "data/main_data.hdf5") as file:
        return [[array[()] for array in group.values()] for group in file.values()]


PEERS: dict[str, tuple[str, Callable[[Path], object]]] = {
    "csv": ("pandas", pd.read_csv),
    "npz": ("NumPy", lambda path: dict(np.load(path))),
    "h5": ("h5py", read_hdf5),
    "gzip.h5": ("h5py", read_hdf5),
    "minari": ("h5py", read_minari),
    "lerobot": ("pyarrow", lambda path: pq.read_table(path / "data")),
}


def preflab(*arguments: object) -> tuple[float, float, float]:
    """Returns a command's wall seconds, its CPU seconds, and its peak resident megabytes."""
    start = time.perf_counter()
    process = subprocess.Popen(
        [PREFLAB, *map(str, arguments)], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE
    )
    assert process.stderr is not None
    errors = process.stderr.read()
    _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(errors.decode())
    return time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024 / MB


def warm(path: Path) -> None:
    """Brings the data into the page cache, so that neither side waits for the disk."""
    for file in path.rglob("*.*") if path.is_dir() else [path]:
        with file.open("rb") as source, open(os.devnull, "wb") as sink:
            shutil.copyfileobj(source, sink, 1 << 20)


def peers(folder: Path, kinds: list[str], steps: int) -> None:
    for kind in kinds:
        path = folder / f"{steps}.{kind}"
        warm(path)
        ours, our_cpu, _ = preflab("inspect", path)
        name, read = PEERS[kind]
        start, start_cpu = time.perf_counter(), time.process_time()
        held = read(path)
        theirs, their_cpu = time.perf_counter() - start, time.process_time() - start_cpu
        del held
        print(
            f"{kind:8} preflab {ours:5.2f} s (CPU {our_cpu:5.2f})"
            f"  {name:7} {theirs:5.2f} s (CPU {their_cpu:5.2f})"
            f"  {theirs / ours:.2f} times its speed",
            flush=True,
        )


def growth(folder: Path, kinds: list[str], commands: list[str]) -> None:
    limits = [2 * steps * (OBSERVATIONS + ACTIONS) * 4 / MB + 300 for steps in SIZES]
    for kind in kinds:
        results: dict[str, list[tuple[float, float, float]]] = {name: [] for name in commands}
        for steps in SIZES:
            data = folder / f"{steps}.{kind}"
            warm(data)
            with tempfile.TemporaryDirectory(dir=folder) as scratch:
                run = Path(scratch, "run")
                own = {"minari": "", "npz": ".npz", "h5": ".h5", "gzip.h5": ".h5"}.get(kind, ".csv")
                lines: dict[str, list[object]] = {
                    "inspect": [data],
                    "learn": [data, "--teacher", "oracle", "--out", run],
                    "score": [run, data, "--out", Path(scratch, "scored" + own)],
                }
                for name in commands:
                    results[name].append(preflab(name, *lines[name]))
        for name, (small, large) in results.items():
            print(
                f"{kind:8} {name:8} {small[0]:5.1f} s -> {large[0]:5.1f} s"
                f" ({large[0] / small[0]:4.1f} times; CPU {large[1] / small[1]:4.1f})"
                f"  {small[2]:4.0f} of {limits[0]:.0f} MB -> {large[2]:4.0f} of {limits[1]:.0f} MB",
                flush=True,
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("job", choices=["write", "peers", "growth"])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--steps", type=int, choices=SIZES, default=SIZES[-1])
    parser.add_argument("--kinds", default=",".join(KINDS))
    parser.add_argument("--commands", default="inspect,learn,score", help="score needs learn")
    options = parser.parse_args()
    if options.job == "write":
        write(options.folder)
        return
    preflab("--version")  # Builds it, if need be.
    if options.job == "peers":
        peers(options.folder, options.kinds.split(","), options.steps)
    else:
        growth(options.folder, options.kinds.split(","), options.commands.split(","))


if __name__ == "__main__":
    main()
