"""The two kinds of plot in a report, as geometry in per cent. The template draws them."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple


@dataclass(frozen=True)
class Bars:
    """Stacked bars: for each label, the sizes of its parts."""

    title: str
    bars: Mapping[str, Mapping[str, float]]
    #: How a size is written, as in `"{:.1f} s"`.
    form: str

    @property
    def legend(self) -> list[str]:
        """The parts' names, unless each bar is of one piece."""
        parts = list(next(iter(self.bars.values())))
        return parts if len(parts) > 1 else []

    def width(self, size: float) -> float:
        longest = max(sum(sizes.values()) for sizes in self.bars.values())
        return round(100 * size / (longest or 1), 3)


class Point(NamedTuple):
    label: str
    score: float
    ci: float
    significant: bool


@dataclass(frozen=True)
class Intervals:
    """Scores with their intervals, on one axis. The first is the baseline."""

    title: str
    points: Sequence[Point]
    #: How a point's figures are written.
    form: str = "{score:.2f}"

    @property
    def ticks(self) -> list[float]:
        """A few round numbers that take in every interval."""
        low = min(point.score - point.ci for point in self.points)
        high = max(point.score + point.ci for point in self.points)
        steps = (digit * 10.0**power for power in count(-2) for digit in (1, 2, 5))
        step = next(step for step in steps if 6 * step >= high - low)
        return [round(i * step, 2) for i in range(math.floor(low / step), int(high / step) + 2)]

    def place(self, score: float) -> float:
        first, *_, last = self.ticks
        return round(100 * (score - first) / (last - first), 3)
