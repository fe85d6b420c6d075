"""The rule sets, and how records name them."""

import re
from enum import IntEnum
from typing import NamedTuple

from .errors import MiaiError


class Repetition(IntEnum):
    """What a move may not bring back. The values are the kernel's."""

    SIMPLE_KO = 0  # the position before the opponent's last move
    POSITIONAL = 1  # any earlier arrangement of the stones
    SITUATIONAL = 2  # any earlier arrangement with the same side to play
    NO_BAN = 3


class Ruleset(NamedTuple):
    name: str
    repetition: Repetition
    suicide: bool
    komi: float
    counts_prisoners: bool
    sgf_name: str
    spellings: str


CHINESE = Ruleset(
    "chinese", Repetition.POSITIONAL, False, 7.5, False, "Chinese", "chin.*|cn|zh|中[国國].*"
)
RULESETS = (
    CHINESE,
    Ruleset(
        "japanese",
        Repetition.SIMPLE_KO,
        False,
        6.5,
        True,
        "Japanese",
        "jap.*|jpn?|kor.*|kr|日本.*|[韩韓][国國].*|한국.*",
    ),
    Ruleset("aga", Repetition.SITUATIONAL, False, 7.5, False, "AGA", "aga.*|bga|american|french"),
    # Ing's rules (GOE) are nearest to New Zealand's: area scoring, and suicide is legal.
    Ruleset(
        "new-zealand", Repetition.SITUATIONAL, True, 7, False, "NZ", "nz|newzealand.*|ing.*|goe"
    ),
    Ruleset("tromp-taylor", Repetition.POSITIONAL, True, 7.5, False, "Tromp-Taylor", "tromp.*|tt"),
)


def recognise(text: str) -> Ruleset | None:
    word = re.sub(r"[\W_\d]|rules?", "", text.lower())
    return next((rules for rules in RULESETS if re.fullmatch(rules.spellings, word)), None)


def ruleset_named(name: str | Ruleset) -> Ruleset:
    rules = name if isinstance(name, Ruleset) else recognise(name)
    if rules is None:
        known = ", ".join(rules.name for rules in RULESETS)
        raise MiaiError(f"unknown rule set {name!r}: choose from {known}")
    return rules
