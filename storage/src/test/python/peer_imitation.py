"""imitation saves trajectories, whose flag `terminal` is also set at a time limit."""

import numpy as np
from imitation.data import huggingface_utils, serialize, types
from peer import FOLDER, expect, wait_for_scores

RANDOM = np.random.default_rng(0)
LENGTHS, LIMIT = [5, 9, 3, 9], 9

for name, action_shape in {"choices": (), "amounts": (2,)}.items():
    trajectories = [
        types.TrajectoryWithRew(
            obs=RANDOM.normal(size=(length + 1, 2, 3)).astype("f4"),
            acts=RANDOM.integers(0, 3, (length, *action_shape)) * (0.5 if action_shape else 1),
            rews=RANDOM.normal(size=length),
            infos=np.array([{"step": t} for t in range(length)]),
            terminal=True,
        )
        for length in LENGTHS
    ]
    if action_shape:
        dataset = huggingface_utils.trajectories_to_dataset(trajectories)
        dataset.save_to_disk(str(FOLDER / name), num_shards=2)
    else:
        serialize.save(FOLDER / name, trajectories)
    steps = [(t.obs[:-1], t.acts, t.rews, len(t) < LIMIT) for t in trajectories]
    expect(name, steps, last=np.array([t.obs[-1] for t in trajectories]))
wait_for_scores()
