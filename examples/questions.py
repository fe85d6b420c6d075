"""Put the concepts in questions.pl to every position of a game."""

from pathlib import Path

import miai

folder = Path(__file__).parent
(game,) = miai.games(folder / "game.sgf")
for number, result in game.search("urgent(Chain, Move)", rules=folder / "questions.pl"):
    for answer in result.answers:
        print(f"move {number}: {answer['Move']} takes {answer['Chain']} ({result.certainty})")
