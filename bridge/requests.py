"""The words in which the rules ask for readings. `request/6` in rules/reading.pl writes them."""

from collections.abc import Iterable

from graphboard.board import Board
from graphboard.history import COLOURS
from graphboard.proof.goals import Question, Siege


def requests(plan: Iterable[str]) -> list[list[str]]:
    return list(filter(None, (request.split() for request in " ".join(plan).split("|"))))


def question_of(
    board: Board, first: str, second: str, owner: str, mover: str, *rest: str
) -> Question:
    a, b = board.numbers[first], board.numbers[second]
    question = Question(min(a, b), max(a, b), COLOURS.index(owner), COLOURS.index(mover))
    if not rest:
        return question
    *lists, aim = (words.split() for words in " ".join(rest).split("/"))
    avoided, *setting = (tuple(map(board.number, names)) for names in lists or [aim])
    if setting:
        targets, safe, exits = setting
        question = question._replace(siege=Siege(targets, safe, exits, aim == ["live"]))
    return question._replace(avoided=avoided)
