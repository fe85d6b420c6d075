"""Python values as Prolog text, and back. Whatever a string holds, it is one atom."""

import math
import re
from ast import literal_eval
from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any, NamedTuple

_UNSAFE = re.compile(r"['\\\0-\37\177]")
_TOKEN = re.compile(
    r"""(?P<quoted>'(?:[^']|'')*'|"(?:[^"]|"")*")|(?P<open>\w+\(|\[)|(?P<close>[])])"""
    r"""|(?P<number>-?\d[^],)]*)|(?P<atom>[^],) ]+)"""
)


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


def parse(text: str, records: Mapping[str, Callable[..., object]]) -> Any:
    """Read a ground term that was written quoted, with neither operators nor escapes."""
    stack: list[list[Any]] = [[]]
    for token in _TOKEN.finditer(text):
        kind, word = token.lastgroup, token[0]
        if kind == "atom":
            stack[-1].append(word)
        elif kind == "open":
            stack.append([word[:-1]])
        elif kind == "close":
            name, *parts = stack.pop()
            if name in records:
                stack[-1].append(records[name](*parts))
            else:
                stack[-1].append(Compound(name, tuple(parts)) if name else tuple(parts))
        elif kind == "quoted":
            stack[-1].append(word[1:-1].replace(2 * word[0], word[0]))
        else:
            number = Fraction(word.replace("r", "/")) if "r" in word else literal_eval(word)
            stack[-1].append(number)
    return stack[0][0]
