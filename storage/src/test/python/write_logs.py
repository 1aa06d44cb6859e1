"""Writes logs as people keep them, and in logs.json what preflab must make of each.

Usage: write_logs.py FOLDER

The values come from arithmetic, since release-0.1.json holds hashes of them.
"""

import gzip
import json
import sys
import zlib
from decimal import Decimal
from pathlib import Path
from typing import Any

import h5py
import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

FOLDER = Path(sys.argv[1])
CASES: dict[str, dict[str, Any]] = {}

LENGTHS = [6, 10, 4, 10, 8, 5]
TERMINATED = [True, False, True, False, True, True]
ENDS = np.cumsum(LENGTHS)
ROW = np.arange(ENDS[-1])
EPISODE = np.repeat(np.arange(len(LENGTHS)), LENGTHS)
STEP = ROW - (ENDS - LENGTHS)[EPISODE]
LAST = np.isin(ROW, ENDS - 1)
TERMINAL = LAST & np.array(TERMINATED)[EPISODE]
TIMEOUT = LAST & ~TERMINAL
NEVER = [False] * len(LENGTHS)


def values(*shape: int, seed: int = 0) -> Any:
    index = np.arange(np.prod(shape)) + 1000 * seed + 1
    return ((index * index * 7919 % 1009 - 504) / 64).reshape(shape).astype("f4")


X, U, R = values(len(ROW), 2), values(len(ROW), 2, seed=1), values(len(ROW), seed=2)
NORTHING = 5_400_000.125 + values(len(ROW), seed=3).astype("f8") / 500


def expect(name: str, **expected: Any) -> Path:
    """Unless told otherwise, a log holds the usual episodes."""
    usual = {"lengths": LENGTHS, "terminated": TERMINATED, "observations": X}
    CASES[name] = expected if "error" in expected else usual | expected
    return FOLDER / name


def arrays(path: Path, **named: Any) -> None:
    if path.suffix == ".npz":
        np.savez(path, **named)
    else:
        with h5py.File(path, "w") as file:
            file.update(named)


def flat(path: Path, **more: Any) -> None:
    arrays(path, **({"observations": X, "actions": U, "rewards": R} | more))


def table(path: Path, without: str = "", **more: Any) -> None:
    usual = {"episode": EPISODE, "x": X[:, 0], "y": X[:, 1], "action": U[:, 0], "reward": R}
    usual |= {"terminated": TERMINAL}
    frame = pd.DataFrame({k: v for k, v in usual.items() if k not in without.split()} | more)
    frame = frame.astype({name: "f8" for name in frame if frame[name].dtype == "f4"})
    frame.to_parquet(path) if path.suffix == ".parquet" else frame.to_csv(path, index=False)


