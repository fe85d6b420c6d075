"""Random boards and positions."""

import networkx as nx
from hypothesis import assume
from hypothesis import strategies as st

import miai

TINY_SPECS = ["3", "2x4", "torus:3", "round:2x4", "hex:1", "triangular:3", "cube:2"]
SMALL_SPECS = ["7", "9", "torus:6", "round:5x8", "hex:3", "triangular:8", "cube:4"]
RULESETS = ["chinese", "japanese", "aga", "new-zealand", "tromp-taylor"]


@st.composite
def tiny_graphs(draw):
    size = draw(st.integers(4, 8))
    lines = draw(st.integers(size - 1, 2 * size))
    return miai.board(nx.gnm_random_graph(size, lines, seed=draw(st.integers(0, 10**6))))


tiny_boards = st.one_of(st.sampled_from(TINY_SPECS).map(miai.board), tiny_graphs())
small_boards = st.sampled_from(SMALL_SPECS).map(miai.board)


@st.composite
def positions(draw, boards, rulesets=("chinese",), fill=(0.3, 0.9), fresh=True):
    """A position from random play. A fresh one has the same stones and no history."""
    random = draw(st.randoms(use_true_random=True))
    position = miai.Position(draw(boards), ruleset=draw(st.sampled_from(rulesets)))
    for _ in range(int(len(position.board) * random.uniform(*fill))):
        position = position.play([random.choice(position.legal_moves() or ["pass"])])
    if not fresh:
        return position
    return miai.Position(position.board, position.black, position.white, ruleset=position.ruleset)


GOALS = {
    "capturable(X, _)": ("opponent", "opponent"),  # who moves first, and whose win makes it true
    "escapes(X, _)": ("owner", "owner"),
    "connected(X, Y)": ("opponent", "owner"),
    "connects(X, Y, _)": ("owner", "owner"),
}


@st.composite
def questions(draw, positions):
    position = draw(positions)
    stones = draw(st.sampled_from([position.black, position.white]))
    assume(stones)
    goal = draw(st.sampled_from(list(GOALS)))
    names = ["X", "Y"] if "Y" in goal else ["X"]
    return position, goal, {name: draw(st.sampled_from(stones)) for name in names}
