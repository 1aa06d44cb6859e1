"""The arguments that several calls share, as the command line's keys."""

import os
from collections.abc import Mapping, Sequence
from typing import Any, Literal, TypedDict

from .reward import Reward


class Options(TypedDict, total=False):
    """Each is the option of that name in the command line. `settings` takes any of its keys."""

    method: str
    ask: Literal["pairs", "rankings", "ratings", "success"]
    seed: int
    budget: int
    clip_length: int | str
    columns: Sequence[str]
    exclude: Sequence[str]
    repair: bool
    probes: bool
    instructions: str
    drop: int | str
    encoder: str
    device: str
    cameras: Sequence[str]
    start_from: Reward | str | os.PathLike[str]
    settings: Mapping[str, Any]


KEYS = {
    "clip_length": "clip-length",
    "columns": "data.columns",
    "exclude": "data.exclude",
    "start_from": "from",
    "encoder": "video.encoder",
    "device": "video.device",
    "cameras": "data.cameras",
}


def text(value: Any) -> str:
    if isinstance(value, (list, tuple)):
        return ",".join(value)
    return str(value).lower() if isinstance(value, bool) else str(value)


def keys(options: Options) -> dict[str, str]:
    given: dict[str, Any] = dict(options)
    for name in given.keys() - Options.__annotations__:
        raise TypeError(f"unknown argument '{name}'")
    if start := given.get("start_from"):
        given["start_from"] = os.path.abspath(start._copy if isinstance(start, Reward) else start)
    given = {**given.pop("settings", {}), **given}
    return {KEYS.get(name, name): text(value) for name, value in given.items() if value is not None}
