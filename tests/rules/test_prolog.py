"""Runs each plunit test of this folder as a test of its own."""

import re
from pathlib import Path

import pytest

import miai
from bridge.prolog.engine import engine
from bridge.query.asking import begin
from bridge.query.query import Options

FOLDER = Path(__file__).parent
TESTS = [
    (path.stem, name)
    for path in sorted(FOLDER.glob("*.plt"))
    for name in re.findall(r"^test\((\w+)", path.read_text(), re.M)
]


@pytest.fixture(scope="module")
def prolog():
    def mount(spec, rows):
        position = miai.diagram("\n".join(rows), board=None if spec == "grid" else spec)
        begin(prolog, position, Options(library=False))

    miai.Position(3).query("true")
    with engine() as prolog:
        prolog.services["mount"] = mount
        prolog.call("miai_crossing", "extend", str(FOLDER / "harness.pl"))
        yield prolog


@pytest.mark.parametrize(("unit", "name"), TESTS)
def test_rule(prolog, unit, name):
    assert prolog.call("harness", "outcome", unit, name) == "passed"


def test_a_failing_or_missing_test_is_noticed(prolog):
    assert prolog.call("harness", "outcome", "harness", "fails") == "failed"
    assert prolog.call("harness", "outcome", "board", "no_such_test") == "missing"
