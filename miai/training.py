"""Teaching the search its move order: questions from games, and what it proves about them."""

import time
from collections import deque
from collections.abc import Iterator, Sequence
from random import Random

from bridge.readings import readings_on
from graphboard.board import Board
from graphboard.errors import MiaiError
from graphboard.formats.graphs import board as miai_board
from graphboard.history import BLACK, EMPTY, WHITE
from graphboard.kernel import policy_shapes
from graphboard.learning import Lesson, Pupil, pupils, read_lessons
from graphboard.reading.reader import Reader

from .games import Game
from .position import Position

OTHER_BOARDS = ["hex:3", "round:9", "torus:7", "triangular:10", "cube:4", "4", "5", "9"]
NODES = 1_500  # for each question
WORTH_REVISING = 16  # nodes that a lesson took to solve
GENERATIONS, VARIANTS = 3, 3  # of a good problem. With no end to them, a few would take over
FIRST_FOR_LIFE = 4  # of the networks
KEPT = 1_200_000  # lessons
TACTICS = [
    "liberties(X, _N), _N < 5, (safe(X) ; captured(X))",
    "once(near(X, _Y)), (best(cut(X, _Y, _)) ; best(connects(X, _Y, _)))",
]
LIFE = "main_stones(X, _Chains), (unsettled(_Chains) -> true ; alive(_Chains), fail)"
GROUP = "group_stones(X, _Chains), unsettled(_Chains)"
RACE = (
    "findall(_N-_Y, (touches(X, _Y), liberties(_Y, _N), _N > 1), _All), keysort(_All, _Sorted),"
    "once(( member(_-_R, _Sorted), adjacent(_R, _Next), same_chain(_R, _Next) )),"
    "(wins_race(_R, X, _) -> survives_race(X, _R, _))"
)
CRAMPED = "\\+ pass_alive(X), elbow_room(X, _N), _N < 45"


