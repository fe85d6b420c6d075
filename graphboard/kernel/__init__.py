"""The inner loops: typed Python that Cython compiles into one module.

The kernel knows only adjacency lists. Points are indices, and colours are 0 (empty), 1 (black)
and 2 (white). Set MIAI_PLAIN_KERNEL=1 to run the same files uncompiled, for pdb or coverage.
"""

import os
from typing import TYPE_CHECKING

if TYPE_CHECKING or os.environ.get("MIAI_PLAIN_KERNEL"):
    from .benson import Benson
    from .foreign import foreign_predicates, port
    from .goban import Goban
    from .guides import Guides
    from .network import network_rows, network_width
    from .playouts import Playouts
    from .policy import policy_shapes, tactical_networks
    from .priors import Priors, prior_shape, prior_weights
    from .proofs import relabel
    from .search import Search
    from .siege import rooms
    from .uct import Branches, Thinker
    from .vicinity import Vicinities
else:
    from ._compiled import (
        Benson,
        Branches,
        Goban,
        Guides,
        Playouts,
        Priors,
        Search,
        Thinker,
        Vicinities,
        foreign_predicates,
        network_rows,
        network_width,
        policy_shapes,
        port,
        prior_shape,
        prior_weights,
        relabel,
        rooms,
        tactical_networks,
    )

__all__ = [
    "Benson",
    "Branches",
    "Goban",
    "Guides",
    "Playouts",
    "Priors",
    "Search",
    "Thinker",
    "Vicinities",
    "foreign_predicates",
    "network_rows",
    "network_width",
    "policy_shapes",
    "port",
    "prior_shape",
    "prior_weights",
    "relabel",
    "rooms",
    "tactical_networks",
]
