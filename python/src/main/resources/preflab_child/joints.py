"""Names a MuJoCo environment's columns after the joints and bodies that they turn out to follow."""

from typing import Any

import numpy as np

TRIALS = 4
# For a free joint and a ball, by MuJoCo's numbers for them. Slides and hinges have one value.
POSITIONS = {0: ["_x", "_y", "_z", "_qw", "_qx", "_qy", "_qz"], 1: ["_qw", "_qx", "_qy", "_qz"]}
VELOCITIES = {0: ["_x", "_y", "_z", "_roll", "_pitch", "_yaw"], 1: ["_roll", "_pitch", "_yaw"]}


def has_joints(core: Any) -> bool:
    return hasattr(getattr(core, "model", None), "jnt_type") and hasattr(core, "data")


def readings(core: Any) -> dict[str, float]:
    """Returns what an observation could hold, the plainest first."""
    model, data = core.model, core.data
    joints = [(model.joint(i).name or f"joint{i}", kind) for i, kind in enumerate(model.jnt_type)]
    angles = [name + part for name, kind in joints for part in POSITIONS.get(kind, [""])]
    speeds = [
        f"{name}{part}_velocity" for name, kind in joints for part in VELOCITIES.get(kind, [""])
    ]
    found = dict(zip(angles + speeds, [*data.qpos, *data.qvel], strict=True))
    for name, angle in zip(angles, data.qpos, strict=True):
        found |= {f"cos_{name}": np.cos(angle), f"sin_{name}": np.sin(angle)}
    for i in range(1, model.nbody):
        body = model.body(i).name or f"body{i}"
        found |= {f"{body}_height": data.xpos[i, 2], f"{body}_upright": data.xmat[i, 8]}
        found |= {f"{body}_tilt": data.xmat[i, 2]}
    return found


def observation_names(env: Any, plain: list[str]) -> list[str]:
    """Compares values, since a subclass or a wrapper may have put anything in any column."""
    seen, known = [], []
    gentle = np.linspace(0.05, 0.15, env.action_space.shape[0], dtype=np.float32)
    for seed in range(TRIALS):
        env.reset(seed=seed)
        seen.append(np.ravel(env.step(gentle * (-1) ** seed)[0]))
        known.append(readings(env.unwrapped))
    candidates = {name: [trial[name] for trial in known] for name in known[0]}
    names = list(plain)
    for column, values in enumerate(np.transpose(seen)):
        for name, theirs in candidates.items():
            if name not in names and np.ptp(values) and np.allclose(values, theirs, 1e-6, 1e-9):
                names[column] = name
                break
    return names


def action_names(core: Any, count: int) -> list[str]:
    """Returns a name for each motor, unless the actions are something else."""
    model = core.model
    motors = [
        model.actuator(i).name
        or (model.joint(joint).name if model.actuator_trntype[i] == 0 else "")
        for i, joint in enumerate(model.actuator_trnid[:, 0])
    ]
    distinct = len(set(motors)) == len(motors) == count and all(motors)
    return [f"action_{motor}" for motor in motors] if distinct else []
