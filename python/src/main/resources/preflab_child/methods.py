"""Runs users' methods: classes that propose pairs, learn a reward, or do both."""

import operator
import random
import sys
from copy import deepcopy
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .channel import RefusalError, load

Array = NDArray[np.float32]
Reply = tuple[dict[str, Any], bytes]


@dataclass(frozen=True, eq=False)
class Clip:
    """Steps as rows. Discrete actions are one-hot. A clip is the same object in every call."""

    observations: Array
    actions: Array


@dataclass(frozen=True)
class Answer:
    """The target is 1 if the first clip is better, 0 if the second is, and 0.5 for a tie."""

    first: Clip
    second: Clip
    target: float


@dataclass(frozen=True)
class Data:
    """All that a method is given. It has no field for true rewards."""

    pool: list[Clip]
    answers: list[Answer]
    asked: list[tuple[Clip, Clip]]
    returns: Array | None
    observation_names: list[str]
    action_names: list[str]


def seed_all(seed: int) -> None:
    random.seed(seed)
    np.random.seed(seed)
    if "torch" in sys.modules:
        sys.modules["torch"].manual_seed(seed)


class Instance:
    """One object of the user's class, with the clips that it has been sent."""

    def __init__(self, method: Any, observation_names: list[str], action_names: list[str]) -> None:
        self.method = method
        self.observation_names, self.action_names = observation_names, action_names
        self.width = len(observation_names) + len(action_names)
        self.clips: dict[int, Clip] = {}
        self.members = 0

    def frozen(self) -> Instance:
        """Returns a copy that later fits leave alone. It shares the clips, which never change."""
        try:
            method = deepcopy(self.method, {id(clip): clip for clip in self.clips.values()})
        except TypeError, RuntimeError:
            # It holds a file, a lock or a tensor's history, and so has to serve as it is.
            method = self.method
        copy = Instance(method, self.observation_names, self.action_names)
        copy.members = self.members
        return copy

    def split(self, values: Array) -> tuple[Array, Array]:
        rows, size = values.reshape(-1, self.width), len(self.observation_names)
        return rows[:, :size].copy(), rows[:, size:].copy()

    def unpack(self, data: bytes, given: dict[str, Any]) -> Data:
        """Reads the clips that are new, then any returns; forgets the clips that are gone."""
        values = np.frombuffer(data, np.float32)
        for number, length in given["added"]:
            self.clips[number] = Clip(*self.split(values[: length * self.width]))
            values = values[length * self.width :]
        for number in given["gone"]:
            del self.clips[number]
        clips = self.clips
        return Data(
            [clips[number] for number in given["pool"]],
            [Answer(clips[first], clips[second], p) for first, second, p in given["answers"]],
            [(clips[first], clips[second]) for first, second in given["asked"]],
            values.reshape(len(given["pool"]), -1).copy() if values.size else None,
            self.observation_names,
            self.action_names,
        )

    def rewards(self, observations: Array, actions: Array) -> Array:
        """Returns the user's rewards as [step][member], once they are checked."""
        result = self.method.reward(observations, actions)
        if hasattr(result, "detach"):
            result = result.detach().cpu()
        try:
            rewards = np.asarray(result, np.float32)
        except (TypeError, ValueError) as error:
            raise RefusalError(f"reward() returned no array of numbers: {error}") from error
        steps = len(observations)
        if rewards.ndim not in (1, 2) or len(rewards) != steps or rewards.size == 0:
            raise RefusalError(
                f"reward() returned the shape {rewards.shape} for {steps} steps;"
                f" it must be ({steps},) or ({steps}, members)"
            )
        if self.members and rewards.size != steps * self.members:
            raise RefusalError(
                f"reward() returned the shape {rewards.shape} for {steps} steps,"
                f" but had {self.members} members just after fit()"
            )
        if not np.isfinite(rewards).all():
            raise RefusalError("reward() returned NaN or infinity")
        return rewards.reshape(steps, -1)


