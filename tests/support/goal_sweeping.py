"""Random compound goals, each put to miai and to the exhaustive solver in a few positions.

A proved answer must be the solver's, also after any move outside its lens.
"""

import warnings
from collections import Counter

import arenas
import numpy as np
from exhaustive import BLACK, WHITE
from formulas import Formulas
from truths import SIDES

import miai

NODES = 3_000


class GoalSweep:
    def __init__(self, random, library, sizes=(5, 6, 6, 7), positions=150):
        self.random, self.library = random, library
        self.sizes, self.positions = sizes, positions
        self.counts, self.faults = Counter(), []

    def round(self):
        arena = arenas.tiny_graph(self.random, self.random.choice(self.sizes))
        formulas = Formulas(self.random, arena.solver, [names[0] for names in arena.points])
        for _ in range(self.positions // 3):
            self._try(arena, formulas)

    def _try(self, arena, formulas):
        random, solver = self.random, arena.solver
        formula, side = formulas.make(random.choice([1, 1, 2])), random.choice([BLACK, WHITE])
        kind = random.choice(["forces", "forces", "assured", "keeps"])
        moves, by_ko = random.choice([None] * 8 + [0, 1, 2, 3]), random.random() < 0.1
        move = random.choice(["_", "_", "M"]) if kind == "forces" else None
        goal = f"{kind}({SIDES[side]}, {formula.text}{f', {move}' if move else ''})"
        goal = goal if moves is None else f"within({moves}, {goal})"
        lost = np.zeros_like(formula.holds)
        if random.random() < 0.25:
            text, lost = formulas.make(random.choice([0, 0, 1]))
            goal = f"unless({text}, {goal})"
        achieves = kind != "forces" and random.random() < 0.3
        if achieves:
            goal, move = f"achieves({goal}, M)", "M"
        goal = f"with_ko({goal})" if by_ko else goal
        holds = formulas.reading(kind, side, formula, moves, by_ko, lost)
        at_once = formulas.turned(formula.holds, side)
        later = formulas.reading("assured", side, formula, moves and moves - 1, by_ko, lost)

        def answers(state):
            if achieves:
                options = solver.options(state, side).items()
                passed = solver.moves[solver.turn(state, side), -1]
                points = {formulas.names[point] for point, after in options if holds[after]}
                return points or ({"pass"} if holds[passed] else set())
            if not holds[state] or move != "M":
                return {None} if holds[state] else set()
            if at_once[state] or later[solver.moves[solver.turn(state, side), -1]]:
                return {"pass"}
            options = solver.options(state, side).items()
            return {formulas.names[point] for point, after in options if later[after]} or {"pass"}

        # Where the goal already holds, or for keeps/2 doesn't, there is nothing to read.
        is_open = (formula.holds == (kind == "keeps")) | (achieves and random.random() < 0.3)
        open_states = is_open[: 2 * solver.boards].nonzero()[0]
        for state in random.choices(open_states.tolist() or [0], k=3):
            position = arena.position(solver.colours(state), solver.mover[state])
            options = solver.options(state, solver.mover[state]).items()
            kos = [(point, after) for point, after in options if solver.banned[after] >= 0]
            # With a threat, a side may start by retaking, which `answers` doesn't list.
            if kos and not (by_ko and move == "M") and random.random() < 0.5:
                point, state = random.choice(kos)
                position = position.play([formulas.names[point]])
            if complaint := self._compare(position, goal, state, formulas, answers):
                self.faults.append(f"{goal}: {complaint}\n{position.sgf()}")

    def _compare(self, position, goal, state, formulas, answers):
        self.counts["positions"] += 1
        with warnings.catch_warnings():
            warnings.simplefilter("error")
            try:
                result = position.query(goal, nodes=NODES, workers=1, library=self.library)
            except (Warning, miai.QueryError) as complaint:
                return str(complaint)
        found = {answer.get("M") for answer in result.answers}
        self.counts.update([result.certainty, *["right"] * (found == answers(state))])
        if result.certainty != "proved":
            return None
        if found != answers(state):
            return f"it gave {found}, not {answers(state)}"
        for side in (BLACK, WHITE):
            for point, after in formulas.solver.options(state, side).items():
                if formulas.names[point] not in result.lens and answers(after) != found:
                    return f"{SIDES[side]} {formulas.names[point]} is not in the lens"
        return None
