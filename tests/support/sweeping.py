"""Random positions by the thousand, each put to miai and to the exhaustive solver.

A proved answer must be the solver's, also after any move outside its lens. Its theorems must hold
with no ko threats, with a few, and with endless ones, as far as they claim to. A proof that the
checker rejects is a fault too, and so is a judgement that is called proved.
"""

import re
import warnings
from collections import Counter
from itertools import product
from pathlib import Path

import arenas
import truths
from exhaustive import BLACK, ENDLESS, WHITE, Goal
from truths import SIDES, Truth

import miai
from miai.learn import positions as exercises
from miai.shell.manual import entries

NODES = 4_000
USERS_RULES = Path(__file__).with_name("sweeping.pl")
LARGER = ["5", "7", "torus:5", "round:4x6", "hex:2", "triangular:6", "cube:3", "klein:5"]
TOPICS = {
    "facts": truths.FACTS,
    "capture": truths.CAPTURE,
    "connection": truths.CONNECTION,
    "life": truths.LIFE,
    "groups' life": truths.GROUP,
    "claims": truths.CLAIMS,
    "a player's words": truths.WORDS,
}
WEIGHTS = {
    "tiny graph": (6, 25, 22, 38, 8, 4, 12),
    "walled graph": (0, 12, 8, 70, 10, 0, 0),
    "walled corner": (0, 10, 5, 85, 0, 0, 0),
}
EVERY_MOVE = [
    "capturable(X, A)",
    "escapes(X, A)",
    "kills(X, A)",
    "lives(X, A)",
    "s(X, Y, A)",
    "double",
]
REUSED = {
    "capture": ["escapes(X, _)", "capturable(X, _)", "safe(X)"],
    "life": ["dead(X)", "alive(X)"],
}
JUDGEMENTS = [
    f"{entry.name}({', '.join('_' * (entry.modes.count(',') + 1))})"
    for entry in entries()
    if entry.level.startswith("judged") and "+" not in entry.modes
]


