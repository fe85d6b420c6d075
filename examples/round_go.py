"""Play a few moves of Round-Go, ask about them, and save the game and a picture."""

import miai

position = miai.Position("round:9").play("a5 e5 b5 f5 c5 e3 a3 b4")
print(position)

threats = position.query("threat(connected(b5, c5), Move, Answer)")
print(threats)

position.save("round.sgf")
with open("round.svg", "w", encoding="utf-8") as picture:
    picture.write(position.query("moyo(Colour, Points)").svg())
