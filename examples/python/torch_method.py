"""A method in PyTorch: preflab run --task lava --method py:examples/python/torch_method.py:Heads"""

from typing import Any

import numpy as np
import torch
from torch import Tensor, nn


def steps_of(clip: Any) -> Tensor:
    return torch.from_numpy(np.hstack([clip.observations, clip.actions]))


class Heads:
    """A network whose heads each see half of the answers. Questions go where the heads part."""

    def __init__(self, heads: int = 5, epochs: int = 10) -> None:
        self.heads, self.epochs = heads, epochs
        self.sees = torch.empty(0, heads)

    def start(self, pool: list[Any]) -> None:
        steps = torch.cat([steps_of(clip) for clip in pool])
        self.mean, self.deviation = steps.mean(0), steps.std(0).clamp(min=1e-3)
        hidden = [nn.Linear(steps.shape[1], 32), nn.ReLU(), nn.Linear(32, 32), nn.ReLU()]
        self.net = nn.Sequential(*hidden, nn.Linear(32, self.heads))
        self.adam = torch.optim.Adam(self.net.parameters(), lr=1e-3, weight_decay=1e-3)

    def returns(self, clips: list[Any]) -> Tensor:
        rewards = self.net((torch.cat([steps_of(c) for c in clips]) - self.mean) / self.deviation)
        owners = torch.repeat_interleave(torch.tensor([len(c.actions) for c in clips]))
        return torch.zeros(len(clips), self.heads).index_add(0, owners, rewards)

    def fit(self, data: Any) -> None:
        if not hasattr(self, "net"):
            self.start(data.pool)
        unseen = max(0, len(data.answers) - len(self.sees))
        self.sees = torch.cat([self.sees, torch.rand(unseen, self.heads).round()])
        for _ in range(self.epochs):
            for batch in torch.randperm(len(data.answers)).split(32):
                answers = [data.answers[i] for i in batch.tolist()]
                lead = self.returns([a.first for a in answers])
                lead = lead - self.returns([a.second for a in answers])
                target = torch.tensor([[a.target] * self.heads for a in answers])
                loss = nn.functional.binary_cross_entropy_with_logits(
                    lead, target, self.sees[batch]
                )
                self.adam.zero_grad()
                torch.autograd.backward(loss)
                self.adam.step()

    @torch.no_grad()
    def reward(self, observations: Any, actions: Any) -> Any:
        steps = torch.from_numpy(np.hstack([observations, actions]))
        return self.net((steps - self.mean) / self.deviation).numpy()

    @torch.no_grad()
    def propose(self, data: Any, count: int) -> Any:
        pairs = torch.stack([torch.randperm(len(data.pool))[:2] for _ in range(10 * count)])
        first, second = self.returns(data.pool)[pairs].unbind(1)
        return pairs[(first - second).sigmoid().var(1).topk(count).indices].tolist()