class Sweep:
    """`library` is the pattern library's file. Half of the arenas are asked without it."""

    def __init__(self, random, library, sizes=(5, 6, 6, 7, 7, 8, 8, 9), positions=150):
        self.random, self.library = random, library
        self.sizes, self.positions = sizes, positions
        self.counts, self.faults = Counter(), []

    def round(self):
        random = self.random
        for make in (arenas.tiny_graph, arenas.tiny_graph, arenas.walled_corner):
            self.solve([make(random, random.choice(self.sizes))])
        self.solve(arenas.walled_graphs(random, min(8, random.choice(self.sizes))), share=0.3)
        self.one_goal(arenas.tiny_graph(random, 6))
        for _ in range(self.positions // 30):
            self.larger_board()

    def solve(self, family, share=1):
        random = self.random
        library, seed = random.random() < 0.5 and self.library, random.random()
        for arena in family:
            colourings = type(random)(seed)  # the same in each of a family
            size = arena.solver.size
            for _ in range(int(share * min(self.positions * max(1, size - 7) ** 2, 3**size // 4))):
                empty, own = colourings.uniform(1, 5), colourings.uniform(0.7, 2)
                sides = 0, arena.owner, BLACK + WHITE - arena.owner
                colours = [arena.owner, *colourings.choices(sides, (empty, own, 1), k=size - 1)]
                self._set_up(arena, colours, library)

    def one_goal(self, arena):
        """Most positions are a move or two from an earlier one, so results are used again."""
        topic = self.random.choice(["capture", "life"])
        goal = self.random.choice(REUSED[topic])
        for others in product((0, BLACK, WHITE), repeat=arena.solver.size - 1):
            colours = [arena.owner, *others]
            state = arena.solver.state(colours, BLACK)
            if state is not None:
                self.counts.update(["positions", f"about {topic}", f"in a {arena.kind}"])
                truth = Truth(arena.solver, state, 0, 0, 0)
                self._compare(
                    arena, arena.position(colours, BLACK), truth, topic, goal, self.library
                )

    def larger_board(self):
        """Here there is only the checker."""
        random = self.random
        position = miai.Position(random.choice(LARGER), ruleset=random.choice(["chinese", "nz"]))
        for _ in range(int(len(position.board) * random.uniform(0.4, 1.2))):
            position = position.play([random.choice(position.legal_moves() or ["pass"])])
        if random.random() < 0.4 and (problem := exercises.made_up_problem(random)):
            position = problem[0]
        if position.black:
            goal = random.choice(["status(X, _)", "capturable(X, _)", "connected(X, Y)"])
            stones = dict(zip("XY", random.choices(position.black, k=2), strict=True))
            self._ask(position, goal, stones, library=self.library)
            self.counts["larger boards"] += 1

    def _set_up(self, arena, colours, library):
        random, solver = self.random, arena.solver
        mover = random.choice([BLACK, WHITE])
        state = solver.state(colours, mover)
        if state is None or not (position := arena.position(colours, mover)):
            return
        kos = [pair for pair in solver.options(state, mover).items() if solver.banned[pair[1]] > 0]
        if kos and random.random() < 0.7:
            point, state = random.choice(kos)
            position, colours = position.play([arena.points[point][0]]), solver.colours(state)
        if colours[0] != arena.owner:
            return
        # Few goals for each arena keep the solver's work down.
        y, rival = (next((p for p in (1, 2) if colours[p] == colours[0]), 0), len(colours) - 1)
        unfit = {
            "Y": not y or solver.walls[arena.owner],  # the solver sees no link through a wall
            "race": colours[rival] != BLACK + WHITE - arena.owner,
            "touches": colours[rival] != BLACK + WHITE - arena.owner,
            "aggregate_all": arena.fixed,
            **dict.fromkeys(["[X, Y]", "safe(Y)"], arena.solver.heavy),  # play goes on without X
            **dict.fromkeys(EVERY_MOVE, len(arena.board) > 20 and random.random() < 0.97),
            "score": arena.ruleset != "chinese",
        }
        goals = []
        while not goals:
            (topic,) = random.choices(list(TOPICS), WEIGHTS[arena.kind])
            goals = [
                g for g in TOPICS[topic] if not any(unfit[word] for word in unfit if word in g)
            ]
        goal = random.choice(goals)
        self.counts.update(["positions", f"about {topic}", f"in a {arena.kind}"])
        self._compare(arena, position, Truth(solver, state, 0, y, rival), topic, goal, library)
        if random.random() < 0.01:
            self._misuse(position)

    def _compare(self, arena, position, truth, topic, goal, library):
        names = [names[0] for names in arena.points]
        given = {"X": names[0], "Y": names[truth.y], "R": names[truth.rival]}
        given |= {"Own": SIDES[truth.own], "Foe": SIDES[truth.foe]}
        text, rules = goal, None
        if self.random.random() < 0.03:  # a table must forget what was true of another position
            tabled = f"tabled(({goal}))"
            text = f"(once(liberty(X, _P)), after([Foe-_P], {tabled}), fail ; {tabled})"
            rules = USERS_RULES
        result = self._ask(position, text, given, library=library, rules=rules)
        if result is None or result.certainty != "proved":
            return None
        self.counts.update(["proved", f"proved in a {arena.kind}"])
        numbers = dict.fromkeys(arena.board.names, truths.PASS) | {
            n: i for i, n in enumerate(names)
        }
        values = (answer.get("A", "") for answer in result.answers)
        found = {numbers.get(v, v) if isinstance(v, str) else float(v) for v in values}
        judge = TOPICS[topic][goal]
        stones = [
            0,
            *[truth.y] * ("Y" in goal),
            *[truth.rival] * ("R" in goal and "[R]" not in goal),
        ]

        def agrees(state, threats=None):
            colours = truth.solver.colours(state)
            if goal.startswith("any_pass_alive"):  # which may hold once one of them is taken
                lives = (truth.solver.pass_alive(stone, truth.own)[state] for stone in stones)
                return bool(found) == any(lives)
            if any(colours[stone] != truth.colours[stone] for stone in stones):
                return not found
            there = Truth(truth.solver, state, 0, truth.y, truth.rival, threats)
            if topic == "claims":
                return not found or judge(there, found)
            right = judge(there)
            is_walled = any(truth.solver.walls.values())
            if arena.fixed and isinstance(right, set) and len(right) > is_walled:
                right, found_here = right - {truths.PASS}, found - {truths.PASS}
                return bool(found) and (
                    found_here <= right if "best(" in goal else found_here == right
                )
            if goal.startswith("best("):
                return found <= right and bool(found) == bool(right)
            return found == right if isinstance(right, set) else bool(found) == right

        stated = re.findall(r"(\w+) has no more than (\d+)", " ".join(result.assumptions))
        threats = {1 + (side == "white"): int(most) for side, most in stated}
        if not agrees(truth.state):
            self.counts["true only with as few ko threats as assumed"] += 1
            if not (threats and agrees(truth.state, threats)):
                return self._blame(position, f"{goal} with {given} gave {result.answers}")
        outside = {point for point, name in enumerate(names) if name not in result.lens}
        for side in (BLACK, WHITE) if outside else ():
            for point, state in truth.solver.options(truth.state, side).items():
                if point in outside and not (agrees(state) or agrees(state, threats)):
                    move = f"{SIDES[side]} {names[point]}"
                    return self._blame(position, f"{goal} with {given}: {move} is not in the lens")
        for finding in (finding for finding in result.proofs if not finding.question.formula):
            is_plain = not rules and not (finding.is_ko and truth.solver.japanese)
            if is_plain and finding.position.colours == position.colours:
                self._try_theorems(arena, position, truth, finding)
        return None

    def _try_theorems(self, arena, position, truth, finding):
        number = {arena.board.number(n): i for i, names in enumerate(arena.points) for n in names}
        for theorem in finding.theorems:
            question = theorem.question
            kind = "join" if not question.life else "live" if question.life.must_live else "survive"
            targets, avoided = (
                tuple(map(number.get, s)) for s in (question.targets, question.avoided)
            )
            state = truth.solver.turn(truth.state, question.mover)
            if (theorem.lens.ko is None) != (truth.solver.banned[state] < 0):
                continue  # passes were supposed
            goal, loser = (
                Goal(kind, question.owner, targets, avoided),
                BLACK + WHITE - theorem.winner,
            )
            trials = [(loser, n) for n in (0, 4, ENDLESS) if n <= theorem.threats_borne]
            for side, threats in (
                [(theorem.winner, theorem.threats_needed)] if theorem.threats_needed else trials
            ):
                self.counts["theorems tried"] += 1
                wins = truth.solver.owner_wins(goal, state, side, threats)
                if wins != (theorem.winner == question.owner):
                    self._blame(position, f"{finding} fails if {SIDES[side]} has {threats} threats")

    def _misuse(self, position):
        goal = self.random.choice([*JUDGEMENTS, "\\+ halt", "pattern(no_such_shape, _)"])
        try:
            certainty = position.query(goal, library=False, nodes=NODES).certainty
        except miai.QueryError:
            certainty = "refused"
        self.counts["judgements"] += 1
        if certainty == "proved":
            self._blame(position, f"{goal} is called proved")

    def _ask(self, position, goal, given, **options):
        used = {name: value for name, value in given.items() if re.search(rf"\b{name}\b", goal)}
        with warnings.catch_warnings():
            warnings.simplefilter("error")
            try:
                nodes = NODES if self.random.random() < 0.85 else self.random.randint(150, 600)
                return position.query(goal, nodes=nodes, workers=1, **options, **used)
            except (Warning, miai.QueryError) as complaint:
                return self._blame(position, f"{goal} with {used}: {complaint}")

    def _blame(self, position, complaint):
        self.faults.append(f"{complaint}\n{position.sgf()}")
