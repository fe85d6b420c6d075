"""What each exact predicate should answer, by the exhaustive solver.

X and Y are stones of one side, and R is one of the other's. Each truth is the set of values that A
takes, or a boolean for a goal with no A.
"""

import numpy as np
from exhaustive import BLACK, ENDLESS, WHITE, Goal, mask, members

PASS = "pass"
SIDES = {BLACK: "black", WHITE: "white"}


class Truth:
    """`threats` are the most that each side may have."""

    def __init__(self, solver, state, x, y, rival, threats=None):
        self.solver, self.state, self.x, self.y, self.rival = solver, state, x, y, rival
        self.colours = solver.colours(state)
        self.own = self.colours[x]
        self.foe = BLACK + WHITE - self.own
        self.threats = {BLACK: ENDLESS, WHITE: ENDLESS} | (threats or {})
        self.capture, self.link = Goal("join", self.own, (x, x)), Goal("join", self.own, (x, y))
        self.survival, self.life = Goal("survive", self.own, (x,)), Goal("live", self.own, (x,))

    def wins(self, goal, side, state, by_ko=False):
        holder = side if by_ko else BLACK + WHITE - side
        return self.solver.owner_wins(goal, state, holder, self.threats[holder]) == (
            side == goal.owner
        )

    def first(self, goal, side, by_ko=False):
        return self.wins(goal, side, self.solver.turn(self.state, side), by_ko)

    def second(self, goal, side, by_ko=False):
        return self.wins(goal, side, self.solver.turn(self.state, BLACK + WHITE - side), by_ko)

    def points(self, goal, side, state=None):
        options = self.solver.options(self.state if state is None else state, side)
        return {point for point, after in options.items() if self.wins(goal, side, after)}

    def moves(self, goal, side):
        if any(self.solver.walls.values()):  # a pass stands for the moves beyond them
            return self.best(goal, side)
        return (self.points(goal, side) or {PASS}) if self.first(goal, side) else set()

    def best(self, goal, side):
        """Any one of these will do."""
        passed = self.solver.turn(self.solver.turn(self.state, side), BLACK + WHITE - side)
        return self.points(goal, side) | ({PASS} if self.wins(goal, side, passed) else set())

    def liberties(self, stone=None, state=None):
        stone, state = self.x if stone is None else stone, self.state if state is None else state
        return set(members(self.solver.liberties(stone, self.solver.colours(state)[stone], state)))

    def chain(self, stone):
        return set(members(self.solver.chain(stone, self.colours[stone], self.state)))

    def beside(self, points):
        return set(members(self.solver.around[mask(points)]))

    def life_outcome(self, mover):
        state = self.solver.turn(self.state, mover)
        worst, best = (
            self.wins(self.survival, self.own, state, by_ko)
            * (1 + self.wins(self.life, self.own, state, by_ko))
            for by_ko in (False, True)
        )
        own, foe = SIDES[self.own], SIDES[self.foe]
        kos = {
            (0, 1): f"ko(seki, {own})",
            (1, 2): f"ko(seki, {foe})",
            (0, 2): f"ko(life, {own})" if mover == self.own else f"ko(death, {foe})",
        }
        return kos.get((worst, best), ("death", "seki", "life")[worst])

    def status(self):
        attacked, defended = self.life_outcome(self.foe), self.life_outcome(self.own)
        if attacked.startswith("ko(death"):
            return f"ko(life, {SIDES[self.own]})"
        if attacked != "death":
            return "alive" if attacked == "life" else attacked
        if defended.endswith(f"{SIDES[self.own]})"):
            return defended
        return "dead" if defended == "death" else "unsettled"

    def result(self):
        """What outcome/5 says of the owner's fight for life, with him to play."""
        if not self.first(self.survival, self.own):
            return "ko" if self.first(self.survival, self.own, by_ko=True) else "failure"
        return "success" if self.first(self.life, self.own) else "seki"

    def ladders(self):
        goal = Goal("ladder", self.own, (self.x, self.x))
        chases = self.solver._game(goal)[0][self.solver.turn(self.state, self.foe)].tolist()
        return {
            point
            for point, after in enumerate(chases)
            if after >= 0 and not self.solver.owner_wins(goal, after, BLACK, 0)
        }

    def nets(self):
        liberties, empty = self.liberties(), {p for p, c in enumerate(self.colours) if not c}
        if not 2 <= len(liberties) <= 3 or self.second(self.capture, self.foe):
            return set()
        near = self.beside(liberties) & empty
        return (near | self.beside(near)) & self.taking([self.x], moves=5) - liberties

    def taking(self, stones, moves=None):
        """Return the opponent's moves that take one of some stones, in so many more."""
        solver = self.solver
        taken = [solver._game(Goal("join", self.own, (stone, stone)))[2] for stone in stones]
        wins = solver.reaches(self.foe, np.any(taken, 0), self.own, moves)
        return {
            point for point, after in solver.options(self.state, self.foe).items() if wins[after]
        }

    def ataris(self, stone):
        """Return the state after each move that leaves a chain one of its two liberties."""
        return {
            point: after
            for point, after in self.solver.options(self.state, self.foe).items()
            if point in self.liberties(stone) and len(self.liberties(stone)) == 2
            if self.solver.colours(after)[stone] and len(self.liberties(stone, after)) == 1
        }

    def double_ataris(self):
        both = self.ataris(self.x).keys() & self.ataris(self.y).keys()
        return set() if self.y in self.chain(self.x) else both & self.taking([self.x, self.y])

    def throw_ins(self):
        solver = self.solver
        sacrifices = {
            point
            for point, after in solver.options(self.state, self.foe).items()
            if point in self.liberties() and solver.banned[after] < 0
            if self.foe not in (self.colours[other] for other in self.beside([point]))
            if len(self.liberties(point, after)) == 1
        }
        goals = (goal for goal in (self.capture, self.survival) if not self.second(goal, self.foe))
        return sacrifices & set().union(*(self.points(goal, self.foe) for goal in goals))

    def ladder_breakers(self):
        return {
            point
            for point, after in self.solver.options(self.state, self.own).items()
            if self.ladders() and point not in self.liberties()
            if not Truth(self.solver, after, self.x, self.y, self.rival).ladders()
        }

    def oiotoshi(self):
        found = set()
        for point, after in self.ataris(self.x).items():
            (last,) = self.liberties(self.x, after)
            there = Truth(self.solver, after, self.x, self.y, self.rival)
            friends = {p for p in self.beside([last]) if there.colours[p] == self.own}
            joined = self.solver.options(after, self.own).get(last)
            is_gone = joined is None or not self.solver.colours(joined)[self.x]
            if friends - there.chain(self.x) and (
                is_gone or len(self.liberties(self.x, joined)) == 1
            ):
                found.add(point)
        return found & self.points(self.capture, self.foe)

    def vital_points(self):
        return self.points(self.survival, self.own) & self.points(self.survival, self.foe)

    def snapbacks(self):
        solver, found = self.solver, set()
        for move in self.liberties() & self.points(self.capture, self.foe):
            thrown = solver.options(self.state, self.foe)[move]
            if len(self.liberties()) == 2 and solver.colours(thrown)[move]:
                takes = self.liberties(move, thrown)
                taken = (
                    solver.options(thrown, self.own).get(min(takes)) if len(takes) == 1 else None
                )
                is_bait = (
                    taken is not None
                    and solver.colours(taken)[self.x]
                    and solver.banned[taken] != move
                )
                if is_bait and self.liberties(self.x, taken) == {move}:
                    found.add(move)
        return found

    def threats_to(self, goal, winner):
        loser = BLACK + WHITE - winner
        if not self.second(goal, winner):
            return {}
        return {
            point: after
            for point, after in self.solver.options(self.state, loser).items()
            if not self.wins(goal, winner, self.solver.turn(after, loser))
        }

    def double_threats(self):
        other = Goal("join", self.own, (self.y, self.y))
        ones, others = (self.threats_to(goal, self.own) for goal in (self.capture, other))
        return {
            point
            for point, after in ones.items()
            if point in others
            and not self.points(self.capture, self.own, after) & self.points(other, self.own, after)
        }

    def holds(self, points, avoided=()):
        """Say whether the owner keeps his stones on some points, and the opponent lives on none.

        Where all the points round a chain are held, that chain may be given up.
        """
        stones = {point for point in points if self.colours[point] == self.own}
        chains = {frozenset(self.chain(stone)) for stone in stones}
        spare = [chain for chain in chains if self.beside(chain) <= points and len(chains) > 1]
        for kept in stones, *(stones - chain for chain in spare):
            goal = Goal(
                "hold", self.own, tuple(sorted(kept)), avoided, tuple(sorted(points - kept))
            )
            if self.second(goal, self.own):
                return True
        return False

    def keeps_eye(self):
        """Say whether the stones round R are pass-alive, or can be joined without playing there."""
        solver, rim = self.solver, self.beside([self.rival])
        if all(solver.pass_alive(stone, self.own)[self.state] for stone in rim):
            return True
        is_joined = solver.chain(min(rim), self.own) & mask(rim) == mask(rim)
        wins = solver.reaches(self.own, is_joined, self.foe, avoided=[self.rival])
        return wins[solver.turn(self.state, self.foe)]

    def is_one_group(self):
        lives = (self.solver.pass_alive(stone, self.own)[self.state] for stone in (self.x, self.y))
        return self.y in self.chain(self.x) or all(lives) or self.second(self.link, self.own)

    def area(self):
        """Return Black's lead, if pass-alive stones of one colour surround every other point."""
        owners = {
            point: colour
            for point, colour in enumerate(self.colours)
            if colour and self.solver.pass_alive(point, colour)[self.state]
        }
        lead = 0
        for point in range(self.solver.size):
            region = {point}
            while point not in owners and (more := self.beside(region) - region - set(owners)):
                region |= more
            sides = {
                owners[p] for p in (region if point in owners else self.beside(region) - region)
            }
            if len(sides) != 1:
                return None
            lead += 1 if sides == {BLACK} else -1
        return lead