def checked_pair(pair: Any, clips: int) -> tuple[int, int]:
    try:
        first, second = map(operator.index, pair)
    except (TypeError, ValueError) as error:
        raise RefusalError(f"it returned {pair!r}, not two positions in data.pool") from error
    if not (0 <= first < clips and 0 <= second < clips):
        raise RefusalError(f"the pair {first, second} is out of range: data.pool has {clips} clips")
    if first == second:
        raise RefusalError(f"the pair {first, second} compares a clip with itself")
    return first, second


class Service:
    """The instances of one process, by number."""

    def __init__(self) -> None:
        self.instances: dict[int, Instance] = {}

    def describe(self, _: bytes, file: str, name: str) -> Reply:
        """Says which halves the class supplies, and which of the user's files it has imported."""
        method = load(file, name)
        proposes, fits, rewards = (hasattr(method, call) for call in ("propose", "fit", "reward"))
        if not rewards and (fits or not proposes):
            raise RefusalError(
                "the class needs propose(data, count), or fit(data) with"
                " reward(observations, actions), or all three"
            )
        folder = Path(file).resolve().parent
        files = {vars(module).get("__file__") for module in list(sys.modules.values()) if module}
        own = [
            path
            for path in files
            if path
            and path.startswith(str(folder / "_")[:-1])
            and "site-packages" not in path
            and not path.startswith(sys.base_prefix)
            and Path(path).is_file()
        ]
        base = str(getattr(method, "base", ""))
        return {"proposes": proposes, "rewards": rewards, "base": base, "files": sorted(own)}, b""

    def create(
        self, _: bytes, number: int, seed: int, source: dict[str, Any], released: list[int]
    ) -> Reply:
        for old in released:
            self.instances.pop(old, None)
        # The file's own top level may draw too, and may be the first to import PyTorch.
        seed_all(seed)
        method = load(source["file"], source["name"])
        seed_all(seed)
        self.instances[number] = Instance(
            method(**source["kwargs"]), source["observationNames"], source["actionNames"]
        )
        return {}, b""

    def fit(
        self,
        data: bytes,
        number: int,
        seed: int,
        given: dict[str, Any],
        copy: int,
        released: list[int],
    ) -> Reply:
        for old in released:
            self.instances.pop(old, None)
        instance = self.instances[number]
        unpacked = instance.unpack(data, given)
        seed_all(seed)
        if hasattr(instance.method, "fit"):
            instance.method.fit(unpacked)
        instance.members = 0
        clip = unpacked.pool[0]
        instance.members = instance.rewards(clip.observations.copy(), clip.actions.copy()).shape[1]
        self.instances[copy] = instance.frozen()
        return {"members": instance.members}, b""

    def propose(
        self, data: bytes, number: int, seed: int, given: dict[str, Any], count: int
    ) -> Reply:
        instance = self.instances[number]
        unpacked = instance.unpack(data, given)
        seed_all(seed)
        result = instance.method.propose(unpacked, count)
        if not hasattr(result, "__iter__"):
            raise RefusalError(f"it returned {result!r}, not a list of pairs")
        pairs: list[tuple[int, int]] = []
        for pair in result:
            if len(pairs) == count:
                raise RefusalError(f"it asked past the budget, which allows {count} pairs now")
            pairs.append(checked_pair(pair, len(given["pool"])))
        return {"pairs": pairs}, b""

    def reward(self, data: bytes, number: int) -> Reply:
        instance = self.instances[number]
        return {}, instance.rewards(*instance.split(np.frombuffer(data, np.float32))).tobytes()

    def save(self, _: bytes, number: int, folder: str) -> Reply:
        method = self.instances[number].method
        if hasattr(method, "save"):
            method.save(Path(folder))
        return {}, b""

    def close(self) -> None:
        self.instances.clear()
