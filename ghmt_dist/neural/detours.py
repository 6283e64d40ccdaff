"""The forest's choices, each as an edit of the best path.

The search merges two hypotheses once the n-grams can no longer tell them apart, and keeps the loser
as a rival. A rival on the best path is thus the best way through some choice that the path did not
take, with its exact cost. However long the sentence, each choice is found once.
"""

from typing import Final

from ghmt_dist.ranking.beam import Hypothesis
from ghmt_dist.ranking.forest import Leaf

#: The most leaves that an edit may remove or add.
_LONGEST: Final = 8


class Edit:
    """Other leaves in place of those from `start` up to `end` of the best path's `spoken` ones."""

    def __init__(self, start: int, end: int, leaves: list[Leaf], cost: float) -> None:
        self.start: Final = start
        self.end: Final = end
        self.leaves: Final = leaves
        #: How much it lowers the path's score.
        self.cost: Final = cost


def spoken(path: list[Leaf]) -> list[Leaf]:
    return [leaf for leaf in path if leaf.words.text]


class Detours:
    def __init__(self, final: Hypothesis, margin: float) -> None:
        """Find the edits that cost less than `margin`."""
        self._margin: Final = margin
        steps: list[Hypothesis] = []
        step: Hypothesis | None = final
        while step is not None:
            steps.append(step)
            step = step.previous
        steps.reverse()
        #: The best path's spoken leaves, with the one that ends the text.
        self._best: Final[list[Leaf]] = []
        #: For each of its steps, how many of those it has passed.
        self._places: Final[dict[Hypothesis, int]] = {}
        for step in steps:
            if step.leaf is not None and step.leaf.words.text:
                self._best.append(step.leaf)
            self._places[step] = len(self._best)
        self._found: Final[dict[tuple[int, int, str], Edit]] = {}
        self._visited: Final[dict[Hypothesis, float]] = {}
        for step in steps:
            self._leave(step, 0.0, [], self._places[step])

    def edits(self) -> list[Edit]:
        """Cheapest first, without those that only join two others."""
        edits = sorted(self._found.values(), key=lambda edit: edit.cost)
        changes = [self._change(edit) for edit in edits]
        known = set(changes)
        by_word: dict[tuple[str, int], list[frozenset[tuple[str, int]]]] = {}
        kept: list[Edit] = []
        for edit, change in zip(edits, changes, strict=True):
            parts = [part for word in change for part in by_word.get(word, [])]
            if not any(part < change and change - part in known for part in parts):
                kept.append(edit)
                if change:
                    by_word.setdefault(min(change), []).append(change)
        return kept

    def _change(self, edit: Edit) -> frozenset[tuple[str, int]]:
        old = frozenset([(x.words.text, x.position) for x in self._best[edit.start : edit.end]])
        return old ^ frozenset([(x.words.text, x.position) for x in edit.leaves])

    def _leave(self, step: Hypothesis, cost: float, after: list[Leaf], end: int) -> None:
        """Follow each rival of a step. `after` leads back to it from the best path's `end`."""
        if step.rivals is not None:
            for rival in step.rivals:
                total = cost + step.score - rival.score
                if total < self._margin:
                    self._follow(rival, total, after.copy(), end)

    def _follow(self, rival: Hypothesis, cost: float, leaves: list[Leaf], end: int) -> None:
        step: Hypothesis | None = rival
        while step is not None and step not in self._places:
            # A choice within a detour is seen from the cheapest detour that passes it.
            if step is not rival and cost < self._visited.get(step, self._margin):
                self._visited[step] = cost
                self._leave(step, cost, leaves, end)
            if step.leaf is not None and step.leaf.words.text:
                leaves.append(step.leaf)
            step = step.previous
        if step is not None:
            self._add(self._places[step], end, leaves[::-1], cost)

    def _add(self, start: int, end: int, leaves: list[Leaf], cost: float) -> None:
        best, first, last = self._best, 0, len(leaves)
        while first < last and start < end and _same(leaves[last - 1], best[end - 1]):
            last, end = last - 1, end - 1
        while first < last and start < end and _same(leaves[first], best[start]):
            first, start = first + 1, start + 1
        if 0 < max(last - first, end - start) <= _LONGEST:
            key = start, end, " ".join([leaf.words.text for leaf in leaves[first:last]])
            known = self._found.get(key)
            if known is None or cost < known.cost:
                self._found[key] = Edit(start, end, leaves[first:last], cost)


def _same(one: Leaf, other: Leaf) -> bool:
    return one.words.text == other.words.text
