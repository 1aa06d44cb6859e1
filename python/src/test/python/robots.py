"""A robot that pushes a block to the right. Only the camera sees the block."""

import json
import os

import av
import h5py
import numpy as np
import pandas as pd

SIDE, STEPS, FPS = 64, 10, 10
CAMERA = "observation.images.top"
FEATURES = {
    "observation.state": {"dtype": "float32", "shape": (2,), "names": ["elbow", "wrist"]},
    "action": {"dtype": "float32", "shape": (2,), "names": ["elbow", "wrist"]},
    CAMERA: {"dtype": "video", "shape": (SIDE, SIDE, 3), "names": ["height", "width", "channels"]},
}


def play(skill, random, wall=90):
    frames = np.full((STEPS, SIDE, SIDE, 3), 90, np.uint8)
    frames[:, :20] = wall
    row = random.integers(34, 40)
    for frame, column in zip(
        frames, np.linspace(4, 4 + 46 * skill, STEPS).astype(int), strict=True
    ):
        frame[row : row + 10, column : column + 10] = 230, 40, 40
    state, action = random.normal(size=(2, STEPS, 2)).astype("f4")
    return {"observation.state": state, "action": action, CAMERA: frames}


def comparisons(skills, count, names=None):
    pairs = [np.random.default_rng(i).choice(len(skills), 2, False) for i in range(count)]
    names = names or range(len(skills))
    return [(names[a], names[b], "first" if skills[a] > skills[b] else "second") for a, b in pairs]


def write_video(file, frames, codec="mpeg4"):
    file.parent.mkdir(parents=True, exist_ok=True)
    with av.open(str(file), "w") as box:
        stream = box.add_stream(codec, FPS, {"qmax": "3"} if codec == "mpeg4" else {})
        stream.width = stream.height = SIDE
        for frame in frames:
            box.mux(stream.encode(av.VideoFrame.from_ndarray(frame, "rgb24")))
        box.mux(stream.encode())


def write_lerobot(episodes, folder):
    from lerobot.datasets import LeRobotDataset

    dataset = LeRobotDataset.create("lab/push", FPS, FEATURES, root=folder)
    for episode in episodes:
        for step in range(STEPS):
            dataset.add_frame({key: rows[step] for key, rows in episode.items()} | {"task": "push"})
        dataset.save_episode()
    dataset.finalize()
    if hasattr(os, "sched_setscheduler"):
        # As root, the AV1 encoder leaves this process at real-time priority, to stall all others.
        os.sched_setscheduler(0, os.SCHED_OTHER, os.sched_param(0))


def write_lerobot_2(episodes, folder):
    """Version 2.1, which today's library can only convert."""
    info = {
        "codebase_version": "v2.1",
        "robot_type": None,
        "fps": FPS,
        "total_episodes": len(episodes),
        "total_frames": STEPS * len(episodes),
        "total_tasks": 1,
        "total_videos": len(episodes),
        "total_chunks": 1,
        "chunks_size": 1000,
        "splits": {"train": f"0:{len(episodes)}"},
        "data_path": "data/chunk-{episode_chunk:03d}/episode_{episode_index:06d}.parquet",
        "video_path": "videos/chunk-{episode_chunk:03d}/{video_key}/"
        "episode_{episode_index:06d}.mp4",
        "features": dict(FEATURES),
    }
    lines = {"tasks": [{"task_index": 0, "task": "push"}], "episodes": [], "episodes_stats": []}
    for number, episode in enumerate(episodes):
        place = {"episode_chunk": 0, "episode_index": number, "video_key": CAMERA}
        write_video(folder / info["video_path"].format(**place), episode[CAMERA], "h264")
        steps = np.arange(STEPS)
        counters = {
            "timestamp": (steps / FPS).astype("f4"),
            "frame_index": steps,
            "episode_index": 0 * steps + number,
            "index": steps + STEPS * number,
            "task_index": 0 * steps,
        }
        info["features"] |= {
            key: {"dtype": own.dtype.name, "shape": [1], "names": None}
            for key, own in counters.items()
        }
        columns = {key: episode[key] for key in ("observation.state", "action")} | counters
        file = folder / info["data_path"].format(**place)
        file.parent.mkdir(parents=True, exist_ok=True)
        pd.DataFrame({key: list(rows) for key, rows in columns.items()}).to_parquet(file)
        stats = {
            key: {
                name: getattr(rows.reshape(STEPS, -1), name)(0).tolist()
                for name in ("min", "max", "mean", "std")
            }
            | {"count": [STEPS]}
            for key, rows in columns.items()
        }
        lines["episodes"].append({"episode_index": number, "tasks": ["push"], "length": STEPS})
        lines["episodes_stats"].append({"episode_index": number, "stats": stats})
    (folder / "meta").mkdir()
    (folder / "meta/info.json").write_text(json.dumps(info))
    for name, rows in lines.items():
        (folder / f"meta/{name}.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))


def write_robomimic(skills, file):
    random = np.random.default_rng(0)
    with h5py.File(file, "w") as root:
        root.create_group("data").attrs.update(total=STEPS * len(skills), env_args='{"type": 1}')
        for number, skill in enumerate(skills):
            demo = root.create_group(f"data/demo_{number}")
            demo.attrs["num_samples"] = STEPS
            demo["obs/object"] = np.linspace([0, 0], [skill, random.random()], STEPS)
            demo["actions"] = random.normal(size=(STEPS, 2))
            demo["rewards"], demo["dones"] = np.zeros(STEPS), np.arange(STEPS) // (STEPS - 1)
        root["mask/train"] = np.array([f"demo_{n}" for n in range(4, len(skills))], "S")
