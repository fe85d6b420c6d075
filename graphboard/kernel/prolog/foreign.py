"""Foreign predicates: how Prolog looks at the goban and plays on it, at the cost of a fact.

The bridge hands over the addresses of the few PL_ functions used here, so the kernel builds
without SWI-Prolog. Each predicate takes its first argument's handle; the others follow it. Each
also notes the points that its answer rests on, so that any goal has a lens.
"""

import ctypes
from collections.abc import Sequence
from typing import Any

import cython

if not cython.compiled:
    from ..arrays import ints, longs, packed
    from ..board.benson import Benson
    from ..board.chains import BLACK, EMPTY, NOWHERE, PASS, WHITE
    from ..board.distances import FAR, Spread
    from ..board.goban import KO, LEGAL, SUPERKO, Goban
    from ..scalars import (
        Address,
        Bool,
        Complaint,
        Handle,
        Int,
        Ints,
        Longs,
        NewTerm,
        OnNumber,
        OnTerm,
        OnThree,
        OnTwo,
        Predicate,
    )
    from .evidence import Evidence


def _entry(function: Any) -> Any:
    """Return what calls a ctypes function: its address when compiled, or else itself."""
    return ctypes.cast(function, ctypes.c_void_p).value if cython.compiled else function


@cython.final
@cython.cclass
class Port:
    """The goban that Prolog sees, and the atoms that name its points."""

    goban: Goban
    benson: Benson
    spread: Spread
    evidence = cython.declare(Evidence, visibility="readonly")
    floor = cython.declare(Int, visibility="readonly")  # the ply of the real position

    words: Longs  # the atoms empty, black, white and pass
    atoms: Longs  # of each point
    slots: Ints  # an open hash table from atom to point
    scratch: Longs
    scratch_address: Handle

    new_term: NewTerm
    put_nil: OnTerm
    get_atom: OnTwo
    get_number: OnTwo
    put_atom: OnTwo
    unify_atom: OnTwo
    unify: OnTwo
    cons_list: OnThree
    unify_number: OnNumber
    existence_error: Complaint
    domain_error: Complaint

    def attach(self, library: Any, words: Sequence[int]) -> None:
        """Take SWI-Prolog's C interface, as ctypes functions."""
        self.new_term = cython.cast(NewTerm, cython.cast(Address, _entry(library.PL_new_term_ref)))
        self.put_nil = cython.cast(OnTerm, cython.cast(Address, _entry(library.PL_put_nil)))
        self.get_atom = cython.cast(OnTwo, cython.cast(Address, _entry(library.PL_get_atom)))
        self.get_number = cython.cast(OnTwo, cython.cast(Address, _entry(library.PL_get_int64)))
        self.put_atom = cython.cast(OnTwo, cython.cast(Address, _entry(library.PL_put_atom)))
        self.unify_atom = cython.cast(OnTwo, cython.cast(Address, _entry(library.PL_unify_atom)))
        self.unify = cython.cast(OnTwo, cython.cast(Address, _entry(library.PL_unify)))
        self.cons_list = cython.cast(OnThree, cython.cast(Address, _entry(library.PL_cons_list)))
        self.unify_number = cython.cast(
            OnNumber, cython.cast(Address, _entry(library.PL_unify_int64))
        )
        self.existence_error = cython.cast(
            Complaint, cython.cast(Address, _entry(library.PL_existence_error))
        )
        self.domain_error = cython.cast(
            Complaint, cython.cast(Address, _entry(library.PL_domain_error))
        )
        self.words = packed("q", words)
        self.scratch = scratch = longs(1)
        self.scratch_address = scratch.obj.buffer_info()[0]

    def mount(self, goban: Goban, atoms: Sequence[int]) -> None:
        self.goban = goban
        self.benson = Benson(goban)
        self.spread = Spread(goban)
        self.evidence = Evidence(goban)
        self.atoms = packed("q", atoms)
        self.slots = ints(4 << len(atoms).bit_length(), NOWHERE)
        for point in range(goban.points):
            self.slots[self._slot(self.atoms[point])] = point

    def begin(self) -> None:
        """Take the goban's position as the real one, of which nothing has been seen yet."""
        self.floor = self.goban.ply
        self.evidence.clear()

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _slot(self, atom: Handle) -> Int:
        mask: Int = len(self.slots) - 1
        slot: Int = (atom >> 7) * 31 & mask  # an atom's low bits are its tag
        while (
            self.slots[slot] != NOWHERE
            and cython.cast(Handle, self.atoms[self.slots[slot]]) != atom
        ):
            slot = (slot + 1) & mask
        return slot

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def atom(self, term: Handle) -> Handle:
        return self.scratch[0] if self.get_atom(term, self.scratch_address) else 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def lookup(self, term: Handle) -> Int:
        return self.slots[self._slot(self.atom(term))]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def point(self, term: Handle) -> Int:
        """Return the point that a term names, or raise a Prolog error and return NOWHERE."""
        point = self.lookup(term)
        if point == NOWHERE:
            self.existence_error(b"point", term)
        return point

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def stone(self, term: Handle) -> Int:
        """As `point`, but an empty point is NOWHERE too, without an error."""
        point = self.point(term)
        if point == NOWHERE:
            return NOWHERE
        self.evidence.see(point)
        return NOWHERE if self.goban.colour[point] == EMPTY else point

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def colour(self, term: Handle) -> Int:
        """Return the colour that a term names, or raise a Prolog error and return EMPTY."""
        atom = self.atom(term)
        for colour in range(BLACK, WHITE + 1):
            if atom == cython.cast(Handle, self.words[colour]):
                return colour
        self.domain_error(b"colour", term)
        return EMPTY

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def unify_found(self, term: Handle) -> Bool:
        """Unify a term with the list of the points in `goban.found`, in the board's order."""
        self.goban.found.sort()
        items = self.new_term()
        item = self.new_term()
        self.put_nil(items)
        for i in range(self.goban.found.count - 1, -1, -1):
            self.put_atom(item, self.atoms[self.goban.found.points[i]])
            if not self.cons_list(items, item, items):
                return False
        return self.unify(term, items)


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
    if verdict >= KO:  # or SUPERKO
        _see_last_move(verdict == SUPERKO)
    return verdict == LEGAL


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _see_last_move(or_earlier: Bool) -> cython.void:
    """What rests on the real game's last moves is changed by one more, anywhere."""
    if or_earlier or _port.goban.ply == _port.floor:
        _port.evidence.see_all()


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
    _see_last_move(False)
    return _port.unify_atom(args, _port.words[_port.goban.to_play()])


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _latest_move(args: Handle) -> Handle:
    _see_last_move(False)
    move = _port.goban.last_move()
    return move != NOWHERE and _port.unify_atom(
        args, _port.words[3] if move == PASS else _port.atoms[move]
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _ko_point(args: Handle) -> Handle:
    _see_last_move(False)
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
