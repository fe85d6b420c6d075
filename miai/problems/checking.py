"""Comparing a file's answers with the truth. Only what is proved is called a fault."""

import hashlib
import re
from collections.abc import Iterator
from typing import Any

from graphboard.board.families import grid_size
from graphboard.board.history import COLOURS, PASS
from graphboard.board.rulesets import Repetition
from graphboard.errors import MiaiError

from ..games import Game
from ..position import Position
from .explaining import Diagram
from .marks import Branch
from .problem import Outcome, Problem
from .solving import Solution

MAX_BRANCHES = 2_000
Line = tuple[str, ...]
Fault = dict[str, Any]


def fault(kind: str, moves: Line | list[str], message: str) -> Fault:
    return {"kind": kind, "moves": list(moves), "message": message}


def first_moves(game: Game, root: Branch, start: Position) -> list[str]:
    points = (game.notation.points.get(b.value, PASS) for b in root.children if b.is_right)
    legal = start.legal_moves()
    return [move for move in map(start.move_name, points) if move in legal]


def replay(
    game: Game, start: Position, root: Branch
) -> tuple[dict[Line, tuple[Branch, Position]], list[Fault]]:
    """Return each line of the tree with its last move and position, and the illegal moves."""
    lines: dict[Line, tuple[Branch, Position]] = {(): (root, start)}
    faults = []
    pending: list[Line] = [()]
    while pending and len(lines) < MAX_BRANCHES:
        line = pending.pop()
        parent, position = lines[line]
        for branch in parent.children:
            move = branch.value.decode()
            try:
                point = game.notation.point(branch.value)
                move = position.move_name(point)
                # A ko that is retaken at once stands for a threat and its answer.
                after = position.after_move(branch.colour, point, Repetition.NO_BAN)
            except MiaiError as error:
                faults.append(fault("illegal_move", (*line, move), str(error)))
                continue
            if (*line, move) not in lines:
                lines[(*line, move)] = branch, after
                pending.append((*line, move))
    return lines, faults


