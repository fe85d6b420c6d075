"""The proof checker. It is compiled apart from the search, and shares no code with it.

Read it in this order: `nodes`, `view`, `eyes`, `goals`, `formulas`, `checker`. Whole small
boards have a checker of their own: `referee`, `strategies`.
"""

import os
from typing import TYPE_CHECKING

if TYPE_CHECKING or os.environ.get("MIAI_PLAIN_KERNEL"):
    from .checker import Checker
    from .formulas import Stated
    from .goals import Connection, Goal, JointLife, Life
    from .nodes import Inconclusive, Refuted, endless_threats
    from .strategies import StrategyChecker
else:
    from ._compiled import (
        Checker,
        Connection,
        Goal,
        Inconclusive,
        JointLife,
        Life,
        Refuted,
        Stated,
        StrategyChecker,
        endless_threats,
    )

__all__ = [
    "Checker",
    "Connection",
    "Goal",
    "Inconclusive",
    "JointLife",
    "Life",
    "Refuted",
    "Stated",
    "StrategyChecker",
    "endless_threats",
]
