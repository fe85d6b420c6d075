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
include "goban.py"
include "pairs.py"
include "benson.py"
include "lens.py"
include "proofs.py"
include "spread.py"
include "siege.py"
include "fight.py"
include "network.py"
include "race.py"
include "room.py"
include "policy.py"
include "tree.py"
include "recall.py"
include "lessons.py"
include "teaching.py"
include "promise.py"
include "sweep.py"
include "search.py"
include "vicinity.py"
include "priors.py"
include "guides.py"
include "playouts.py"
include "uct.py"
include "evidence.py"
include "foreign.py"
