"""What the neural model is asked, and what it answers. These may travel to another process."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol, TypeVar

_Item = TypeVar("_Item")


class Rival(NamedTuple):
    """Other words in place of a text's from `start` up to `end`."""

    start: int
    end: int
    words: list[str]
    #: Its score less the text's, before the neural model has spoken.
    lead: float


class Contest(NamedTuple):
    """A text, as its words between spaces, and its rivals."""

    #: What comes before it in its row.
    context: list[str]
    words: list[str]
    rivals: list[Rival]
    #: Of the feature `neural`. It decides which rivals are worth following.
    weight: float


class Verdict(NamedTuple):
    #: The text's log10 probability.
    log10: float
    #: What each rival adds to that, or None if it was too far behind to be read.
    gains: list[float | None]


class Scorer(Protocol):
    def score(self, contests: Sequence[Contest]) -> list[Verdict]: ...


def shared_ends(one: list[_Item], other: list[_Item]) -> tuple[int, int]:
    """How many items two lists share at their start, and how many more at their end."""
    start, end, most = 0, 0, min(len(one), len(other))
    while start < most and one[start] == other[start]:
        start += 1
    while start + end < most and one[-1 - end] == other[-1 - end]:
        end += 1
    return start, end