def _with_y(t, kind):
    return Goal(kind, t.own, (t.x, t.y))


FACTS = {
    "stone(X, A)": lambda t: {SIDES[t.own]},
    "liberty(X, A)": lambda t: t.liberties(),
    "atari(X)": lambda t: len(t.liberties()) == 1,
    "chain(X, _), liberties(X, 2)": lambda t: len(t.liberties()) == 2,
    "same_chain(X, Y)": lambda t: t.y in t.chain(t.x),
    "touches(X, R)": lambda t: bool(t.beside(t.chain(t.x)) & t.chain(t.rival)),
    "liberty(X, A), legal(Foe, A)": lambda t: t.liberties() & set(t.solver.options(t.state, t.foe)),
    "miai_connected(X, Y)": lambda t: (
        t.y not in t.chain(t.x) and len(t.liberties() & t.liberties(t.y)) > 1
    ),
}
CAPTURE = {
    "capturable(X, _)": lambda t: t.first(t.capture, t.foe),
    "capturable(X, A)": lambda t: t.moves(t.capture, t.foe),
    "best(capturable(X, A))": lambda t: t.best(t.capture, t.foe),
    "with_ko(capturable(X, _))": lambda t: t.first(t.capture, t.foe, by_ko=True),
    "escapes(X, _)": lambda t: t.first(t.capture, t.own),
    "escapes(X, A)": lambda t: t.moves(t.capture, t.own),
    "safe(X)": lambda t: t.second(t.capture, t.own),
    "captured(X)": lambda t: t.second(t.capture, t.foe),
    "at_a_glance(captured(X))": lambda t: t.second(t.capture, t.foe),
    "net(X, A)": Truth.nets,
    "snapback(X, A)": Truth.snapbacks,
    "ladder(X, [_-A|_])": Truth.ladders,
    "threat(safe(X), A, _)": lambda t: set(t.threats_to(t.capture, t.own)),
    "threat(captured(X), A, _)": lambda t: set(t.threats_to(t.capture, t.foe)),
    "aggregate_all(count, capturable(X, _), A)": lambda t: {float(len(t.moves(t.capture, t.foe)))},
}
CONNECTION = {
    "connected(X, Y)": lambda t: t.second(t.link, t.own),
    "connection_path(X, Y, _)": lambda t: t.second(t.link, t.own),
    "with_ko(connected(X, Y))": lambda t: t.second(t.link, t.own, by_ko=True),
    "avoiding([R], connected(X, Y))": lambda t: t.second(
        t.link._replace(avoided=(t.rival,)), t.own
    ),
    "connects(X, Y, _)": lambda t: t.first(t.link, t.own),
    "connects(X, Y, A)": lambda t: t.moves(t.link, t.own),
    "cut(X, Y, _)": lambda t: t.first(t.link, t.foe),
    "best(cut(X, Y, A))": lambda t: t.best(t.link, t.foe),
    "threat(connected(X, Y), A, _)": lambda t: set(t.threats_to(t.link, t.own)),
    "double_threat(safe(X), safe(Y), A)": Truth.double_threats,
}
LIFE = {
    "pass_alive(X)": lambda t: bool(t.solver.pass_alive(t.x, t.own)[t.state]),
    "alive(X)": lambda t: t.second(t.life, t.own),
    "with_ko(alive(X))": lambda t: all(
        t.second(goal, t.own, by_ko=True) for goal in (t.survival, t.life)
    ),
    "dead(X)": lambda t: t.second(t.survival, t.foe),
    "seki(X)": lambda t: t.life_outcome(t.foe) == "seki",
    "unsettled(X)": lambda t: t.first(t.survival, t.foe) and t.first(t.survival, t.own),
    "status(X, A)": lambda t: {t.status()},
    "life_outcome(X, Own, A)": lambda t: {t.life_outcome(t.own)},
    "life_outcome(X, Foe, A)": lambda t: {t.life_outcome(t.foe)},
    "kills(X, _)": lambda t: t.first(t.survival, t.foe),
    "kills(X, A)": lambda t: t.moves(t.survival, t.foe),
    "with_ko(kills(X, _))": lambda t: t.first(t.survival, t.foe, by_ko=True),
    "best(lives(X, A))": lambda t: t.best(t.survival, t.own),
    "lives(X, A)": lambda t: t.moves(t.survival, t.own),
    "wins_race(R, X, _)": lambda t: t.first(t.survival, t.foe),
    "survives_race(X, R, _)": lambda t: t.first(t.survival, t.own),
    "outcome(life([X], Own, [], [], survive), Own, Own, A, _)": lambda t: {t.result()},
}
WORDS = {
    "double_atari(X, Y, A)": Truth.double_ataris,
    "throw_in(X, A)": Truth.throw_ins,
    "ladder_breaker(X, A)": Truth.ladder_breakers,
    "connect_and_die(X, A)": Truth.oiotoshi,
    "vital_point(X, A)": Truth.vital_points,
    "eye_count(X, 2, _)": lambda t: t.life_outcome(t.foe) == "life",
    "together(stone(X, _C), keeps(_C, \\+ taken(X, _C)))": lambda t: t.second(t.capture, t.own),
    "certainty(safe(X), _)": lambda t: t.second(t.capture, t.own),
    "lens(\\+ captured(X), _)": lambda t: not t.second(t.capture, t.foe),
    "main_line(capturable(X, _), _)": lambda t: t.first(t.capture, t.foe),
}
GROUP = {
    "any_pass_alive([X, Y])": lambda t: any(
        t.solver.pass_alive(stone, t.own)[t.state] for stone in (t.x, t.y)
    ),
    "forces(Foe, all_taken([X, Y], Own), _)": lambda t: t.first(_with_y(t, "survive"), t.foe),
    "kills([X, Y], _)": lambda t: t.first(_with_y(t, "survive"), t.foe),
    "alive([X, Y])": lambda t: t.second(_with_y(t, "live"), t.own),
    "dead([X, Y])": lambda t: t.second(_with_y(t, "survive"), t.foe),
}
# These need not find all that is true, so each is a test of the answers that were given.
CLAIMS = {
    "pass_secure(Own, A)": lambda t, points: t.holds(points, tuple(range(t.solver.size))),
    "secure_points(Own, _All), member(A, _All)": Truth.holds,
    "secure(Own, X), A = X": Truth.holds,
    "territory(Own, [R]), A = R": lambda t, points: t.holds(points | t.beside(points)),
    "eye(Own, [R]), A = R": lambda t, _: t.keeps_eye(),
    "group(Own, [X, Y]), A = X": lambda t, _: t.is_one_group(),
    "score(_Lead), komi(_Komi), A is _Lead + _Komi": lambda t, leads: leads == {t.area()},
}
