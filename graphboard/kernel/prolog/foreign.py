"""Foreign predicates: how Prolog looks at the goban and plays on it, at the cost of a fact.

Each takes its first argument's handle; the others follow it. Each also notes the points that its
answer rests on, so that any goal has a lens.
"""

from typing import Any

import cython

if not cython.compiled:
    from ..board.chains import EMPTY, NOWHERE, PASS
    from ..board.distances import FAR
    from ..board.goban import KO, LEGAL, SUPERKO
    from ..scalars import (
        Handle,
        Int,
        Predicate,
    )
    from .port import Port


_port = cython.declare(Port, Port())
port = _port


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_point(args: Handle) -> Handle:
    return _port.lookup(args) != NOWHERE


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _must_be_point(args: Handle) -> Handle:
    return _port.point(args) != NOWHERE


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _all_points(args: Handle) -> Handle:
    _port.goban.found.clear()
    for point in range(_port.goban.points):
        _port.goban.found.add(point)
    return _port.unify_found(args)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _neighbours(args: Handle) -> Handle:
    point = _port.point(args)
    if point == NOWHERE:
        return False
    _port.goban.found.clear()
    for i in range(_port.goban.starts[point], _port.goban.starts[point + 1]):
        _port.goban.found.add(_port.goban.links[i])
    return _port.unify_found(args + 1)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _content(args: Handle) -> Handle:
    point = _port.point(args)
    if point == NOWHERE:
        return False
    _port.evidence.see(point)
    return _port.unify_atom(args + 1, _port.words[_port.goban.colour[point]])


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _first_stones(args: Handle) -> Handle:
    _port.evidence.see_all()
    _port.goban.found.clear()
    _port.goban.seen.clear()
    for point in range(_port.goban.points):
        if _port.goban.colour[point] != EMPTY and _port.goban.seen.add(_port.goban.head[point]):
            _port.goban.found.add(point)
    return _port.unify_found(args)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _first_stone(args: Handle) -> Handle:
    stone = _port.stone(args)
    return stone != NOWHERE and _port.unify_atom(
        args + 1, _port.atoms[_port.evidence.see_chain(stone)]
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _stones_of(args: Handle) -> Handle:
    stone = _port.stone(args)
    if stone == NOWHERE:
        return False
    _port.evidence.see_chain(stone)
    _port.goban.find_stones(stone)
    return _port.unify_found(args + 1)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _liberties_of(args: Handle) -> Handle:
    stone = _port.stone(args)
    if stone == NOWHERE:
        return False
    _port.evidence.see_chain(stone)
    _port.goban.find_liberties(stone)
    return _port.unify_found(args + 1)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _enemies_of(args: Handle) -> Handle:
    """List a stone of each enemy chain that a chain touches."""
    stone = _port.stone(args)
    if stone == NOWHERE:
        return False
    _port.evidence.see_chain(stone)
    _port.goban.find_enemies(stone)
    return _port.unify_found(args + 1)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _chains_near(args: Handle) -> Handle:
    """List a stone of each other chain that so many moves would join to a chain."""
    stone = _port.stone(args)
    if stone == NOWHERE or not _port.get_number(args + 1, _port.scratch_address):
        return False
    _port.spread.units.clear()
    _port.spread.start(stone, 0)
    _port.spread.run(_port.goban.colour[stone], min(_port.scratch[0], FAR - 1))
    _port.goban.found.clear()
    for i in range(_port.spread.units.count):
        unit = _port.spread.units.points[i]
        _port.evidence.see_around(unit)
        if _port.goban.colour[unit] != EMPTY:
            _port.evidence.see_chain(unit)
        if i and _port.goban.colour[unit] == _port.goban.colour[stone]:
            _port.goban.found.add(_port.evidence.see_chain(unit))
    return _port.unify_found(args + 2)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _liberty_count(args: Handle) -> Handle:
    stone = _port.stone(args)
    if stone == NOWHERE:
        return False
    _port.evidence.see_chain(stone)
    return _port.unify_number(args + 1, _port.goban.count_liberties(stone))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _benson(args: Handle) -> Handle:
    stone = _port.stone(args)
    if stone == NOWHERE:
        return False
    _port.benson.members.clear()
    if not _port.benson.is_pass_alive(stone):
        # That was decided by the chain's liberties, and the regions and chains that were met.
        _port.evidence.see_chain(stone)
        for i in range(_port.goban.find_liberties(stone)):
            _port.evidence.see_around(_port.goban.found.points[i])
        for i in range(_port.benson.members.count):
            _port.evidence.see_around(_port.benson.members.points[i])
        return False
    _port.benson.find_support()
    for i in range(_port.benson.support.count):
        _port.evidence.see(_port.benson.support.points[i])
    return True


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _make_move(args: Handle) -> Handle:
    colour = _port.colour(args)
    if colour == EMPTY:
        return False
    point: Int = PASS
    if _port.atom(args + 1) != cython.cast(Handle, _port.words[3]):
        point = _port.point(args + 1)
        if point == NOWHERE:
            return False
        _port.evidence.see_around(point)
    verdict = _port.goban.play(point, colour)
    _port.evidence.has_play = True
    if verdict == SUPERKO:
        _port.evidence.see_history()
    elif verdict == KO:
        _see_last_move()
    return verdict == LEGAL


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _see_last_move() -> cython.void:
    """One that the goal has supposed itself is no evidence."""
    if _port.goban.ply == _port.evidence.ply:
        _port.evidence.see_history()


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _take_back(_: Handle) -> Handle:
    if _port.goban.ply <= _port.floor:
        return False
    _port.goban.undo()
    return True


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _settle(_: Handle) -> Handle:
    """Take the moves so far as real."""
    _port.floor = _port.goban.ply
    _port.evidence.clear()
    _port.evidence.see_all()
    return True


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _depth(args: Handle) -> Handle:
    return _port.unify_number(args, _port.goban.ply - _port.floor)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _turn(args: Handle) -> Handle:
    _port.evidence.see_turn()
    return _port.unify_atom(args, _port.words[_port.goban.to_play()])


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _latest_move(args: Handle) -> Handle:
    _see_last_move()
    move = _port.goban.last_move()
    return move != NOWHERE and _port.unify_atom(
        args, _port.words[3] if move == PASS else _port.atoms[move]
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _ko_point(args: Handle) -> Handle:
    _see_last_move()
    return _port.goban.ko() != NOWHERE and _port.unify_atom(args, _port.atoms[_port.goban.ko()])


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _position_key(args: Handle) -> Handle:
    """Whatever is looked up by the whole position depends on the whole board."""
    _port.evidence.see_all()
    key = _port.goban.hash ^ (4 * (_port.goban.ko() - NOWHERE) + _port.goban.to_play())
    return _port.unify_number(args, key)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _estimate(_: Handle) -> Handle:
    _port.evidence.estimate()
    return True


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_hint(_: Handle) -> Handle:
    return _port.evidence.is_hint


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _toggle_hint(_: Handle) -> Handle:
    _port.evidence.is_hint = not _port.evidence.is_hint
    return True


@cython.cfunc
def _export(predicate: Predicate) -> Any:
    return cython.cast(Handle, predicate) if cython.compiled else predicate


def foreign_predicates() -> dict[tuple[str, int], Any]:
    """Return each predicate's address, or its function if the kernel is not compiled."""
    return {
        ("is_point", 1): _export(_is_point),
        ("must_be_point", 1): _export(_must_be_point),
        ("all_points", 1): _export(_all_points),
        ("neighbours", 2): _export(_neighbours),
        ("content", 2): _export(_content),
        ("first_stones", 1): _export(_first_stones),
        ("first_stone", 2): _export(_first_stone),
        ("stones_of", 2): _export(_stones_of),
        ("liberties_of", 2): _export(_liberties_of),
        ("enemies_of", 2): _export(_enemies_of),
        ("chains_near", 3): _export(_chains_near),
        ("liberty_count", 2): _export(_liberty_count),
        ("benson", 1): _export(_benson),
        ("make_move", 2): _export(_make_move),
        ("take_back", 0): _export(_take_back),
        ("settle", 0): _export(_settle),
        ("depth", 1): _export(_depth),
        ("turn", 1): _export(_turn),
        ("latest_move", 1): _export(_latest_move),
        ("ko_point", 1): _export(_ko_point),
        ("position_key", 1): _export(_position_key),
        ("estimate", 0): _export(_estimate),
        ("is_hint", 0): _export(_is_hint),
        ("toggle_hint", 0): _export(_toggle_hint),
    }
