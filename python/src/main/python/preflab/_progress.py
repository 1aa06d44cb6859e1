"""Shows how far a call has come, in a terminal or a notebook."""

import sys
from typing import Any

QUIET_SECONDS = 1


class Progress:
    """A bar for each stage in turn."""

    def __init__(self) -> None:
        self.bar: Any = None

    def show(self, stage: str, done: int, total: int) -> None:
        if self.bar is None or self.bar.desc != stage:
            from tqdm import tqdm

            self.close()
            self.bar = tqdm(
                desc=stage, total=total, leave=False, delay=QUIET_SECONDS, file=sys.stderr
            )
        self.bar.update(done - self.bar.n)

    def close(self) -> None:
        if self.bar is not None:
            self.bar.close()
