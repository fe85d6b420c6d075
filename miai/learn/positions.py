"""Positions to learn from: out of games, or made up."""

from collections.abc import Sequence
from random import Random

from graphboard.board.board import Board
from graphboard.board.history import BLACK, EMPTY, WHITE
from graphboard.errors import MiaiError
from graphboard.formats.graphs import board as miai_board

from ..games import Game
from ..position import Position

CRAMPED = "\\+ pass_alive(X), elbow_room(X, _N), _N < 45"
OTHER_BOARDS = ["hex:3", "round:9", "torus:7", "triangular:10", "cube:4", "4", "5", "9"]
GAME_BOARDS = [
    *("7", "8", "9", "9", "9", "9", "9", "9", "9", "9", "9", "10", "11", "13"),
    *("13", "15", "19"),
    *("round:7", "round:9", "round:9", "round:9", "round:9", "round:9", "round:9", "round:9"),
    *("torus:7", "cylinder:8", "hex:3", "hex:4", "triangular:11"),
]


def some_opening(random: Random, board: Board | None = None) -> Position:
    """Return a board with a few stones on it by lot, perhaps more of one side's."""
    if board is None and random.random() < 0.1:
        board = irregular_board(random)
    position = Position(board or random.choice(GAME_BOARDS))
    for _ in range(random.choice([0, 0, 0, 1, 1, 2, 3, 4])):
        position = position.play(random.choice(position.legal_moves() or ["pass"]))
        position = position.play("pass") if random.random() < 0.15 else position
    return position


def irregular_board(random: Random) -> Board:
    """Return a grid that lacks some lines, and has some diagonals."""
    side, gaps, diagonals = random.randint(7, 9), 0.2 * random.random(), 0.3 * random.random()
    grid = miai_board(str(side))
    corners = [point for point in range(side * (side - 1)) if (point + 1) % side]
    lines = [line for line in grid.lines() if random.random() > gaps]
    lines += [(point, point + side + 1) for point in corners if random.random() < diagonals]
    return Board(grid.names, lines)


def some_position(games: Sequence[Game], random: Random) -> Position:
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


def cropped(position: Position, stone: str, random: Random) -> Position:
    """Clear the board but for the stones near a chain, as a book of problems does."""
    board = position.board
    near = {
        board.number(s) for chain in position.chains if stone in chain.stones for s in chain.stones
    }
    for _ in range(random.randint(4, 7)):
        near |= board.rim(near)
    return position.edit(
        empty=[s for s in position.black + position.white if board.number(s) not in near]
    )


def shaken(position: Position, stone: str, most: int, random: Random, press: float) -> Position:
    """Change a group, to make a problem of it. `press` is the opponent's share of new stones."""
    board, owner = position.board, position[stone] or "black"
    opponent = "white" if owner == "black" else "black"
    for _ in range(random.randint(1, most)):
        side = opponent if random.random() < press else owner
        point = board.number(stone)
        for _ in range(random.randint(1, 7)):
            point = random.choice(board.adjacency[point] or [point])
        name = board.names[point]
        if position[name] not in (None, side) and name != stone:
            position = position.edit(empty=name)
        elif name in position.legal_moves(side):
            after = position.play(name, side)
            position = after if after[stone] == position[stone] else position
    return position


def varied(board: Board, colours: bytes, move: int, random: Random) -> Position:
    """Return the position with some stones, changed a little near a move."""
    stones = ([board.names[p] for p, own in enumerate(colours) if own == c] for c in (BLACK, WHITE))
    return shaken(Position(board, *stones), board.names[move], 2, random, 0.5)


def made_up_problem(random: Random) -> tuple[Position, str] | None:
    """Grow an eye space, put a ragged group round it and a wall round that, and scatter stones."""
    board = miai_board(random.choice(["11", "11", "11", "13", random.choice(OTHER_BOARDS[:5])]))
    rim = board.rim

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
    rim = board.rim

    def grown(start: int, size: int, taken: set[int]) -> set[int]:
        points = {start}
        while len(points) < size and (free := sorted(rim(points) - taken)):
            points.add(min(random.choices(free, k=2), key=lambda p: len(rim(points | {p}))))
        return points

    start, size = random.randrange(2 * int(len(board) ** 0.5)), random.randint(5, 28)
    black = grown(start, size, set())
    white = grown(random.choice(sorted(rim(black))), size + random.randint(-3, 3), black)
    colours = dict.fromkeys(black, BLACK) | dict.fromkeys(white, WHITE)
    inside = black | white
    for own in (black, white):
        hollow = [point for point in sorted(own) if rim({point}) <= own]
        if hollow and random.random() < 0.6:
            eye = grown(random.choice(hollow), random.randint(1, 6), own.difference(hollow))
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
