"""Teaching the search its move order: questions from games, and what it proves about them."""

import time
from collections.abc import Iterator, Sequence
from random import Random

from bridge.readings import readings_on
from graphboard.errors import MiaiError
from graphboard.formats.graphs import board as miai_board
from graphboard.history import BLACK, WHITE
from graphboard.reading import learning
from graphboard.reading.reader import Reader

from .games import Game
from .position import Position

OTHER_BOARDS = ["hex:3", "round:9", "torus:7", "triangular:10", "cube:4", "4", "5", "9"]
SECONDS = 0.06  # for each question
TACTICS = [
    "liberties(X, _N), _N < 5, (safe(X) ; captured(X))",
    "once(near(X, _Y)), (best(cut(X, _Y, _)) ; best(connects(X, _Y, _)))",
]
LIFE = "main_stones(X, _Chains), (alive(_Chains) ; dead(_Chains))"
CRAMPED = "chain(X, _), main_stones(X, [X|_]), \\+ pass_alive(X), elbow_room(X, _N), _N < 40"


def train(games: Sequence[Game], weights: bytes, rounds: int, seconds: float) -> Iterator[bytes]:
    """Yield better weights after each round of reading with the last."""
    random = Random()
    lessons: list[learning.Lesson] = []
    for _ in range(rounds):
        lessons = random.sample(lessons, len(lessons) * 7 // 8)
        lessons += gather(games, weights, seconds, random)
        weights = learning.fit(weights, lessons, 2)
        yield weights


def gather(
    games: Sequence[Game], weights: bytes, seconds: float, random: Random
) -> list[learning.Lesson]:
    lessons = []
    deadline = time.monotonic() + seconds
    readings_on.cache_clear()
    for position, goal, stone in _questions(games, random):
        readings = readings_on(position.board, position.goban())
        if not readings.reader.search.is_teaching:
            readings.use(Reader(readings.goban, weights)).search.is_teaching = True
        nodes = position.query(f"{goal}, fail", X=stone, seconds=SECONDS, library=False).nodes
        log = readings.reader.search.take_lessons()
        lessons += learning.choose_lessons(log, int(2 + nodes**0.5 * 1.5), random)
        if time.monotonic() > deadline:
            break
    readings_on.cache_clear()
    return lessons


def _questions(games: Sequence[Game], random: Random) -> Iterator[tuple[Position, str, str]]:
    while True:
        try:
            position = _position(games, random)
        except MiaiError:
            continue
        if stones := position.black + position.white:
            for goal in TACTICS * 3:
                yield position, goal, random.choice(stones)
        for _ in range(3):
            if problem := made_up_problem(random):
                yield problem[0], LIFE, problem[1]
        cramped = position.query(CRAMPED).answers
        for answer in random.sample(cramped, min(2, len(cramped))):
            for _ in range(3):
                yield _unsettled(position, answer["X"], random), LIFE, answer["X"]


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


def _unsettled(position: Position, stone: str, random: Random) -> Position:
    """Shake up a group, in the hope of a problem: take stones away, and let the opponent press."""
    board, owner = position.board, position[stone]
    opponent = "white" if owner == "black" else "black"
    for _ in range(random.randrange(7)):
        point = board.number(stone)
        for _ in range(random.randint(1, 7)):
            point = random.choice(board.adjacency[point] or [point])
        name = board.names[point]
        if position[name] and name != stone:
            position = position.edit(empty=name)
        elif name in position.legal_moves(opponent):
            after = position.play(name, opponent)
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
    try:
        position = Position(
            board, *([board.names[p] for p in colours if colours[p] == c] for c in (BLACK, WHITE))
        )
    except MiaiError:
        return None
    chains = [chain.stones for chain in position.chains if chain.colour == "black"]
    return (position, max(chains, key=len)[0]) if chains else None
