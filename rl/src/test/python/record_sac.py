"""Records updates of Stable-Baselines3's SAC for SacUpdateTest, in preflab's layouts.

python rl/src/test/python/record_sac.py > rl/src/test/resources/sb3-sac.json

Its critics get preflab's normalisation, and its rewards a term that cancels the entropy in its
targets. The update itself is Stable-Baselines3's own.
"""

import json

import gymnasium
import stable_baselines3
import torch
from stable_baselines3.common.logger import Logger
from stable_baselines3.common.type_aliases import ReplayBufferSamples
from torch import nn

OBSERVATIONS, ACTIONS, WIDTH, BATCH, UPDATES = 3, 2, 9, 7, 4


class Spaces(gymnasium.Env):
    observation_space = gymnasium.spaces.Box(-10, 10, (OBSERVATIONS,))
    action_space = gymnasium.spaces.Box(-1, 1, (ACTIONS,))


def values(tensor):
    return [round(value, 7) for value in tensor.flatten().tolist()]


def parameters(model):
    def of(module):
        return [p.t() for p in module.parameters()]

    actor = model.actor
    head = [torch.cat(pair, -1) for pair in zip(of(actor.mu), of(actor.log_std), strict=True)]
    critics = [
        p
        for pair in zip(model.critic.q_networks, model.critic_target.q_networks, strict=True)
        for network in pair
        for p in of(network)
    ]
    return [values(p) for p in [*of(actor.latent_pi), *head, model.log_ent_coef, *critics]]


def update(model):
    observations, following = torch.randn(2, BATCH, OBSERVATIONS)
    actions, returns = 2 * torch.rand(BATCH, ACTIONS) - 1, torch.randn(BATCH, 1)
    discounts = 0.9 ** torch.randint(1, 4, (BATCH, 1))
    ended = (torch.rand(BATCH, 1) < 0.3).float()
    # Looks ahead at the draws that the update will make.
    with torch.random.fork_rng():
        noise, next_noise = torch.randn(BATCH, ACTIONS), torch.randn(BATCH, ACTIONS)
    with torch.random.fork_rng(), torch.no_grad():
        entropy = -model.actor.action_log_prob(observations)[1].mean()
        bonus = -model.log_ent_coef.exp() * model.actor.action_log_prob(following)[1][:, None]
    rewards = returns - (1 - ended) * discounts * bonus
    batch = ReplayBufferSamples(observations, actions, following, ended, rewards, discounts)
    model.replay_buffer.sample = lambda *_, **__: batch
    model.train(gradient_steps=1, batch_size=BATCH)
    return {
        "observations": values(observations),
        "actions": values(actions),
        "returns": values(returns),
        "discounts": values((1 - ended) * discounts),
        "next_observations": values(following),
        "noise": values(next_noise) + values(noise),
        "value_loss": model.logger.name_to_value["train/critic_loss"],
        "entropy": entropy.item(),
    }


def record():
    model = stable_baselines3.SAC(
        "MlpPolicy",
        Spaces(),
        learning_rate=0.01,
        buffer_size=1,
        tau=0.1,
        ent_coef="auto_0.2",
        target_entropy=-0.5 * ACTIONS,
        policy_kwargs={"net_arch": [WIDTH, WIDTH]},
        seed=0,
        device="cpu",
    )
    model.set_logger(Logger(None, []))
    for network in [*model.critic.q_networks, *model.critic_target.q_networks]:
        for after_relu in (4, 2):
            network.insert(after_relu, nn.RMSNorm(WIDTH, eps=1e-6, elementwise_affine=False))
    return {
        "version": stable_baselines3.__version__,
        "before": parameters(model),
        "updates": [update(model) for _ in range(UPDATES)],
        "after": parameters(model),
    }


if __name__ == "__main__":
    print(json.dumps(record(), separators=(",", ":")))
