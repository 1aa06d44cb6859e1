"""Runs every exported reward in a folder, in each library, against the rewards that Java gave."""

import json
import runpy
import sys
from pathlib import Path

import jax
import numpy as np
import onnxruntime
import torch

LIBRARIES = {"numpy": np.asarray, "torch": torch.as_tensor, "jax": jax.numpy.asarray}


def close(actual, expected, what):
    np.testing.assert_allclose(np.asarray(actual), expected, rtol=2e-3, atol=2e-3, err_msg=what)


def streams(episodes):
    """Two copies that play the episodes in opposite orders, as [step, copy, ...]."""

    def stream(order):
        joined = {key: np.concatenate([e[key] for e in order]) for key in ARRAYS}
        steps = [(t, len(e["rewards"]) - 1, e) for e in order for t in range(len(e["rewards"]))]
        return joined | {
            "first": np.array([t == 0 for t, _, _ in steps]),
            "last": np.array([t == end for t, end, _ in steps]),
            "terminated": np.array([t == end and e["terminated"] for t, end, e in steps]),
        }

    one, other = stream(episodes), stream(episodes[::-1])
    return {key: np.stack([one[key], other[key]], 1) for key in one}


def check_module(file, names, episodes, batches):
    module = runpy.run_path(str(file))
    assert module["OBSERVATIONS"] == names
    for library, array in LIBRARIES.items():
        what = f"{file.name} in {library}"
        for episode in episodes[:2]:
            given = array(episode["observations"]), array(episode["actions"])
            rewards = module["reward"](*given, terminated=episode["terminated"])
            assert isinstance(rewards, type(given[0])), what
            close(rewards, episode["rewards"], what)
        step = jax.jit(module["step"]) if library == "jax" else module["step"]
        memory = None
        for t, expected in enumerate(batches["rewards"]):
            keys = ("observations", "actions", "first", "last", "terminated")
            paid, memory = step(memory, *(array(batches[key][t]) for key in keys))
            assert paid.shape == (2,), what
            close(paid, expected, what)


def check_onnx(file, batches):
    session = onnxruntime.InferenceSession(file)
    inputs = {each.name: each for each in session.get_inputs()}
    memory = np.full((2, inputs["memory"].shape[1]), np.nan, "f") if "memory" in inputs else None
    for t, expected in enumerate(batches["rewards"]):
        action = batches["actions"][t]
        if "action" in inputs and inputs["action"].type == "tensor(int64)":
            action = action[:, 0].astype(np.int64)
        given = {key: batches[key][t] for key in ("first", "last", "terminated")}
        given |= {"observation": batches["observations"][t], "action": action, "memory": memory}
        reward, uncertainty, *rest = session.run(None, {name: given[name] for name in inputs})
        memory = rest[0] if rest else None
        close(reward, expected, file.name)
        close(uncertainty, batches["uncertainties"][t], file.name)
    return list(inputs)


ARRAYS = ("observations", "actions", "rewards", "uncertainties")
folder = Path(sys.argv[1])
needed = {}
for file in sorted(folder.glob("*.episodes")):
    described = json.loads(file.read_text())
    episodes = [e | {key: np.array(e[key], "f") for key in ARRAYS} for e in described["episodes"]]
    for episode in episodes:
        episode["observations"] = episode["observations"].reshape(-1, *described["shape"])
    check_module(file.with_suffix(".py"), described["names"], episodes, streams(episodes))
    needed[file.stem] = check_onnx(file.with_suffix(".onnx"), streams(episodes))
assert needed["formula6"] == ["observation"], needed
assert "memory" in needed["formula0"], needed
