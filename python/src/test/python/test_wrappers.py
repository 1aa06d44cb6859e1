import threading

import gymnasium as gym
import numpy as np
import pytest
import raters
from conftest import NAMES
from gymnasium import spaces
from gymnasium.vector import AsyncVectorEnv, AutoresetMode, SyncVectorEnv
from stable_baselines3 import SAC
from stable_baselines3.common.vec_env import DummyVecEnv

import preflab


class Wander(gym.Env):
    """Has the reward's columns in another order, beside one of its own, and reuses its array."""

    metadata = {
        "observation_names": ["speed", "other", "height", "noise"],
        "render_modes": ["rgb_array"],
    }
    observation_space = spaces.Box(-9, 9, (4,))
    action_space = spaces.Box(-3, 3, (2,))

    def __init__(self, render_mode=None):
        self.render_mode, self.state, self.played = render_mode, np.zeros(4, "f4"), []

    def observe(self):
        self.state[:] = self.np_random.normal(size=4)
        return self.state

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.played.append({"observations": [], "actions": []})
        return self.observe(), {}

    def step(self, action):
        episode = self.played[-1]
        episode["observations"].append(self.state.copy())
        episode["actions"].append(np.array(action))
        episode["terminated"] = self.np_random.random() < 0.1
        own = float(self.state[2])
        return self.observe(), own, episode["terminated"], len(episode["actions"]) == 12, {}

    def render(self):
        return np.full((16, 16, 3), len(self.played[-1]["actions"]), np.uint8)


def scored(reward, played):
    episodes = [episode for episode in played if episode["actions"]]
    return np.concatenate(
        reward.score(episodes, observation_names=Wander.metadata["observation_names"])
    )


def assert_proportional(paid, expected):
    paid, expected = np.array(paid[:-1]), expected[:-1]
    scale = paid @ expected / (expected @ expected)
    assert scale > 0
    np.testing.assert_allclose(paid, scale * expected, atol=1e-3)


def play(env, steps):
    env.reset(seed=0)
    env.action_space.seed(0)
    paid = []
    for _ in range(steps):
        _, reward, terminated, truncated, _ = env.step(env.action_space.sample())
        paid.append(reward)
        if terminated or truncated:
            env.reset()
    return paid


@pytest.mark.parametrize("method", ["robust", "christiano"])
def test_it_pays_what_score_gives(reward, episodes, answers, method):
    assert "change(" in reward.formula
    if method != "robust":
        reward = preflab.learn(episodes, answers[:15], observation_names=NAMES, method=method)
    inner = Wander()
    assert_proportional(
        play(preflab.RewardWrapper(inner, reward), 100), scored(reward, inner.played)
    )


@pytest.mark.parametrize("mode", [*AutoresetMode, "sb3"])
def test_each_copy_of_a_vector_has_its_own_history(reward, mode):
    copies = [Wander() for _ in range(3)]
    makers = [lambda copy=copy: copy for copy in copies]
    inner = DummyVecEnv(makers) if mode == "sb3" else SyncVectorEnv(makers, autoreset_mode=mode)
    env = preflab.RewardWrapper(inner, reward)
    env.reset()
    paid, random = [[] for _ in copies], np.random.default_rng(0)
    for _ in range(80):
        before = [sum(len(episode["actions"]) for episode in copy.played) for copy in copies]
        _, rewards, *ends, _ = env.step(random.normal(size=(3, 2)).astype("f4"))
        for i, copy in enumerate(copies):
            if sum(len(episode["actions"]) for episode in copy.played) > before[i]:
                paid[i].append(rewards[i])
            else:
                assert rewards[i] == 0
        if mode == AutoresetMode.DISABLED and np.any(ends):
            env.reset(options={"reset_mask": ends[0] | ends[1]})
    for own, copy in zip(paid, copies, strict=True):
        assert_proportional(own, scored(reward, copy.played))


