"""Users' files of rules, and which of them are in force."""

import os
from collections.abc import Iterable
from functools import cache, partial
from itertools import count
from typing import NamedTuple

from graphboard.formats.text import FilePath, decode, located, read_bytes

from ..prolog.engine import Prolog


class Source(NamedTuple):
    """A file of rules that has been read, and can go to a machine without it."""

    name: str  # absolute, so that what it includes is found from any folder
    data: bytes


Rules = FilePath | Iterable[FilePath | Source] | None
Sources = tuple[Source, ...]


def read_rules(rules: Rules) -> Sources:
    paths = [rules] if isinstance(rules, str | os.PathLike) else rules or ()
    return tuple(path if isinstance(path, Source) else _read(path) for path in paths)


class Rulebook:
    """A file is read at each use and loaded again if it has changed, so an edit always shows.

    `included` are the files that the rules in force include or load in their turn. Prolog keeps
    one copy of each, so rules that have any are forgotten when others are put in force.
    """

    def __init__(self, prolog: Prolog) -> None:
        self._call = partial(prolog.call, "miai_overrides")
        self._modules: dict[Sources, str] = {}
        self._numbers = count()
        self._sources: Sources = ()
        self.included: Sources = ()
        self.module = ""

    def use(self, rules: Rules) -> str:
        """Put these files in force, and no others. Return the module to ask goals in."""
        sources = read_rules(rules)
        if self.included and (
            sources != self._sources or self.included != _existing(dict(self.included))
        ):
            del self._modules[self._sources]
            self.included = ()
        if sources not in self._modules:
            module = f"miai_rules_{next(self._numbers)}"
            self._call("load", module, {name: decode(data) for name, data in sources})
            self._modules[sources] = module
            self._sources, self.included = sources, _existing(self._call("sources", module))
        if self.module != self._modules[sources]:
            self.module = self._modules[sources]
            self._call("use", self.module)
        return self.module


rulebook = cache(Rulebook)


def _read(path: FilePath) -> Source:
    with located(path):
        return Source(os.path.abspath(path), read_bytes(path))


def _existing(paths: Iterable[str]) -> Sources:
    return tuple(_read(path) for path in dict.fromkeys(paths) if os.path.isfile(path))
