"""Writes the same episodes in every layout that preflab reads, and some broken files.

Usage: write_samples.py FOLDER
"""

import io
import json
import pickle
import shutil
import sys
from pathlib import Path
from typing import Any

import h5py
import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

# More than ten episodes, so that an order by name would be wrong.
LENGTHS = [7, 1, 12, 5, 9, 3, 4, 40, 2, 6, 8, 5]
STEPS = sum(LENGTHS)
ENDS = np.cumsum(LENGTHS)
SLICES = [slice(end - length, end) for end, length in zip(ENDS, LENGTHS, strict=True)]

# Eighths are exact in every float type, float16 included.
RANDOM = np.random.default_rng(0)
OBSERVATIONS = RANDOM.integers(-999, 999, (STEPS, 6)).astype("f4") / 8
ACTIONS = RANDOM.integers(-8, 8, (STEPS, 2)).astype("f4") / 8
REWARDS = RANDOM.integers(-99, 99, STEPS).astype("f4") / 8
LAST = np.isin(np.arange(STEPS), ENDS - 1)
TERMINALS = np.isin(np.arange(STEPS), ENDS[::2] - 1)
FLAT: dict[str, Any] = {
    "observations": OBSERVATIONS,
    "actions": ACTIONS,
    "rewards": REWARDS,
    "terminals": TERMINALS,
    "timeouts": LAST & ~TERMINALS,
}
POINTER = b"version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 1\n"
ENCODINGS: list[dict[str, Any]] = [
    {},
    {"compression": "gzip", "use_dictionary": False},
    {"data_page_version": "2.0", "data_page_size": 1, "write_batch_size": 5},
    {"compression": "none", "data_page_version": "2.0", "use_dictionary": False},
    {
        "compression": "lz4",
        "use_dictionary": False,
        "column_encoding": {
            "state.list.element": "BYTE_STREAM_SPLIT",
            "frame_index": "DELTA_BINARY_PACKED",
        },
    },
]


def hdf5(path: Path, arrays: dict[str, Any], libver: Any = None, **options: Any) -> None:
    with h5py.File(path, "w", libver=libver) as file:
        for name, values in arrays.items():
            file.create_dataset(name, data=values, **options)


def flat_files(folder: Path) -> None:
    def changed(**arrays: Any) -> dict[str, Any]:
        return FLAT | arrays

    np.savez(folder / "plain.npz", **changed(infos=np.array([{}], dtype=object)))
    fortran = np.asfortranarray(OBSERVATIONS.reshape(STEPS, 2, 3), "f8")
    np.savez_compressed(folder / "fortran.npz", **changed(observations=fortran))
    np.savez(
        folder / "types.npz",
        **changed(observations=OBSERVATIONS.astype("f2"), actions=ACTIONS.astype(">f8")),
    )
    hdf5(folder / "big-endian.h5", changed(observations=OBSERVATIONS.astype(">f4")), chunks=True)
    hdf5(folder / "lzf.h5", FLAT, compression="lzf")
    hdf5(folder / "shuffled.h5", FLAT, compression="gzip", shuffle=True, fletcher32=True)
    hdf5(folder / "v110.h5", FLAT, libver=("v110", "v110"), compression="gzip")
    unfinished = LAST.astype("f4")
    unfinished[-1] = 0
    d3rlpy = changed(rewards=REWARDS[:, None], episode_terminals=unfinished)
    d3rlpy["terminals"] = TERMINALS | (np.arange(STEPS) == 2)
    del d3rlpy["timeouts"]
    hdf5(folder / "d3rlpy.h5", d3rlpy)
    with h5py.File(folder / "chunks.h5", "w", userblock_size=512) as file:
        file.create_dataset(
            "observations", data=OBSERVATIONS.reshape(STEPS, 2, 3), chunks=(5, 1, 2)
        )
        for name in ("actions", "rewards", "terminals"):
            file[name] = FLAT[name]
        timeouts = file.create_dataset("timeouts", (STEPS,), bool, chunks=(4,))
        timeouts[np.flatnonzero(FLAT["timeouts"])] = True
    np.savez(
        folder / "imitation.npz",
        obs=np.insert(OBSERVATIONS, ENDS, 0, axis=0),
        acts=ACTIONS,
        rews=REWARDS,
        terminal=TERMINALS[ENDS - 1],
        indices=ENDS[:-1],
        infos=np.array([{}], dtype=object),
    )


