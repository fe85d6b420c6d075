import os
import subprocess
import sys

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "quick", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def library(tmp_path, monkeypatch):
    """Each test has a pattern library of its own, and no readings left over from another."""
    from bridge.library.readings import readings_on

    readings_on.cache_clear()
    path = tmp_path / "library.sqlite"
    monkeypatch.setenv("MIAI_LIBRARY", str(path))
    monkeypatch.setenv("PYTHONWARNINGS", "error:the checker rejected")  # in other processes too
    return path


@pytest.fixture
def nothing_shipped(tmp_path, monkeypatch):
    """The shipped library knows the nets and ladders that some tests are to learn."""
    monkeypatch.setenv("MIAI_SHIPPED_LIBRARY", str(tmp_path / "none.sqlite"))


@pytest.fixture
def run(tmp_path):
    """Run the command line in a new process, in the test's folder."""

    def run(*arguments, stdin="", **environment):
        return subprocess.run(
            [sys.executable, "-m", "miai", *map(str, arguments)],
            input=stdin,
            cwd=tmp_path,
            env=os.environ | environment,
            capture_output=True,
            text=True,
            timeout=120,
        )

    return run
