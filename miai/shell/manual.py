"""The predicates' documentation, read from the PlDoc comments in the rules."""

import re
from functools import cache
from importlib.resources import files
from itertools import groupby
from textwrap import dedent
from typing import NamedTuple

COMMENT = re.compile(r"^%!  ((\w+).*)\n%\n((?:%.*\n)+)", re.M)


class Entry(NamedTuple):
    level: str
    name: str
    modes: str  # such as "atari(?Chain) is nondet."
    text: str


@cache
def entries() -> list[Entry]:
    """Return the entry of each predicate that users can call, level by level."""
    rules = files("bridge.rules")
    levels = re.findall(r"reexport\((\w+/\w+)", (rules / "miai.pl").read_text(encoding="utf-8"))
    sources = {level: rules / f"{level}.pl" for level in levels}
    sources |= {
        "certainty": rules / "internal/evidence.pl",
        "overriding": files("bridge.query") / "overrides.pl",
        "shell": files("miai.shell") / "shell.pl",
    }
    return [
        Entry(level, name, modes, dedent(re.sub(r"(?m)^%", "", text)).strip())
        for level, source in sources.items()
        for modes, name, text in COMMENT.findall(source.read_text(encoding="utf-8"))
    ]


def reference() -> str:
    """Return docs/predicates.md. To write it: python -m miai.shell.manual > docs/predicates.md"""
    parts = [
        "# Predicates\n\nThis page is made from the comments in the rules, which `help(Name)` shows"
        " in the shell.\n`?` marks an argument that may be bound or free, `+` one that must be"
        " bound, and `:` a goal. A query that calls a *judged* predicate is `estimated` at"
        " best.\n"
    ]
    for level, group in groupby(entries(), key=lambda entry: entry.level):
        kind, _, name = level.rpartition("/")
        parts.append(f"## {name.replace('_', ' ').capitalize()}{f' ({kind})' if kind else ''}\n")
        parts += [f"### `{entry.modes.partition(' is ')[0]}`\n\n{entry.text}\n" for entry in group]
    return "\n".join(parts)


if __name__ == "__main__":
    print(reference(), end="")