def minari(folder: Path) -> None:
    """Nested spaces, with JPEG bytes, text, and episodes that lack their last observation."""
    (folder / "data").mkdir(parents=True)
    with h5py.File(folder / "data/main_data.hdf5", "w", track_order=True) as file:
        for index, rows in enumerate(SLICES):
            observed = np.pad(OBSERVATIONS[rows], ((0, index % 2), (0, 0)))
            group = file.create_group(f"episode_{index}")
            group.attrs.update(
                id=index, seed=np.uint64(2**63 + index), rewards_sum=REWARDS[rows].sum()
            )
            group["observations/arm/_index_0"] = observed[:, :2]
            group["observations/arm/_index_1"] = observed[:, 2]
            group["observations/goal"] = observed[:, 3:]
            group["observations/camera"] = np.zeros((len(observed), 200), "u1")
            group["observations/mission"] = ["go"] * len(observed)
            group["actions"] = ACTIONS[rows]
            group.create_dataset("rewards", data=REWARDS[rows], compression="gzip")
            group["terminations"] = TERMINALS[rows]
            group["truncations"] = FLAT["timeouts"][rows]
            group["infos/success"] = TERMINALS[rows]
    box = {"type": "Box", "shape": [2], "low": [-np.inf, -np.inf]}
    image = {"type": "Box", "dtype": "uint8", "shape": [32, 32, 3]}
    metadata = {
        "observation_space": json.dumps({"type": "Dict", "subspaces": {"camera": image}}),
        "action_space": json.dumps(box),
    }
    (folder / "data/metadata.json").write_text(json.dumps(metadata))


def robomimic(path: Path, raw: bool) -> None:
    with h5py.File(path, "w") as file:
        file["mask/train"] = [b"demo_0"]
        for index, rows in enumerate(SLICES):
            group = file.create_group(f"data/demo_{index}")
            group["actions"] = ACTIONS[rows].astype("f8")
            group["states"] = OBSERVATIONS[rows] if raw else np.zeros((LENGTHS[index], 9))
            if not raw:
                group["obs/agentview_image"] = np.zeros((LENGTHS[index], 32, 32, 3), "u1")
                group["obs/object"] = OBSERVATIONS[rows, :3]
                group["obs/robot0_eef_pos"] = OBSERVATIONS[rows, 3:]
                group["rewards"] = REWARDS[rows]
                group["dones"] = TERMINALS[rows].astype("i8")


def lerobot_table(state: str, action: str) -> Any:
    frames = np.concatenate([np.arange(length) for length in LENGTHS])
    return pa.table(
        {
            state: pa.FixedSizeListArray.from_arrays(OBSERVATIONS.ravel(), 6),
            action: pa.array(ACTIONS.astype("f8").tolist()),
            "next.reward": REWARDS,
            "next.done": TERMINALS,
            "timestamp": (frames / 10).astype("f4"),
            "frame_index": frames,
            "episode_index": np.repeat(np.arange(len(LENGTHS)), LENGTHS),
            "index": np.arange(STEPS),
            "task_index": np.zeros(STEPS, "i8"),
        }
    )


def lerobot_info(folder: Path, table: Any, **fields: Any) -> None:
    state, action, *scalars = table.column_names
    features: dict[str, Any] = {
        state: {"dtype": "float32", "shape": [6], "names": list("abcdef")},
        action: {"dtype": "float64", "shape": [2], "names": {"motors": ["a", "b"]}},
        "observation.images.top": {"dtype": "video", "shape": [48, 64, 3]},
        "observation.images.wrist": {"dtype": "video", "shape": [48, 64, 3]},
    }
    features |= {name: {"dtype": "float32", "shape": [1], "names": None} for name in scalars}
    put(folder / "meta/info.json", json.dumps({"fps": 10, "features": features} | fields).encode())


def put(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)


def put_table(path: Path, table: Any, **options: Any) -> None:
    buffer = io.BytesIO()
    pq.write_table(table, buffer, **options)
    put(path, buffer.getvalue())


