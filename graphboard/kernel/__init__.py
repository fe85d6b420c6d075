"""The inner loops: typed Python that Cython compiles into one module.

The kernel knows only adjacency lists. Points are indices, and colours are 0 (empty), 1 (black)
and 2 (white). Set MIAI_PLAIN_KERNEL=1 to run the same files uncompiled, for pdb or coverage.
"""

import os
from typing import TYPE_CHECKING

if TYPE_CHECKING or os.environ.get("MIAI_PLAIN_KERNEL"):
    from .board.area import Area
    from .board.benson import Benson
    from .board.eyes import is_lifeless
    from .board.goban import Goban
    from .network.network import Shape
    from .network.window import Window, window_shape
    from .play.local import WindowSearch
    from .play.playouts import Playouts
    from .play.uct import Nodes, Walker
    from .prolog.evidence import Evidence
    from .prolog.foreign import foreign_predicates, port
    from .search.ground import Ground
    from .search.matching import Matching
    from .search.pattern_table import PatternTable
    from .search.policy import policy_shapes, tactical_networks
    from .search.renaming import is_well_formed, relabel
    from .search.rooms import rooms
    from .search.search import Search
    from .solving.solver import Solver
else:
    from ._compiled import *  # noqa: F403

__all__ = [
    "Area",
    "Benson",
    "Evidence",
    "Goban",
    "Ground",
    "Matching",
    "Nodes",
    "PatternTable",
    "Playouts",
    "Search",
    "Shape",
    "Solver",
    "Walker",
    "Window",
    "WindowSearch",
    "foreign_predicates",
    "is_lifeless",
    "is_well_formed",
    "policy_shapes",
    "port",
    "relabel",
    "rooms",
    "tactical_networks",
    "window_shape",
]
