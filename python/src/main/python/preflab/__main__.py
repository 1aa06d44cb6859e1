"""The command `preflab`."""

import os
import subprocess
import sys

from ._java import COMMAND, variables


def main() -> None:
    arguments = [*COMMAND, *sys.argv[1:]]
    if os.name == "posix":
        os.execvpe(arguments[0], arguments, variables())
    sys.exit(subprocess.call(arguments, env=variables()))


if __name__ == "__main__":
    main()
