"""Writes the two LeRobot 3.0 datasets beside it. Needs NumPy, pyarrow and ffmpeg.

Five episodes share one AV1 video, whose frames show their numbers in binary as eight stripes. In
"after", episode 1 is gone, the others are renumbered, and the frames keep their first numbers.
"""

import json
import subprocess
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

STEPS = 20
FPS = 30
CAMERA = "observation.images.top"
FILE = "chunk-{chunk_index:03d}/file-{file_index:03d}"


def first_file(root: Path, folder: str, extension: str) -> Path:
    path = root / folder / f"chunk-000/file-000.{extension}"
    path.parent.mkdir(parents=True, exist_ok=True)
    return path


def write(root: Path, kept: list[int]) -> None:
    frames = np.concatenate([np.arange(STEPS) + STEPS * episode for episode in kept])
    states = np.random.default_rng(0).random((5 * STEPS, 2), dtype=np.float32)[frames]
    rows = np.arange(len(frames))
    steps = {
        "observation.state": list(states),
        "episode_index": rows // STEPS,
        "frame_index": rows % STEPS,
        "index": rows,
    }
    pq.write_table(pa.table(steps), first_file(root, "data", "parquet"))

    places = np.arange(len(kept))
    episodes = {
        "episode_index": places,
        "length": np.full_like(places, STEPS),
        f"videos/{CAMERA}/from_timestamp": places * STEPS / FPS,
        f"videos/{CAMERA}/to_timestamp": (places + 1) * STEPS / FPS,
    } | {
        f"{table}/{part}_index": np.zeros_like(places)
        for table in ("data", f"videos/{CAMERA}")
        for part in ("chunk", "file")
    }
    pq.write_table(pa.table(episodes), first_file(root, "meta/episodes", "parquet"))

    info = {
        "codebase_version": "v3.0",
        "fps": FPS,
        "data_path": f"data/{FILE}.parquet",
        "video_path": f"videos/{{video_key}}/{FILE}.mp4",
        "features": {
            "observation.state": {"dtype": "float32", "shape": [2], "names": ["x", "y"]},
            CAMERA: {"dtype": "video", "shape": [72, 128, 3]},
        },
    }
    (root / "meta/info.json").write_text(json.dumps(info) + "\n")

    stripes = 255 * ((frames[:, None] >> (np.arange(128) // 16)) & 1)
    encode = f"ffmpeg -v error -y -f rawvideo -pix_fmt gray -s 128x72 -r {FPS} -i - -c:v libsvtav1"
    video = first_file(root, f"videos/{CAMERA}", "mp4")
    subprocess.run(
        [*encode.split(), "-pix_fmt", "yuv420p", "-g", "2", str(video)],
        input=np.repeat(stripes, 72, axis=0).astype(np.uint8).tobytes(),
        check=True,
    )


if __name__ == "__main__":
    write(Path(__file__).parent / "before", [0, 1, 2, 3, 4])
    write(Path(__file__).parent / "after", [0, 2, 3, 4])
