"""What the scripts that stand for other libraries share.

Each takes a folder, writes datasets there, and waits until preflab has scored them into scored/.
The stand-in for a learned reward is each step's first observation.
"""

import json
import sys
from pathlib import Path
from typing import Any

import numpy as np

FOLDER = Path(sys.argv[1])
SCORED = FOLDER / "scored"
EXPECTED: dict[str, Any] = {}


def expect(name: str, episodes: list[tuple[Any, Any, Any, bool]], **more: Any) -> None:
    """Takes each episode's observations, actions and rewards, and whether it terminated."""
    observations, actions, rewards, terminated = zip(*episodes, strict=True)
    EXPECTED[name] = more | {
        "lengths": [len(steps) for steps in actions],
        "terminated": [bool(flag) for flag in terminated],
        "observations": np.concatenate(observations),
        "taken": np.concatenate(actions),
        "rewards": np.concatenate(rewards),
    }


def wait_for_scores() -> None:
    (FOLDER / "logs.json").write_text(json.dumps(EXPECTED, default=np.ndarray.tolist))
    print("\nwritten", flush=True)
    sys.stdin.readline()
