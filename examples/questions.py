"""Put the concepts in questions.pl to every tenth position of a game."""

from pathlib import Path

import miai

folder = Path(__file__).parent
(game,) = miai.games(folder / "game.sgf")
for number, position in enumerate(game.positions()):
    if number % 10 == 0:
        result = position.query("urgent(Chain, Move)", rules=folder / "questions.pl", seconds=0.2)
        for answer in result.answers:
            print(f"move {number}: {answer['Move']} takes {answer['Chain']} ({result.certainty})")
