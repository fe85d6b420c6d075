"""The rule sets, and how records and other engines name them."""

import json
import re
from enum import IntEnum
from typing import NamedTuple

from ..errors import MiaiError


class Repetition(IntEnum):
    """What a move may not bring back. The values are the kernel's."""

    SIMPLE_KO = 0  # the position before the opponent's last move
    POSITIONAL = 1  # any earlier arrangement of the stones
    SITUATIONAL = 2  # any earlier arrangement with the same side to play
    NO_BAN = 3


class Ruleset(NamedTuple):
    """One of KataGo's mixtures goes by the `name` of the rules that count as it does."""

    name: str
    sgf_name: str
    repetition: Repetition
    suicide: bool
    komi: float
    counts_prisoners: bool = False
    free_stones: int | None = (
        None  # White is paid for each handicap stone beyond these, or for none
    )
    lacks: str = ""  # a part of the rules that were named, which miai doesn't have


CHINESE = Ruleset("chinese", "Chinese", Repetition.POSITIONAL, False, 7.5, free_stones=0)
JAPANESE = Ruleset("japanese", "Japanese", Repetition.SIMPLE_KO, False, 6.5, counts_prisoners=True)
AGA = Ruleset("aga", "AGA", Repetition.SITUATIONAL, False, 7.5, free_stones=1)
NEW_ZEALAND = Ruleset("new-zealand", "NZ", Repetition.SITUATIONAL, True, 7)
TROMP_TAYLOR = Ruleset("tromp-taylor", "Tromp-Taylor", Repetition.POSITIONAL, True, 7.5)
RULESETS = (CHINESE, JAPANESE, AGA, NEW_ZEALAND, TROMP_TAYLOR)

GROUP_TAX, BUTTON = "a group tax", "a button"
SPELLINGS = {
    "chin.*|cn|zh|area|中[国國].*|중국.*|数子.*": CHINESE,
    "jap.*|jpn?|ja|nihon.*|kansai.*|territory|日[本韩韓].*|일본.*|数目.*": JAPANESE,
    "kor.*|kr|ko|han[gk]uk.*|[韩韓][国國].*|한국.*": JAPANESE,
    "agabutton": AGA._replace(lacks=BUTTON),
    "aga.*|bga|american|british|french": AGA,
    # Ing's rules (GOE) are nearest to New Zealand's: area scoring, and suicide is legal.
    "nz|newzealand.*|ing.*|goe|[应應]氏.*": NEW_ZEALAND,
    "tromp.*|tt": TROMP_TAYLOR,
    "stonescoring|ancientarea": CHINESE._replace(lacks=GROUP_TAX),
    "ancientterritory": JAPANESE._replace(lacks=GROUP_TAX),
}
# KataGo's settings, as in koSIMPLEscoreTERRITORYtaxSEKIsui0, and their names in its JSON.
SETTING = re.compile(
    "(ko)(simple|positional|situational)|(score)(area|territory)|(tax)(none|seki|all)"
    r"|(sui|button|fpok)([01])|(whb)(0|n-1|n)|(komi)(-?[\d.]+)"
)
JSON_KEYS = {
    "scoring": "score",
    "suicide": "sui",
    "hasButton": "button",
    "whiteHandicapBonus": "whb",
    "friendlyPassOk": "fpok",
}


def recognise(text: str) -> Ruleset | None:
    word = re.sub(r"[\W_\d]|rules?", "", text.lower())
    named = (rules for spellings, rules in SPELLINGS.items() if re.fullmatch(spellings, word))
    return next(named, None) or _mixture(_from_json(text) if text.startswith("{") else text)


def ruleset_named(name: str | Ruleset) -> Ruleset:
    if isinstance(name, Ruleset):
        return name
    rules = recognise(name.strip())
    if rules is None or rules.lacks:
        known = ", ".join(rules.name for rules in RULESETS)
        cause = f"miai can't count with {rules.lacks}" if rules else f"unknown rule set {name!r}"
        raise MiaiError(f"{cause}: choose from {known}")
    return rules


def _from_json(text: str) -> str:
    try:
        pairs = json.loads(text).items()
    except (ValueError, RecursionError):
        return ""
    return "".join(f"{JSON_KEYS.get(k, k)}{int(v) if type(v) is bool else v}" for k, v in pairs)


def _mixture(text: str) -> Ruleset | None:
    """Read KataGo's settings. Those that are left out are as in Tromp-Taylor."""
    words = "".join(text.lower().split())
    if not words or SETTING.sub("", words):
        return None
    said = {m[m.lastindex - 1]: m[m.lastindex] for m in SETTING.finditer(words) if m.lastindex}
    ko = said.get("ko", "positional").upper().replace("SIMPLE", "SIMPLE_KO")
    repetition, suicide = Repetition[ko], said.get("sui") != "0"
    if said.get("score") == "territory":
        nearest = JAPANESE
    elif suicide:  # where passes are friendly, dead stones need not be captured
        is_strict = repetition is Repetition.POSITIONAL and said.get("fpok") != "1"
        nearest = TROMP_TAYLOR if is_strict else NEW_ZEALAND
    else:
        nearest = AGA if repetition is Repetition.SITUATIONAL else CHINESE
    rules = nearest._replace(
        repetition=repetition,
        suicide=suicide,
        free_stones={"n": 0, "n-1": 1}.get(said.get("whb", "0")),
        lacks=GROUP_TAX if said.get("tax") == "all" else BUTTON * (said.get("button") == "1"),
    )
    return nearest if rules == nearest else rules._replace(sgf_name=text)
