"""Minari records datasets in each storage, and loads what preflab makes of them."""

import os
import warnings
from typing import Any

import minari
import numpy as np
from gymnasium import spaces
from gymnasium.vector.utils import concatenate, create_empty_array
from minari.data_collector import EpisodeBuffer
from minari.namespace import create_namespace
from numpy.testing import assert_allclose, assert_array_equal, assert_equal
from peer import FOLDER, SCORED, expect, wait_for_scores

FAR = spaces.Box(5.4e6, 5.4e6 + 0.1, (2,), "f8")
NESTED = spaces.Dict(
    [
        ("vel", spaces.Box(-1, 1, (1,))),
        ("arm", spaces.Tuple([spaces.Box(-1, 1, (2, 2)), spaces.Discrete(3, start=-1)])),
        ("keys", spaces.MultiBinary(2)),
    ]
)
NAMES = ["vel", *(f"arm._index_0_{i}" for i in range(4))]
NAMES += [f"arm._index_1={i}" for i in (-1, 0, 1)] + ["keys_0", "keys_1"]
CAMERA = spaces.Box(0, 255, (32, 36, 3), "u1")
DATASETS = {
    "nested": (NESTED, spaces.Discrete(3, start=5), "hdf5"),
    "arrow": (NESTED, spaces.MultiDiscrete([2, 3], start=[1, 0]), "arrow"),
    "parquet": (NESTED, spaces.Box(-3, 3, (2,), int), "parquet"),
    "far": (FAR, spaces.Box(30, 1000, (1,)), "arrow"),
    "pixels": (CAMERA, spaces.Discrete(2), "arrow"),
}
OPTIONS = {"hard": False, "name": "café", "sizes": [1.5, 2.5]}


def sample(space: Any, count: int) -> Any:
    return concatenate(
        space, [space.sample() for _ in range(count)], create_empty_array(space, count)
    )


def episode(observations: Any, actions: Any, seed: int) -> EpisodeBuffer:
    """The first terminates, the second is truncated, and the third is both."""
    step = np.arange(3 + seed)
    return EpisodeBuffer(
        seed=seed,
        options=OPTIONS,
        observations=sample(observations, len(step) + 1),
        actions=sample(actions, len(step)),
        rewards=step.tolist(),
        terminations=((step == step[-1]) & (seed != 1)).tolist(),
        truncations=((step == step[-1]) & (seed != 0)).tolist(),
        infos={"steps": list(range(len(step) + 1))},
    )


def rows(observations: Any) -> Any:
    if not isinstance(observations, dict):
        return observations.reshape(len(observations), -1)
    box, choice = observations["arm"]
    return np.c_[observations["vel"], rows(box), np.eye(3)[choice + 1], observations["keys"]]


def record(name: str, observations: Any, actions: Any, storage: str) -> Any:
    observations.seed(0)
    actions.seed(0)
    dataset = minari.create_dataset_from_buffers(
        f"lab/{name}-v0",
        [episode(observations, actions, seed) for seed in range(3)],
        observation_space=observations,
        action_space=actions,
        author="Ann",
        description="Random steps.",
        data_format=storage,
        jpeg_encoding=storage == "hdf5",
    )
    dataset.storage.update_episode_metadata([{"good": i == 1, "by": "Bo"} for i in range(3)])
    start = getattr(actions, "start", 0) if isinstance(actions, spaces.Discrete) else 0
    steps = [
        (rows(e.observations)[:-1], e.actions - start, e.rewards, e.terminations[-1])
        for e in dataset
    ]
    expect(f"lab/{name}-v0", steps, **({"names": NAMES} if observations is NESTED else {}))
    return dataset


def check(original: Any, scored: Any, copied: bool) -> None:
    assert scored.action_space == original.action_space, scored.action_space
    for old, new in zip(original, scored, strict=True):
        assert_array_equal(rows(new.observations), rows(old.observations))
        assert_array_equal(new.actions, old.actions)
        assert_array_equal(new.terminations, old.terminations, strict=True)
        assert_array_equal(new.truncations, old.truncations, strict=True)
        assert_allclose(new.rewards, rows(old.observations)[:-1, 0], rtol=1e-6)
        if copied:
            assert_equal(new.infos, old.infos)
    if copied:
        for key in ("observation_space", "author", "description", "dataset_id", "data_format"):
            assert scored.storage.metadata[key] == original.storage.metadata[key], key
        both = (list(d.storage.get_episode_metadata(range(3))) for d in (original, scored))
        for old, new in zip(*both, strict=True):
            for key in (key for key in old if not key.startswith("rewards_")):
                assert repr(new[key]) == repr(old[key]) or key == "options", key
                assert_equal(new[key], old[key])


def main() -> None:
    warnings.simplefilter("ignore")
    os.environ["MINARI_DATASETS_PATH"] = str(FOLDER)
    originals = {name: record(name, *form) for name, form in DATASETS.items()}
    os.environ["MINARI_DATASETS_PATH"] = str(SCORED)
    create_namespace("lab")
    wait_for_scores()
    for name, original in originals.items():
        check(original, minari.load_dataset(f"lab/{name}-v0"), copied=name != "parquet")
        check(original, minari.load_dataset(f"{name}-converted-v0"), copied=False)
    assert len(minari.list_local_datasets()) == 2 * len(DATASETS)


main()
