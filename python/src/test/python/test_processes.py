import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
import raters

import preflab

EPISODES = """
import numpy as np, preflab, sys
random = np.random.default_rng(0)
episodes = [dict(observations=o, rewards=o[:, 0]) for o in random.normal(size=(200, 25, 30))]
"""


def start(code, folder):
    environment = os.environ | {"PREFLAB_TEST_MARK": str(folder)}
    line = [sys.executable, "-u", "-c", EPISODES + code]
    return subprocess.Popen(
        line, cwd=folder, env=environment, text=True, stdout=subprocess.PIPE, stderr=subprocess.PIPE
    )


def left_behind(folder):
    def has_mark(process):
        try:
            return f"PREFLAB_TEST_MARK={folder}".encode() in (process / "environ").read_bytes()
        except OSError:
            return False

    for _ in range(100):
        if not (found := [own.name for own in Path("/proc").glob("[0-9]*") if has_mark(own)]):
            break
        time.sleep(0.1)
    return found


def wait_for(text, stream):
    return next(line for line in stream if text in line)


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_a_long_call_stops_and_leaves_no_process(stop, tmp_path):
    code = """
first = preflab.learn(episodes[:20], [(0, 1, "first")])
try:
    print("learning")
    preflab.learn(episodes, teacher="oracle", budget=50_000)
except KeyboardInterrupt:
    print(first(episodes[0]["observations"]).shape)
"""
    with start(code, tmp_path) as python:
        wait_for("learning", python.stdout)
        time.sleep(1)
        python.send_signal(stop)
        printed, _ = python.communicate(timeout=60)
    assert printed == ("(25,)\n" if stop == signal.SIGINT else "")
    assert left_behind(tmp_path) == []


def test_ctrl_c_returns_the_reward_so_far_and_the_same_call_goes_on(tmp_path):
    def higher(first, second):
        return (
            "first"
            if first["observations"][:, 0].sum() > second["observations"][:, 0].sum()
            else "second"
        )

    code = "print(preflab.label(episodes, budget=40, columns=['obs_0', 'obs_1']).formula)"
    with start(code, tmp_path) as python:
        url = wait_for("Answer at", python.stderr).split()[-1]
        for _ in range(25):
            raters.answer(url, higher)
        python.send_signal(signal.SIGINT)
        assert "obs_0" in python.communicate(timeout=120)[0]
    with start(code, tmp_path) as python:
        assert "25 of 40" in wait_for("Resuming", python.stderr)
        url = wait_for("Answer at", python.stderr).split()[-1]
        for _ in range(15):
            raters.answer(url, higher)
        assert "obs_0" in python.communicate(timeout=120)[0]


def test_a_labelling_without_answers_has_no_reward(episodes, tmp_path):
    with preflab.Labelling(episodes, out=tmp_path) as labelling:
        assert "<iframe" in labelling._repr_html_()
        with pytest.raises(ValueError, match="no reward yet"):
            _ = labelling.reward
