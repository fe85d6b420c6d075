# cython: language_level=3, infer_types=True, cdivision=True, initializedcheck=False, wraparound=False, boundscheck=False, auto_pickle=False
include "_sources.pxi"
