"""What the record of a game that is played here says of it."""

from datetime import date


def game_facts(black: str, white: str, result: str = "?") -> dict[str, str]:
    return {"PB": black, "PW": white, "DT": date.today().isoformat(), "RE": result}


def resignation(loser: str) -> str:
    return "W+R" if loser == "black" else "B+R"
