"""Writes the same pictures in each layout, or checks what preflab made of them.

Usage: images.py FOLDER, and after preflab has written there, images.py FOLDER WRITTEN
"""

import io
import json
import sys
from pathlib import Path
from typing import Any

import h5py
import numpy as np
import onnxruntime
from numpy.testing import assert_allclose, assert_array_equal
from PIL import Image

STEPS, SIDES = 10, (20, 26)
PICTURES = np.random.default_rng(0).integers(0, 256, (STEPS, *SIDES, 3), dtype="u1")
REST: dict[str, Any] = {
    "actions": np.arange(STEPS) % 3,
    "rewards": np.arange(STEPS, dtype="f4"),
    "terminals": np.arange(STEPS) % 5 == 4,
}


def jpeg(picture: Any) -> Any:
    file = io.BytesIO()
    Image.fromarray(picture).save(file, "JPEG")
    return np.frombuffer(file.getvalue(), "u1")


def minari(folder: Path, episodes: list[Any], encoded: bool = False) -> None:
    (folder / "data").mkdir(parents=True)
    space = {"type": "Box", "dtype": "uint8", "shape": [*SIDES, 3]}
    (folder / "data/metadata.json").write_text(json.dumps({"observation_space": json.dumps(space)}))
    with h5py.File(folder / "data/main_data.hdf5", "w") as file:
        for index, pictures in enumerate(episodes):
            group = file.create_group(f"episode_{index}")
            if encoded:
                rows = group.create_dataset(
                    "observations", len(pictures), h5py.vlen_dtype("u1"), chunks=True
                )
                for step, picture in enumerate(pictures):
                    rows[step] = jpeg(picture)
            else:
                group.create_dataset("observations", data=pictures, chunks=True)
            group["actions"], group["rewards"] = REST["actions"][:5], REST["rewards"][:5]


def write(folder: Path) -> None:
    for name, observations in {
        "plain": PICTURES,
        "wide-integers": PICTURES.astype("i4"),
        "fractions": PICTURES / 255,
        "cube": np.zeros((STEPS, 20, 20, 20), "u1"),
        "smaller": PICTURES[:, 1:],
    }.items():
        np.savez_compressed(folder / f"{name}.npz", observations=observations, **REST)
    mixed: dict[str, Any] = {
        "observations/camera": PICTURES,
        "observations/joints": np.ones((STEPS, 2)),
    }
    np.savez(folder / "mixed.npz", **mixed, **REST)
    for name, chunks in {"contiguous": None, "chunks": (3, 7, 9, 2)}.items():
        with h5py.File(folder / f"{name}.h5", "w") as file:
            file.create_dataset("observations", data=PICTURES, chunks=chunks)
            file.update(REST)
    with h5py.File(folder / "huge.h5", "w") as file:
        file.create_dataset("observations", (10**8, 200, 200, 3), "u1", chunks=(1, 200, 200, 3))
        file.update(REST)
    halves = [PICTURES[:5], PICTURES[5:]]
    minari(folder / "minari", halves)
    minari(folder / "jpeg", halves, encoded=True)
    minari(folder / "two-sizes", [PICTURES[:5], PICTURES[5:, 1:]])
    minari(folder / "two-jpeg-sizes", [PICTURES[:5], PICTURES[5:, 1:]], encoded=True)
    decoded = [np.asarray(Image.open(io.BytesIO(jpeg(picture)))).tolist() for picture in PICTURES]
    expected = {"pictures": PICTURES.tolist(), "decoded": decoded}
    (folder / "expected.json").write_text(json.dumps(expected))


def check(written: Path) -> None:
    assert_array_equal(np.load(written / "copy.npz")["observations"], PICTURES, strict=True)
    with h5py.File(written / "copy/data/main_data.hdf5") as file:
        assert_array_equal(file["episode_1/observations"][:-1], PICTURES[5:], strict=True)
    models = sorted(written.glob("*.onnx"))
    assert models
    for model in models:
        case = json.loads(model.with_suffix(".json").read_text())
        session = onnxruntime.InferenceSession(model)
        shape = session.get_inputs()[0].shape[1:]
        inputs = {"observation": np.array(case["observations"], "f4").reshape(-1, *shape)}
        if model.stem.startswith("reward"):
            inputs["action"] = np.array(case["actions"], "i8")
        assert_allclose(session.run(None, inputs)[0].ravel(), case["outputs"], atol=1e-4)


if __name__ == "__main__":
    if len(sys.argv) > 2:
        check(Path(sys.argv[2]))
    else:
        write(Path(sys.argv[1]))
