"""Finding patterns for a person to look at, and adding his own."""

from collections.abc import Iterator, Sequence

from graphboard.board.history import BLACK, EMPTY, WHITE
from graphboard.board.position import Position
from graphboard.errors import MiaiError
from graphboard.kernel import Ground
from graphboard.proof.goals import LifeGoal, Question
from graphboard.search.effort import LIFE, SCOPES, TACTICS
from graphboard.search.finding import Finding

from .description import KINDS, SHIPPED_MARK, Stored, stored_in
from .leaves import leaves_in
from .library import Library
from .readings import has_no_ko, readings_on


def with_id(library: Library, label: str) -> Stored:
    number = label.lower().removeprefix(SHIPPED_MARK)
    home = library if number == label else library.beneath or library
    for stored in stored_in(home, library, "WHERE id = ?", number):
        return stored
    raise MiaiError(f"the library has no pattern {label}")


def search(library: Library, name: str = "", kind: str = "") -> Iterator[Stored]:
    """Yield the user's patterns. A search for a name or a kind takes in the shipped ones too."""
    if kind and kind not in KINDS:
        raise MiaiError(f"{kind!r} is not a kind of pattern: choose from {', '.join(KINDS)}")
    named = "WHERE digest IN (SELECT digest FROM notes WHERE instr(lower(name), ?)) ORDER BY id"
    for home in filter(None, (library, library.beneath if name or kind else None)):
        if not name or home.store.value("SELECT 1 FROM notes LIMIT 1", since=4):
            found = stored_in(home, library, *((named, name.lower()) if name else ()))
            yield from (stored for stored in found if kind in ("", stored.kind))


def standing_on(library: Library, position: Position, stones: Sequence[str]) -> Iterator[Stored]:
    """Yield the patterns about one or two chains that fit, if the stones round them are safe."""
    points = sorted(map(position.board.number, stones))
    colours = {position.colours[point] for point in points}
    if not 0 < len(points) <= 2 or len(colours) > 1 or EMPTY in colours:
        raise MiaiError("name one stone, or two of one colour")
    owner, readings = colours.pop(), readings_on(position.board, position.goban())
    others = tuple(s[0] for s, _ in readings.goban.chains() if set(s).isdisjoint(points))
    seen = set()
    for scope in SCOPES:
        for mover in (BLACK, WHITE):
            life = LifeGoal(tuple(points), others, ()) if scope == LIFE.name else None
            question = Question(points[0], points[-1], owner, mover, life)
            for match in list(readings.remembered(question, scope, library)):
                if match.digest not in seen:
                    seen.add(match.digest)
                    yield from stored_in(match.library, library, "WHERE id = ?", match.number)
    for mover in (BLACK, WHITE) if len(points) == 1 else ():
        question = Question(points[0], points[0], owner, mover)
        for digest in leaves_in(library).fitting(readings.reader, question):
            for home in filter(None, (library, library.beneath)):
                yield from stored_in(home, library, "WHERE digest = ?", digest)


def add(library: Library, findings: Sequence[Finding], name: str) -> list[Stored]:
    """Keep what a query proved as the user's own patterns. Return those that can be."""
    digests = []
    for finding in findings:
        position, question = finding.position, finding.question
        readings = readings_on(position.board, position.goban())
        if finding.reading.proof.winner == question.owner:  # two eyes are also survival
            question = question.with_aim(must_live=False)
        if finding.theorems and has_no_ko(finding.reading) and readings.is_pattern(question):
            (theorem,) = finding.theorems
            ground = Ground(position.board.adjacency, position.colours)
            scope = LIFE if question.life else TACTICS
            digests.append(library.learn(ground, theorem, scope.name, finding.reading.nodes, name))
    library.flush()
    condition = "WHERE digest = ?"
    return [s for d in dict.fromkeys(digests) for s in stored_in(library, library, condition, d)]
