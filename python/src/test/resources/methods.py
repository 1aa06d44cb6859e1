"""Methods for the bridge's tests."""

import numpy as np


class Replay:
    """Asks given pairs of positions, in order."""

    def __init__(self, pairs):
        self.pairs = pairs

    def propose(self, data, count):
        assert data.returns.shape[0] == len(data.pool)
        return self.pairs[len(data.asked) :][:count]


class Linear:
    """Least squares on the answers, with a little of Python's global randomness."""

    def fit(self, data):
        assert set(vars(data.pool[0])) == {"observations", "actions"}
        leads = [self.total(a.first) - self.total(a.second) for a in data.answers]
        targets = [2 * answer.target - 1 for answer in data.answers]
        self.weights = np.linalg.lstsq(leads, targets)[0] + 1e-3 * np.random.rand()

    def total(self, clip):
        return np.hstack([clip.observations, clip.actions]).sum(0)

    def reward(self, observations, actions):
        return np.hstack([observations, actions]) @ self.weights

    def save(self, folder):
        np.save(folder / "weights.npy", self.weights)


class Faulty:
    def __init__(self, fault):
        self.fault = fault

    def fit(self, data):
        if self.fault == "raise":
            raise KeyError("lost")

    def reward(self, observations, actions):
        wrong = {"nan": np.full(len(actions), np.nan), "shape": np.zeros(len(actions) + 1)}
        return wrong.get(self.fault, observations[:, 0])

    def propose(self, data, count):
        return {
            "range": [(0, len(data.pool))],
            "budget": [(0, 1)] * (count + 1),
            "itself": [(1, 1)],
            "fraction": [(0.5, 1)],
        }.get(self.fault, [])


class Idle:
    pass
