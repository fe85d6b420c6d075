"""Users' files of rules, and which of them are in force."""

import os
from collections.abc import Iterable
from functools import cache
from itertools import count
from typing import NamedTuple

from graphboard.formats.text import FilePath, decode, located, read_bytes

from .prolog import Prolog


class Source(NamedTuple):
    """A file of rules that has been read, and can go to a machine without it."""

    name: str
    data: bytes


Rules = FilePath | Iterable[FilePath | Source] | None
Sources = tuple[Source, ...]


def read_rules(rules: Rules) -> Sources:
    paths = [rules] if isinstance(rules, str | os.PathLike) else rules or ()
    return tuple(path if isinstance(path, Source) else _read(path) for path in paths)


class Rulebook:
    """A file is read at each use and loaded again if it has changed, so an edit always shows."""

    def __init__(self, prolog: Prolog) -> None:
        self._prolog = prolog
        self._modules: dict[Sources, str] = {}
        self._numbers = count()
        self.module = ""

    def use(self, rules: Rules) -> str:
        """Put these files in force, and no others. Return the module to ask goals in."""
        sources = read_rules(rules)
        if sources not in self._modules:
            module = f"miai_rules_{next(self._numbers)}"
            texts = {name: decode(data) for name, data in sources}
            self._prolog.call("miai_overrides", "load", module, texts)
            self._modules[sources] = module
        if self.module != self._modules[sources]:
            self.module = self._modules[sources]
            self._prolog.call("miai_overrides", "use", self.module)
        return self.module


rulebook = cache(Rulebook)


def _read(path: FilePath) -> Source:
    with located(path):
        return Source(os.fspath(path), read_bytes(path))
