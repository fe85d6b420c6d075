"""Patterns as bytes for the library's file, and as JSON for exchange."""

import json
import sys
import zlib
from array import array
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from typing import Any, NamedTuple

from graphboard.board.history import BLACK, COLOURS, EMPTY, WHITE
from graphboard.errors import MiaiError
from graphboard.kernel import is_well_formed
from graphboard.proof.assumptions import FEWEST_LIBERTIES
from graphboard.proof.formulas import Formula
from graphboard.proof.proofs import CONDITIONAL, Proof
from graphboard.proof.theorems import ENDLESS, Refuted
from graphboard.search.effort import LIFE, SCOPES
from graphboard.search.leaves import Filing, steps
from graphboard.search.patterns import Node, Pattern, Shape

MAX_PROOF = 4_000_000  # integers
SHORT = 20_000  # integers, in a proof that is worth packing hard
MAX_NODES = 2_000
MAX_TESTS = 400  # integers


class Entry(NamedTuple):
    pattern: Pattern
    scope: str
    nodes: int  # that the search took
    filings: Sequence[Filing] = ()  # if it is a leaf pattern


def pack_shape(entry: Entry) -> bytes:
    shape, _, radius, suicide, _, formula = entry.pattern
    stated = [formula[:3]] if formula else []
    fields = [shape.nodes, shape.targets, *stated, radius, suicide, entry.scope]
    return zlib.compress(json.dumps(fields, separators=(",", ":")).encode())


def pack_proof(proof: Proof) -> bytes:
    return zlib.compress(_little_endian(bytes(proof.data)), 1 if len(proof.data) > SHORT else 9)


def pack_steps(pattern: Pattern, filing: Filing) -> bytes:
    return _little_endian(steps(pattern, filing).tobytes())


def unpack_steps(blob: bytes) -> Sequence[int]:
    """Those that are damaged come back as none."""
    return () if len(blob) % 4 else array("i", _little_endian(blob))


@lru_cache(maxsize=1024)  # the first rings' buckets are read again and again
def unpack_shape(blob: bytes) -> tuple[Shape, Formula | None]:
    with _reporting_damage():
        nodes, targets, *stated, _, _, _ = json.loads(inflate(blob))
        shape = Shape(list(map(Node._make, nodes)), targets)
        _verify_shape(shape)
        return shape, _formula(targets, *stated[0]) if stated else None


def unpack_proof(blob: bytes) -> Proof:
    with _reporting_damage():
        return Proof.of(_little_endian(inflate(blob)))


def unpack(nodes: int, shape: bytes, proof: bytes) -> Entry:
    with _reporting_damage():
        *_, radius, suicide, scope = json.loads(inflate(shape))
    graph, formula = unpack_shape(shape)
    is_life = scope == LIFE.name
    return Entry(
        Pattern(graph, unpack_proof(proof), radius, suicide, is_life, formula), scope, nodes
    )


def _formula(targets: int, side: int, tests: list[int], moves: int | None) -> Formula:
    """Raise ValueError or IndexError unless it is one that the library could have written."""
    numbers = tuple(array("i", tests))
    has_bad_limit = moves is not None and moves not in range(1001)
    if side not in (BLACK, WHITE) or len(tests) > MAX_TESTS or has_bad_limit:
        raise ValueError
    formula = Formula(side, numbers, moves, tuple(range(min(targets, 2))), "").abstract(BLACK)
    if formula.tests != numbers:
        raise ValueError
    return formula


@contextmanager
def _reporting_damage() -> Iterator[None]:
    try:
        yield
    except (ValueError, TypeError, IndexError, OverflowError):
        raise MiaiError("a pattern is damaged") from None


def inflate(blob: bytes) -> bytes:
    try:
        return zlib.decompress(blob)
    except (zlib.error, TypeError):
        raise MiaiError("a pattern is damaged") from None


def _little_endian(data: bytes) -> bytes:
    numbers = array("i", data)
    if sys.byteorder == "big":
        numbers.byteswap()
    return numbers.tobytes()


def to_json(entry: Entry) -> dict[str, Any]:
    shape, proof, radius, suicide, _, formula = entry.pattern
    return {
        "shape": [[COLOURS[colour], *rest] for colour, *rest in shape.nodes],
        "targets": shape.targets,
        "radius": radius,
        "suicide": suicide,
        "scope": entry.scope,
        "nodes": entry.nodes,
        "proof": proof.data.tolist(),
        **({"formula": formula[:3]} if formula else {}),
        **({"filings": entry.filings} if entry.filings else {}),
    }


def from_json(data: Any) -> Entry:
    """Read a pattern from anywhere, trusting nothing in it."""
    try:
        nodes = [
            Node(COLOURS.index(colour), bool(is_chain), bool(is_closed), tuple(map(int, earlier)))
            for colour, is_chain, is_closed, earlier in data["shape"]
        ]
        proof = Proof.of(array("i", data["proof"]).tobytes())
        shape = Shape(nodes, int(data["targets"]))
        formula = _formula(shape.targets, *data["formula"]) if "formula" in data else None
        setting = int(data["radius"]), bool(data["suicide"]), data["scope"] == LIFE.name
        pattern = Pattern(shape, proof, *setting, formula)
        filings = [Filing.of(key, contexts, pattern) for key, contexts in data.get("filings", ())]
        entry = Entry(pattern, data["scope"], min(abs(int(data["nodes"])), 2**62), filings)
    except KeyError as error:
        raise MiaiError(f"not a pattern: it has no {error}") from None
    except (TypeError, ValueError, OverflowError, IndexError):
        raise MiaiError("not a pattern: a colour or a whole number is written otherwise") from None
    verify(entry)
    return entry


def verify(entry: Entry) -> None:
    """Raise MiaiError unless a pattern is well formed and the checker accepts its proof."""
    shape, proof, radius, *_ = entry.pattern
    _verify_shape(shape)
    if not (len(proof.data) <= MAX_PROOF and 0 < radius < 100 and entry.scope in list(SCOPES)):
        raise MiaiError("the pattern is malformed")
    if not is_well_formed(proof.data, len(shape.nodes)):
        raise MiaiError("the pattern's proof fails: it is malformed")
    try:
        needed, borne, escape, *_ = entry.pattern.replay()
    except Refuted as error:
        raise MiaiError(f"the pattern's proof fails: {error}") from None
    if needed or borne < ENDLESS or proof.flags & CONDITIONAL or 0 < escape < FEWEST_LIBERTIES:
        raise MiaiError("the pattern's proof rests on a ko, or on too few liberties")


def _verify_shape(shape: Shape) -> None:
    nodes = shape.nodes
    if not (
        shape.targets in (1, 2)
        and shape.targets <= len(nodes) <= MAX_NODES
        and all(node.colour == BLACK for node in nodes[: shape.targets])
        and all(node.colour in (EMPTY, BLACK, WHITE) for node in nodes)
        and all(node.earlier for node in nodes[shape.targets :])
        and all(0 <= j < i for i, node in enumerate(nodes) for j in node.earlier)
        and not any(node.is_chain and node.colour == EMPTY for node in nodes)
    ):
        raise MiaiError("the pattern's shape is malformed")
