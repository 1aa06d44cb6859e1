"""Hands episodes and labels to Java as files, so that the command line's rules read them too."""

import csv
import json
import os
import re
import shutil
import tempfile
import weakref
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from difflib import get_close_matches
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

KEYS = ("observations", "actions", "rewards", "terminated", "id")
PAIR = ("first_episode", "second_episode", "choice", "rater")


def remove(path: Path, owner: int) -> None:
    if os.getpid() == owner:
        shutil.rmtree(path, ignore_errors=True)


def folder_for(holder: object) -> Path:
    """Returns a new folder that lasts as long as its holder."""
    path = Path(tempfile.mkdtemp(prefix="preflab-"))
    weakref.finalize(holder, remove, path, os.getpid())
    return path


@contextmanager
def scratch() -> Iterator[Path]:
    """Gives a folder for the files of one call. A message names them without it."""
    with tempfile.TemporaryDirectory(prefix="preflab-") as folder:
        try:
            yield Path(folder)
        except ValueError as error:
            if folder not in str(error):
                raise
            raise ValueError(str(error).replace(folder + os.sep, "")) from None


def are_paths(data: Any) -> bool:
    items = data if isinstance(data, (list, tuple)) else [data]
    return len(items) > 0 and all(isinstance(item, (str, os.PathLike)) for item in items)


def is_table(data: Any) -> bool:
    return hasattr(data, "__arrow_c_stream__") or hasattr(data, "to_parquet")


def write_episodes(
    data: Any,
    file: Path,
    observation_names: Sequence[str] | None = None,
    action_names: Sequence[str] | None = None,
) -> list[Path]:
    """Returns the files that hold the episodes, after writing them if they are in memory."""
    named = observation_names is not None or action_names is not None
    if hasattr(data, "iterate_episodes"):
        whole = len(data) == data.storage.total_episodes and not named
        data = (
            data.storage.data_path if whole else [from_minari(e) for e in data.iterate_episodes()]
        )
    if named and (are_paths(data) or is_table(data) or isinstance(data, Mapping)):
        raise ValueError("names can be given only for a list of episodes; other data has its own")
    if are_paths(data):
        return [Path(path) for path in (data if isinstance(data, (list, tuple)) else [data])]
    if is_table(data):
        write_table(data, file)
    elif named:
        write_table(as_columns(joined(data), observation_names, action_names), file)
    else:
        arrays = dict(leaves("", data)) if isinstance(data, Mapping) else joined(data)
        with file.open("wb") as stream:
            np.savez(stream, allow_pickle=False, **arrays)
    return [file]


def from_minari(episode: Any) -> dict[str, Any]:
    fields = {key: getattr(episode, key) for key in ("observations", "actions", "rewards", "id")}
    return fields | {"terminated": episode.terminations}


def write_table(table: Any, file: Path) -> None:
    import pyarrow
    import pyarrow.parquet

    pyarrow.parquet.write_table(pyarrow.table(table), file, compression="none")


def leaves(path: str, value: Any) -> Iterator[tuple[str, NDArray[Any]]]:
    """Walks an array, a dict of arrays, or a list with a dict for each step."""
    if isinstance(value, list) and value and isinstance(value[0], Mapping):
        value = {key: [step[key] for step in value] for key in value[0]}
    if isinstance(value, Mapping):
        for key, part in value.items():
            yield from leaves(f"{path}/{key}".lstrip("/"), part)
    else:
        yield path, np.atleast_1d(value.detach().cpu() if hasattr(value, "detach") else value)


