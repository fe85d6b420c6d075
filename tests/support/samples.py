"""Files and problems that several tests use."""

from pathlib import Path

ROOT = Path(__file__).parents[2]
EXAMPLES, STORED = ROOT / "examples", ROOT / "tests/stored"

# White's straight three, in the top left corner. Its middle, b9, is [ba].
STONES = "SZ[9]AW[ab][bb][cb][db][da]AB[ac][bc][cc][dc][ec][eb][ea]"
SWAPPED = STONES.replace("AW", "?").replace("AB", "AW").replace("?", "AB")


def problem(answers="", root=""):
    return f"(;{STONES}{root}{answers})"
