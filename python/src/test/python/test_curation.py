import av
import h5py
import numpy as np
import pandas as pd
import pytest
import robots
from conftest import command
from robots import CAMERA, STEPS

import preflab

SKILLS = np.random.default_rng(0).permutation(
    np.r_[np.linspace(0, 0.15, 4), np.linspace(0.5, 1, 16)]
)
KEPT = np.flatnonzero(SKILLS > 0.3)
ANSWERS = robots.comparisons(SKILLS, 50)


@pytest.fixture(scope="module")
def pushes():
    random = np.random.default_rng(1)
    return [robots.play(skill, random) for skill in SKILLS]


@pytest.fixture(scope="module")
def dataset(pushes, tmp_path_factory):
    folder = tmp_path_factory.mktemp("lerobot") / "push"
    robots.write_lerobot(pushes, folder)
    return folder


@pytest.fixture(scope="module")
def pusher(dataset):
    return preflab.learn(dataset, ANSWERS, encoder="frames", out=dataset.parent / "reward")


def contents(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def kept_of(ranked):
    kept = sorted(int(each["episode"]) for each in ranked if not each["dropped"])
    assert len(kept) == len(KEPT) and len(set(kept) - set(KEPT)) <= 1
    return kept


def as_filmed(pushes, folder):
    """Gives each episode the frames that its lossy video really holds."""
    frames = []
    for file in sorted(folder.rglob("*.mp4")):
        with av.open(str(file)) as box:
            frames += [frame.to_ndarray(format="rgb24") for frame in box.decode(video=0)]
    filmed = np.split(np.array(frames), len(pushes))
    return [push | {CAMERA: own} for push, own in zip(pushes, filmed, strict=True)]


def check_copy(folder, pushes, rewards):
    """LeRobot must give each step its own state, frame and reward, and take the progress."""
    from lerobot.datasets import LeRobotDataset
    from lerobot.rewards.sarm.rabc import RABCWeights

    copy = LeRobotDataset("lab/copy", root=folder, video_backend="pyav")
    assert (copy.num_episodes, len(copy)) == (len(pushes), STEPS * len(pushes))
    for index in range(0, len(copy), 3):
        step, (episode, t) = copy[index], divmod(index, STEPS)
        assert (step["episode_index"], step["index"]) == (episode, index)
        np.testing.assert_array_equal(step["action"], pushes[episode]["action"][t])
        assert step["learned_reward"] == pytest.approx(rewards[episode][t], abs=1e-5)
        frame = step[CAMERA].permute(1, 2, 0).numpy() * 255
        np.testing.assert_allclose(frame, pushes[episode][CAMERA][t], atol=0.01)
    states = np.concatenate([push["observation.state"] for push in pushes])
    np.testing.assert_allclose(copy.meta.stats["observation.state"]["std"], states.std(0), 1e-4)
    if (folder / "scores").exists():
        weights = RABCWeights(copy, "preflab", "progress_sparse", chunk_size=3)
        assert len(weights.progress_lookup) == len(copy) and weights.delta_mean > 0.05


def test_lerobot_loads_the_kept_episodes(pusher, dataset, pushes, tmp_path):
    before = contents(dataset)

    ranked = pusher.curate(dataset, tmp_path / "ranking", drop=4, keep=tmp_path / "lab/copy")

    kept = kept_of(ranked)
    rewards, pushes = pusher.score(dataset), as_filmed(pushes, dataset)
    check_copy(tmp_path / "lab/copy", [pushes[i] for i in kept], [rewards[i] for i in kept])
    assert len(list((tmp_path / "ranking").rglob("*.webm"))) == len(SKILLS)
    assert contents(dataset) == before


def test_lerobot_loads_what_score_writes(pusher, dataset, pushes, tmp_path):
    command("score", dataset.parent / "reward", dataset, "--out", tmp_path / "lab/copy")

    check_copy(tmp_path / "lab/copy", as_filmed(pushes, dataset), pusher.score(dataset))
    progress = pd.read_parquet(tmp_path / "lab/copy/sarm_progress.parquet")
    ends = progress.groupby("episode_index")["progress_sparse"].last()
    assert np.corrcoef(ends, SKILLS)[0, 1] > 0.9


def test_a_copy_of_version_2_stays_one(pusher, pushes, tmp_path):
    from lerobot.scripts.convert_dataset_v21_to_v30 import convert_dataset

    robots.write_lerobot_2(pushes, tmp_path / "old")

    kept = kept_of(
        pusher.curate(
            tmp_path / "old", tmp_path / "ranking", drop="20%", keep=tmp_path / "lab/copy"
        )
    )

    convert_dataset("lab/copy", root=tmp_path / "lab/copy", push_to_hub=False)
    rewards, pushes = pusher.score(tmp_path / "old"), as_filmed(pushes, tmp_path / "old")
    check_copy(tmp_path / "lab/copy", [pushes[i] for i in kept], [rewards[i] for i in kept])


def test_a_copy_never_replaces_the_users_own(pusher, dataset, tmp_path):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine/thesis.tex").write_text("")
    for keep in tmp_path / "mine", dataset, dataset / "copy", dataset.parent:
        with pytest.raises(ValueError, match="other files|input"):
            pusher.curate(dataset, tmp_path / "ranking", keep=keep, force=True)


def test_robomimic_gets_a_mask_rewards_and_progress(tmp_path):
    robots.write_robomimic(SKILLS, tmp_path / "demos.hdf5")
    reward = preflab.learn(tmp_path / "demos.hdf5", ANSWERS)

    reward.curate(
        tmp_path / "demos.hdf5", tmp_path / "ranking", drop=4, keep=tmp_path / "kept.hdf5"
    )

    with h5py.File(tmp_path / "kept.hdf5") as copy, h5py.File(tmp_path / "demos.hdf5") as source:
        assert list(copy["mask/kept"].asstr()) == [f"demo_{i}" for i in KEPT]
        assert list(copy["mask/kept_train"].asstr()) == [f"demo_{i}" for i in KEPT if i >= 4]
        assert list(copy["mask/train"]) == list(source["mask/train"])
        assert dict(copy["data"].attrs) == dict(source["data"].attrs)
        for name, rewards in enumerate(reward.score(tmp_path / "demos.hdf5")):
            demo = copy[f"data/demo_{name}"]
            np.testing.assert_array_equal(demo["rewards"], rewards)
            np.testing.assert_array_equal(demo["obs/object"], source[demo.name]["obs/object"])
            assert demo.attrs["num_samples"] == len(demo["progress"]) == STEPS


def test_what_the_columns_cannot_explain_is_ranked_by_the_answers(tmp_path):
    random = np.random.default_rng(2)
    noise = [{"observations": random.normal(size=(STEPS, 3))} for _ in SKILLS]
    reward = preflab.learn(noise, robots.comparisons(SKILLS, 120))

    ranked = reward.curate(noise, tmp_path, drop=4)

    order = [SKILLS[int(each["episode"])] for each in ranked]
    assert pd.Series(order).corr(pd.Series(range(len(order))), "spearman") > 0.85
