"""Builds the Java program, and puts it into the wheel with a runtime of its own."""

import os
import subprocess
import sysconfig
import tarfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class JavaProgram(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        root = Path(self.root)
        windows = [
            str(root / "mvnw.cmd"),
            "-B",
            "-q",
            "-Pdist",
            "-Dmaven.test.skip",
            "-pl",
            "dist",
            "-am",
            "package",
        ]
        subprocess.run(
            ["bash", "scripts/package"] if os.name == "posix" else windows, cwd=root, check=True
        )

        name, target = f"preflab-{self.metadata.version}", root / "dist" / "target"
        with tarfile.open(target / f"{name}-with-runtime.tar.gz") as archive:
            archive.extractall(target / "wheel", filter="data")
        program = target / "wheel" / name
        if version == "editable":
            link = root / "python/src/main/python/preflab/_program"
            link.unlink(missing_ok=True)
            link.symlink_to(program)
        else:
            build_data["force_include"][str(program)] = "preflab/_program"
        platform = sysconfig.get_platform().replace("-", "_").replace(".", "_")
        build_data.update(pure_python=False, tag=f"py3-none-{platform}")
