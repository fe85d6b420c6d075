"""The searches on one goban. Those for life are kept, so that to ask again is to read on."""

from functools import cached_property

from ..kernel import Goban, Search
from ..proof.goals import Question
from .effort import MAX_MEMORY

REPETITION_WINDOW = 8  # plies
KEPT = 10  # long fights for life


class Searches:
    def __init__(self, goban: Goban, weights: bytes, is_sampling: bool) -> None:
        self.goban, self._weights, self._is_sampling = goban, weights, is_sampling
        self.common = self._new()  # for all but those
        self._last: object = None  # the setting that it still holds
        self._kept: dict[object, Search] = {}  # by setting, the least recently used first
        self._spare: list[Search] = []

    @cached_property
    def for_parts(self) -> Search:
        return Search(self.goban, self._weights)

    @cached_property
    def adjacency(self) -> list[list[int]]:
        return self.goban.adjacency()

    def for_question(self, question: Question, *, is_long: bool) -> tuple[Search, bool]:
        """Return a search, and whether it has already worked on the same fight."""
        setting = self._setting(question)
        if not is_long:
            is_same = setting and setting == self._last and self.common.memory() < MAX_MEMORY / 2
            self._last = setting
            return self.common, bool(is_same)
        known = self._kept.pop(setting, None)
        while self._kept and (
            len(self._kept) >= KEPT or sum(s.memory() for s in self._kept.values()) > MAX_MEMORY / 2
        ):
            self._set_aside(self._kept.pop(next(iter(self._kept))))
        search = self._kept[setting] = known or (self._spare.pop() if self._spare else self._new())
        return search, bool(known) and search.memory() < 0.7 * MAX_MEMORY

    def forget(self) -> None:
        self._last = None
        while self._kept:
            self._set_aside(self._kept.popitem()[1])

    def take_examples(self) -> list[tuple[bytes, int, float, int, float]]:
        searches = self.common, *self._kept.values(), *self._spare
        return [example for search in searches for example in search.take_examples()]

    def _setting(self, question: Question) -> object:
        """After a capture, a proof from another position might repeat an earlier one."""
        goban, life = self.goban, question.life
        is_fresh = goban.plies_since_capture(REPETITION_WINDOW) == REPETITION_WINDOW
        history = None if is_fresh else (goban.hash, goban.ply, goban.history_key())
        fight = life and life._replace(must_live=False)
        return fight and (question.owner, fight, question.avoided, goban.suicide, history)

    def _set_aside(self, search: Search) -> None:
        """A large one is let go, as its arrays never shrink."""
        if search.memory() < MAX_MEMORY / 32:
            self._spare.append(search)

    def _new(self) -> Search:
        search = Search(self.goban, self._weights)
        search.is_sampling = self._is_sampling
        return search
