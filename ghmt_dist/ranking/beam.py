"""Partial translations, the beam that keeps the best of them, and the n best paths behind it."""

from heapq import heappop, heappush
from typing import Any, Final

from ghmt_dist.ranking.forest import Leaf

#: A beam keeps what is within this much of its best score for each place that it has.
_MARGIN_PER_PLACE: Final = 0.5


class Hypothesis:
    """A path from the start of the forest to some point in it."""

    def __init__(
        self, score: float, state: Any, previous: "Hypothesis | None", leaf: Leaf | None
    ) -> None:
        self.score: Final = score
        self.state: Final = state
        self.previous: Final = previous
        self.leaf: Final = leaf
        #: The first tokens, kept while the words that will come before them are not known.
        self.opening: str | None = None if previous is None else previous.opening
        #: Worse paths to the same point and state, kept for n-best lists.
        self.rivals: list[Hypothesis] | None = None

    def path(self) -> list[Leaf]:
        leaves: list[Leaf] = []
        step: Hypothesis | None = self
        while step is not None:
            if step.leaf is not None:
                leaves.append(step.leaf)
            step = step.previous
        leaves.reverse()
        return leaves


class Beam:
    def __init__(self, size: int, floor: float, keep_rivals: bool) -> None:
        #: Best first.
        self.hypotheses: Final[list[Hypothesis]] = []
        #: A score at or below this has no place here.
        self.floor = floor
        self._size: Final = size
        self._keep_rivals: Final = keep_rivals

    def add(self, new: Hypothesis) -> None:
        kept = self.hypotheses
        for index in range(len(kept)):
            old = kept[index]
            # The language model will score all that follows alike, so only the better can win.
            if old.state == new.state and old.opening == new.opening:
                if old.score >= new.score:
                    self._recombine(old, new)
                    return
                self._recombine(new, old)
                kept.pop(index)
                break
        index = len(kept)
        while index and kept[index - 1].score < new.score:
            index -= 1
        if index == len(kept):
            kept.append(new)
        else:
            kept.insert(index, new)
        self.floor = max(self.floor, kept[0].score - _MARGIN_PER_PLACE * self._size)
        while len(kept) > self._size or kept[-1].score < self.floor:
            kept.pop()
        if len(kept) == self._size:
            self.floor = kept[-1].score

    def _recombine(self, winner: Hypothesis, loser: Hypothesis) -> None:
        if self._keep_rivals:
            winner.rivals = [*(winner.rivals or []), loser, *(loser.rivals or [])]


def best_paths(finals: list[Hypothesis], count: int) -> list[tuple[float, list[Leaf]]]:
    """The best paths that end in `finals`, by taking ever costlier detours through rivals.

    A path is a hypothesis followed by fixed leaves. Its successors each leave it at one point
    before those leaves, so no path is reached twice (Eppstein 1998).
    """
    queue: list[tuple[float, int, Hypothesis, list[Leaf], bool]] = []
    for final in finals:
        heappush(queue, (-final.score, len(queue), final, [], True))
    order = len(queue)
    paths: list[tuple[float, list[Leaf]]] = []
    while queue and len(paths) < count:
        cost, _, last, rest, may_leave = heappop(queue)
        leaves = last.path() + rest
        paths.append((-cost, leaves))
        index = len(leaves) - len(rest)
        step: Hypothesis | None = last
        while step is not None:
            if step.rivals is not None and may_leave:
                for rival in step.rivals:
                    order += 1
                    detour = cost + step.score - rival.score
                    heappush(queue, (detour, order, rival, leaves[index:], False))
            may_leave = True
            index -= step.leaf is not None
            step = step.previous
    return paths
