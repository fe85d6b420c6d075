"""The kernel's types as plain Python and mypy see them. _sources.pxi gives their C meaning."""

from collections.abc import Callable
from typing import Any, TypeAlias

Int: TypeAlias = int
Bool: TypeAlias = bool
Short: TypeAlias = int
Long: TypeAlias = int
Handle: TypeAlias = int  # a Prolog term or atom
Address: TypeAlias = object  # of a C function, which plain Python calls through ctypes
Ints: TypeAlias = "memoryview[int]"
Longs: TypeAlias = "memoryview[int]"
Real: TypeAlias = float
Reals: TypeAlias = "memoryview[float]"
Shorts: TypeAlias = "memoryview[int]"
Bytes: TypeAlias = "memoryview[int]"

NewTerm: TypeAlias = Callable[[], Handle]
OnTerm: TypeAlias = Callable[[Handle], Bool]
OnTwo: TypeAlias = Callable[[Handle, Handle], Bool]
OnThree: TypeAlias = Callable[[Handle, Handle, Handle], Bool]
OnNumber: TypeAlias = Callable[[Handle, Long], Bool]
Complaint: TypeAlias = Callable[[Any, Handle], Bool]
Predicate: TypeAlias = Callable[[Handle], Handle]
