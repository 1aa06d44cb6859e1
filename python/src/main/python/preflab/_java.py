"""The Java process that does all the learning. Calls and replies are lines of JSON."""

import contextlib
import json
import os
import signal
import subprocess
import sys
import threading
import weakref
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from ._progress import Progress

PROGRAM = Path(__file__).with_name("_program")
COMMAND = (
    ["bash", str(PROGRAM / "preflab")] if os.name == "posix" else [str(PROGRAM / "preflab.cmd")]
)


def variables() -> dict[str, str]:
    """Returns Java's environment, in which `gym:` tasks run on this very Python."""
    return {"PREFLAB_PYTHON": sys.executable, **os.environ}


def end(process: subprocess.Popen[bytes]) -> None:
    assert process.stdin and process.stdout
    if sys.platform != "win32":
        with contextlib.suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGTERM)
    with contextlib.suppress(OSError):
        process.stdin.close()
    process.wait()
    process.stdout.close()


class Java:
    """One process. It ends with this object, or with Python, however that ends."""

    def __init__(self) -> None:
        # In a session of its own, Ctrl-C does not reach it, so that Python decides what to stop.
        self.process = subprocess.Popen(
            [*COMMAND, "serve-python"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=variables(),
            start_new_session=True,
        )
        self.end = weakref.finalize(self, end, self.process)
        # Ctrl-C interrupts only the wait for this thread, and so never half a message.
        self.messenger = ThreadPoolExecutor(1)
        running.add(self)

    def call(self, name: str, /, **arguments: Any) -> Any:
        if not self.end.alive:
            raise ValueError("it is closed, or belongs to another process")
        line = json.dumps({"call": name, **arguments}, default=os.path.abspath).encode() + b"\n"
        return self.messenger.submit(self.exchange, line).result()

    def finish(self, name: str, /, **arguments: Any) -> Any:
        """Makes a call that is of no use once Ctrl-C has interrupted it."""
        try:
            return self.call(name, **arguments)
        except KeyboardInterrupt:
            self.end()
            raise

    def close(self) -> None:
        """Lets the session save its work, and ends the process even if that fails."""
        if self.end.alive:
            try:
                self.call("close")
            finally:
                self.end()

    def exchange(self, line: bytes) -> Any:
        assert self.process.stdin and self.process.stdout
        with contextlib.suppress(BrokenPipeError):
            self.process.stdin.write(line)
            self.process.stdin.flush()
        with contextlib.closing(Progress()) as progress:
            for reply in self.process.stdout:
                match json.loads(reply):
                    case {"progress": [stage, done, total]}:
                        progress.show(stage, done, total)
                    case {"notice": notice}:
                        print(notice, file=sys.stderr)
                    case {"refusal": message}:
                        raise ValueError(message)
                    case {"failure": message}:
                        raise RuntimeError(message)
                    case {"result": result}:
                        return result
        self.end()
        raise RuntimeError(f"preflab's Java process ended with the code {self.process.returncode}")


running: weakref.WeakSet[Java] = weakref.WeakSet()
shared: Java | None = None
sharing = threading.Lock()


def call(name: str, /, **arguments: Any) -> Any:
    """Makes a call on the process that all rewards share, which keeps nothing that they need."""
    global shared
    with sharing:
        if shared is None or not shared.end.alive or shared.process.poll() is not None:
            shared = Java()
        java = shared
    return java.finish(name, **arguments)


def disown() -> None:
    """Keeps a forked child from talking to its parent's processes, and from keeping them alive."""
    global sharing
    sharing = threading.Lock()
    with open(os.devnull, "rb+") as nowhere:
        for java in running:
            if java.end.detach() and java.process.stdin:
                os.dup2(nowhere.fileno(), java.process.stdin.fileno())


if sys.platform != "win32":
    os.register_at_fork(after_in_child=disown)
