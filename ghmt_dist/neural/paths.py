"""Finding given words in a forest. What the neural model prefers is said only if it is found."""

from typing import Final

from ghmt_dist.ranking.forest import Choice, Forest, Leaf, Sequence
from ghmt_dist.ranking.model import Model


class _Way:
    """A path through a subforest, which has said the wanted words up to `end`."""

    def __init__(self, end: int, score: float, leaves: list[Leaf]) -> None:
        self.end: Final = end
        self.score: Final = score
        self.leaves: Final = leaves


_NO_WAY: Final[list[_Way]] = []


def path_saying(forest: Forest, wanted: list[Leaf], model: Model) -> list[Leaf] | None:
    """The best path whose spoken leaves have the texts of these, if there is one."""
    for way in _Matcher([leaf.words.text for leaf in wanted], model).ways(forest, 0):
        if way.end == len(wanted):
            return way.leaves
    return None


class _Matcher:
    """Paths with the same words have the same n-grams, so only their other features count."""

    def __init__(self, texts: list[str], model: Model) -> None:
        self._texts: Final = texts
        self._model: Final = model
        self._shared: Final[dict[tuple[Forest, int], list[_Way]]] = {}

    def ways(self, forest: Forest, start: int) -> list[_Way]:
        """The best way to each end."""
        if isinstance(forest, Leaf):
            text = forest.words.text
            if text and (start == len(self._texts) or text != self._texts[start]):
                return _NO_WAY
            return [_Way(start + bool(text), self._model.local_score(forest), [forest])]
        ways = self._shared.get((forest, start))
        if ways is None:
            ways = self._shared[forest, start] = self._search(forest, start)
        return ways

    def _search(self, forest: Forest, start: int) -> list[_Way]:
        ways: list[_Way] = []
        if isinstance(forest, Choice):
            for option in forest.options:
                for way in self.ways(option, start):
                    _keep_best(ways, way)
        elif isinstance(forest, Sequence):
            ways.append(_Way(start, 0.0, []))
            for part in forest.parts:
                before, ways = ways, []
                for old in before:
                    for new in self.ways(part, old.end):
                        way = _Way(new.end, old.score + new.score, old.leaves + new.leaves)
                        _keep_best(ways, way)
        return ways


def _keep_best(ways: list[_Way], new: _Way) -> None:
    for index, old in enumerate(ways):
        if old.end == new.end:
            if new.score > old.score:
                ways[index] = new
            return
    ways.append(new)