def train(games: Sequence[Game], weights: bytes, rounds: int, seconds: float) -> Iterator[bytes]:
    """Yield better weights after each round of reading with the last."""
    tutor, students = Tutor(games, Random()), pupils(policy_shapes(), weights)
    kept: deque[Lesson] = deque(maxlen=KEPT)
    for done in range(rounds):
        fresh = tutor.gather(weights, seconds)
        kept += [x for x in fresh if x.importance >= WORTH_REVISING and x.chance in (0, 1)]
        revision = tutor.random.sample(list(kept), min(len(kept) // 4, len(fresh)))
        weights = teach(students, fresh + revision, 0.004 * (1.03 - done / rounds))
        yield weights


def teach(students: Sequence[Pupil], lessons: Sequence[Lesson], rate: float) -> bytes:
    for number, pupil in enumerate(students):
        pupil.study([lesson for lesson in lessons if lesson.network == number], rate)
    return b"".join(pupil.weights() for pupil in students)


class Tutor:
    """Sets questions. A group that proves hard and unsettled is set again, a little changed."""

    def __init__(self, games: Sequence[Game], random: Random) -> None:
        self.games, self.random = games, random

    def gather(self, weights: bytes, seconds: float) -> list[Lesson]:
        lessons: list[Lesson] = []
        deadline = time.monotonic() + seconds
        readings_on.cache_clear()
        pending: list[tuple[Position, str, str, int]] = []
        while time.monotonic() < deadline:
            pending = pending or [(*question, GENERATIONS) for question in self._questions()]
            position, goal, stone, generations = pending.pop()
            is_problem, learnt = self._ask(position, goal, stone, weights)
            lessons += learnt
            for _ in range(VARIANTS if is_problem and generations else 0):
                variant = _shaken(position, stone, 3, self.random)
                pending.append((variant, goal, stone, generations - 1))
        readings_on.cache_clear()
        return lessons

    def _ask(
        self, position: Position, goal: str, stone: str, weights: bytes
    ) -> tuple[bool, list[Lesson]]:
        """Say whether a question makes a good problem, and return a sample of what it teaches."""
        readings = readings_on(position.board, position.goban())
        if not readings.reader.search.is_teaching:
            readings.use(Reader(readings.goban, weights)).search.is_teaching = True
        readings.recent.clear()
        nodes = NODES * self.random.choice([1, 1, 1, 4])
        result = position.query(goal, X=stone, nodes=nodes, library=False)
        logged = read_lessons(readings.reader.search.take_lessons())
        logged.sort(key=lambda lesson: self.random.random() ** (lesson.importance**-0.5))
        if goal in TACTICS:
            return False, logged[-int(2 + 2 * result.nodes**0.5) :]
        # The glances that frame a siege would crowd out the other tactics.
        logged = [lesson for lesson in logged if lesson.network >= FIRST_FOR_LIFE]
        is_read_out = not any(proof.reading.footprint for proof in result.proofs)
        is_hard = result.nodes > self.random.uniform(50, 500)
        return bool(result) and is_read_out and is_hard, logged[-int(4 * result.nodes**0.5) :]

    def _questions(self) -> Iterator[tuple[Position, str, str]]:
        random = self.random
        groups = list(filter(None, (made_up_problem(random) for _ in range(6))))
        try:
            position = _position(self.games, random)
        except MiaiError:
            position = Position(9, "e5")
        stones = position.black + position.white
        for goal in TACTICS if stones else ():
            yield position, goal, random.choice(stones)
        for stone in random.sample(stones, min(2, len(stones))):
            if position.query(CRAMPED, X=stone):
                cropped = _shaken(_cropped(position, stone, random), stone, 5, random)
                groups.append((random.choice([position, cropped, cropped]), stone))
        if race := made_up_race(random):
            yield race[0], RACE, race[1]
        for problem, stone in groups:
            yield problem, random.choice([LIFE, LIFE, GROUP, GROUP, GROUP, RACE]), stone


def _position(games: Sequence[Game], random: Random) -> Position:
    if random.random() < 0.9:
        game = random.choice(games)
        position = game.position(random.randint(len(game) // 4, len(game)))
        moves = random.choice([0, 0, 5])
    else:
        position = Position(random.choice(OTHER_BOARDS))
        moves = int(len(position.board) * random.uniform(0.2, 0.8))
    for _ in range(moves):
        position = position.play(random.choice(position.legal_moves() or ["pass"]))
    return position


def _cropped(position: Position, stone: str, random: Random) -> Position:
    """Clear the board but for the stones near a chain, as a book of problems does."""
    board = position.board
    near = {
        board.number(s) for chain in position.chains if stone in chain.stones for s in chain.stones
    }
    for _ in range(random.randint(4, 7)):
        near.update(*(board.adjacency[point] for point in list(near)))
    return position.edit(
        empty=[s for s in position.black + position.white if board.number(s) not in near]
    )


def _shaken(position: Position, stone: str, most: int, random: Random) -> Position:
    """Change a group, in the hope of a problem: take stones away, and let the opponent press."""
    board, owner = position.board, position[stone]
    opponent = "white" if owner == "black" else "black"
    for _ in range(random.randint(1, most)):
        side = random.choice([opponent, opponent, owner])
        point = board.number(stone)
        for _ in range(random.randint(1, 7)):
            point = random.choice(board.adjacency[point] or [point])
        name = board.names[point]
        if position[name] and name != stone:
            position = position.edit(empty=name)
        elif name in position.legal_moves(side):
            after = position.play(name, side)
            position = after if after[stone] else position
    return position


def made_up_problem(random: Random) -> tuple[Position, str] | None:
    """Grow an eye space, put a ragged group round it and a wall round that, and scatter stones."""
    board = miai_board(random.choice(["11", "11", "11", "13", random.choice(OTHER_BOARDS[:5])]))

    def rim(points: set[int]) -> set[int]:
        return {other for point in points for other in board.adjacency[point]} - points

    starts = random.sample(range(len(board)), 6)
    space = {min(starts, key=lambda point: len(rim(rim({point}) | {point})))}
    for _ in range(random.randint(4, 13)):
        growth = random.choices(sorted(rim(space)), k=3)
        space.add(min(growth, key=lambda point: len(rim(space | {point}))))
    group = rim(space)
    wall = rim(space | group)
    gaps, holes = random.choice([0, 0.1, 0.2, 0.35]), random.choice([0.1, 0.2, 0.35])
    colours = {point: WHITE for point in wall if random.random() >= gaps}
    colours |= {p: WHITE for p in rim(space | group | wall) if random.random() < 0.4 - gaps}
    colours |= {
        p: BLACK if random.random() > holes else random.choice([0, 0, WHITE]) for p in group
    }
    colours |= {point: random.choice([0] * 9 + [BLACK, WHITE, WHITE]) for point in space}
    return _with_largest_chain(board, colours, group | space)


def made_up_race(random: Random) -> tuple[Position, str] | None:
    """Grow two chains side by side, give them eyes and liberties, and wall each in by the other."""
    board = miai_board(random.choice(["13", "15"]))

    def rim(points: set[int]) -> set[int]:
        return {other for point in points for other in board.adjacency[point]} - points

    def grown(start: int, size: int, taken: set[int]) -> set[int]:
        points = {start}
        while len(points) < size and (free := sorted(rim(points) - taken)):
            points.add(min(random.choices(free, k=2), key=lambda p: len(rim(points | {p}))))
        return points

    start, size = random.randrange(2 * int(len(board) ** 0.5)), random.randint(5, 22)
    black = grown(start, size, set())
    white = grown(random.choice(sorted(rim(black))), size + random.randint(-3, 3), black)
    colours = dict.fromkeys(black, BLACK) | dict.fromkeys(white, WHITE)
    inside = black | white
    for own in (black, white):
        hollow = [point for point in sorted(own) if rim({point}) <= own]
        if hollow and random.random() < 0.6:
            eye = grown(random.choice(hollow), random.randint(1, 5), own.difference(hollow))
            colours |= dict.fromkeys(eye, EMPTY)
    colours |= {p: EMPTY for p in black & rim(white) if random.random() < 0.3}
    breath = random.uniform(0.2, 0.9)
    liberties = {point for point in rim(inside) if random.random() < breath}
    inside |= liberties
    blacks = black | (liberties & rim(black))
    colours |= {point: WHITE if point in rim(blacks) else BLACK for point in rim(inside)}
    walls = rim(inside)
    colours |= {point: colours[min(rim({point}) & walls)] for point in rim(inside | walls)}
    return _with_largest_chain(board, colours, black)


def _with_largest_chain(
    board: Board, colours: dict[int, int], among: set[int]
) -> tuple[Position, str] | None:
    stones = ([board.names[p] for p in colours if colours[p] == c] for c in (BLACK, WHITE))
    try:
        position = Position(board, *stones)
    except MiaiError:
        return None
    names = {board.names[point] for point in among}
    chains = [c.stones for c in position.chains if c.colour == "black" and names & set(c.stones)]
    return (position, max(chains, key=len)[0]) if chains else None
