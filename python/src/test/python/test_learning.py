import importlib.util
import pickle

import minari
import numpy as np
import pandas as pd
import pytest
from conftest import NAMES, command, judge, worth

import preflab


def table(episodes):
    rows = [np.column_stack([episode["observations"], episode["actions"]]) for episode in episodes]
    frame = pd.DataFrame(np.concatenate(rows), columns=[*NAMES, "action_0", "action_1"])
    return frame.assign(episode=np.repeat(range(len(rows)), [len(own) for own in rows]))


def test_it_learns_the_wish_in_the_users_names(reward, episodes):
    fresh = episodes[100:]
    returns = [steps.sum() for steps in reward.score(fresh, observation_names=NAMES)]
    assert np.corrcoef(returns, [worth(episode) for episode in fresh])[0, 1] > 0.97
    assert "height" in reward.formula and "noise" not in reward.formula


def test_the_command_line_gives_the_same_reward_and_verdict(reward, episodes, answers, tmp_path):
    table(episodes).to_csv(tmp_path / "episodes.csv", index=False)
    labels = pd.DataFrame(answers, columns=["first_episode", "second_episode", "choice"])
    labels.to_csv(tmp_path / "labels.csv", index=False)

    result = command(
        "learn",
        tmp_path / "episodes.csv",
        "--labels",
        tmp_path / "labels.csv",
        "--out",
        tmp_path / "out",
    )

    assert (result["formula"], result["verdict"], result["reason"]) == (
        reward.formula,
        reward.audit().verdict,
        reward.audit().reason,
    )
    from_frames = preflab.learn(table(episodes), labels)
    for other in preflab.load(tmp_path / "out"), from_frames:
        np.testing.assert_array_equal(other(table(episodes)), reward(table(episodes)))


def test_every_form_of_the_same_steps_earns_the_same(reward, episodes):
    observations, actions = episodes[0].values()
    expected = reward(observations, actions)
    shuffled = table(episodes[:1]).iloc[:, ::-1].assign(extra=1.0)
    by_name = dict(zip(NAMES, observations.T, strict=True))

    np.testing.assert_array_equal(reward(shuffled), expected)
    np.testing.assert_array_equal(reward(by_name, actions), expected)
    np.testing.assert_array_equal(
        reward(np.vstack([observations, observations[:1]]), actions), expected
    )
    np.testing.assert_array_equal(
        pickle.loads(pickle.dumps(reward))(observations, actions), expected
    )
    assert reward(observations[0], actions[0]) == pytest.approx(expected[0])


def test_it_is_saved_and_exported(reward, episodes, tmp_path):
    reward.save(tmp_path / "saved")
    reward.export(tmp_path / "reward.py")
    spec = importlib.util.spec_from_file_location("exported", tmp_path / "reward.py")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)

    np.testing.assert_allclose(
        module.reward(*episodes[0].values()), reward(*episodes[0].values()), atol=1e-4
    )
    assert (
        command("audit", tmp_path / "saved")["verdict"] == module.VERDICT == reward.audit().verdict
    )
    assert reward.formula.splitlines()[0] in (tmp_path / "saved/report.html").read_text()
    with pytest.raises(ValueError, match="already holds a reward"):
        reward.save(tmp_path / "saved")


def test_a_notebook_gets_names_as_text(episodes, answers):
    html = preflab.learn(episodes, answers, observation_names=["<b>high", "b", "c"])._repr_html_()
    assert "&lt;b&gt;high" in html and "<b>high" not in html
    assert "Verdict" in html and "<svg" in html


def test_a_function_teaches_and_its_folder_goes_on(episodes, tmp_path):
    asked = []

    def teacher(first, second):
        asked.append(first)
        return judge(first, second)

    for budget in 30, 60:
        reward = preflab.label(
            episodes[:100], teacher=teacher, budget=budget, out=tmp_path / "asked"
        )

    assert len(asked) == 60
    logged = [clip for clip in asked if clip["episode"] is not None]
    assert all(
        (clip["actions"] == episodes[int(clip["episode"])]["actions"]).all() for clip in logged
    )
    returns = [steps.sum() for steps in reward.score(episodes[100:])]
    assert np.corrcoef(returns, [worth(episode) for episode in episodes[100:]])[0, 1] > 0.9


