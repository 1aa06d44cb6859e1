import numpy as np
import pytest
import robots
from conftest import command
from robots import CAMERA

import preflab

SKILLS = np.random.default_rng(0).random(40)
NAMES = [f"take {number:02}" for number in range(len(SKILLS))]
ANSWERS = robots.comparisons(SKILLS[:30], 60, NAMES)


def film(folder, walls=None, seed=1):
    random = np.random.default_rng(seed)
    for number, (name, skill) in enumerate(zip(NAMES, SKILLS, strict=True)):
        frames = robots.play(skill, random, 90 if walls is None else walls[number])[CAMERA]
        robots.write_video(folder / f"{name}.{('avi', 'MP4')[number % 2]}", frames)
    return folder


@pytest.fixture(scope="module")
def videos(tmp_path_factory):
    return film(tmp_path_factory.mktemp("videos"))


def likeness(reward, videos):
    return np.corrcoef([steps.sum() for steps in reward.score(videos)][30:], SKILLS[30:])[0, 1]


@pytest.mark.parametrize("encoder", ["frames", "resnet18.a1_in1k"])
def test_a_folder_of_videos_is_a_dataset(videos, encoder):
    reward = preflab.learn(
        videos, ANSWERS, encoder=encoder, settings={"video.side": 64, "video.rate": 2}
    )

    assert "video" in reward.formula
    assert likeness(reward, videos) > 0.9


def test_a_model_of_transformers_gives_a_grid_and_two_means():
    from preflab_child.encoders import Encoder

    frames = robots.play(1, np.random.default_rng(0))[CAMERA][[0, 0, -1], :56, :56]
    grid, *means = Encoder("facebook/dinov2-small", "cpu", 56)(frames)

    assert [part.shape for part in (grid, *means)] == [(3, 4096), (3, 384), (3, 384)]
    assert np.linalg.norm(grid[0] - grid[2]) > 100 * np.linalg.norm(grid[0] - grid[1])


def test_the_report_shows_frames_and_the_kept_videos_are_copied(videos, tmp_path):
    preflab.learn(videos, ANSWERS, encoder="frames", out=tmp_path / "reward")
    with pytest.raises(ValueError, match="video"):
        preflab.load(tmp_path / "reward").export(tmp_path / "reward.py")

    result = command(
        "curate", tmp_path / "reward", videos, "--drop", 10, "--keep", tmp_path / "kept"
    )

    kept = {file.stem for file in (tmp_path / "kept").glob("take*")}
    assert kept == {each["episode"] for each in result["episodes"][10:]}
    assert min(SKILLS[NAMES.index(name)] for name in kept) > np.sort(SKILLS)[6]
    assert "The frames that it rates highest" in (tmp_path / "reward/report.html").read_text()


def test_a_background_that_goes_along_with_success_does_not_fool_it(tmp_path):
    walls = np.where((np.median(SKILLS) < SKILLS) != (np.arange(len(SKILLS)) % 10 == 0), 200, 30)
    reward = preflab.learn(film(tmp_path / "seen", walls), ANSWERS, encoder="frames")

    assert likeness(reward, film(tmp_path / "swapped", 230 - walls, seed=2)) > 0.85


def test_a_state_that_explains_the_answers_keeps_its_formula(tmp_path):
    random = np.random.default_rng(1)
    pushes = [robots.play(skill, random) for skill in SKILLS]
    robots.write_lerobot_2(pushes, tmp_path / "push")
    elbows = [push["observation.state"][:, 0].sum() for push in pushes]

    reward = preflab.learn(tmp_path / "push", robots.comparisons(elbows, 60), encoder="frames")

    assert "elbow" in reward.formula and "video" not in reward.formula
    reward.export(tmp_path / "reward.py")
    assert "video" not in (tmp_path / "reward.py").read_text()


def test_a_missing_encoder_gets_one_line(videos, tmp_path):
    with pytest.raises(
        ValueError, match=r"^[^\n]*cannot load the encoder[^\n]*--encoder frames[^\n]*$"
    ):
        preflab.learn(videos, ANSWERS, encoder=str(tmp_path / "absent"))


def test_a_damaged_video_is_named(tmp_path):
    (film(tmp_path) / "take 03.MP4").write_bytes(b"not a video" * 100)
    with pytest.raises(ValueError, match="take 03.MP4: it cannot be read as a video"):
        preflab.learn(tmp_path, ANSWERS, encoder="frames")
