"""A learned reward, and its audit."""

import os
from base64 import b64decode
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from . import _files, _java


@dataclass(frozen=True, repr=False)
class Audit:
    """Whether to trust a reward. `details` holds all that `preflab audit --json` prints."""

    verdict: Literal["usable", "ask-more", "do-not-use"]
    reason: str
    next_step: str
    formula: str
    details: dict[str, Any]
    _text: str = field(compare=False)
    _html: str = field(compare=False)

    @property
    def _headline(self) -> str:
        return f"Verdict: {self.verdict}. {self.reason}"

    def __repr__(self) -> str:
        return self._text

    def _repr_html_(self) -> str:
        return self._html


class Reward:
    """A reward for each step. It never changes, and can be pickled. Scale it, never shift it."""

    formula: str
    observation_names: list[str]
    observation_shape: list[int]
    action_names: list[str]

    def __init__(self, home: Path | None = None) -> None:
        """Use `learn`, `label` or `load` to get one."""
        self._copy, self._home = _files.folder_for(self), home
        self._audit: Audit | None = None

    @classmethod
    def _from(
        cls, call: Callable[..., Any], name: str, home: Path | None, **arguments: Any
    ) -> Reward:
        """Has Java put a reward into a new one's folder."""
        reward = cls(home)
        facts = call(name, copy=reward._copy, **arguments)
        if facts is None:
            raise ValueError("there is no reward yet, as no question has been answered")
        vars(reward).update(facts)
        return reward

    def _call(self, name: str, **arguments: Any) -> Any:
        return _java.call(name, reward=self._copy, home=self._home, **arguments)

    def __call__(self, observations: Any, actions: Any = None, terminated: bool = False) -> Any:
        """Returns the reward of each step of one episode, given as [steps, columns] or a DataFrame.

        One step alone gives one number, as if it were a whole episode.
        """
        if _files.is_table(observations):
            return np.concatenate(self.score(observations))
        single = np.shape(observations) == tuple(self.observation_shape)
        if single:
            observations = [observations]
            actions = None if actions is None else [actions]
        steps = {"observations": observations, "actions": actions, "terminated": terminated}
        [rewards] = self.score([steps])
        return float(rewards[0]) if single else rewards

    def score(
        self,
        episodes: Any,
        *,
        observation_names: Sequence[str] | None = None,
        action_names: Sequence[str] | None = None,
    ) -> list[NDArray[np.float32]]:
        """Returns each episode's rewards. Episodes come in any form that `learn` takes."""
        with _files.scratch() as folder:
            data = _files.write_episodes(
                episodes, folder / "episodes", observation_names, action_names
            )
            packed = self._call("score", data=data)
        return [np.frombuffer(bytearray(b64decode(steps)), np.float32) for steps in packed]

    def curate(
        self,
        episodes: Any,
        out: str | os.PathLike[str],
        *,
        drop: int | str | None = None,
        keep: str | os.PathLike[str] | None = None,
        force: bool = False,
        repo_id: str = "",
        device: str = "cpu",
    ) -> list[dict[str, Any]]:
        """Ranks whole episodes, worst first, by the reward and by what was said of each.

        Args:
            out: The folder for `ranking.csv`, and for a report in which each episode plays.
            drop: How many to drop, or a share such as "10%". As in `label`, or else a fifth.
            keep: Where to write a copy of the data without those.
            force: Whether that may replace what preflab did not write.
            repo_id: What LeRobot will call the copy; by default the last two parts of its path.
        """
        cut = {} if drop is None else {"drop": str(drop)}
        with _files.scratch() as folder:
            result = self._call(
                "curate",
                data=_files.write_episodes(episodes, folder / "episodes", None, None),
                out=Path(out),
                keep=keep and Path(keep),
                force=force,
                keys=cut | {"repo-id": repo_id, "video.device": device},
            )
        return list(result["episodes"])

    def audit(self) -> Audit:
        """Says what it depends on, and whether to trust it. That is worked out once."""
        if self._audit is None:
            reply = self._call("audit")
            details = reply["fields"]
            verdict, reason, step = details["verdict"], details["reason"], details["next_step"]
            self._audit = Audit(
                verdict, reason, step, self.formula, details, reply["text"], reply["html"]
            )
        return self._audit

    def save(self, folder: str | os.PathLike[str]) -> None:
        """Writes a folder for `load` and for the command line, with a report.html."""
        self._call("save", folder=Path(folder))

    def export(self, file: str | os.PathLike[str]) -> None:
        """Writes a module (.py) or an ONNX file (.onnx) that needs nothing of preflab."""
        self._call("export", file=Path(file))

    def __repr__(self) -> str:
        return self.formula + (f"\n{self._audit._headline}" if self._audit else "")

    def _repr_html_(self) -> str:
        return self.audit()._repr_html_()

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {
            "_copy": {file.name: file.read_bytes() for file in self._copy.iterdir()}
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _copy=_files.folder_for(self))
        for name, content in state["_copy"].items():
            (self._copy / name).write_bytes(content)


def load(folder: str | os.PathLike[str]) -> Reward:
    """Opens the reward that `save` or a command left in a folder."""
    return Reward._from(_java.call, "load", Path(folder).absolute(), folder=Path(folder))
