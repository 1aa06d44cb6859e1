"""Bradley-Terry reward training, all jitted in JAX: pairs per second. Prints one JSON line.

Usage: jax_reward.py WIDTH OBSERVATION_VALUES ACTIONS
"""

import json
import os
import statistics
import sys
import time
from typing import Any

os.environ.setdefault(
    "XLA_FLAGS", "--xla_cpu_multi_thread_eigen=false intra_op_parallelism_threads=1"
)
os.environ["JAX_PLATFORMS"] = "cpu"
import jax
import jax.numpy as jnp
import optax

PAIRS, LENGTH, EPOCHS, BATCH = 300, 30, 20, 32
WIDTH, OBS, ACTIONS = map(int, sys.argv[1:])
FULL = PAIRS // BATCH * BATCH
keys = iter(jax.random.split(jax.random.PRNGKey(0), 64))
x = jnp.concatenate(
    [
        jax.random.normal(next(keys), (PAIRS, 2, LENGTH, OBS)),
        jax.nn.one_hot(jax.random.randint(next(keys), (PAIRS, 2, LENGTH), 0, ACTIONS), ACTIONS),
    ],
    -1,
)
y = (x[:, 0, :, 0].sum(1) > x[:, 1, :, 0].sum(1)).astype(jnp.float32)
tx = optax.adamw(1e-3, weight_decay=1e-2)


def loss(layers: Any, xb: Any, yb: Any) -> Any:
    z = xb.reshape(-1, OBS + ACTIONS)
    for w, b in layers[:-1]:
        z = jax.nn.relu(z @ w + b)
    returns = (z @ layers[-1][0] + layers[-1][1]).reshape(-1, 2, LENGTH).sum(2)
    return optax.sigmoid_binary_cross_entropy(returns[:, 0] - returns[:, 1], yb).mean()


def train(layers: Any, x: Any, y: Any, key: Any) -> Any:
    def step(state: Any, idx: Any) -> Any:
        delta, opt = tx.update(jax.grad(loss)(state[0], x[idx], y[idx]), state[1], state[0])
        return (optax.apply_updates(state[0], delta), opt), None

    def epoch(state: Any, key: Any) -> Any:
        order = jax.random.permutation(key, PAIRS)
        state, _ = jax.lax.scan(step, state, order[:FULL].reshape(-1, BATCH))
        return step(state, order[FULL:])

    return jax.lax.scan(epoch, (layers, tx.init(layers)), jax.random.split(key, EPOCHS))[0][0]


train = jax.jit(train)
out, shares = {}, []
for h in [WIDTH]:
    layers = [
        (jax.random.uniform(next(keys), (i, o), minval=-(i**-0.5), maxval=i**-0.5), jnp.zeros(o))
        for i, o in [(OBS + ACTIONS, h), (h, h), (h, 1)]
    ]
    key = next(keys)
    trained, rates = jax.block_until_ready(train(layers, x, y, key)), []
    for _ in range(5 if h > 64 else 11):
        t, c = time.perf_counter(), time.process_time()
        jax.block_until_ready(train(layers, x, y, key))
        wall = time.perf_counter() - t
        rates.append(PAIRS * EPOCHS / wall)
        shares.append((time.process_time() - c) / wall)
    out[f"{h}x{h}"] = {
        "pairs_per_s": round(statistics.median(rates)),
        "min": round(min(rates)),
        "max": round(max(rates)),
        "final_loss": round(float(loss(trained, x, y)), 5),
    }
print(
    json.dumps(
        {
            "peer": "jax_reward",
            "results": out,
            "cpu_over_wall": round(statistics.median(shares), 2),
            "versions": {"jax": jax.__version__, "optax": optax.__version__},
        }
    )
)
