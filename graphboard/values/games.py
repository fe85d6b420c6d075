"""Short games in canonical form, after Conway. Black is Left, and plays for the greater value.

Every game is held as a number plus a *form* whose left stop is zero, or as a number alone. Games
that differ by a number thus share their form, and all that has been worked out about it.
"""

from __future__ import annotations

import math
import re
from collections.abc import Iterable
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import pairwise
from weakref import WeakValueDictionary

from ..errors import MiaiError
from .thermographs import Thermograph

Number = int | Fraction  # whole numbers are kept as ints, which are many times faster
MEMORY = 2**17  # results of each operation


class Form:
    """Equal forms are one object."""

    def __init__(self, lefts: frozenset[Value], rights: frozenset[Value]) -> None:
        self.lefts, self.rights = lefts, rights
        self.right_stop: Number = min(option.left_stop for option in rights)

    @cached_property
    def thermograph(self) -> Thermograph:
        lefts, rights = ([o.thermograph for o in side] for side in (self.lefts, self.rights))
        return Thermograph.of_options(lefts, rights)


_forms: WeakValueDictionary[tuple[frozenset[Value], frozenset[Value]], Form] = WeakValueDictionary()


class Value:
    """A game. They add, subtract and compare; `g.compare(h)` also tells "fuzzy" apart."""

    __slots__ = ("form", "left_stop", "right_stop")

    def __init__(self, number: Number = 0, form: Form | None = None) -> None:
        self.left_stop: Number = number.numerator if number.denominator == 1 else number
        self.right_stop: Number = self.left_stop + form.right_stop if form else self.left_stop
        self.form = form

    @staticmethod
    def of(lefts: Iterable[Value | Number], rights: Iterable[Value | Number]) -> Value:
        """Return the game in which Black may move to any of `lefts`, and White to `rights`."""
        return _canonical(frozenset(map(_value, lefts)), frozenset(map(_value, rights)))

    @property
    def is_number(self) -> bool:
        return self.form is None

    @property
    def lefts(self) -> list[Value]:
        """Black's options. A number has none, as nobody need ever move in one."""
        return [option.plus(self.left_stop) for option in self.form.lefts] if self.form else []

    @property
    def rights(self) -> list[Value]:
        return [option.plus(self.left_stop) for option in self.form.rights] if self.form else []

    @property
    def mean(self) -> Fraction:
        return self.left_stop + (self.form.thermograph.mean if self.form else Fraction(0))

    @property
    def temperature(self) -> Fraction:
        """What a move is worth. It is zero for a number, as for an infinitesimal."""
        return self.form.thermograph.temperature if self.form else Fraction(0)

    @property
    def thermograph(self) -> Thermograph:
        if not self.form:
            return Thermograph.of_number(Fraction(self.left_stop))
        return self.form.thermograph.moved(self.left_stop)

    def plus(self, number: Number) -> Value:
        return Value(self.left_stop + number, self.form) if number else self

    def cooled(self, tax: Number) -> Value:
        if tax < 0:
            raise ValueError("a game can't be cooled by less than zero")
        if not self.form or tax > self.temperature:
            return Value(self.mean)
        return _taxed(self.form, tax).plus(self.left_stop)

    def heated(self, reward: Number) -> Value:
        return _taxed(self.form, -reward).plus(self.left_stop) if self.form else self

    def compare(self, other: Value | Number) -> str:
        """Return "greater", "less", "equal", or "fuzzy" if whoever moves first does better."""
        return ("fuzzy", "less", "greater", "equal")[(self <= other) + 2 * (self >= other)]

    def __add__(self, other: Value | Number) -> Value:
        other = _value(other)
        if self.form and other.form:
            return _sum(self.form, other.form).plus(self.left_stop + other.left_stop)
        return Value(self.left_stop + other.left_stop, self.form or other.form)

    __radd__ = __add__

    def __neg__(self) -> Value:
        return (_negative(self.form) if self.form else Value()).plus(-self.left_stop)

    def __sub__(self, other: Value | Number) -> Value:
        return self + -other

    def __rsub__(self, other: Number) -> Value:
        return -self + other

    def __le__(self, other: Value | Number) -> bool:
        return _at_most(self, _value(other))

    def __ge__(self, other: Value | Number) -> bool:
        return _at_most(_value(other), self)

    def __lt__(self, other: Value | Number) -> bool:
        return self != other and self <= other

    def __gt__(self, other: Value | Number) -> bool:
        return self != other and self >= other

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Value):
            return self.form is other.form and self.left_stop == other.left_stop
        return not self.form and self.left_stop == other

    def __hash__(self) -> int:
        return hash(self.left_stop) ^ id(self.form) if self.form else hash(self.left_stop)

    def __reduce__(self) -> tuple[object, ...]:
        return (Value.of, (self.lefts, self.rights)) if self.form else (Value, (self.left_stop,))

    def __repr__(self) -> str:
        return written(self)

    @staticmethod
    def parse(text: str) -> Value:
        """Read what `str` writes, such as "{3 | {2 | 0}}", "1/2*", "^" or "tiny(2)"."""
        return parsed(text)


