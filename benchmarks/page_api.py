"""Starts `preflab label`, and answers its questions through the page's API."""

import json
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection
from pathlib import Path
from typing import Any
from urllib.parse import urlencode, urlsplit

PREFLAB = str(Path(__file__).resolve().parents[1] / "preflab")


@dataclass(frozen=True)
class Server:
    """A running `preflab label`."""

    url: str
    token: str
    pid: int


@contextmanager
def serve(*arguments: object) -> Iterator[Server]:
    """Runs `preflab label` for the block, and waits for it to save its reward afterwards."""
    command = [PREFLAB, "label", *map(str, arguments), "--port", "0", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        try:
            assert process.stdout is not None
            started = json.loads(process.stdout.readline())
            yield Server(started["url"], started["token"], process.pid)
        finally:
            process.terminate()


class Rater:
    """One rater, on a connection of their own."""

    def __init__(self, server: Server, name: str = "") -> None:
        self._connection = HTTPConnection(urlsplit(server.url).netloc)
        self._headers = {"Authorization": f"Bearer {server.token}"}
        self._query = urlencode({"rater": name})

    def call(self, name: str, body: object = None) -> Any:
        """Returns the reply's JSON, or None if it has none."""
        method, content = ("GET", None) if body is None else ("POST", json.dumps(body).encode())
        self._connection.request(method, f"/api/{name}?{self._query}", content, self._headers)
        response = self._connection.getresponse()
        reply = response.read()
        if response.status >= 400:
            raise RuntimeError(f"{name}: {response.status} {reply.decode()}")
        return json.loads(reply) if reply else None

    def next_question(self) -> Any:
        """Waits for a question, and returns None once all are answered."""
        while (question := self.call("question")) is None:
            if self.call("status")["finished"]:
                break
            time.sleep(0.005)
        return question

    def answer(self, question: Any, lead: float) -> None:
        """Prefers the first clip if its lead is positive."""
        choice = "tie" if lead == 0 else "first" if lead > 0 else "second"
        self.call("answer", {"id": question["id"], "choice": choice})