def steps_of(episode: Any, number: int) -> dict[str, NDArray[Any]]:
    """Returns an episode's arrays, each with one row for a step."""
    given = episode if isinstance(episode, Mapping) else {"observations": episode}
    for key in given.keys() - KEYS:
        for meant in get_close_matches(
            str(key), [own for own in KEYS if own not in given], 1, 0.65
        ):
            if key != "truncated" and not re.match("next|final", str(key)):
                raise ValueError(f"episode {number} has '{key}'; did you mean '{meant}'?")
    if "observations" not in given:
        raise ValueError(f"episode {number} has no 'observations'")
    arrays = dict(leaves("", {key: given[key] for key in KEYS[:3] if given.get(key) is not None}))
    length = len(next(reversed(arrays.values())))
    for path, array in arrays.items():
        # The observation after the last action belongs to no step.
        if length == 0 or len(array) - length not in (0, path.startswith("observations")):
            raise ValueError(f"episode {number} has {len(array)} {path} for {length} steps")
    last = np.arange(length) == length - 1
    terminated = bool(np.ravel(given.get("terminated", False))[-1])
    return {path: array[:length] for path, array in arrays.items()} | {
        "terminals": last & terminated,
        "timeouts": last & (not terminated),
        "episode": np.full(length, given.get("id", number)),
    }


def joined(episodes: Any) -> dict[str, NDArray[Any]]:
    each = [steps_of(episode, number) for number, episode in enumerate(episodes)]
    if not each:
        raise ValueError("there are no episodes")
    forms = [{path: array.shape[1:] for path, array in steps.items()} for steps in each]
    for number, form in enumerate(forms):
        if form != forms[0]:
            raise ValueError(f"episode {number} has other arrays or columns than episode 0")
    ids = [steps["episode"][0] for steps in each]
    if len(set(ids)) < len(ids) or not all(isinstance(own, np.integer) for own in ids):
        raise ValueError("each episode's 'id' must be a whole number of its own")
    return {path: np.concatenate([steps[path] for steps in each]) for path in each[0]}


def as_columns(
    arrays: dict[str, NDArray[Any]],
    observation_names: Sequence[str] | None,
    action_names: Sequence[str] | None,
) -> dict[str, NDArray[Any]]:
    if any("/" in path for path in arrays):
        raise ValueError("names can be given only for plain arrays; a dict's keys are its names")
    table = {path: arrays[path] for path in ("episode", "terminals", "timeouts")}
    table |= {"reward": arrays["rewards"].ravel()} if "rewards" in arrays else {}
    motors = action_names and [re.sub("^(?!action)", "action_", name) for name in action_names]
    for path, stem, names in (
        ("observations", "obs", observation_names),
        ("actions", "action", motors),
    ):
        steps = len(table["episode"])
        columns = arrays.get(path, np.empty((steps, 0))).reshape(steps, -1).T
        names = names or [f"{stem}_{i}" for i in range(len(columns))]
        if not len(names) == len(set(names) - set(table)) == len(columns):
            raise ValueError(f"the {path} need {len(columns)} distinct names, not {list(names)}")
        table |= dict(zip(names, columns, strict=True))
    return table


def write_labels(labels: Any, file: Path) -> list[Path]:
    """Takes files, DataFrames, dicts with a label file's columns, or tuples of pairs."""
    if isinstance(labels, (str, os.PathLike)):
        return [Path(labels)]
    if is_table(labels):
        import pyarrow

        labels = pyarrow.table(labels).to_pylist()
    labels = list(labels)
    if not labels:
        raise ValueError("there are no labels")
    if all(is_table(part) or isinstance(part, (str, os.PathLike)) for part in labels):
        return [
            path
            for i, part in enumerate(labels)
            for path in write_labels(part, file.with_name(f"labels[{i}]"))
        ]
    rows = [
        row if isinstance(row, Mapping) else dict(zip(PAIR, row, strict=False)) for row in labels
    ]
    with file.open("w", newline="", encoding="utf-8") as stream:
        writer = csv.DictWriter(stream, list(dict.fromkeys(key for row in rows for key in row)))
        writer.writeheader()
        writer.writerows(rows)
    return [file]


def write_feedback(
    labels: Any, demonstrations: Any, folder: Path, *names: Sequence[str] | None
) -> dict[str, str]:
    """Returns the keys that name the feedback which exists already."""
    files = {}
    if labels is not None:
        files["labels"] = write_labels(labels, folder / "labels")
    if demonstrations is not None:
        files["demonstrations"] = write_episodes(demonstrations, folder / "demonstrations", *names)
    return {key: json.dumps(paths, default=os.path.abspath) for key, paths in files.items()}
