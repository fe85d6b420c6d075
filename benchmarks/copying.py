"""A copy of miai with some lines changed, for the sweeps to run."""

import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parent.parent
FOLDERS = {"rules": "bridge/rules", "kb": "bridge/kb"}  # as they are installed


class Change(NamedTuple):
    path: str
    old: str
    new: str

    def made(self) -> str:
        text = (ROOT / self.path).read_text()
        if text.count(self.old) != 1:
            raise ValueError(f"{self.path} doesn't have {self.old!r} just once")
        return text.replace(self.old, self.new)


def changed_copy(folder: Path, changes: Sequence[Change]) -> dict[str, str]:
    """Make the copy, and return the environment in which Python imports it."""
    for name in ("graphboard", "bridge", "miai", "rules", "kb", "tests"):
        shutil.copytree(ROOT / name, folder / FOLDERS.get(name, name))
    for change in changes:
        change.made()
        top, _, rest = change.path.partition("/")
        path = folder / FOLDERS.get(top, top) / rest
        path.write_text(path.read_text().replace(change.old, change.new))
    if any(Path(change.path).is_relative_to("graphboard/kernel") for change in changes):
        source = folder / "graphboard/kernel/_compiled.pyx"
        command = [sys.executable, "-m", "Cython.Build.Cythonize", "--inplace", "--force", source]
        flags = os.environ | {"CFLAGS": "-O2 -g0"}
        subprocess.run(command, check=True, capture_output=True, env=flags, cwd=folder)
    return os.environ | {
        "PYTHONPATH": os.pathsep.join([str(folder), str(folder / "tests/support")])
    }
