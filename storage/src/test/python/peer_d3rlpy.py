"""d3rlpy dumps buffers, and loads what preflab makes of them in either of its layouts."""

from typing import Any

import d3rlpy
import numpy as np
from numpy.testing import assert_array_equal
from peer import FOLDER, SCORED, expect, wait_for_scores

RANDOM = np.random.default_rng(0)
STEP = np.arange(120)
SEEN = RANDOM.normal(size=(120, 3)).astype("f4")
BUFFERS = {
    "amounts": (SEEN, RANDOM.normal(size=(120, 2)).astype("f4")),
    "choices": (SEEN, STEP % 3),
    "tuples": ([SEEN, SEEN[:, :2] * 2], (STEP % 2).astype("f4")),
}


def rows(episode: Any) -> Any:
    seen = episode.observations
    return np.hstack(seen) if isinstance(seen, list) else seen


def check(original: Any, episodes: Any) -> None:
    for old, new in zip(original.episodes, episodes, strict=True):
        assert_array_equal(rows(new), rows(old))
        assert_array_equal(new.actions, old.actions)
        assert_array_equal(new.rewards, rows(old)[:, :1], strict=True)
        assert new.terminated == old.terminated
    loaded = d3rlpy.dataset.ReplayBuffer(d3rlpy.dataset.InfiniteBuffer(), episodes=episodes)
    assert loaded.dataset_info.action_space == original.dataset_info.action_space


def main() -> None:
    buffers = {}
    for name, (seen, taken) in BUFFERS.items():
        buffer = d3rlpy.dataset.MDPDataset(seen, taken, SEEN[:, 1], STEP % 20 == 6, STEP % 20 == 19)
        with (FOLDER / f"{name}.h5").open("w+b") as file:
            buffer.dump(file)
        steps = [(rows(e), e.actions, e.rewards, e.terminated) for e in buffer.episodes]
        choices = [str(i) for i in range(buffer.dataset_info.action_size)]
        expect(f"{name}.h5", steps, **({} if name == "amounts" else {"actions": choices}))
        buffers[name] = buffer
    wait_for_scores()
    for name, buffer in buffers.items():
        with (SCORED / f"{name}.h5").open("rb") as file:
            check(buffer, d3rlpy.dataset.load(d3rlpy.dataset.Episode, file))
        with (SCORED / f"{name}-flat.h5").open("rb") as file:
            check(buffer, d3rlpy.dataset.load_v1(file))
        check(buffer, d3rlpy.dataset.MDPDataset(**np.load(SCORED / f"{name}.npz")).episodes)


main()
