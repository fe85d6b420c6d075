"""Setting up the search for the most points in a window."""

from ..board.board import Board
from ..kernel import Window, WindowSearch

KO_THREATS = 2
SPACE, MARGIN = 0.6, 0.25  # the weight of an empty point among the stones, and of one round them
SCALE, KO_PRICE = 10.0, 3.0  # points


def search_in(window: Window, board: Board, points: list[int], threat_holder: int) -> WindowSearch:
    """The margin counts for less, as the rest of the board may have as much to offer."""
    window.lay(points)
    points, colours = window.members(), window.goban.stones()
    margin = set(window.within(list(board.rim(set(points))), 2))
    weights = [1 if colours[point] else MARGIN if point in margin else SPACE for point in points]
    return WindowSearch(window, weights, threat_holder, KO_THREATS, KO_PRICE, SCALE)
