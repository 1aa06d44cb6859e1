"""Learning from feedback that exists already, or that a script gives."""

import os
import sys
from collections.abc import Sequence
from typing import Any, Unpack

from . import _files, _java
from ._options import Options, keys
from .labelling import Teacher, label
from .reward import Reward


def learn(
    episodes: Any = None,
    labels: Any = None,
    *,
    demonstrations: Any = None,
    teacher: Teacher | str | None = None,
    out: str | os.PathLike[str] | None = None,
    observation_names: Sequence[str] | None = None,
    action_names: Sequence[str] | None = None,
    **options: Unpack[Options],
) -> Reward:
    """Learns a reward, and audits it.

    Args:
        episodes: A list of dicts with `observations`, and any of `actions`, `terminated`, `rewards`
            and `id`; a DataFrame with a row for each step; a Minari dataset; or paths.
        labels: Tuples such as `(0, 1, "first")`, dicts or a DataFrame with a label file's
            columns, such as `episode` and `rating`; a path; or a list of DataFrames and paths.
        demonstrations: Episodes that do the task well. They need neither labels nor other episodes.
        teacher: In place of labels, a function as for `label`, or a name such as "oracle", which
            answers from the episodes' `rewards`.
        out: A folder in which to save it.
    """
    if labels is not None and teacher is not None:
        raise ValueError("labels give the answers, so they cannot go with a teacher")
    episodes = demonstrations if episodes is None else episodes
    if episodes is None:
        raise ValueError("there are no episodes")
    if callable(teacher):
        return label(
            episodes,
            demonstrations=demonstrations,
            teacher=teacher,
            out=out,
            observation_names=observation_names,
            action_names=action_names,
            **options,
        )
    with _files.scratch() as folder:
        reward = Reward._from(
            _java.call,
            "learn",
            None,
            data=_files.write_episodes(
                episodes, folder / "episodes", observation_names, action_names
            ),
            keys=keys(options)
            | _files.write_feedback(labels, demonstrations, folder, observation_names, action_names)
            | ({"teacher": teacher} if teacher else {}),
        )
    print(reward.audit()._headline, file=sys.stderr)
    if out is not None:
        reward.save(out)
    return reward
