"""Cuts a learner's steps into clips for Java, and films some of them for people."""

import time
from base64 import b64encode
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import count
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._payment import Steps

# More copies than this would only fill the pool of clips faster.
MOST_COPIES = 8
MOST_FRAMES = 30
LONGEST_SIDE = 480
# The first questions need these at once. Later, filming gets this share of the time.
FIRST_FILMS = 8
FILMING_SHARE = 0.1


@dataclass
class Draft:
    episode: int
    start: int
    filmed: bool
    # Unless it begins its episode, the step before comes first.
    rows: list[tuple[Any, Any, Any]]
    frames: list[NDArray[np.uint8]] = field(default_factory=list)

    def length(self) -> int:
        return len(self.rows) - (self.start > 0)

    def finish(self, terminated: bool, truncated: bool) -> dict[str, Any]:
        observations, actions, rewards = zip(*self.rows, strict=True)
        height, width, _ = self.frames[0].shape if self.frames else (0, 0, 0)
        arrays = {
            "observations": np.array(observations),
            "actions": np.array(actions),
            "rewards": np.array(rewards, np.float32),
            "pictures": np.array(self.frames, np.uint8),
        }
        fields = {
            "episode": self.episode,
            "start": self.start,
            "terminated": terminated,
            "truncated": truncated,
            "height": height,
            "width": width,
        }
        return fields | {
            name: b64encode(array.tobytes()).decode() for name, array in arrays.items()
        }


class Clips:
    """With a way to draw the first copy, only the clips that it has filmed are kept."""

    def __init__(self, copies: int, length: int, draw: Callable[[], Any] | None) -> None:
        self.length, self.draw = length, draw
        self.drafts: list[Draft | None] = [None] * (1 if draw else min(copies, MOST_COPIES))
        self.episodes = count()
        self.films, self.rest_until = 0, 0.0

    def see(self, steps: Steps, taken: NDArray[np.bool_] | None) -> list[dict[str, Any]]:
        """Returns the clips that these steps complete."""
        complete = []
        for copy, draft in enumerate(self.drafts):
            if taken is not None and not taken[copy]:
                continue
            if draft is None or steps.first[copy]:
                draft = self.drafts[copy] = self.begin(next(self.episodes), 0, [])
            terminated, truncated = bool(steps.terminated[copy]), bool(steps.truncated[copy])
            draft.rows.append((steps.observations[copy], steps.actions[copy], steps.own[copy]))
            # After its last step, a copy in a vector may show the next episode already.
            ended = (terminated or truncated) and draft.frames
            if (
                draft.filmed
                and (draft.length() - 1) % -(-self.length // MOST_FRAMES) == 0
                and not ended
            ):
                self.film(draft)
            if terminated or draft.length() == self.length or (truncated and draft.start == 0):
                if draft.filmed or self.draw is None:
                    complete.append(draft.finish(terminated, truncated))
                    self.films += draft.filmed
                self.drafts[copy] = self.begin(
                    draft.episode, draft.start + draft.length(), draft.rows[-1:]
                )
        return complete

    def begin(self, episode: int, start: int, rows: list[tuple[Any, Any, Any]]) -> Draft:
        due = self.films < FIRST_FILMS or time.monotonic() >= self.rest_until
        return Draft(episode, start, self.draw is not None and due, rows)

    def film(self, draft: Draft) -> None:
        assert self.draw is not None
        began = time.monotonic()
        frame = np.asarray(self.draw())
        skip = -(-max(frame.shape) // LONGEST_SIDE)
        draft.frames.append(np.array(frame[::skip, ::skip, :3], np.uint8))
        if self.films >= FIRST_FILMS:
            self.rest_until = (
                max(self.rest_until, began) + (time.monotonic() - began) / FILMING_SHARE
            )
