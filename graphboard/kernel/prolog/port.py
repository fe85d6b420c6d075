"""The goban that Prolog sees, and the terms that name its points.

The bridge hands over the addresses of the few PL_ functions used here, so the kernel builds
without SWI-Prolog.
"""

import ctypes
from collections.abc import Sequence
from typing import Any

import cython

if not cython.compiled:
    from ..arrays import ints, longs, packed
    from ..board.benson import Benson
    from ..board.chains import BLACK, EMPTY, NOWHERE, WHITE
    from ..board.distances import Spread
    from ..board.goban import Goban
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
    evidence = cython.declare(Evidence, visibility="public")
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
