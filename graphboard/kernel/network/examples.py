"""A log of graphs as a network saw them, each with its answer, for `miai.learn`."""

import cython

if not cython.compiled:
    from ..arrays import doubled, ints
    from ..board.chains import NOWHERE
    from ..scalars import Int, Ints, Real
    from .network import Network


@cython.final
@cython.cclass
class Examples:
    """An example starts with its length, its network's number, its importance, the best node, the
    thousandths of a chance that it wins, and the numbers of nodes and of lists of links. For each
    node follow where its features end, its block and whether it is a move; then where each list
    ends; and then where the whole's features end, all the features and all the links."""

    network: Network
    log: Ints
    end: Int

    def __init__(self, network: Network) -> None:
        self.network = network
        self.log = ints(64)
        self.end = 0

    def take(self) -> bytes:
        end, self.end = self.end, 0
        return bytes(memoryview(self.log)[:end])

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def add(self, number: Int, importance: Int, move: Int, chance: Real) -> cython.void:
        """Log the network's graph. A best move that is not among its moves teaches nothing."""
        count = self.network.count
        lists: Int = count * (1 + self.network.hears_corners)
        best: Int = 0 if move == NOWHERE else count
        for node in range(count):
            if self.network.points[node] == move and self.network.is_move[node]:
                best = node
        if best == count:
            return
        self.network.join()
        start = self.end
        self._write(0)
        self._write(number)
        self._write(importance)
        self._write(best)
        self._write(cython.cast(Int, 1000 * chance))
        self._write(count)
        self._write(lists)
        for i in range(count):
            self._write(self.network.ends[i + 1])
        for i in range(count):
            self._write(self.network.block[i])
        for i in range(count):
            self._write(self.network.is_move[i])
        for i in range(lists):
            self._write(self.network.starts[i + 1])
        self._write(self.network.ends[0])
        for i in range(self.network.end):
            self._write(self.network.features[i])
        for i in range(self.network.starts[lists]):
            self._write(self.network.links[i])
        self.log[start] = self.end - start

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _write(self, value: Int) -> cython.void:
        if self.end == len(self.log):
            with cython.gil:
                self.log = doubled(self.log)
        self.log[self.end] = value
        self.end += 1
