"""LeRobot records a dataset."""

import os

import numpy as np
from peer import FOLDER, expect, wait_for_scores

os.environ["HF_HUB_OFFLINE"] = "1"
os.environ["HF_HOME"] = str(FOLDER / "cache")

from lerobot.datasets.lerobot_dataset import LeRobotDataset  # noqa: E402

RANDOM = np.random.default_rng(0)
FEATURES = {
    "observation.state": {"dtype": "float32", "shape": (2,), "names": ["elbow", "wrist"]},
    "observation.pose": {"dtype": "float64", "shape": (2, 2), "names": None},
    "action": {"dtype": "float32", "shape": (2,), "names": ["elbow", "wrist"]},
    "next.reward": {"dtype": "float32", "shape": (1,), "names": None},
    "complementary_info.discrete_penalty": {"dtype": "float32", "shape": (1,), "names": None},
    "next.done": {"dtype": "bool", "shape": (1,), "names": None},
}

dataset = LeRobotDataset.create("lab/arm", 15, FEATURES, root=FOLDER / "arm", use_videos=False)
episodes = []
for length in (7, 4, 9):
    steps = {
        key: RANDOM.normal(size=(length, *feature["shape"])).astype(feature["dtype"])
        for key, feature in FEATURES.items()
    }
    steps["next.done"] = np.arange(length)[:, None] == length - 1
    for t in range(length):
        dataset.add_frame({key: rows[t] for key, rows in steps.items()} | {"task": "reach"})
    dataset.save_episode()
    seen = np.c_[steps["observation.state"], steps["observation.pose"].reshape(length, -1)]
    episodes.append((seen, steps["action"], steps["next.reward"], False))
dataset.finalize()
expect("arm", episodes, actions=["action.elbow", "action.wrist"])
wait_for_scores()