@pytest.mark.filterwarnings("ignore:.*fork")
@pytest.mark.parametrize("context", ["fork", "spawn"])
def test_it_is_made_in_worker_processes(reward, context):
    def make():
        return preflab.RewardWrapper(Wander(), reward)

    results = []
    for env in AsyncVectorEnv([make] * 2, context=context), SyncVectorEnv([make] * 2):
        env.reset(seed=0)
        results.append(env.step(np.ones((2, 2), "f4"))[1])
        env.close()
    np.testing.assert_array_equal(*results)


def test_dicts_and_choices_are_matched_by_name():
    class Lamp(gym.Env):
        observation_space = spaces.Dict(
            [("zone", spaces.Discrete(3, start=1)), ("at", spaces.Box(-9, 9, (2,)))]
        )
        action_space = spaces.Discrete(3, start=-1)

        def reset(self, *, seed=None, options=None):
            self.observation_space.seed(seed)
            self.seen = [self.observation_space.sample()]
            return self.seen[-1], {}

        def step(self, action):
            self.seen.append(self.observation_space.sample())
            return self.seen[-1], 0, False, False, {}

    random = np.random.default_rng(0)
    logs = []
    for _ in range(80):
        zone, at, actions = (
            random.integers(1, 4, 4),
            random.normal(size=(4, 2)),
            random.integers(-1, 2, 4),
        )
        logs.append(
            {
                "observations": {"at": at, "zone": zone},
                "actions": actions,
                "rewards": at[:, 1] + zone + actions,
            }
        )
    reward = preflab.learn(logs, teacher="oracle", budget=60)

    env = preflab.RewardWrapper(Lamp(), reward)
    env.reset(seed=0)
    actions = random.integers(-1, 2, 30)
    paid = [env.step(action)[1] for action in actions]
    assert_proportional(paid, reward(env.unwrapped.seen, actions))


def test_what_would_mislead_is_refused(reward):
    with pytest.raises(ValueError, match="has no column 'height'"):
        preflab.RewardWrapper(
            Wander(), reward, observation_names=["speed", "other", "tall", "noise"]
        )
    with pytest.raises(ValueError, match="inside NormalizeObservation"):
        preflab.RewardWrapper(gym.wrappers.NormalizeObservation(Wander()), reward)


def higher(first, second):
    return (
        "first"
        if first["observations"][:, 2].sum() > second["observations"][:, 2].sum()
        else "second"
    )


def test_a_replay_buffer_holds_the_latest_reward():
    inner = Wander()
    env = preflab.TeachWrapper(
        inner, 900, teacher=higher, budget=40, clip_length=6, settings={"teach.rounds": 3}
    )
    model = SAC("MlpPolicy", env, buffer_size=500, learning_starts=900)
    env.keep_rewarded(model.replay_buffer)
    model.learn(900)
    env.close()

    assert "height" in env.learned_reward.formula
    oldest_first = np.roll(model.replay_buffer.rewards[:, 0], -model.replay_buffer.pos)
    assert_proportional(oldest_first[12:], scored(env.learned_reward, inner.played)[-488:])


def test_people_answer_on_films_while_training_goes_on_and_resume(tmp_path):
    env = preflab.TeachWrapper(Wander("rgb_array"), 500, budget=20, clip_length=6, out=tmp_path)
    assert not any(play(env, 500))
    seen = []
    rater = threading.Thread(
        target=lambda: seen.extend(raters.answer(env.url, higher) for _ in range(20))
    )
    rater.start()
    while rater.is_alive():
        play(env, 50)
    env.close()

    assert len(seen) == 20 and all(question["first"]["footage"] for question in seen)
    assert (tmp_path / "report.html").exists()
    inner = Wander()
    again = preflab.TeachWrapper(inner, 500, out=tmp_path)
    paid = play(again, 100)
    assert_proportional(paid[40:], scored(again.learned_reward, inner.played)[40:])
    again.close()
