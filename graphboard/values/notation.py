"""Games as text: `3/4`, `2*`, `^` and `v` for up and down, `+-1`, `tiny(2)`, `{3 | {2 | 0}}`."""

import re
from fractions import Fraction
from itertools import pairwise

from ..errors import MiaiError
from .games import Value

MAX_DEPTH = 40
STAR = Value.of([0], [0])
UP = Value.of([0], [STAR])
SIGNS = {"*": STAR, "^": UP, "v": -UP, "^*": UP + STAR, "v*": STAR - UP}
NAMES = {game: sign for sign, game in SIGNS.items()}
NUMBER = r"\d{1,30}(?:/[1-9]\d{0,30})?"
SIMPLE = re.compile(
    rf"(?P<number>-?{NUMBER})?"
    rf"(?:(?P<sign>[v^]\*?|\*)|\+-(?P<swing>{NUMBER})|\+?(?P<small>tiny|miny)\((?P<size>{NUMBER})\))?"
)


def tiny(size: Fraction | int) -> Value:
    return Value.of([0], [Value.of([0], [-size])])


def written(game: Value) -> str:
    if game.is_number:
        return str(game.left_stop)
    rest, number = game.plus(-game.left_stop), str(game.left_stop or "")
    if rest in NAMES:
        return number + NAMES[rest]
    if not rest.right_stop:
        for name, small in (("tiny", rest), ("miny", -rest)):
            if (size := -small.rights[0].right_stop) > 0 and small == tiny(size):
                return f"{number}{'+' * bool(number)}{name}({size})"
    if game.lefts == [game.left_stop] and game.rights == [-game.left_stop]:
        return f"+-{game.left_stop}"
    lefts, rights = (", ".join(sorted(map(written, side))) for side in (game.lefts, game.rights))
    return f"{{{lefts} | {rights}}}"


def parsed(text: str) -> Value:
    """Bars may stand for inner braces, as in `{3 || 2 | 0}`."""
    plain = "".join(text.split()).translate(
        str.maketrans({"‖": "||", "↑": "^", "↓": "v", "±": "+-", "\N{MINUS SIGN}": "-"})
    )
    try:
        return _game(plain, 0)
    except ValueError as error:
        raise MiaiError(f"{text[:60]!r} is not a game: {error}") from None


def _game(text: str, depth: int) -> Value:
    if depth > MAX_DEPTH:
        raise ValueError(f"it is more than {MAX_DEPTH} moves deep")
    if bars := _outside_braces(text, r"\|+"):
        bar, *others = sorted(bars, key=lambda found: -len(found[0]))
        if others and others[0][0] == bar[0]:
            raise ValueError("it has two bars of one length")
        return Value.of(*(_options(s, depth + 1) for s in (text[: bar.start()], text[bar.end() :])))
    if text[:1] + text[-1:] == "{}" and _outside_braces(text[1:-1], r"\|"):
        return _game(text[1:-1], depth)
    if not text or not (found := SIMPLE.fullmatch(text)):
        raise ValueError(f"can't read {text[:20]!r}")
    game = Value(Fraction(found["number"] or 0)) + SIGNS.get(found["sign"], 0)
    if found["swing"]:
        game += Value.of([Fraction(found["swing"])], [-Fraction(found["swing"])])
    if found["small"]:
        game += (
            tiny(Fraction(found["size"]))
            if found["small"] == "tiny"
            else -tiny(Fraction(found["size"]))
        )
    return game


def _options(text: str, depth: int) -> list[Value]:
    if _outside_braces(text, r"\|"):
        return [_game(text, depth)]
    cuts = [-1, *(comma.start() for comma in _outside_braces(text, ",")), len(text)]
    return [_game(text[a + 1 : b], depth) for a, b in pairwise(cuts)] if text else []


def _outside_braces(text: str, pattern: str) -> list[re.Match[str]]:
    found, depth = [], 0
    for match in re.finditer(rf"[{{}}]|{pattern}", text):
        depth += {"{": 1, "}": -1}.get(match[0], 0)
        if not depth and match[0] != "}":
            found.append(match)
    return found