class Check:
    def __init__(self, solution: Solution, lines: dict[Line, tuple[Branch, Position]]) -> None:
        self.solution, self.problem, self.lines = solution, solution.problem, lines
        self._outcomes: dict[Line, Outcome] = {(): solution.outcome}
        self._deepened: set[Line] = {()}
        self._share = 1 / (len(lines) + 20)
        self.is_about_it = False  # the fight is the one that the file's answers are about

    def faults(self) -> Iterator[Fault]:
        best = self.solution.outcome
        if best.is_proved and not best.grade and self.solution.is_stated:
            yield fault("no_solution", [], f"{self.problem.side} can't {self.problem.goal}")
            return
        if self.solution.is_stated and self._is(("pass",), "success"):
            yield fault("no_move_needed", [], f"{self.problem.side} succeeds even after a pass")
            return
        is_needed = self.outcome(("pass",)).grade < best.grade
        self.is_about_it = is_needed and (self.solution.is_clear or self._tree_agrees())
        if self.is_about_it and self.lines[()][0].is_right:
            found = list(self._marked_faults())
            # If several moves that the author refutes work, he sees something that we assume away.
            working = [f for f in found if f["kind"] == "wrong_line_works" and not f["moves"][1:]]
            yield from found if len(working) < 2 or self.solution.is_stated else ()

    def _tree_agrees(self) -> bool:
        """Say whether the file's own lines show that a guessed fight is the one meant: it is won at
        the ends of the right lines of some first move, and all but two first moves fit."""
        best, firsts = self.solution.outcome.grade, self._children(())
        wins = {move for move, _ in firsts if self.outcome((move,)).grade >= best}
        odd = [move for move, branch in firsts if branch.is_right != (move in wins)]
        ends = [line for line, (b, _) in self.lines.items() if b.is_right and not b.children]
        is_won = (
            all(self.outcome(end).grade >= best for end in ends if end[0] == move) for move in wins
        )
        return (
            len(firsts) > max(1, len(odd)) and len(odd) <= 1 + self.problem.is_life and any(is_won)
        )

    def outcome(self, line: Line) -> Outcome:
        """Return what a first look finds. Most lines need no more, as they are not in doubt."""
        if line not in self._outcomes:
            self._outcomes[line] = self.problem.outcome(self._position(line), self._share)
        return self._outcomes[line]

    def read_out(self, line: Line) -> Outcome:
        if not self.outcome(line).is_finished and line not in self._deepened:
            self._deepened.add(line)
            self._outcomes[line] = self.problem.outcome(self._position(line), 0.6)
        return self._outcomes[line]

    def _position(self, line: Line) -> Position:
        return (
            self.lines[line][1] if line in self.lines else self._position(line[:-1]).play(line[-1:])
        )

    def _is(self, line: Line, result: str) -> bool:
        if self.outcome(line).result != result:
            return False
        return self.read_out(line).is_proved and self.outcome(line).result == result

    def _marked_faults(self) -> Iterator[Fault]:
        """The first moves matter most, so they have the first call on the budget."""
        pending: list[Line] = [()]
        while pending:
            line = pending.pop(0)
            for move, branch in self._children(line):
                here = (*line, move)
                is_own = COLOURS[branch.colour] == self.problem.side
                if branch.is_right and is_own and (found := self._spoilt(here)):
                    yield found
                elif branch.is_right and self._is_followed(here):
                    pending.append(here)
                elif branch.is_right or not is_own or self.says(here, r"\bdo better\b"):
                    continue
                elif self._really_solves(here) and self._ends_in_success(here):
                    yield fault("wrong_line_works", here, "this is not marked right, but it works")
            if not line:
                yield from self._missing()

    def _is_followed(self, line: Line) -> bool:
        """A guessed fight is no measure of a line that doesn't win it. Nor is a guessed capture,
        as the author may give one chain up for another."""
        wins = self.outcome(line[:1]).grade >= self.solution.outcome.grade
        return self.solution.is_stated or (self.problem.is_life and wins)

    def _children(self, line: Line) -> list[tuple[str, Branch]]:
        return [
            (other[-1], b) for other, (b, _) in self.lines.items() if other and other[:-1] == line
        ]

    def _spoilt(self, line: Line) -> Fault | None:
        """A move in a right line is at fault if it gives up what there was to get."""
        hoped = min(self.outcome(line[:-1]).grade, self.solution.outcome.grade)
        if self.outcome(line).grade >= hoped:
            return None
        after = self.read_out(line)
        if not after.is_proved or after.grade >= hoped:
            return None
        before = self.read_out(line[:-1])
        # Unless there is proof of more to get, the fight may not be the author's.
        is_meant = any(
            branch.is_right and self.outcome((move,)).result == "success"
            for move, branch in self._children(())
        )
        is_plain = is_meant and not after.grade and len(line) == 1
        if before.grade < hoped or not (before.is_proved or is_plain):
            return None
        if not after.grade:
            return fault("right_line_fails", line, "this is marked right, but it fails")
        if self.says(line, rf"\b{after.result}\b|劫|コウ"):
            return None
        return fault(f"right_line_only_{after.result}", line, f"this is only {after.result}")

    def says(self, line: Line, pattern: str) -> bool:
        """Say whether a comment on a line, or below it, has a pattern."""
        below = (branch for other, (branch, _) in self.lines.items() if other[: len(line)] == line)
        return any(re.search(pattern, branch.remark, re.I) for branch in below)

    def _really_solves(self, line: Line) -> bool:
        """Say whether a move gets the best, and doesn't merely force before the listed answer."""
        best = self.solution.outcome

        def gets_it(*moves: str) -> bool:
            return self.outcome(moves).grade >= best.grade

        if line[-1] == "pass" or not self._is(line, best.result) or gets_it(*line[:-1], "pass"):
            return False
        if not self._saves_all(line):
            return False
        listed = [move for move, branch in self._children(line[:-1]) if branch.is_right]
        if not any(gets_it(*line[:-1], move) for move in listed):
            return bool(listed)
        if best.result != "success":
            return False  # one ko, or one seki, may be better than another
        replies = self._defences(line) + self.problem.tempting(self._position(line), self._share)
        return not any(
            not gets_it(*line, reply, "pass")
            and any(
                move in self._position((*line, reply)).legal_moves() and gets_it(*line, reply, move)
                for move in listed
            )
            for reply in list(dict.fromkeys(replies))[:8]
            if reply not in listed
        )

    def _saves_all(self, line: Line) -> bool:
        """Any one target is enough for the search, but the author may want them all to live."""
        problem = self.problem
        if problem.goal != "live" or len(problem.targets) < 2:
            return True
        alone = (Problem(problem.position, "live", [t], problem.budget) for t in problem.targets)
        return all(one.outcome(self._position(line), 0.2).grade for one in alone)

    def _ends_in_success(self, line: Line) -> bool:
        """A wrong line is at fault only if what the file shows doesn't refute it either."""
        while children := self._children(line):
            line = (*line, children[0][0])
        return self._is(line, self.solution.outcome.result)

    def _missing(self) -> Iterator[Fault]:
        tempting = self.problem.tempting(self.problem.position, self._share)
        for move in dict.fromkeys(filter(None, [self.solution.outcome.move, *tempting])):
            if (move,) not in self.lines and self._really_solves((move,)):
                yield fault("unlisted_solution", [move], "this also works")
        for move, branch in self._children(()):
            shown = [reply for reply, _ in self._children((move,))]
            is_sound = branch.is_right and shown and self._is((move,), "success")
            if is_sound and all(self._is((move, reply, "pass"), "success") for reply in shown):
                for reply in self._defences((move,)):
                    ignored = self.outcome((move, reply, "pass"))
                    if ignored.is_proved and ignored.result != "success":
                        message = "this defence needs an answer, and none of those shown does"
                        yield fault("missing_defence", [move, reply], message)
                        break

    def _defences(self, line: Line) -> list[str]:
        """Return the opponent's tries in a line's proof, the hardest to refute first."""
        finding = self.outcome(line).proof
        if not finding:
            return []
        proof = finding.reading.proof
        points = [move for move, _ in sorted(proof.branches, key=lambda b: -b[1].weight)]
        points += [point for pair in proof.pairs for point in pair]
        tries = map(self.problem.position.move_name, points)
        legal = self._position(line).legal_moves()
        return [move for move in tries if move in legal]


def picture(start: Position, moves: list[str]) -> str:
    legal = [move for move in moves if move in start.board.numbers or move == "pass"]
    return Diagram(start, legal, "", start.black + start.white).svg()


def fingerprint(position: Position) -> str:
    """Return the same for problems that differ only by colour, or by a symmetry of the grid."""
    colours = position.colours
    if position.to_play == "white":
        colours = colours.translate(bytes.maketrans(b"\1\2", b"\2\1"))
    views: list[object] = [(colours, position.board.adjacency)]
    if size := grid_size(position.board):
        columns = [tuple(colours[x : x + size[1]]) for x in range(0, len(colours), size[1])]
        turns = [columns, list(zip(*columns, strict=True))]
        views = [
            min([c[::dy] for c in grid[::dx]] for grid in turns for dx in (1, -1) for dy in (1, -1))
        ]
    return hashlib.blake2b(repr(views).encode(), digest_size=12).hexdigest()
