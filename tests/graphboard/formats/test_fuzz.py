"""Our own readers take any input, and either read it or refuse it with a message."""

import io
import json
import zlib
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import miai
from bridge.library import coding, values
from graphboard.network import windows
from miai.gtp.analysis import Analysis
from miai.gtp.playing import Playing
from miai.gtp.protocol import serve
from miai.gtp.table import Table


def soup(*words, glue="", most=12):
    return st.lists(st.sampled_from(words) | st.text(max_size=2), max_size=most).map(glue.join)


NUMBERS = ["0", "1", "2", "3", "9", "-1", "19", "999999999999", "9" * 5000, "1e9", "nan", "²", "٣"]
json_values = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-3, 12)
    | st.floats()
    | st.sampled_from(["black", "empty"]),
    lambda inner: st.lists(inner, max_size=5),
    max_leaves=25,
)


@settings(max_examples=400)
@given(soup(*".XO+,|-120BWa \n", "$$", "$$B", "$$Wm5", "19", "$$cm41", "\n$$ ", most=40))
def test_diagrams(text):
    with suppress(miai.MiaiError):
        assert miai.diagram(text).board.names


@settings(max_examples=400)
@given(
    soup("torus:", "hex:", "round:", "cube:", "klein:", "triangular:", "x", ":", *NUMBERS, most=4)
)
def test_board_specs(spec):
    with suppress(miai.MiaiError):
        assert miai.board(spec).names


@settings(max_examples=150)
@given(st.data())
def test_gtp(data):
    table = Table(miai.Position(5), None, keeps_board=False)
    playing = Playing(table, miai.Player(1, knowledge=False), ponders=False)
    commands = table.commands() | Analysis(table, {"seconds": 0.01}).commands() | playing.commands()
    del commands["lz-analyze"]  # which streams
    words = soup(
        "b", "w", "a1", "b2", "c3", "pass", "dead", "eye", "byoyomi", *NUMBERS, glue=" ", most=4
    )
    lines = data.draw(st.lists(st.tuples(st.sampled_from(sorted(commands)), words), max_size=8))
    script = "".join(f"{name} {arguments}\n" for name, arguments in lines) + "77 name\n"
    serve(commands, io.BytesIO(script.encode(errors="replace")), replies := io.StringIO())
    assert replies.getvalue().endswith("=77 miai\n\n")


@settings(max_examples=300)
@given(
    st.fixed_dictionaries(
        dict.fromkeys(["shape", "targets", "radius", "suicide", "nodes", "proof"], json_values)
    )
)
def test_imported_patterns(fields):
    with pytest.raises(miai.MiaiError, match="pattern"):
        coding.from_json(fields | {"scope": "tactics"})


@settings(max_examples=300)
@given(st.lists(json_values, min_size=3, max_size=5))
def test_imported_regions(fields):
    with pytest.raises(miai.MiaiError):
        values.region_of(fields)


@settings(max_examples=100)
@given(json_values | st.binary(max_size=30))
def test_stored_values_and_priors(content):
    blob = content if isinstance(content, bytes) else zlib.compress(json.dumps(content).encode())
    for read in (values.unpack, windows.unpack):
        with pytest.raises(miai.MiaiError):
            read(blob)