@pytest.mark.parametrize("ask", ["rankings", "ratings"])
def test_a_function_answers_other_kinds_of_question(episodes, ask):
    def teacher(*clips):
        return (
            worth(clips[0])
            if ask == "ratings"
            else np.argsort(np.argsort([-worth(c) for c in clips])) + 1
        )

    reward = preflab.learn(episodes[:100], teacher=teacher, ask=ask, budget=40, probes=False)
    returns = [steps.sum() for steps in reward.score(episodes[100:])]
    assert np.corrcoef(returns, [worth(episode) for episode in episodes[100:]])[0, 1] > 0.9


def test_tables_of_several_kinds_and_demonstrations_are_mixed(episodes):
    worths = np.array([worth(episode) for episode in episodes])
    stars = pd.DataFrame({"episode": range(40), "rating": pd.qcut(worths[:40], 5, labels=False)})
    marks = pd.DataFrame({"episode": range(40, 100), "success": worths[40:100] > 0})
    best = [episodes[number] for number in np.argsort(worths[:100])[-5:]]

    reward = preflab.learn(episodes[:100], [stars, marks], demonstrations=best)

    assert (
        np.corrcoef([steps.sum() for steps in reward.score(episodes[100:])], worths[100:])[0, 1]
        > 0.85
    )


def test_a_minari_dataset_is_read_whole_or_in_part(tmp_path, monkeypatch):
    import gymnasium as gym

    monkeypatch.setenv("MINARI_DATASETS_PATH", str(tmp_path))
    env = minari.DataCollector(gym.make("Pendulum-v1", max_episode_steps=20))
    for seed in range(30):
        env.reset(seed=seed)
        env.action_space.seed(seed)
        while not env.step(env.action_space.sample())[3]:
            pass
    dataset = env.create_dataset("swings-v0")

    reward = preflab.learn(dataset, teacher="oracle", budget=40)

    whole, part = reward.score(dataset), reward.score(dataset.filter_episodes(lambda e: e.id >= 28))
    np.testing.assert_array_equal(whole[28:], part)
    true = [episode.rewards.sum() for episode in dataset]
    assert np.corrcoef([steps.sum() for steps in whole], true)[0, 1] > 0.9


@pytest.mark.parametrize(
    ("change", "labels", "message"),
    [
        ({}, [(0, 500, "first")], "^labels, line 2.*500"),
        ({}, [(0, 1, "left")], "is not first, second, tie or skip"),
        ({}, [], "no labels"),
        (
            {"actions": np.zeros((3, 2))},
            [(0, 1, "first")],
            "episode 0 has 12 observations for 3 steps",
        ),
        (
            {"action": np.zeros((12, 2)), "reward": np.zeros(12)},
            [(0, 1, "first")],
            "did you mean 'rewards'",
        ),
        ({"observations": np.zeros((12, 4))}, [(0, 1, "first")], "other arrays or columns"),
        ({"observations": np.full((12, 3), np.inf)}, [(0, 1, "first")], "^episodes.*(?i:inf)"),
    ],
)
def test_bad_input_is_one_line(episodes, change, labels, message):
    with pytest.raises(ValueError, match=message) as caught:
        preflab.learn([episodes[0] | change, *episodes[1:]], labels)
    assert "\n" not in str(caught.value)


def test_unknown_arguments_and_keys_are_refused(episodes, answers):
    with pytest.raises(TypeError, match="sead"):
        preflab.learn(episodes, answers, sead=1)
    with pytest.raises(ValueError, match="did you mean 'robust.rounds'"):
        preflab.learn(episodes, answers, settings={"robust.round": 3})
