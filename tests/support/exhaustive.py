"""An exhaustive solver for up to a dozen points, which shares nothing with miai.

It lists every position as two bit masks, with every move, and works backwards. A *state* is a
position, the side to move, and the ko that he may not retake. A ko threat lets him retake it.

Every goal has one form: the owner wins if play comes to stay among the `good` states, without
passing through a `lost` one.
"""

from functools import cache
from itertools import permutations
from typing import NamedTuple

import numpy as np

BLACK, WHITE = 1, 2
NO_MOVE = -1
ENDLESS = 1_000  # ko threats


class Goal(NamedTuple):
    kind: str  # "join", "ladder", "survive", "live" or "hold"
    owner: int
    targets: tuple[int, ...]
    avoided: tuple[int, ...] = ()  # where the owner never plays
    claimed: tuple[int, ...] = ()  # for "hold": where the opponent must not live


class Solver:
    """`walls` gives, for a colour, the points next to its stones outside, which never die.

    By `japanese` rules, the attacker of a group's life may wait for the game to end, after which
    nobody has a threat.

    A `heavy` point stands for a chain of several stones, whose capture must end the game.
    """

    def __init__(self, adjacency, suicide=False, walls=None, heavy=(), japanese=False):
        self.japanese = japanese
        self.size = size = len(adjacency)
        self.walls = {side: mask((walls or {}).get(side, ())) for side in (BLACK, WHITE)}
        self.heavy = mask(heavy)
        masks = np.arange(1 << size)
        self.around = np.zeros(1 << size, int)
        for point, others in enumerate(adjacency):
            self.around |= np.where(masks >> point & 1, mask(others), 0)
        self.code = sum((masks >> point & 1) * 3**point for point in range(size))

        digits = np.arange(3**size)[:, None] // 3 ** np.arange(size) % 3
        black, white = ((digits == side) @ (1 << np.arange(size)) for side in (BLACK, WHITE))
        is_legal = (self._breathing(black, white, BLACK) == black) & (
            self._breathing(white, black, WHITE) == white
        )
        self.boards = int(is_legal.sum())
        self.board_of = np.where(is_legal, np.cumsum(is_legal) - 1, NO_MOVE)
        self._list_states(black[is_legal], white[is_legal], suicide)
        self.wins, self.pass_alive = cache(self.wins), cache(self.pass_alive)

    def state(self, colours, mover):
        """Return the state with no ko, or None if a chain has no liberties."""
        board = self.board_of[sum(colour * 3**point for point, colour in enumerate(colours))]
        return None if board == NO_MOVE else int(board) + (mover - BLACK) * self.boards

    def colours(self, state):
        black, white = (int(self.stones[side][state]) for side in (BLACK, WHITE))
        return [(black >> p & 1) + 2 * (white >> p & 1) for p in range(self.size)]

    def turn(self, state, side):
        return state if self.mover[state] == side else int(self.moves[state, self.size])

    def options(self, state, side):
        """Return the state after each legal move of a side's, but a pass."""
        row = self.moves[self.turn(state, side)].tolist()
        return {point: after for point, after in enumerate(row[:-1]) if after != NO_MOVE}

    def chain(self, stone, side, states=slice(None)):
        own = self.stones[side][states]
        return self._spread(own & 1 << stone, own)

    def liberties(self, stone, side, states=slice(None)):
        return self.around[self.chain(stone, side, states)] & self.empty[states]

    def owner_wins(self, goal, state, side, threats):
        """Say whether the owner wins, if one side has so many ko threats and the other none."""
        layers = self.wins(goal, side)
        return bool(layers[min(threats, len(layers) - 1)][state])

    def wins(self, goal, side):
        """Return where the owner wins with each number of threats, until more change nothing."""
        moves, good, lost = self._game(goal)
        # Once one of two targets is taken, only the other counts, even if it is played again.
        is_either = goal.kind in ("survive", "live") and len(goal.targets) == 2
        rests = [
            (
                self.stones[goal.owner] >> gone & 1 == 0,
                self.wins(goal._replace(targets=(left,)), side),
            )
            for gone, left in (permutations(goal.targets) if is_either else ())
        ]
        layers, fewest = [], max([2, *(len(rest) for _, rest in rests)])
        while len(layers) < fewest or (layers[-1] != layers[-2]).any():
            won, over = np.zeros_like(lost), lost.copy()
            for is_gone, rest in rests:
                won |= is_gone & rest[min(len(layers), len(rest) - 1)]
                over |= is_gone
            before = layers[-1] if layers else None
            ended = layers[0] if layers and self.japanese and goal.kind == "survive" else None
            game = moves, good, over & ~won, won
            layers.append(self._solve(goal.owner, *game, side, before, ended))
        return layers

    def reaches(self, side, holds, holder, moves=None, avoided=(), lost=False):
        """Return where a side can force one of some states, in so many moves and by way of none
        that is `lost`, if `holder` may always retake a ko."""
        options = self.moves.copy()
        retakes = np.flatnonzero((self.mover == holder) & (self.retake != NO_MOVE))
        options[retakes, self.banned[retakes]] = self.retake[retakes]
        options[np.ix_(self.mover == side, avoided)] = NO_MOVE
        is_his, is_missing = self.mover == side, options == NO_MOVE

        def despite_any_move(won):
            won = won & np.logical_not(lost)
            return won | (~is_his & (won[options] | is_missing).all(1) & np.logical_not(lost))

        won = despite_any_move(holds)
        for _ in range(len(options) if moves is None else moves):
            more = despite_any_move(won | (is_his & (won[options] & ~is_missing).any(1)))
            if (more == won).all():
                break
            won = more
        return won

    def pass_alive(self, stone, side):
        """Return where a stone stays, whatever the opponent plays while its owner passes."""
        theirs = self.moves[(WHITE - side) * self.boards :][: self.boards]
        following = np.where(theirs == NO_MOVE, self.boards, self.board[theirs])
        stays = np.append(self.stones[side][: self.boards] >> stone & 1 == 1, True)
        while True:
            kept = stays[:-1] & stays[following].all(axis=1)
            if (kept == stays[:-1]).all():
                return kept[self.board]
            stays[:-1] = kept

    def _game(self, goal):
        """Return the moves that may be played, the good states and the lost ones."""
        kind, owner, targets = goal[:3]
        is_owners, own = self.mover == owner, self.stones[owner]
        moves = self.moves.copy()
        moves[np.ix_(is_owners, goal.avoided)] = NO_MOVE
        good = np.ones(len(moves), bool)
        if kind in ("survive", "live"):
            lost = own & mask(targets) == 0
        elif kind == "hold":
            lost = own & mask(targets) != mask(targets)
            for point in goal.claimed:
                lost |= self.pass_alive(point, BLACK + WHITE - owner)
        else:
            lost = np.any([(own >> t & 1 == 0) & ~self._takes_back(t, owner) for t in targets], 0)
            good = self.chain(targets[0], owner) >> targets[-1] & 1 == 1
        if kind == "live":
            good = np.any([self.pass_alive(target, owner) for target in targets], axis=0)
        if kind == "ladder":
            free = self.liberties(targets[0], owner)
            is_atari = good & (free & (free - 1) == 0) & (self.banned == NO_MOVE)
            is_atari &= self.chain(targets[0], owner) & self.walls[owner] == 0
            is_chase = (free[:, None] >> np.arange(self.size + 1) & 1 == 1) & (is_atari | lost)[
                moves
            ]
            moves[~is_owners[:, None] & ~is_chase] = NO_MOVE
        return moves, good, lost

    def _takes_back(self, point, owner):
        """Return where a lone stone has been lifted, and its owner can capture on its point."""
        theirs = self.stones[BLACK + WHITE - owner]
        beside = self.around[1 << point]
        is_lone = (theirs & beside == beside) & (self.empty >> point & 1 == 1)
        after = np.where(self.banned == point, self.retake, self.moves[:, point])
        captures = (after != NO_MOVE) & (theirs[after] != theirs)
        return is_lone & captures & (self.mover == owner) & (self.heavy >> point & 1 == 0)

    def _solve(self, owner, moves, good, lost, won, side, with_one_fewer, at_the_end):
        is_owners = self.mover == owner
        escapes, falls = np.zeros_like(lost), lost
        if with_one_fewer is not None:
            may_retake = (self.mover == side) & (self.retake != NO_MOVE)
            escapes = may_retake & is_owners & with_one_fewer[self.retake]
            falls = lost | (may_retake & ~is_owners & ~with_one_fewer[self.retake])
        # A missing move leads to one of two extra states, which its mover doesn't want.
        count = len(moves)
        columns = np.where(moves == NO_MOVE, np.where(is_owners, count, count + 1)[:, None], moves)
        columns = np.ascontiguousarray(columns.T)

        def step(target):
            reached = np.append(target, [False, True])[columns]
            kept = np.where(is_owners, reached.any(0) | escapes, reached.all(0)) & ~falls
            if at_the_end is not None:  # the attacker passes, and the owner can only do the same
                passed = self.moves[:, -1]
                kept &= is_owners | reached[:-1].any(0)[passed] | at_the_end[self.moves[passed, -1]]
            return kept

        while True:
            held = _fixed_point(lambda held, won=won: won | (good & step(held)), ~lost)
            reached = _fixed_point(lambda reached: reached | step(reached), held)
            if (reached == won).all() or good.all():
                return reached
            won = reached

    def _list_states(self, black, white, suicide):
        count, size = self.boards, self.size
        moves = np.full((2 * count, size + 1), NO_MOVE)
        moves[:, size] = np.roll(np.arange(2 * count), count)
        kos = []  # each the state with no ban, and the point
        for side, point in np.ndindex(2, size):
            own, theirs = (white, black) if side else (black, white)
            is_empty, bit = (own | theirs) >> point & 1 == 0, 1 << point
            left = self._breathing(theirs & ~bit, own | bit, WHITE - side)
            stays = self._breathing(own | bit, left, BLACK + side)
            is_lone = (own & self.around[bit] == 0) & (self.walls[BLACK + side] & bit == 0)
            is_legal = is_empty & ((stays & bit != 0) | (suicide & ~is_lone))
            codes = self.code[stays] * (BLACK + side) + self.code[left] * (WHITE - side)
            after = np.where(is_legal, self.board_of[codes] + (1 - side) * count, NO_MOVE)
            taken = theirs & ~left
            is_ko = is_legal & is_lone & (taken != 0) & (taken & (taken - 1) == 0)
            is_ko &= (self.around[bit] & ~left == taken) & (taken & self.heavy == 0)
            for board in np.flatnonzero(is_ko):
                kos.append((after[board], int(taken[board]).bit_length() - 1))
                after[board] = 2 * count + len(kos) - 1
            moves[side * count : (side + 1) * count, point] = after

        plain, points = np.array(kos, int).reshape(-1, 2).T
        origin = np.append(np.arange(2 * count), plain)
        self.moves = moves[origin]
        self.banned = np.append(np.full(2 * count, NO_MOVE), points)
        self.retake = np.append(np.full(2 * count, NO_MOVE), moves[plain, points])
        self.moves[2 * count + np.arange(len(kos)), points] = NO_MOVE
        self.board, self.mover = origin % count, BLACK + origin // count
        self.stones = {BLACK: black[self.board], WHITE: white[self.board]}
        self.empty = (1 << size) - 1 & ~(self.stones[BLACK] | self.stones[WHITE])

    def _breathing(self, own, theirs, side):
        empty = (1 << self.size) - 1 & ~(own | theirs)
        return self._spread(own & (self.around[empty] | self.walls[side]), own)

    def _spread(self, start, within):
        return _fixed_point(lambda reached: reached | (self.around[reached] & within), start)


def _fixed_point(change, value):
    while ((changed := change(value)) != value).any():
        value = changed
    return value


def mask(points):
    return sum(1 << point for point in set(points))


def members(bits):
    return [point for point in range(int(bits).bit_length()) if bits >> point & 1]
