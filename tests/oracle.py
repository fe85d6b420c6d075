"""An exhaustive solver for tiny boards, which shares nothing with miai's search.

It builds every position that can arise, and works backwards from those where the fight is over.
A side is sure to win only if it does so in finitely many moves while it keeps to the ko rule and
the opponent need not. Where neither is sure, the result depends on the ko rule.
"""

from functools import cache

EMPTY = 0


class Oracle:
    def __init__(self, adjacency, first, second, owner, suicide=False, untouched=()):
        self.untouched = untouched  # points that neither side plays on
        self.adjacency, self.stones, self.owner = adjacency, (first, second), owner
        self.suicide = suicide
        self.play = cache(self.play)

    def chain(self, board, stone):
        chain, liberties = [stone], set()
        for point in chain:
            for other in self.adjacency[point]:
                if board[other] == EMPTY:
                    liberties.add(other)
                elif board[other] == board[stone] and other not in chain:
                    chain.append(other)
        return chain, liberties

    def play(self, board, point, colour):
        """Return the board after a move, and the ko that it makes; or None."""
        after, taken = list(board), []
        after[point] = colour
        for other in self.adjacency[point]:
            if after[other] == 3 - colour:
                chain, liberties = self.chain(after, other)
                if not liberties:
                    taken += chain
        for stone in taken:
            after[stone] = EMPTY
        chain, liberties = self.chain(after, point)
        if not liberties:
            if not self.suicide or len(chain) == 1:
                return None
            for stone in chain:
                after[stone] = EMPTY
        is_ko = len(set(taken)) == len(chain) == len(liberties) == 1
        return tuple(after), taken[0] if is_ko else None

    def options(self, state, hero):
        """Return the winner of a state, or the states that follow it."""
        board, mover, ko, passes = state
        points = [p for p, colour in enumerate(board) if not colour and (p != ko or mover != hero)]
        points = [point for point in points if point not in self.untouched]
        lost = [stone for stone in self.stones if board[stone] != self.owner]
        if lost:  # only taking straight back can help
            point = lost[0]
            points = [point] if mover == self.owner and point in points else []
            if points and (
                any(board[other] == EMPTY for other in self.adjacency[point])
                or not any(
                    board[other] != mover and len(self.chain(board, other)[1]) == 1
                    for other in self.adjacency[point]
                )
            ):
                points = []
            if not points:
                return 3 - self.owner
        elif passes == 2:
            is_joined = self.stones[1] in self.chain(board, self.stones[0])[0]
            return self.owner if is_joined else 3 - self.owner
        played = filter(None, (self.play(board, point, mover) for point in points))
        following = [(after, 3 - mover, ko, 0) for after, ko in played]
        return [*following, (board, 3 - mover, None, passes + 1)]

    def sure_wins(self, hero, starts):
        """Return the starts, each a board and the side to move, that a side surely wins."""
        pending = [(board, mover, None, 0) for board, mover in starts]
        parents, needed, won = {state: [] for state in pending}, {}, []
        while pending:
            state = pending.pop()
            options = self.options(state, hero)
            if isinstance(options, int):
                needed[state] = 0 if options == hero else 1
                won += [state] * (options == hero)
                continue
            needed[state] = 1 if state[1] == hero else len(options)
            for child in options:
                if child not in parents:
                    parents[child] = []
                    pending.append(child)
                parents[child].append(state)
        for state in won:
            for parent in parents[state]:
                needed[parent] -= 1
                if needed[parent] == 0:
                    won.append(parent)
        return {start for start in starts if needed[(*start, None, 0)] <= 0}

    def winners(self, starts):
        """Return "black" or "white" for each start, or None if it depends on the ko rule."""
        black, white = self.sure_wins(1, starts), self.sure_wins(2, starts)
        return (
            dict.fromkeys(black, "black")
            | dict.fromkeys(white, "white")
            | dict.fromkeys(set(starts) - (black ^ white))
        )


def sure_winner(position, first, second, mover):
    """Return "black" or "white", or None if it depends on the ko rule."""
    board, colours = position.board, position.colours
    first, second = board.number(first), board.number(second)
    suicide = position.ruleset in ("new-zealand", "tromp-taylor")
    oracle = Oracle(board.adjacency, first, second, colours[first], suicide)
    start = tuple(colours), 1 if mover == "black" else 2
    return oracle.winners([start])[start]
