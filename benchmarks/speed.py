"""Times preflab and the Python peers in turn, on one core and the same work, and prints ratios.

Usage: speed.py PEERS SB3_PYTHON JAX_PYTHON [ROUNDS], with JAVA_HOME set to a JDK 25 and after
./preflab has been built. PEERS is the folder of the peers' timing scripts.
"""

import json
import os
import statistics
import subprocess
import sys
from pathlib import Path
from typing import Any

HERE = Path(__file__).parent


def measure(*command: str | Path) -> Any:
    printed = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    return json.loads(printed.splitlines()[-1])


def ours(work: str) -> float:
    java = Path(os.environ["JAVA_HOME"], "bin", "java")
    jars = HERE.parent / ".preflab" / "current" / "lib" / "*"
    options = ["-XX:+UseSerialGC", "--add-modules=jdk.incubator.vector", "-cp", str(jars)]
    return float(measure(java, *options, HERE / "Speed.java", work)["rate"])


def main(peers: str, sb3_python: str, jax_python: str, rounds: str = "3") -> None:
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    works: list[tuple[str, list[str], str]] = [
        ("cartpole", [sb3_python, f"{peers}/bench_sb3_ppo.py", "CartPole-v1", "8"], "steps_per_s"),
        ("update", [jax_python, f"{peers}/bench_jax_ppo.py"], "samples_per_s"),
    ]
    for work, command, field in works:
        ratios = []
        for _ in range(int(rounds)):
            own, peer = ours(work), measure(*command)
            ratios.append(own / peer[field])
            busy = peer["cpu_over_wall"]
            print(f"{work}: {own:,.0f} against {peer[field]:,.0f} a second (CPU over wall {busy})")
        spread = f"{min(ratios):.2f} to {max(ratios):.2f}"
        print(
            f"{work}: {statistics.median(ratios):.2f} times {peer['peer']} ({spread})", flush=True
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
