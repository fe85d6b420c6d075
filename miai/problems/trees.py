"""A solution as an SGF answer tree, marked as the common problem viewers expect."""

from collections.abc import Sequence
from itertools import groupby

from graphboard.board.history import PASS
from graphboard.formats.notation import notation_for
from graphboard.formats.sgf import Node, Tree, make_node, make_tree

from ..games import Game
from ..position import Position
from .explaining import in_turn, remark
from .lines import Line, Lines
from .problem import Outcome
from .solving import Solution, is_only_forcing

WRONG_MOVES = 7
TRIES = (3, 2)  # how many of the opponent's are shown at each turn, and later one


def answer_sgf(solution: Solution, tried: dict[str, Outcome], played: Sequence[str] = ()) -> str:
    """`tried` has the natural moves first. Those that were `played` are shown if they are wrong."""
    problem, best = solution.problem, solution.outcome
    lines, position = Lines(problem).starting_with(best), problem.position
    works = [move for move in tried if best.grade and tried[move].grade >= best.grade]
    right = [move for move in works if move == best.move or not is_only_forcing(solution, move)]
    wrong = sorted((move for move in tried if move not in works), key=lambda m: m not in played)
    branches = []
    for move in [*sorted(right, key=lambda move: move != best.move), *wrong[:WRONG_MOVES]]:
        found = lines.after(move, tried[move], TRIES) if move != "pass" else []
        for tree in _trees([_nodes(solution, line, move in right) for line in found]):
            tree.sequence[0] |= make_node({"TE": "1"} if move in right else {"BM": "1", "WV": ""})
            branches.append(tree)
    stones = position.black, position.white
    start = Position(position.board, *stones, to_play=problem.side, ruleset=position.ruleset)
    game, values = Game.of(start, branches), notation_for(position.board).values
    marked = [values[position.board.number(stone)] for stone in problem.targets]
    game.tree.sequence[0] |= make_node({"C": solution.heading, "MA": marked})
    return game.sgf()


def _nodes(solution: Solution, line: Line, is_right: bool) -> list[Node]:
    position = solution.problem.position
    values, numbers = notation_for(position.board).values, position.board.numbers
    nodes = [
        make_node({side[0].upper(): values[numbers.get(move, PASS)]})
        for side, move in in_turn(position, line.moves)
    ]
    doubt = "" if line.outcome.is_proved else " This is an estimate."
    said = f"{'RIGHT' if is_right else 'Wrong'}. {remark(solution.problem, line)}{doubt}"
    return [*nodes[:-1], nodes[-1] | make_node({"C": said})]


def _trees(lines: list[list[Node]]) -> list[Tree]:
    """Join the lines that start alike. They are next to each other."""
    trees = []
    for first, alike in groupby(lines, key=lambda line: line[0]):
        below = _trees([line[1:] for line in alike if line[1:]])
        if len(below) == 1:
            trees.append(make_tree([first, *below[0].sequence], below[0].children))
        else:
            trees.append(make_tree([first], below))
    return trees