def _value(value: Value | Number) -> Value:
    return value if isinstance(value, Value) else Value(value)


def _at_most(low: Value, high: Value) -> bool:
    if low.left_stop > high.left_stop or low.right_stop > high.right_stop:
        return False
    if low.left_stop < high.right_stop or low.form is high.form:
        return True
    return _form_at_most(low.form, high.form, high.left_stop - low.left_stop)


@lru_cache(MEMORY)
def _form_at_most(one: Form | None, other: Form | None, lead: Number) -> bool:
    low, high = Value(0, one), Value(lead, other)
    return _holds(low, low.lefts, high, high.rights)


def _holds(low: Value, lefts: Iterable[Value], high: Value, rights: Iterable[Value]) -> bool:
    """Say whether low ≤ high: Black has no move in low as good as high, nor White the reverse."""
    return not any(_at_most(high, o) for o in lefts) and not any(_at_most(o, low) for o in rights)


@lru_cache(MEMORY)
def _sum(one: Form, other: Form) -> Value:
    g, h = Value(0, one), Value(0, other)
    return Value.of(
        [*(option + h for option in one.lefts), *(g + option for option in other.lefts)],
        [*(option + h for option in one.rights), *(g + option for option in other.rights)],
    )


@lru_cache(MEMORY)
def _negative(form: Form) -> Value:
    return _interned([-option for option in form.rights], [-option for option in form.lefts])


@lru_cache(MEMORY)
def _taxed(form: Form, tax: Number) -> Value:
    def taxed(option: Value) -> Value:
        return option.cooled(tax) if tax >= 0 else option.heated(-tax)

    return Value.of([taxed(o) - tax for o in form.lefts], [taxed(o) + tax for o in form.rights])


@lru_cache(MEMORY)
def _canonical(all_lefts: frozenset[Value], all_rights: frozenset[Value]) -> Value:
    lefts, rights = _undominated(all_lefts, 1), _undominated(all_rights, -1)
    if (number := _simplest(lefts, rights)) is not None:
        return Value(number)
    game = _interned(lefts, rights)  # not yet canonical, but of the right value
    is_done = False
    while not is_done:
        new_lefts = [new for option in lefts for new in _bypassed(option, game, 1)]
        new_rights = [new for option in rights for new in _bypassed(option, game, -1)]
        is_done = (new_lefts, new_rights) == (lefts, rights)
        if not is_done:
            lefts, rights = _undominated(new_lefts, 1), _undominated(new_rights, -1)
    return _interned(lefts, rights)


def _undominated(options: Iterable[Value], sign: int) -> list[Value]:
    kept: list[Value] = []
    for option in options:
        if not any(_is_no_better(option, other, sign) for other in kept):
            kept = [*(other for other in kept if not _is_no_better(other, option, sign)), option]
    return kept


def _is_no_better(one: Value, other: Value, sign: int) -> bool:
    return _at_most(one, other) if sign > 0 else _at_most(other, one)


def _bypassed(option: Value, game: Value, sign: int) -> list[Value]:
    """If an answer leaves a move no better than before, go on to the moves that follow it."""
    for answer in option.rights if sign > 0 else option.lefts:
        if _is_no_better(answer, game, sign):
            return answer.lefts if sign > 0 else answer.rights
    return [option]


def _simplest(lefts: list[Value], rights: list[Value]) -> Number | None:
    """Return the simplest number that no option of Black's reaches, nor any of White's."""
    low = max((option.right_stop for option in lefts), default=-math.inf)
    high = min((option.left_stop for option in rights), default=math.inf)
    if low > high:
        return None

    def fits(number: Number) -> bool:
        return _holds(Value(number), lefts, Value(number), rights)

    if low == high:
        return Fraction(low) if fits(Fraction(low)) else None
    if low <= 0 <= high and fits(0):
        return 0
    sign, near = (1, Fraction(low)) if low >= 0 else (-1, -Fraction(high))
    step = Fraction(1)
    while True:
        first = math.ceil(near / step) * step
        for number in (sign * first, sign * (first + step)):
            if low <= number <= high and fits(number):
                return number
        step /= 2


def _interned(lefts: list[Value], rights: list[Value]) -> Value:
    stop = max(option.right_stop for option in lefts)
    key = frozenset(o.plus(-stop) for o in lefts), frozenset(o.plus(-stop) for o in rights)
    return Value(stop, _forms.get(key) or _forms.setdefault(key, Form(*key)))


# Games as text: `3/4`, `2*`, `^` and `v` for up and down, `+-1`, `tiny(2)`, `{3 | {2 | 0}}`.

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