def flags() -> None:
    spellings: list[dict[str, Any]] = [
        {"terminated": TERMINAL, "truncated": TIMEOUT},
        {"is_terminal": TERMINAL, "is_last": LAST},
        {"terminations": TERMINAL, "is_first": STEP == 0},
        {"dones": LAST, "timeouts": TIMEOUT},
        {"Done": LAST, "TimeLimit.truncated": TIMEOUT},
        {"done": LAST, "terminal": TERMINAL},
        {"not_done": ~TERMINAL, "truncation": TIMEOUT},
        {"done": LAST},  # The two longest episodes show the time limit.
    ]
    for i, named in enumerate(spellings):
        flat(expect(f"flags-{i}.npz"), **named)
        table(expect(f"flags-{i}.csv"), "episode terminated", **named)
        table(expect(f"flags-{i}.parquet"), "terminated", **named)
    flat(expect("infos.h5"), dones=LAST, **{"infos/TimeLimit.truncated": TIMEOUT})
    flat(expect("starts.npz", terminated=NEVER), episode_starts=STEP == 0)
    flat(expect("start-positions.npz", terminated=NEVER), episode_starts=ENDS - LENGTHS)
    flat(expect("end-positions.h5"), episode_ends=ENDS, terminals=TERMINAL)
    flat(expect("lengths.npz", terminated=NEVER), episode_lengths=LENGTHS)
    flat(expect("ids.npz", ids=list("567890"), terminated=NEVER), episode_ids=(EPISODE + 5) % 10)
    flat(expect("ids-again.npz"), episode=EPISODE % 3, terminals=TERMINAL, timeouts=TIMEOUT)
    arrays(expect("singular.npz"), obs=X, action=U, reward=R, done=LAST, timeout=TIMEOUT)
    following = np.where(LAST[:, None], 99, np.roll(X, -1, 0))
    flat(expect("resets.h5"), terminals=TERMINAL, next_observations=following)
    flat(
        expect("no-timeouts.h5", lengths=[6, 14, 18, 5], terminated=[True] * 4), terminals=TERMINAL
    )
    flat(expect("no-ends.npz", error="nothing says where episodes end"))
    table(expect("steps-only.csv"), "episode", step=STEP + 1)
    table(expect("eps-id.csv"), "episode", eps_id=EPISODE * 77)
    table(expect("no-ends.csv", error="no column 'episode'"), "episode terminated")
    table(expect("copies.csv"), episode=EPISODE // 2, step=STEP, env_id=EPISODE % 2)


def flags_that_stay_on() -> None:
    step = np.arange(80) % 20
    near = (np.arange(80) // 20 % 2 == 0) & (step >= 12) & (step != 15)
    seen, late = values(80, 2), step == 19
    maze = {"lengths": [20] * 4, "terminated": [False] * 4, "observations": seen}
    maze["note"] = "only at timeouts"
    steps = {"observations": seen, "actions": seen, "rewards": near * 1.0}
    arrays(expect("maze.npz", **maze), **steps, terminals=near, timeouts=late)
    arrays(expect("maze-done.h5", **maze), **steps, dones=near | late, timeouts=late)
    columns = {"x": seen[:, 0], "y": seen[:, 1], "terminals": near, "timeouts": late}
    table(expect("maze.csv", **maze), "episode action reward terminated", **columns)
    maze |= {"terminated": [True] * 4, "note": "at the last of them"}
    arrays(expect("held.npz", **maze), **steps, terminals=step >= 16)
    hands = [1, 1, 2, 1, 1, 1, 3, 1, 1, 2] * 3 + [1]
    over = np.isin(ROW, np.cumsum(hands) - 1)
    blackjack = expect("blackjack.npz", lengths=hands, terminated=[True] * len(hands))
    flat(blackjack, terminals=over, timeouts=ROW[-1] == ROW)


def padded(steps: Any, fill: float = 0, more: int = 0) -> Any:
    stack = np.full((len(LENGTHS), max(LENGTHS) + more, *steps.shape[1:]), fill, steps.dtype)
    stack[EPISODE, STEP] = steps
    return stack


def episode_axes() -> None:
    steps = {"observations": padded(X), "actions": padded(U), "rewards": padded(R)}
    arrays(expect("zeros.npz", terminated=NEVER, note="padding"), **steps)
    arrays(expect("padded.npz"), **steps, terminals=padded(TERMINAL), timeouts=padded(TIMEOUT))
    junk = steps | {"observations": padded(X, 7, more=1), "actions": padded(U, 7)}
    arrays(expect("stays-done.h5"), **junk, dones=padded(LAST, True))
    arrays(expect("own-lengths.npz"), **junk, lengths=LENGTHS, terminals=TERMINATED)
    arrays(expect("mask.npz", terminated=NEVER), **junk, mask=padded(ROW >= 0))
    wide = values(3, 40, 30)
    whole = {"lengths": [40] * 3, "terminated": [False] * 3, "observations": wide.reshape(-1, 30)}
    arrays(expect("no-images.npz", **whole), observations=wide, actions=np.ones((3, 40), int))
    seen, done = values(12, 2, 3), np.zeros((12, 2), bool)
    done[[3, 8], 0] = done[6, 1] = True
    path = expect(
        "buffer.npz",
        lengths=[4, 5, 3, 7, 5],
        terminated=[True, True, False, True, False],
        observations=seen.swapaxes(0, 1).reshape(-1, 3),
    )
    arrays(path, observations=seen, actions=seen, rewards=seen[..., 0], dones=done)


def vectors() -> None:
    forms = {
        "numpy": lambda row: str(row),
        "lists": lambda row: str(row.tolist()),
        "tuples": lambda row: str(tuple(row.tolist())),
        "reprs": lambda row: repr(row),
        "scalars": lambda row: str(list(row)),
        "tensors": lambda row: f"tensor([{row[0]},\n {row[1]}], device='cuda:0')",
    }
    names = {"names": ["state_0", "state_1"], "actions": ["action_0", "action_1"]}
    for form, spell in forms.items():
        cells = {"state": [spell(row) for row in X], "action": [spell(row) for row in U]}
        table(expect(f"vectors-{form}.csv", **names), "x y", **cells)
    table(expect("vectors.parquet", **names), "x y", state=list(X), action=list(U))
    beside = expect("vector-beside.csv", observations=np.c_[X, U])
    table(beside, pos=[str(row.tolist()) for row in U])
    ragged = [[1.0] * (2 + (row == 5)) for row in ROW]
    table(expect("ragged.csv", error="differ in length"), pos=ragged)
    table(expect("ragged.parquet", error="it has 3 values, not 2"), pos=ragged)
    table(expect("cut.csv", error="left out the middle"), pos=[str(np.ones(2000))] * len(ROW))


def gaps() -> None:
    holed, held = X.copy(), X.copy()
    holed[[2, 3, 6], 0], held[[2, 3, 6], 0] = np.nan, X[[1, 1, 7], 0]
    filled = {"observations": held, "note": "lacks 3 of its values"}
    for ending in ("csv", "parquet"):
        table(expect(f"gaps.{ending}", **filled), x=holed[:, 0])
    table(expect("none.csv", **filled), x=["None" if np.isnan(x) else x for x in holed[:, 0]])
    flat(expect("gaps.npz", **filled), observations=holed, terminals=TERMINAL, timeouts=TIMEOUT)
    contact = [None if row == 1 else bool(row % 3) for row in ROW]
    touched = np.c_[X, (ROW % 3 > 0) & (ROW != 1)]
    table(expect("late-booleans.csv", observations=touched), contact=contact)
    table(expect("many-gaps.csv", error="too many"), x=np.where(ROW % 2, np.nan, X[:, 0]))
    table(expect("lost.csv", error="throughout the episode"), x=np.where(EPISODE == 2, np.nan, R))
    first = np.where(STEP == 0, np.nan, R)
    table(expect("reset-reward.csv", rewards=np.nan_to_num(first)), reward=first)
    table(expect("lost-reward.csv", error="step 2"), reward=np.where(ROW == 2, np.nan, R))
    shorter = {"lengths": [n - 1 for n in LENGTHS], "observations": X[~LAST], "last": X[LAST]}
    table(expect("reset-rows.csv", **shorter, rewards=R[STEP > 0]), reward=first, action=first)
    final = np.where(LAST, np.nan, R)
    table(expect("final-rows.csv", **shorter, rewards=R[~LAST]), reward=final, action=final)


def non_inputs() -> None:
    extras = {
        "success": TERMINAL,
        "is_episode_successful": EPISODE % 2,
        "run_id": EPISODE // 2,
        "seed": EPISODE + 40,
        "policy": np.where(EPISODE % 2, "expert", "random"),
        "video": [f"clip{episode}.mp4" for episode in EPISODE],
        "info.progress": R,
        "episode_length": np.array(LENGTHS)[EPISODE],
        "next_x": U[:, 0],
        "next_y": U[:, 1],
    }
    for ending in ("csv", "parquet"):
        table(expect(f"extras.{ending}", names=["x", "y"], note="'run_id'"), **extras)
    table(expect("next.csv", last=U[LAST]), next_x=U[:, 0], next_y=U[:, 1], action_logp=R)
    states = np.c_[X, ROW % 3, EPISODE]
    table(expect("states.csv", observations=states), lane_id=ROW % 3, goal=EPISODE)


def offsets() -> None:
    moved = NORTHING.copy()
    moved[9] = np.nan
    far = {"observations": np.c_[NORTHING, X[:, 1]], "shifted": 1}
    for ending in ("csv", "parquet"):
        table(expect(f"far.{ending}", **far), x=NORTHING)
    ends = {"terminals": TERMINAL, "timeouts": TIMEOUT}
    for ending in ("npz", "h5"):
        flat(expect(f"far.{ending}", **far), observations=far["observations"], **ends)
    degrees = 481_234_567 + (X * 64).astype("i4")
    flat(expect("far-integers.npz", observations=degrees, shifted=2), observations=degrees, **ends)
    held = np.c_[np.where(ROW == 9, NORTHING[8], moved), X[:, 1]]
    table(expect("far-gap.csv", observations=held, shifted=1), x=moved)


def containers() -> None:
    table(expect("packed.csv.gz"))
    (FOLDER / "parts").mkdir()
    for episode in range(len(LENGTHS)):
        rows = episode == EPISODE
        part = pd.DataFrame({"x": X[rows, 0], "y": X[rows, 1], "done": LAST[rows]})
        part.to_parquet(expect("parts") / f"run{episode}.parquet")
    typed = {
        "episode": 2**60 + EPISODE,
        "when": pd.to_datetime(ROW, unit="s"),
        "x": [Decimal(f"{x:.6f}") for x in X[:, 0]],
        "arm": [{"y": y, "hand": "left"} for y in X[:, 1]],
        "terminated": TERMINAL,
    }
    pq.write_table(pa.table(typed), expect("typed.parquet", names=["x", "arm.y"]))
    expect("pickle.gz", error="pickle").write_bytes(gzip.compress(b"\x80\x04data"))
    header = ",".join(f"c{i}" for i in range(17_000))
    wide = expect("wide.csv", error="17,000 columns are past the limit")
    wide.write_text(f"episode,{header}\n" + "0," * 17_000 + "0\n")


def filtered(path: Path, **options: Any) -> Any:
    file = h5py.File(path, "w")
    file.update(terminals=TERMINAL, timeouts=TIMEOUT)
    file.create_dataset("observations", X.shape, "f4", chunks=(16, 2), **options)
    return file


def filters() -> None:
    with filtered(expect("lzf-checksum.h5"), compression="lzf", fletcher32=True) as file:
        file["observations"][:] = X
    with filtered(expect("masks.h5"), compression="gzip", shuffle=True) as file:
        array = file["observations"]
        array[:] = X
        array.id.write_direct_chunk((0, 0), X[:16].tobytes(), filter_mask=3)
        array.id.write_direct_chunk((16, 0), zlib.compress(X[16:32].tobytes()), filter_mask=1)
    unwritten = np.where(ROW[:, None] < 16, X, 2.5)
    with filtered(expect("fill.h5", observations=unwritten), fillvalue=2.5) as file:
        file["observations"][:16] = X[:16]
    with filtered(expect("bad-sum.h5", error="checksum is wrong"), fletcher32=True) as file:
        file["observations"].id.write_direct_chunk((0, 0), X[:16].tobytes() + b"sums")
    with filtered(expect("scaled.h5", error="filter scaleoffset"), scaleoffset=2) as file:
        file["observations"][:] = X


def stated_actions() -> None:
    ends = {"terminals": TERMINAL, "episode_terminals": LAST}
    choices = [str(i) for i in range(71)]
    stated = expect("discrete.h5", actions=choices)
    flat(stated, **ends, actions=(ROW[:, None] % 2 * 70).astype("f4"), discrete_action=True)
    flat(expect("amounts.h5", actions=["action_0"]), **ends, actions=ROW % 3, discrete_action=False)


def box(*shape: int, dtype: str = "float32") -> dict[str, Any]:
    bound = np.full(shape, 9)
    bounds = {"low": (-bound).tolist(), "high": bound.tolist()}
    return {"type": "Box", "dtype": dtype, "shape": shape} | bounds


def minari(path: Path, spaces: list[Any], **steps: Any) -> None:
    (path / "data").mkdir(parents=True)
    names = ("observation_space", "action_space")
    metadata = {name: json.dumps(space) for name, space in zip(names, spaces, strict=True)}
    (path / "data/metadata.json").write_text(json.dumps(metadata))
    with h5py.File(path / "data/main_data.hdf5", "w") as file:
        for name, rows in (steps | {"terminations": TERMINAL}).items():
            for episode in range(len(LENGTHS)):
                file[f"episode_{episode}/{name}"] = rows[episode == EPISODE]


def declared_spaces() -> None:
    gear = {"type": "Discrete", "start": 2, "n": 2}
    parts = {"vel": box(1), "pos": box(1), "gear": gear, "time": box()}
    steps = {"observations/vel": X[:, :1], "observations/pos": X[:, 1:], "observations/time": R}
    steps["observations/gear"] = 2 + ROW % 2
    seen = {
        "names": ["vel", "pos", "gear=2", "gear=3"],
        "observations": np.c_[X, 1 - ROW % 2, ROW % 2],
    }
    observed = {"type": "Dict", "subspaces": parts}
    minari(
        expect("dict", **seen, actions=["2", "3"]), [observed, gear], **steps, actions=2 + ROW % 2
    )
    backwards = {"type": "Discrete", "start": -1, "n": 3}
    path = expect("negative", actions=["-1", "0", "1"])
    minari(path, [box(2), backwards], observations=X, actions=ROW % 3 - 1)
    acted = {"type": "Dict", "subspaces": {"push": box(1), "grip": gear}}
    steps = {"actions/push": U[:, :1], "actions/grip": 2 + ROW % 2, "observations": X}
    minari(expect("dict-actions", actions=["action.push", "action.grip"]), [box(2), acted], **steps)
    far = np.c_[NORTHING, X[:, 1]]
    path = expect("far-minari", observations=far, shifted=1)
    minari(path, [box(2, dtype="float64"), box(2)], observations=far, actions=U)


def lerobot(path: Path, **more: Any) -> None:
    """Its second file is not listed at all."""
    steps = {"observation.state": X, "action": U} | more
    frame = pd.DataFrame({name: list(rows) for name, rows in steps.items()})
    frame["episode_index"], frame["frame_index"] = EPISODE, STEP
    for folder in ("data/chunk-000", "meta/episodes/chunk-000"):
        (path / folder).mkdir(parents=True)
    listed = {"episode_index": range(len(LENGTHS)), "length": LENGTHS}
    listed |= {"data/chunk_index": 0, "data/file_index": 0}
    pd.DataFrame(listed).to_parquet(path / "meta/episodes/chunk-000/file-000.parquet")
    for file, rows in enumerate(np.split(ROW, [ENDS[2]] if path.name == "mislisted" else [])):
        frame.iloc[rows].to_parquet(path / f"data/chunk-000/file-{file}.parquet", index=False)
    features = {k: {"dtype": v.dtype.name, "shape": v.shape[1:] or [1]} for k, v in steps.items()}
    info = {"codebase_version": "v3.0", "fps": 30, "features": features}
    info["data_path"] = "data/chunk-{chunk_index:03d}/file-{file_index}.parquet"
    (path / "meta/info.json").write_text(json.dumps(info))


def robots() -> None:
    lerobot(expect("mislisted", terminated=NEVER), **{"next.done": LAST})
    lerobot(expect("timed"), **{"next.done": LAST, "next.truncated": TIMEOUT})
    extras = {"is_episode_successful": EPISODE < 3, "complementary_info.penalty": R}
    lerobot(expect("outcomes"), **extras, **{"next.done": LAST, "next.success": TERMINAL})
    with h5py.File(expect("robomimic.h5", last=U[LAST]), "w") as file:
        for name, rows in {"obs/pos": X, "next_obs/pos": U, "actions": U, "dones": LAST}.items():
            for episode in range(len(LENGTHS)):
                file[f"data/demo_{episode}/{name}"] = rows[episode == EPISODE]


if __name__ == "__main__":
    kinds = [flags, flags_that_stay_on, episode_axes, vectors, gaps, non_inputs, offsets]
    for write in [*kinds, containers, filters, stated_actions, declared_spaces, robots]:
        write()
    (FOLDER / "logs.json").write_text(json.dumps(CASES, default=np.ndarray.tolist))
