"""Answers Java's calls, one at a time.

A message is two little-endian int32 lengths, a JSON object, and an array of float32.
"""

import importlib
import importlib.util
import json
import os
import signal
import struct
import sys
import threading
import time
import traceback
from pathlib import Path
from typing import Any

LENGTHS = struct.Struct("<ii")
VISION = ("av", "torch", "timm", "transformers")


class RefusalError(ValueError):
    """A fault whose message says all that the user needs, so it has no traceback."""


def load(file: str, name: str) -> Any:
    """Runs a user's file afresh, with its neighbours importable, and returns one of its names."""
    path = Path(file).resolve()
    # Its neighbours may be edited too, and its folder is the user's.
    sys.dont_write_bytecode = True
    if str(path.parent) not in sys.path:
        sys.path.insert(0, str(path.parent))
    spec = importlib.util.spec_from_file_location(f"preflab_user_{path.stem}", path)
    assert spec is not None
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    # Not through the loader, whose cached bytecode misses an edit made within the same second.
    exec(compile(path.read_bytes(), path, "exec", dont_inherit=True), vars(module))
    if not callable(getattr(module, name, None)):
        raise RefusalError(f"{file} defines no class or function named '{name}'")
    return getattr(module, name)


def explain(error: BaseException) -> dict[str, str]:
    """Returns one line for Java and, for an error in the user's code, its own traceback."""
    if isinstance(error, RefusalError):
        return {"error": str(error)}
    if isinstance(error, ModuleNotFoundError):
        extra = "preflab's extra 'vision' has it" if error.name in VISION else "see docs/install.md"
        return {
            "error": f"{sys.executable} lacks the package '{error.name}'; install it there"
            f" ({extra}), or choose another interpreter with --python"
        }
    frames = error.__traceback__
    while frames and frames.tb_frame.f_globals.get("__package__") == __package__:
        frames = frames.tb_next
    lines = traceback.format_exception(type(error), error, frames)
    return {"error": f"{type(error).__name__}: {error}", "traceback": "".join(lines)}


def exit_with_parent(parent: int) -> None:
    """Ends this process if Java is killed while a call is stuck."""
    while os.getppid() == parent:
        time.sleep(0.5)
    os._exit(1)


def serve(module: str) -> None:
    """Passes each call to the method of that name on the module's Service."""
    # The messages get streams of their own, so code that prints or reads input cannot harm them.
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    # Ctrl-C and a scheduler's SIGTERM reach the whole process group, and Java decides when to stop.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, lambda *_: None)
    threading.Thread(target=exit_with_parent, args=(os.getppid(),), daemon=True).start()

    service = None
    while lengths := requests.read(LENGTHS.size):
        text_size, data_size = LENGTHS.unpack(lengths)
        request = json.loads(requests.read(text_size))
        data = requests.read(data_size)
        try:
            service = service or importlib.import_module(f"{__package__}.{module}").Service()
            fields, result = getattr(service, request.pop("call"))(data, **request)
        except (Exception, SystemExit) as error:
            fields, result = explain(error), b""
        text = json.dumps(fields).encode()
        replies.write(LENGTHS.pack(len(text), len(result)) + text + result)
        replies.flush()
    if service is not None:
        service.close()
