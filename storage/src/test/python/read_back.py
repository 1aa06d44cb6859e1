"""Opens what preflab wrote with NumPy, h5py, pandas and onnxruntime, and compares the values.

Usage: read_back.py SAMPLES WRITTEN, where SAMPLES is a folder made by write_samples.py.
"""

import json
import sys
from pathlib import Path
from typing import Any

import h5py
import numpy as np
import onnxruntime
import pandas as pd
from numpy.testing import assert_allclose, assert_array_equal


def arrays(path: Path) -> dict[str, Any]:
    if path.suffix == ".npz":
        with np.load(path) as archive:
            return {name: archive[name] for name in archive if name != "infos"}
    found = {}

    def visit(name: str, node: Any) -> None:
        if isinstance(node, h5py.Dataset):
            found[name] = node[()]

    with h5py.File(path) as file:
        file.visititems(visit)
    return found


def check_converted(written: Path, expected: dict[str, Any]) -> None:
    for name in ("converted.npz", "converted.h5"):
        found = arrays(written / name)
        assert found["terminals"].dtype == bool, name
        for key in ("observations", "actions", "rewards", "terminals", "timeouts"):
            assert_array_equal(found[key], expected[key], f"{name} {key}")
    inside = ~(expected["terminals"] | expected["timeouts"])[:-1]
    assert_array_equal(
        found["next_observations"][:-1][inside], expected["observations"][1:][inside]
    )

    table = pd.read_csv(written / "converted.csv")
    assert_array_equal(table.filter(like="obs_"), expected["observations"])
    assert_array_equal(table.groupby("episode").size(), expected["lengths"])

    found = arrays(written / "converted/data/main_data.hdf5")
    episodes = [f"episode_{i}" for i in range(len(expected["lengths"]))]
    joined = np.concatenate([found[f"{episode}/observations"][:-1] for episode in episodes])
    assert_array_equal(joined, expected["observations"])
    for key, flat in {
        "actions": "actions",
        "rewards": "rewards",
        "terminations": "terminals",
        "truncations": "timeouts",
    }.items():
        assert_array_equal(np.concatenate([found[f"{e}/{key}"] for e in episodes]), expected[flat])


def check_in_place(samples: Path, written: Path, rewards: Any) -> None:
    """All but the rewards must be as in the original, types and shapes included."""
    minari = "minari/data/main_data.hdf5"
    for name in ("plain.npz", "imitation.npz", "d3rlpy.h5", minari):
        found = arrays(written / name)
        for key, values in arrays(samples / name).items():
            assert found[key].shape == values.shape, (name, key)
            if not key.endswith(("rewards", "rews")):
                assert_array_equal(found[key], values, strict=True)
        if name != minari:
            assert_array_equal(found["rewards"].ravel(), rewards)
            assert {"observations", "actions", "terminals", "timeouts"} <= set(found)
    assert_array_equal(arrays(written / "imitation.npz")["rews"], rewards)
    with h5py.File(written / minari) as file:
        groups = [file[f"episode_{i}"] for i in range(len(file))]
        assert_array_equal(np.concatenate([group["rewards"] for group in groups]), rewards)
        assert groups[3].attrs["seed"] == 2**63 + 3
        assert_allclose(groups[3].attrs["rewards_sum"], groups[3]["rewards"][()].sum())


def check_onnx(written: Path) -> None:
    models = sorted(written.glob("*.onnx"))
    assert len(models) == 3
    for model in models:
        case = json.loads(model.with_suffix(".json").read_text())
        session = onnxruntime.InferenceSession(model)
        inputs = {"observation": np.array(case["observations"], "f4")}
        if model.stem == "discrete":
            inputs["action"] = np.array(case["actions"], "i8").ravel()
        elif model.stem == "continuous":
            inputs["action"] = np.array(case["actions"], "f4")
        reward, uncertainty = session.run(["reward", "uncertainty"], inputs)
        assert_allclose(reward, case["rewards"], atol=1e-5, rtol=0)
        assert_allclose(uncertainty, case["uncertainties"], atol=1e-5, rtol=0)
        assert (
            len(json.loads(session.get_modelmeta().custom_metadata_map["observation_names"])) == 6
        )


def main(samples: Path, written: Path) -> None:
    listed = json.loads((samples / "expected.json").read_text())
    expected = {name: np.array(values) for name, values in listed.items()}
    check_converted(written, expected)
    # The stand-in for a learned reward is each step's first observation.
    check_in_place(samples, written, expected["observations"][:, 0])
    check_onnx(written)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
