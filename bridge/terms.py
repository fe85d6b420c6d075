"""Python values as Prolog text. Whatever a string holds, it is read back as one atom."""

import math
import re
from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

_UNSAFE = re.compile(r"['\\\0-\37\177]")


class Compound(NamedTuple):
    name: str
    arguments: tuple[object, ...]


def compound(name: str, *arguments: object) -> Compound:
    return Compound(name, arguments)


def term(value: object) -> str:
    """Write a string as an atom, a list or tuple as a list, and a dict as a list of pairs."""
    match value:
        case str():
            if not _UNSAFE.search(value):
                return f"'{value}'"
            return "'" + _UNSAFE.sub(lambda found: f"\\x{ord(found[0]):x}\\", value) + "'"
        case None:
            return "none"
        case bool():
            return str(value).lower()
        case int():
            return str(int(value))
        case float() if math.isfinite(value):
            return f"{value:.17e}"
        case Fraction():
            return f"{value.numerator}r{value.denominator}"
        case Compound():
            return f"{term(value.name)}({','.join(map(term, value.arguments))})"
        case list() | tuple():
            return f"[{','.join(map(term, value))}]"
        case Mapping():
            return term([compound("-", *pair) for pair in value.items()])
    raise TypeError(f"Prolog has no term for {value!r}")