def lerobot_2(folder: Path) -> None:
    table = lerobot_table("state", "actions")
    lerobot_info(
        folder,
        table,
        codebase_version="v2.1",
        chunks_size=5,
        data_path="data/chunk-{episode_chunk:03d}/episode_{episode_index:06d}.parquet",
        video_path="videos/chunk-{episode_chunk:03d}/{video_key}/episode_{episode_index:06d}.mp4",
    )
    lines = [json.dumps({"episode_index": i, "length": n}) for i, n in enumerate(LENGTHS)]
    put(folder / "meta/episodes.jsonl", "\n".join(lines).encode())
    for i, rows in enumerate(SLICES):
        path = folder / f"data/chunk-{i // 5:03d}/episode_{i:06d}.parquet"
        put_table(path, table[rows], **ENCODINGS[i % len(ENCODINGS)])
        put(
            folder / f"videos/chunk-{i // 5:03d}/observation.images.top/episode_{i:06d}.mp4",
            b"video",
        )


def lerobot_3(folder: Path) -> None:
    table = lerobot_table("observation.state", "action")
    lerobot_info(
        folder,
        table,
        codebase_version="v3.0",
        data_path="data/chunk-{chunk_index:03d}/file-{file_index:03d}.parquet",
        video_path="videos/{video_key}/chunk-{chunk_index:03d}/file-{file_index:03d}.mp4",
    )
    put_table(folder / "data/chunk-000/file-000.parquet", table[: ENDS[7]], row_group_size=11)
    put_table(folder / "data/chunk-000/file-001.parquet", table[ENDS[7] :], compression="zstd")
    indexes = np.arange(len(LENGTHS))
    episodes = {
        "episode_index": indexes,
        "length": LENGTHS,
        "data/chunk_index": 0 * indexes,
        "data/file_index": indexes // 8,
    }
    for camera, content in {"top": b"video", "wrist": POINTER}.items():
        key = f"videos/observation.images.{camera}"
        episodes |= {
            f"{key}/chunk_index": 0 * indexes,
            f"{key}/file_index": 0 * indexes,
            f"{key}/from_timestamp": (ENDS - LENGTHS) / 10,
        }
        put(folder / key / "chunk-000/file-000.mp4", content)
    put_table(folder / "meta/episodes/chunk-000/file-000.parquet", pa.table(episodes))


def many_episodes(path: Path) -> None:
    """So many that the B-tree of their names has four levels, and its heap has nested blocks."""
    with h5py.File(path, "w", track_order=True) as file:
        for index in range(3):
            file[f"episode_{index}/observations"] = [[float(index)]]
        for index in range(3, 30_000):
            file.id.links.create_hard(b"episode_%d" % index, file.id, b"episode_%d" % (index % 3))


def broken_files(folder: Path) -> None:
    holed = OBSERVATIONS.copy()
    holed[10, 4] = np.inf
    faults: dict[str, dict[str, Any]] = {
        "inf": {"observations": holed},
        "objects": {"observations": np.array([[1], [1, 2]], dtype=object)},
        "short": {"rewards": REWARDS[1:]},
    }
    for name, arrays in faults.items():
        np.savez(folder / f"{name}.npz", **(FLAT | arrays))
    put(folder / "pickle.npz", pickle.dumps(FLAT))
    for name in ("plain.npz", "d3rlpy.h5"):
        put(folder / f"cut-{name}", (folder / name).read_bytes()[:3000])
    with h5py.File(folder / "huge.h5", "w") as file:
        file.create_dataset("observations", (10**9, 40), "f4", chunks=(1, 40))[0] = 1
        file["terminals"] = TERMINALS
    shutil.copytree(folder / "lerobot-3", folder / "no-lfs")
    put(folder / "no-lfs/data/chunk-000/file-001.parquet", POINTER)
    for name, rows in {
        "ragged": [[0.0], [0.0, 1.0, 2.0]],
        "hole": [None, [None, 2.0]],
    }.items():
        file = (
            shutil.copytree(folder / "lerobot-2", folder / name)
            / "data/chunk-001/episode_000008.parquet"
        )
        put_table(file, pq.read_table(file).set_column(1, "actions", pa.array(rows)))
    info = shutil.copytree(folder / "lerobot-3", folder / "escaping") / "meta/info.json"
    info.write_text(info.read_text().replace("videos/{", "../{"))


def main(folder: Path) -> None:
    expected = {name: values.tolist() for name, values in FLAT.items()} | {"lengths": LENGTHS}
    put(folder / "expected.json", json.dumps(expected).encode())
    flat_files(folder)
    minari(folder / "minari")
    robomimic(folder / "robomimic.hdf5", raw=False)
    robomimic(folder / "robomimic-raw.hdf5", raw=True)
    lerobot_2(folder / "lerobot-2")
    lerobot_3(folder / "lerobot-3")
    many_episodes(folder / "many.hdf5")
    broken_files(folder)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
