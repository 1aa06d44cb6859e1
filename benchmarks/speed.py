"""Times preflab and its peers in turn, on the same work, and prints ratios with their spread.

    ./mvnw -q -DskipTests package
    python benchmarks/speed.py --sb3 PYTHON --jax PYTHON [WORK ...]

JAVA_HOME must name a JDK 25. A comparison whose peer is not given is left out.
"""

import argparse
import json
import os
import re
import statistics
import subprocess
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
JAVA_OPTIONS = HERE.parent / "app/src/main/launch/jvm.options"
CORES = sorted(os.sched_getaffinity(0))
RL_TOOLS_STEPS = 74 * 4096
TETRIS = (
    "policy --task gym:ALE/Tetris-v5 --steps 4096 --threads 1 --json --set ppo.steps-per-env=256"
    ' --set ppo.batch-size=64 --set ppo.epochs=10 --set gym.kwargs={"repeat_action_probability":0}'
)


@dataclass
class Timing:
    rate: float
    quality: float | None = None


def run(*command: str | Path, cores: int = 1) -> str:
    return subprocess.run(
        command,
        check=True,
        capture_output=True,
        text=True,
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
        preexec_fn=lambda: os.sched_setaffinity(0, CORES[-cores:]),
    ).stdout


def ours(*work: str, cores: int = 1, options: str = "--add-modules=jdk.incubator.vector") -> Timing:
    java = Path(os.environ["JAVA_HOME"], "bin", "java")
    main = ["-cp", str(HERE / "target" / "lib" / "*"), "dev.preflab.benchmarks.Speed"]
    printed = run(java, f"@{JAVA_OPTIONS}", *options.split(), *main, *work, cores=cores)
    return Timing(**json.loads(printed))


def our_tetris(python: str) -> Timing:
    """Two iterations through the command line, so the JIT's time counts against it."""
    with tempfile.TemporaryDirectory() as out:
        printed = run(HERE.parent / "preflab", *TETRIS.split(), "--python", python, "--out", out)
    return Timing(json.loads(printed)["steps_per_second"])


def peer(python: str, script: str, *arguments: str) -> Timing:
    fields: Any = json.loads(run(python, HERE / "peers" / script, *arguments).splitlines()[-1])
    if fields["cpu_over_wall"] < 0.9:
        print(f"  {script} had only {fields['cpu_over_wall']:.0%} of a core; time it again")
    fields = next(iter(fields.get("results", {"": fields}).values()))
    rate = fields.get("steps_per_s") or fields.get("samples_per_s") or fields["pairs_per_s"]
    return Timing(rate, fields.get("final_loss"))


def rl_tools(program: str) -> Timing:
    if b"cblas_sgemm" not in Path(program).read_bytes():
        raise SystemExit(f"{program} does not call BLAS, which makes it several times slower")
    figures = dict(re.findall(r"(Time|Final return): *(-?[\d.]+)", run(program)))
    return Timing(RL_TOOLS_STEPS / float(figures["Time"]), float(figures["Final return"]))


Side = Callable[[], Timing]


def comparisons(given: argparse.Namespace) -> dict[str, tuple[str | None, Side, Side]]:
    """Maps each work to the peer that it needs, our side and theirs."""
    sb3, jax, vectors = given.sb3, given.jax, "--add-modules=jdk.incubator.vector"

    def dense(width: str) -> tuple[str | None, Side, Side]:
        return (
            jax,
            lambda: ours("reward-dense", width),
            lambda: peer(jax, "jax_reward.py", width, "20", "6"),
        )

    def sac(size: str) -> tuple[str | None, Side, Side]:
        return (
            given.sbx,
            lambda: ours("sac", size, size),
            lambda: peer(given.sbx, "sbx_sac.py", size, size),
        )

    def reward(options: str) -> Side:
        return lambda: ours("reward-dense", "64", options=options)

    return {
        "pendulum": (given.rl_tools, lambda: ours("pendulum"), lambda: rl_tools(given.rl_tools)),
        "pendulum-two-cores": (
            given.rl_tools,
            lambda: ours("pendulum", cores=2),
            lambda: rl_tools(given.rl_tools),
        ),
        "update": (jax, lambda: ours("update"), lambda: peer(jax, "jax_ppo.py")),
        "cartpole": (
            sb3,
            lambda: ours("cartpole"),
            lambda: peer(sb3, "sb3_ppo.py", "CartPole-v1", "8"),
        ),
        **{f"reward-dense-{width}": dense(width) for width in ("7", "32", "50", "64", "300")},
        **{f"sac-{size}": sac(size) for size in ("128", "256")},
        "reward-grid": (
            jax,
            lambda: ours("reward-grid", "32"),
            lambda: peer(jax, "jax_reward.py", "32", "12", "4"),
        ),
        "reward-imitation": (
            given.imitation,
            lambda: ours("reward-dense", "32"),
            lambda: peer(given.imitation, "imitation_reward.py"),
        ),
        "grid-steps": (
            given.minigrid,
            lambda: ours("grid-steps"),
            lambda: peer(given.minigrid, "minigrid_steps.py"),
        ),
        "tetris": (
            given.atari,
            lambda: our_tetris(given.atari),
            lambda: peer(given.atari, "sb3_atari.py"),
        ),
        "avx2-against-widest": ("", reward(f"{vectors} -XX:UseAVX=2"), reward(vectors)),
        "128-bits-against-scalar": ("", reward(f"{vectors} -XX:MaxVectorSize=16"), reward("")),
    }


def describe(timings: list[Timing]) -> str:
    quality = timings[0].quality
    rate = statistics.median(timing.rate for timing in timings)
    return f"{rate:,.0f} a second" + (f" (return or loss {quality:.3g})" if quality else "")


def main() -> None:
    parser = argparse.ArgumentParser(description="Times preflab beside its peers.")
    parser.add_argument("work", nargs="*", help="default: all")
    parser.add_argument("--rounds", type=int, default=3)
    for name in ("sb3", "sbx", "jax", "imitation", "minigrid"):
        parser.add_argument(f"--{name}", metavar="PYTHON", help=f"a Python that has {name}")
    parser.add_argument("--atari", metavar="PYTHON", help="one with sb3, ale-py and pillow")
    parser.add_argument("--rl-tools", metavar="PROGRAM", help="its Pendulum PPO, in benchmark mode")
    given = parser.parse_args()
    known = comparisons(given)
    if unknown := set(given.work) - {"peak", *known}:
        parser.error(f"unknown work {sorted(unknown)}; there are {['peak', *known]}")
    if "peak" in given.work or not given.work:
        print(f"peak: {ours('peak').rate / 1e9:.0f} GFLOP/s on one core", flush=True)
    for work, (needed, our_side, their_side) in known.items():
        if needed is None or (given.work and work not in given.work):
            continue
        rounds = [(our_side(), their_side()) for _ in range(given.rounds)]
        ratios = [own.rate / other.rate for own, other in rounds]
        print(
            f"{work}: {statistics.median(ratios):.2f} times ({min(ratios):.2f} to"
            f" {max(ratios):.2f}); {describe([own for own, _ in rounds])}"
            f" against {describe([other for _, other in rounds])}",
            flush=True,
        )


if __name__ == "__main__":
    main()
