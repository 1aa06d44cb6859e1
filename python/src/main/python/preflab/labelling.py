"""Asking people, or a function, about episodes."""

import contextlib
import os
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Self, Unpack

from . import _files, _questions
from ._java import Java
from ._options import Options, keys
from ._progress import Progress
from ._questions import Teacher as Teacher
from .reward import Reward, load

SECONDS_BETWEEN_LOOKS = 0.2


class Labelling:
    """Questions about some episodes, with the answers so far. `label` has the arguments.

    Every answer is on disk as soon as it is given, and the same call goes on from there.
    """

    def __init__(
        self,
        episodes: Any,
        *,
        demonstrations: Any = None,
        out: str | os.PathLike[str] | None = None,
        observation_names: Sequence[str] | None = None,
        action_names: Sequence[str] | None = None,
        host: str = "127.0.0.1",
        port: int = 0,
        **options: Unpack[Options],
    ) -> None:
        self._java, self._url = Java(), ""
        try:
            with _files.scratch() as folder:
                opened = self._java.call(
                    "label",
                    data=_files.write_episodes(
                        episodes, folder / "episodes", observation_names, action_names
                    ),
                    remember_data=_files.are_paths(episodes),
                    out=None if out is None else Path(out),
                    keys=({} if _files.are_paths(episodes) else {"demonstrations": ""})
                    | keys(options)
                    | _files.write_feedback(
                        None, demonstrations, folder, observation_names, action_names
                    ),
                    host=host,
                    port=port,
                )
        except BaseException:
            self._java.end()
            raise
        self.folder, self._budget = Path(opened["folder"]).absolute(), opened["budget"]

    def serve(self) -> str:
        """Serves the page in the background, and returns its address."""
        self._url = self._url or self._java.call("serve")
        return self._url

    def wait(self) -> None:
        """Returns when people have answered every question."""
        with contextlib.closing(Progress()) as progress:
            while (answered := self._java.call("answered")) < self._budget:
                progress.show("Answers", answered, self._budget)
                time.sleep(SECONDS_BETWEEN_LOOKS)

    def ask(self, teacher: Teacher) -> None:
        """Has a function answer the questions that are left."""
        with contextlib.closing(Progress()) as progress:
            _questions.answer_all(
                self._java,
                teacher,
                lambda: progress.show("Answers", self._java.call("answered"), self._budget),
            )

    @property
    def reward(self) -> Reward:
        """The reward of the answers so far."""
        if self._java.end.alive:
            return Reward._from(self._java.call, "latest", self.folder)
        if not (self.folder / "model.json").exists():
            raise ValueError("there is no reward yet, as no question has been answered")
        return load(self.folder)

    def close(self) -> None:
        """Stops serving, and saves the reward with its report."""
        self._java.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _repr_html_(self) -> str | None:
        return _questions.frame(self.serve()) if self._java.end.alive else None


def label(
    episodes: Any,
    *,
    demonstrations: Any = None,
    teacher: Teacher | None = None,
    out: str | os.PathLike[str] | None = None,
    observation_names: Sequence[str] | None = None,
    action_names: Sequence[str] | None = None,
    host: str = "127.0.0.1",
    port: int = 0,
    **options: Unpack[Options],
) -> Reward:
    """Asks until the budget is answered, or until Ctrl-C, and returns the reward so far.

    Args:
        episodes: In any form that `learn` takes.
        teacher: Gets two clips, each a dict like an episode, and returns "first", "second", "tie"
            or "skip". With `ask`, it gets four clips and returns their ranks, or gets one and
            returns a rating, or whether it succeeded. Without one, people answer in a page.
        out: The folder for the answers. People's go under ./runs by default.
        port: Of the page; 0 picks a free one.
    """
    with _files.scratch() as unkept:
        kept = out is not None or teacher is None
        labelling = Labelling(
            episodes,
            demonstrations=demonstrations,
            out=out if kept else unkept,
            observation_names=observation_names,
            action_names=action_names,
            host=host,
            port=port,
            **options,
        )
        with labelling:
            if teacher is None:
                with contextlib.suppress(KeyboardInterrupt):
                    _questions.show(labelling.serve())
                    labelling.wait()
            else:
                labelling.ask(teacher)
        reward = labelling.reward
    reward._home = labelling.folder if kept else None
    print(reward.audit()._headline, file=sys.stderr)
    return reward
