"""imitation's reward trainer on the task of jax_reward.py, at 32 by 32: pairs per second."""

import json
import time
from typing import Any

import numpy as np
import torch
from gymnasium import spaces
from imitation.algorithms import preference_comparisons as comparisons
from imitation.data.types import TrajectoryWithRew
from imitation.rewards.reward_nets import BasicRewardNet
from imitation.util import logger

PAIRS, LENGTH, VALUES, ACTIONS, EPOCHS = 300, 30, 20, 6, 20

torch.set_num_threads(1)
random = np.random.default_rng(0)


def clip() -> Any:
    seen = random.normal(size=(LENGTH + 1, VALUES)).astype("f4")
    actions = random.integers(ACTIONS, size=LENGTH)
    return TrajectoryWithRew(obs=seen, acts=actions, infos=None, terminal=False, rews=seen[:-1, 0])


pairs = [(clip(), clip()) for _ in range(PAIRS)]
dataset = comparisons.PreferenceDataset()
dataset.push(pairs, np.array([a.rews.sum() > b.rews.sum() for a, b in pairs], "f4"))
network = BasicRewardNet(spaces.Box(-np.inf, np.inf, (VALUES,)), spaces.Discrete(ACTIONS))
model = comparisons.PreferenceModel(network)
loss = comparisons.CrossEntropyRewardLoss()
quiet = logger.configure(format_strs=[])
trainer = comparisons.BasicRewardTrainer(model, loss, random, custom_logger=quiet)

trainer.train(dataset)
start, cpu = time.perf_counter(), time.process_time()
trainer.train(dataset, epoch_multiplier=EPOCHS - 1)
seconds = time.perf_counter() - start
busy = (time.process_time() - cpu) / seconds
final = loss(pairs, dataset.preferences, model).loss.item()
rate = PAIRS * (EPOCHS - 1) / seconds
print(json.dumps({"pairs_per_s": rate, "final_loss": final, "cpu_over_wall": busy}))
