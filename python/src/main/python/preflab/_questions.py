"""Puts questions to a function, or to people in a notebook."""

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
    actions: Any = np.frombuffer(bytearray(b64decode(fields["actions"])))
    actions = (
        actions.astype(int) if fields.pop("discrete") else actions.reshape(len(observations), -1)
    )
    return fields | {"observations": observations, "actions": actions}


def as_answer(kind: str, said: Any) -> dict[str, Any]:
    """Words what a teacher returned as the page would, unless it is a dict in that form already."""
    if isinstance(said, dict):
        return said
    if kind == "pairs" or isinstance(said, str):
        return {"choice": str(said).lower()}
    if kind == "rankings":
        return {"ranks": [int(rank) for rank in said]}
    return {"rating": float(said)} if kind == "ratings" else {"success": bool(said)}


def answer_all(java: Java, teacher: Teacher, answered: Callable[[], Any] = lambda: None) -> None:
    """Has a function answer every question that is due."""
    question = java.call("ask")
    while question is not None:
        said = teacher(*map(as_clip, question["clips"]))
        question = java.call("ask", answer=as_answer(question["kind"], said))
        answered()


def frame(url: str) -> str:
    link = f'<a href="{escape(url)}" target="_blank">Open the page in a tab of its own</a>'
    return (
        f'{link}<iframe src="{escape(url)}" width="100%" height="720" style="border: 0"></iframe>'
    )


def show(url: str) -> None:
    print(f"Answer at {url}", file=sys.stderr)
    if "ipykernel" in sys.modules:
        from IPython.display import display

        display({"text/html": frame(url)}, raw=True)
