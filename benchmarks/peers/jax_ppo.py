"""Fully jitted PPO update (PureJaxRL style): samples per second through forward + backward + Adam.

Separate 64x64 tanh actor and critic, 20 observation values, 6 actions, 2048 samples, 10 epochs,
batch 64, per-minibatch advantage normalisation, global-norm clipping, float32. Shuffling is
inside the jit; no environment, no rollout, no GAE. Compile time is reported apart. Prints one
JSON line.
"""

import json
import os
import statistics
import time
from typing import Any

os.environ.setdefault(
    "XLA_FLAGS", "--xla_cpu_multi_thread_eigen=false intra_op_parallelism_threads=1"
)
os.environ["JAX_PLATFORMS"] = "cpu"
import jax
import jax.numpy as jnp
import optax

OBS, ACTIONS, H, N, BATCH, EPOCHS = 20, 6, 64, 2048, 64, 10
keys = iter(jax.random.split(jax.random.PRNGKey(0), 64))


def init(out: Any, gain: Any) -> Any:
    return [
        (jax.nn.initializers.orthogonal(g)(next(keys), (i, o)), jnp.zeros(o))
        for i, o, g in [(OBS, H, 2**0.5), (H, H, 2**0.5), (H, out, gain)]
    ]


def mlp(layers: Any, x: Any) -> Any:
    for w, b in layers[:-1]:
        x = jnp.tanh(x @ w + b)
    return x @ layers[-1][0] + layers[-1][1]


def loss(params: Any, batch: Any) -> Any:
    obs, action, old_logp, advantage, target = batch
    logp = jax.nn.log_softmax(mlp(params[0], obs))
    ratio = jnp.exp((logp * jax.nn.one_hot(action, ACTIONS)).sum(1) - old_logp)
    advantage = (advantage - advantage.mean()) / (advantage.std() + 1e-8)
    policy = -jnp.minimum(ratio * advantage, jnp.clip(ratio, 0.8, 1.2) * advantage).mean()
    value = jnp.square(mlp(params[1], obs)[:, 0] - target).mean()
    return policy + 0.5 * value + 0.01 * (jnp.exp(logp) * logp).sum(1).mean()


tx = optax.chain(optax.clip_by_global_norm(0.5), optax.adam(3e-4, eps=1e-5))


def update(state: Any, data: Any, key: Any) -> Any:
    def minibatch(state: Any, batch: Any) -> Any:
        value, grads = jax.value_and_grad(loss)(state[0], batch)
        step, opt = tx.update(grads, state[1])
        return (optax.apply_updates(state[0], step), opt), value

    def epoch(state: Any, key: Any) -> Any:
        order = jax.random.permutation(key, N)
        return jax.lax.scan(
            minibatch, state, [d[order].reshape((N // BATCH, BATCH) + d.shape[1:]) for d in data]
        )

    return jax.lax.scan(epoch, state, jax.random.split(key, EPOCHS))


params = (init(ACTIONS, 0.01), init(1, 1.0))
state, key = (params, tx.init(params)), next(keys)
data = [
    jax.random.normal(next(keys), (N, OBS)),
    jax.random.randint(next(keys), (N,), 0, ACTIONS),
    jnp.full(N, -jnp.log(ACTIONS), jnp.float32),
    jax.random.normal(next(keys), (N,)),
    jax.random.normal(next(keys), (N,)),
]
t = time.perf_counter()
compiled = jax.jit(update).lower(state, data, key).compile()
compile_s = time.perf_counter() - t
_, losses = jax.block_until_ready(compiled(state, data, key))
times, cpu0 = [], time.process_time()
for _ in range(60):
    t = time.perf_counter()
    jax.block_until_ready(compiled(state, data, key))
    times.append(time.perf_counter() - t)


def rate(s: Any) -> Any:
    return round(N * EPOCHS / s)


print(
    json.dumps(
        {
            "peer": "jax_ppo_update",
            "samples_per_s": rate(statistics.median(times)),
            "min": rate(max(times)),
            "max": rate(min(times)),
            "cpu_over_wall": round((time.process_time() - cpu0) / sum(times), 2),
            "compile_s": round(compile_s, 2),
            "first_epoch_loss": float(losses[0].mean()),
            "last_epoch_loss": float(losses[-1].mean()),
            "xla_flags": os.environ["XLA_FLAGS"],
            "versions": {"jax": jax.__version__, "optax": optax.__version__},
        }
    )
)
