# The C meaning of the names in scalars.py, and then the kernel's files, in one namespace.
from libc.math cimport exp, log, pow, sqrt

ctypedef int Int
ctypedef bint Bool
ctypedef short Short
ctypedef long long Long
ctypedef size_t Handle
ctypedef size_t Address
ctypedef int[::1] Ints
ctypedef long long[::1] Longs
ctypedef unsigned char[::1] Bytes
ctypedef short[::1] Shorts
ctypedef double Real
ctypedef double[::1] Reals

ctypedef unsigned char Truth  # an int or a bool, according to the version of SWI-Prolog
ctypedef Handle (*NewTerm)() noexcept nogil
ctypedef Truth (*OnTerm)(Handle) noexcept nogil
ctypedef Truth (*OnTwo)(Handle, Handle) noexcept nogil
ctypedef Truth (*OnThree)(Handle, Handle, Handle) noexcept nogil
ctypedef Truth (*OnNumber)(Handle, Long) noexcept nogil
ctypedef Truth (*Complaint)(const char *, Handle) noexcept nogil
ctypedef Handle (*Predicate)(Handle) noexcept nogil

include "arrays.py"
include "board/chains.py"
include "board/goban.py"
include "board/eyes.py"
include "board/pairs.py"
include "board/benson.py"
include "board/area.py"
include "search/lens.py"
include "search/records.py"
include "search/renaming.py"
include "board/distances.py"
include "search/life.py"
include "search/rooms.py"
include "search/joint.py"
include "search/goal.py"
include "search/fight.py"
include "search/formula.py"
include "search/stated.py"
include "network/corners.py"
include "network/network.py"
include "search/race.py"
include "search/life_features.py"
include "search/policy.py"
include "search/parts.py"
include "search/tree.py"
include "search/table.py"
include "network/tables.py"
include "search/sampling.py"
include "search/selection.py"
include "search/collection.py"
include "search/root.py"
include "search/simulation.py"
include "search/units.py"
include "search/pattern_table.py"
include "search/lookup.py"
include "search/expansion.py"
include "search/walks.py"
include "search/search.py"
include "search/ground.py"
include "search/matching.py"
include "network/window.py"
include "play/playouts.py"
include "play/uct.py"
include "play/local.py"
include "solving/strategies.py"
include "solving/evaluation.py"
include "solving/solver.py"
include "prolog/evidence.py"
include "prolog/port.py"
include "prolog/foreign.py"
