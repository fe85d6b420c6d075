"""Play, replay and simple queries. Usage: python benchmarks/basics.py GAMES.zip"""

import statistics
import sys
from array import array
from functools import partial

from measuring import EXAMPLE, forget, from_cold, records, report, resident, seconds
from sgfmill import boards, sgf

import miai
from graphboard.board.families import cell_name

WHOLE_BOARD = "forall((eye(_, _) ; group(_, _) ; moyo(_, _) ; territory(_, _)), true)"


def kernel(game: miai.Game) -> None:
    steps = game.position(150).steps()[-50:]
    points, colours = (
        array("i", [getattr(s, name) for s in steps]) for name in ("point", "colour")
    )
    goban = game.position(100).goban()
    taken = seconds(lambda: goban.rehearse(memoryview(points), memoryview(colours), 100_000), 3)
    report("Play and undo in the kernel, moves 101 to 150", f"{5 / taken:.1f} million a second")


def replay(texts: list[bytes]) -> None:
    def with_sgfmill(game: sgf.Sgf_game) -> None:
        board = boards.Board(19)
        for node in game.get_main_sequence():
            colour, move = node.get_move()
            if move:
                board.play(*move, colour)

    ours, theirs = [miai.read(t) for t in texts], [sgf.Sgf_game.from_bytes(t) for t in texts]
    own = seconds(lambda: [game.position() for game in ours], 3)
    peer = seconds(lambda: [with_sgfmill(game) for game in theirs], 3)
    report("Replaying parsed games", f"{peer / own:.1f} times as fast as sgfmill")
    own = seconds(lambda: [miai.read(text).position() for text in texts], 3)
    peer = seconds(lambda: [with_sgfmill(sgf.Sgf_game.from_bytes(text)) for text in texts], 3)
    report("The same, with parsing", f"{peer / own:.1f} times as fast as sgfmill")


def whole_board(positions: list[miai.Position]) -> None:
    def analyse(position: miai.Position) -> None:
        forget(position)
        assert position.query(WHOLE_BOARD)

    small = [seconds(partial(analyse, position), 3) for position in positions]
    figure = f"median {statistics.median(small) * 1e3:.0f} ms, most {max(small) * 1e3:.0f} ms"
    report("All eyes, groups, moyo and territory at move 120", figure)

    stones: dict[str | None, list[str]] = {"black": [], "white": [], None: []}
    for tile, position in enumerate(positions[:10]):  # ten games, with a line between them
        for number, name in enumerate(position.board.names):
            x, y = divmod(number, 19)
            stones[position[name]].append(cell_name(x + 20 * (tile % 5), y + 20 * (tile // 5)))
    large = seconds(partial(analyse, miai.Position("99x39", stones["black"], stones["white"])), 3)
    report("The same for ten of them on 99×39", f"{large / statistics.mean(small[:10]):.1f} times")


def queries(position: miai.Position) -> None:
    taken = seconds(lambda: position.query("liberties(d4, N)"), 5000)
    report("A simple query from Python", f"{taken * 1e6:.0f} µs")
    sizes = []
    for number in range(100_001):
        position.query(f"liberties(d4, N), X = atom{number}")
        if number in (20_000, 100_000):
            sizes.append(resident())
    report("Memory after 20,000 and 100,000 queries", "{:.0f} MB and {:.0f} MB".format(*sizes))


def cold() -> None:
    runs = sorted(from_cold("query", "territory(C, P)", EXAMPLE) for _ in range(5))
    report("`miai query` for territory, from cold", str(runs[2]))


if __name__ == "__main__":
    texts = list(records(sys.argv[1], 2000, 300))
    middle_games = [miai.read(text).position(120) for text in texts[:30]]
    kernel(miai.read(texts[0]))
    replay(texts)
    whole_board(middle_games)
    queries(middle_games[0])
    cold()
