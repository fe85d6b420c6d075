# cython: language_level=3, infer_types=True, initializedcheck=False, wraparound=False, boundscheck=True, auto_pickle=False
# Proofs come from anywhere, so every index is checked.

ctypedef int Int
ctypedef bint Bool
ctypedef long long Long
ctypedef int[::1] Ints
ctypedef long long[::1] Longs

include "nodes.py"
include "view.py"
include "eyes.py"
include "goals.py"
include "formulas.py"
include "parts.py"
include "checker.py"
include "referee.py"
include "strategies.py"
