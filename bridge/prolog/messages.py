"""What a user is told of a mistake in a goal."""

from difflib import get_close_matches

from graphboard.errors import MiaiError

from .requests import MessageRequests


class QueryError(MiaiError):
    """A goal or a file of rules is wrong, or raised an error."""


class Messages(MessageRequests):
    def syntax_error(self, text: str, offset: int, cause: str) -> None:
        rest = text[offset:].strip()
        place = f"at {rest[:20]!r}" if rest else "at its end"
        raise QueryError(f"syntax error in the goal, {place}: {cause.replace('_', ' ')}")

    def unknown_predicate(self, name: str, arity: int, known: tuple[str, ...]) -> str:
        names = {predicate.rpartition("/")[0] for predicate in known}
        nearest = [name] if name in names else get_close_matches(name, names, n=2)
        suggested = [p for near in nearest for p in sorted(known) if p.rpartition("/")[0] == near]
        advice = f"; did you mean {' or '.join(suggested)}?" if suggested else ""
        return f"unknown predicate {name}/{arity}{advice}"

    def unknown_pattern(self, name: str, known: tuple[str, ...]) -> None:
        advice = "".join(f"; did you mean {near}?" for near in get_close_matches(name, known, n=1))
        raise QueryError(f"unknown pattern {name}{advice}")
