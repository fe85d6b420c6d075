"""Saving a position in the record that it was opened from, with all that the record had."""

from collections.abc import Mapping
from copy import copy
from itertools import islice, zip_longest
from typing import Any

from ..board.position import Origin, Position
from ..board.rulesets import CHINESE, recognise
from .game import Game, node_of
from .notation import Notation, read_komi, read_notation
from .sgf import MOVES, SETUP, has_stones
from .walk import Walk

UNSAID = ("", "?", "Void")


def record_of(position: Position, facts: Mapping[str, str] | None = None) -> Game[Any]:
    """Return a game that opens at a position. Moves that leave its record are a variation.

    `facts`, such as PB and RE, are of a main line that ends there. They replace none.
    """
    if position.origin is None:
        game: Game[Any] = Game.of(position)
        is_at_the_end = True
    else:
        game = copy(position.origin.game)
        walk = _graft(game, position, position.origin)
        is_at_the_end = not (walk.following() or any(walk.variation))
        is_at_the_start = not (walk.moves or any(walk.variation))
        if "OPEN" in game.header or not (is_at_the_start if game.is_problem else is_at_the_end):
            walk.open_here()
        game.set(_differences(game, position))
    if facts and is_at_the_end:
        game.set({name: fact for name, fact in facts.items() if game.get(name) in UNSAID})
    return game


def _graft(game: Game[Any], position: Position, origin: Origin) -> Walk:
    """Add to a game the steps of a position that it lacks, and return the place of the last."""
    steps, root = position.steps(), game.tree.sequence[0]
    shared = max(i for i, step in enumerate(steps) if step in origin.depths)
    if not (depth := origin.depths[steps[shared]]):  # a root can't be forked, so it is emptied
        played = {name: root.pop(name) for name in (*SETUP, *MOVES, "PL") if name in root}
        game.tree.sequence.insert(1, played)
    walk = Walk(game.tree, game.notation)
    for _ in islice(walk.along(origin.variation), depth):
        pass
    for step, after in zip_longest(steps[shared + 1 :], steps[shared + 2 :]):
        node = node_of(step, game.notation)
        is_blank = not (walk.path or walk.following() or has_stones(root, *SETUP))
        if step.changes and is_blank:  # where other programs look for set-up stones
            root |= node
        elif step.changes is None or step.changes or not after:  # a move shows whose turn it was
            walk.add(node)
    return walk


def _differences(game: Game[Any], position: Position) -> dict[str, str]:
    """Return the properties for whatever was given in place of what the record says."""
    properties = {}
    if position.komi != read_komi(game.header):
        properties["KM"] = f"{position.komi:.10g}"
    if position.rules != (recognise(game.get("RU")) or CHINESE)._replace(lacks=""):
        properties["RU"] = position.rules.sgf_name
    if position.handicap:
        properties["HA"] = str(position.handicap)
    if position.board != read_notation(game.header).board:
        properties |= Notation(position.board, None).header()
        properties |= {"SZ": game.get("SZ") or "19"} if game.notation.size else {}
    return properties
