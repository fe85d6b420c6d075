"""What the words of a heading or a comment say: who plays, and whether a line is right."""

import re

from ..board.history import BLACK, WHITE

SIDES = {
    **dict.fromkeys(("b", "black", "1", "黑", "黒", "흑"), BLACK),
    **dict.fromkeys(("w", "white", "2", "白", "백"), WHITE),
}
TURNS = (  # the plainest first, as a heading may also tell of the other side
    r"\b(black|white|b|w) to (?:play|move)\b"
    r"|\b(black|white)(?:['’]?s)?(?: (?:plays|moves|goes))? (?:turn|first|starts|begins)\b"
    r"|\bto (?:play|move) ?[:=] ?(black|white|b|w)\b"
    r"|([黑黒白흑백])[方棋子]? ?(?:先|番|の?手番|の番|선|차례)|[轮輪]到?([黑白])",
    r"\b(black|white)(?:['’]s (?:move|play)\b| to (?!the\b)\w+)",
    r"\b(black|white) (?:plays|moves|lives|kills)\b|\bcan (black|white)\b",
)
_ASIDE = r"\b(?:if|when|after|(?:black|white) (?:and|or)) (?:black|white)\b"

_SENTENCE = r"(?im)(?:^|[.!:] )[^\w\n]{0,3}(?:(?:this|that|it)(?: is|['’]s) )?"
RIGHT = r"(?<!NOT )\bRIGHT"
CORRECT = (
    rf"{_SENTENCE}(?:also )?(?:the )?"
    r"(?:correct\b(?! (?:is|was|would)\b| \w+ (?:is|was|would)\b|\?)|right(?:[.!]|$))"
)
INCORRECT = rf"{_SENTENCE}(?:wrong|incorrect|(?:not|almost)(?: quite)? correct|fail(?:s|ed|ure)?)\b"
_ANSWER = "(?:正解|正[确確]|정답|정해)"
_DENIED = "(?:で[はも]?(?:な[いく]|ありません)|じゃな|[이가] ?아[니닙님닌])"
# 正解は and the like only tell, in a wrong line, where the answer is.
CJK_RIGHT = (
    rf"(?<![不非准準])(?<!不[是太]){_ANSWER}(?!{_DENIED}|[はな是为為在应應은는]|的|答案[是在])"
)
CJK_WRONG = rf"失[敗败]|[错錯][误誤解]|실패|오답|(?:不[是太]?|非){_ANSWER}|{_ANSWER}{_DENIED}"


def side_named(heading: str) -> int | None:
    """Return the side that a heading says is to play, unless it says so of both."""
    text = re.sub(_ASIDE, "", re.sub(r"[^\S\n]+", " ", heading.lower()))
    for words in TURNS:
        if named := {SIDES["".join(said)] for said in re.findall(words, text)}:
            return named.pop() if len(named) == 1 else None
    return None


def says_right(comment: str) -> bool:
    return any(re.search(words, comment) for words in (RIGHT, CORRECT, CJK_RIGHT))
