import json
import subprocess
import sys

import numpy as np
import pytest

import preflab

NAMES = ["height", "noise", "speed"]


def command(*arguments):
    line = [sys.executable, "-m", "preflab", *map(str, arguments), "--json"]
    return json.loads(subprocess.run(line, check=True, stdout=subprocess.PIPE).stdout)


def worth(clip):
    """Height, without jerks."""
    return clip["observations"][:, 0].sum() - 2 * (np.diff(clip["actions"], axis=0) ** 2).sum()


def judge(first, second):
    return "first" if worth(first) > worth(second) else "second"


@pytest.fixture(scope="session")
def episodes():
    random = np.random.default_rng(0)
    return [
        {
            "observations": (random.normal(size=3) + random.normal(0, 0.2, (12, 3))).astype("f4"),
            "actions": (random.normal(size=2) + random.normal(0, random.random(), (12, 2))).astype(
                "f4"
            ),
        }
        for _ in range(120)
    ]


@pytest.fixture(scope="session")
def answers(episodes):
    pairs = np.random.default_rng(1).permutation(np.tile(np.arange(100), 2)).reshape(-1, 2)
    return [
        (one, other, judge(episodes[one], episodes[other])) for one, other in pairs if one != other
    ]


@pytest.fixture(scope="session")
def reward(episodes, answers):
    return preflab.learn(episodes, answers, observation_names=NAMES)
