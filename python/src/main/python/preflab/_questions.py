"""Puts questions to a function, or to people in a notebook."""

from __future__ import annotations

import sys
from base64 import b64decode
from collections.abc import Callable
from html import escape
from typing import Any

import numpy as np

from ._java import Java

Teacher = Callable[..., Any]


def as_clip(fields: dict[str, Any]) -> dict[str, Any]:
    observations = np.frombuffer(bytearray(b64decode(fields["observations"])))
    observations = observations.reshape(-1, *fields.pop("shape"))
    actions = np.frombuffer(bytearray(b64decode(fields["actions"])))
    actions = actions.astype(int) if fields.pop("discrete") else actions.reshape(len(observations), -1)
    return fields | {"observations": observations, "actions": actions}


def answer_all(java: Java, teacher: Teacher, answered: Callable[[], Any] = lambda: None) -> None:
    """Has a function answer every question that is due."""
    clips = java.call("ask")
    while clips is not None:
        clips = java.call("ask", answer=str(teacher(*map(as_clip, clips))))
        answered()


def frame(url: str) -> str:
    link = f'<a href="{escape(url)}" target="_blank">Open the page in a tab of its own</a>'
    return f'{link}<iframe src="{escape(url)}" width="100%" height="720" style="border: 0"></iframe>'


def show(url: str) -> None:
    print(f"Answer at {url}", file=sys.stderr)
    if "ipykernel" in sys.modules:
        from IPython.display import display

        display({"text/html": frame(url)}, raw=True)
