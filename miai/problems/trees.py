"""A solution as an SGF answer tree, marked as the common problem viewers expect."""

from graphboard.board.history import BLACK, PASS
from graphboard.formats.notation import notation_for
from graphboard.formats.sgf import Tree, make_node, make_tree
from graphboard.proof.proofs import Proof

from ..games import Game
from ..position import Position
from .problem import Outcome
from .solving import Solution

WRONG_MOVES = 6
DEFENCES = (3, 2, 1, 1, 1, 1)  # how many are shown at each turn
REFUTATION = 7  # moves


def answer_sgf(solution: Solution, tried: dict[str, Outcome]) -> str:
    problem, best = solution.problem, solution.outcome
    position = problem.position
    start = Position(
        position.board,
        position.black,
        position.white,
        to_play=problem.side,
        ruleset=position.ruleset,
    )
    values = notation_for(position.board).values
    side = problem.side[0].upper()
    right, wrong = [], []
    for move, outcome in sorted(tried.items(), key=lambda pair: pair[0] != best.move):
        first = {side: values[PASS if move == "pass" else position.board.number(move)]}
        proof = outcome.proof.reading.proof if outcome.proof else None
        if best.grade and outcome.grade >= best.grade:
            remark = f"RIGHT. It is {solution.row()['result']} ({outcome.certainty})."
            right.append(_lines(first | {"TE": "1"}, proof, values, remark, 0))
        else:
            line = proof.main_line()[:REFUTATION] if proof else []
            nodes = [first | {"BM": "1", "WV": ""}, *({_side(c): values[p]} for c, p in line)]
            only = f" It is only {outcome.result}." if outcome.grade else ""
            nodes[-1] |= {"C": f"Wrong.{only}"}
            wrong.append((proof.weight if proof else 0, make_tree(list(map(make_node, nodes)))))
    # The wrong moves that are hardest to refute are the tempting ones.
    tempting = [tree for _, tree in sorted(wrong, key=lambda pair: -pair[0])[:WRONG_MOVES]]
    game = Game.of(start, right + tempting)
    marked = [values[position.board.number(stone)] for stone in problem.targets]
    heading = f"{problem.side.capitalize()} to {problem.goal.replace('race', 'win the semeai')}."
    game.tree.sequence[0] |= make_node({"C": heading, "MA": marked})
    return game.sgf()


def _lines(
    first: dict[str, str], proof: Proof | None, values: dict[int, str], remark: str, turn: int
) -> Tree:
    """Return a move of the winner's, and the strongest defences to it, each with its answer."""
    children = []
    defences = (
        proof.branches if proof and proof.mover != proof.winner and turn < len(DEFENCES) else []
    )
    answered = [
        (move, reply) for move, reply in defences if move != PASS and reply.move not in (None, PASS)
    ]
    for move, reply in sorted(answered, key=lambda pair: -pair[1].weight)[
        : DEFENCES[turn] if answered else 0
    ]:
        ((answer, rest),) = reply.branches
        tail = _lines({_side(reply.mover): values[answer]}, rest, values, remark, turn + 1)
        defence = make_node({_side(rest.mover): values[move]})
        children.append(make_tree([defence, *tail.sequence], tail.children))
    if proof and proof.mover != proof.winner:
        for one, other in proof.pairs[:1]:
            miai = {_side(proof.mover): values[one]}, {_side(proof.winner): values[other]}
            children.append(make_tree([make_node(miai[0]), make_node(miai[1] | {"C": remark})]))
    return make_tree([make_node(first if children else first | {"C": remark})], children)


def _side(colour: int) -> str:
    return "B" if colour == BLACK else "W"
