"""How long a move may take."""

from graphboard.board.history import EMPTY

from ..position import Position

LAG = 0.15  # seconds for a move to reach the controller
FEWEST_MOVES = 25  # that the main time is shared among


class Clock:
    """Main time, and then `period` seconds for every `stones` moves. GTP may correct it."""

    def __init__(self, main: float, period: float, stones: int) -> None:
        self._period, self._stones = period, stones
        self._left = dict.fromkeys(("black", "white"), (main, 0) if main else (period, stones))

    def set(self, colour: str, seconds: float, stones: int) -> None:
        """`stones` is 0 in the main time."""
        self._left[colour] = seconds, stones

    def budget(self, position: Position) -> float:
        seconds, stones = self._left[position.to_play]
        if stones:
            share = seconds / stones
        else:
            moves = max(FEWEST_MOVES, position.colours.count(EMPTY) // 2)
            share = seconds / moves + (self._period / self._stones if self._stones else 0)
        return max(0.0, 0.85 * share - LAG)

    def spend(self, colour: str, taken: float) -> None:
        seconds, stones = self._left[colour]
        if stones == 1:
            self.set(colour, self._period, self._stones)
        elif stones or seconds > taken or not self._stones:
            self.set(colour, seconds - taken, max(0, stones - 1))
        else:
            self.set(colour, self._period, self._stones)
            self.spend(colour, taken - seconds)
