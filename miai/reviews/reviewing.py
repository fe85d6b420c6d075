"""A game's review: its mistakes, the score through it, and its record with both written in."""

from collections.abc import Sequence
from copy import copy
from typing import Any, NamedTuple

from graphboard.board.history import PASS
from graphboard.formats.sgf import Node, has_move, make_node, text_of
from graphboard.formats.walk import Walk

from ..games import Game
from ..problems.explaining import in_turn
from .chances import Turn, turns
from .mistakes import Mistake, mistakes

TITLES = {
    "left_to_die": "left the group at {target} to die",
    "missed_kill": "missed the kill of the group at {target}",
    "left_to_be_captured": "left the chain at {target} to be captured",
    "missed_capture": "missed the capture of the chain at {target}",
    "missed_connection": "missed the connection of the stones at {target}",
    "missed_cut": "missed the cut that separates the stones at {target}",
    "ladder_in_vain": "ran in a ladder with the chain at {target}",
    "wasted_move": "spent a move on the settled group at {target}",
}


class Review(NamedTuple):
    game: Game
    mistakes: list[Mistake]  # the worst first
    scores: list[float]  # Black's lead after each move, from none on, as the network judges it

    def sgf(self) -> str:
        """Return the record with a comment on each mistake, and the better line as a variation."""
        game = copy(self.game)
        for mistake in self.mistakes:
            walk, played = _before(game, mistake.move_number)
            said = f"{headline(mistake.row())} {mistake.explanation.text}"
            played |= make_node({"C": f"{text_of(played, 'C')}\n\n{said}".strip()})
            if not played.keys() & {"TE", "IT", "DO", "BM"}:
                played["BM"] = [b"1"]
            diagrams = [d for d in mistake.explanation.diagrams if d.moves[0] in mistake.better]
            moves = diagrams[0].moves if diagrams else mistake.better[:1]
            for side, move in in_turn(mistake.position, [] if "pass" in moves else moves):
                point = game.board.numbers.get(move, PASS)
                walk.add(make_node({side[0].upper(): game.notation.values[point]}))
            if diagrams and "C" not in walk.line[-1]:
                walk.line[-1] |= make_node({"C": diagrams[0].caption})
        return game.sgf()


def review(game: Game, options: dict[str, Any]) -> Review:
    moves = list(turns(list(game.positions())))
    found = sorted(mistakes(moves, options), key=lambda mistake: -mistake.points)
    return Review(game, found, scores(moves))


def scores(moves: Sequence[Turn]) -> list[float]:
    """The network flatters whoever has just played, so a move's score is the mean across it."""
    leads = [turn.owners.lead for turn in moves[:1]]
    leads += [(turn.owners.lead + turn.later.lead) / 2 for turn in moves]
    handicap = moves[0].before.komi + moves[0].before.compensation if moves else 0
    return [round(lead - handicap, 1) for lead in leads]


def headline(row: dict[str, Any]) -> str:
    what = TITLES[row["kind"]].format_map(row)
    moves = " or ".join("any move elsewhere" if move == "pass" else move for move in row["better"])
    better = f" Better: {moves}." if moves else ""
    move = f"Move {row['move_number']}: {row['colour'].capitalize()} {row['played']}"
    return f"{move} {what}, for about {row['points']:.0f} points ({row['certainty']}).{better}"


def _before(game: Game, number: int) -> tuple[Walk, Node]:
    """Return the place before a move of the main line, and that move's node."""
    walk = Walk(game.tree, game.notation)
    left = number - walk.moves
    for node in walk.along() if left else ():
        if not (left := left - has_move(node)):
            return walk, node
    return walk, walk.line[0]
