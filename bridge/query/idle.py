"""What the rules find worth reading in idle time."""

from graphboard.board.position import Position
from graphboard.formats.text import FilePath
from graphboard.search.effort import LIFE, TACTICS, Effort

from ..library.library import library_at
from ..prolog.requests import RECORDS
from ..prolog.terms import parse
from ..workers.ahead import Task
from .asking import ask
from .query import Options

NODES = 1_000_000


def deep_tasks(position: Position, library: FilePath | bool) -> list[Task]:
    reply = ask(position, "miai_problems:deep_reading(P)", {}, None, Options(library=False))
    questions = (parse(answer["P"], RECORDS).question(position.board) for answer in reply.answers)
    path = str(library_at(library).store.path) if library else None
    return [Task(position, q, Effort(NODES, LIFE if q.life else TACTICS), path) for q in questions]
