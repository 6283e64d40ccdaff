"""Which article English gives a noun: *the sun*, *a mistake*, *malaria*."""

from pathlib import Path
from typing import Final

from ghmt_dist.generation.lexicon import to_quarters
from ghmt_dist.tables import Table

CONTEXTS: Final = 4
_ZERO: Final = 128


def context_of(plural: bool, restricted: bool) -> int:
    return 2 * plural + restricted


class ArticleOdds:
    """One noun's log10 odds against those of all nouns in the same context, in quarters."""

    def __init__(self, values: list[float]) -> None:
        # A byte each, as a worker keeps those of thousands of nouns.
        self._quarters: Final = bytes([int(4 * to_quarters(value)) + _ZERO for value in values])

    def bare(self, context: int) -> float:
        """Of no article, against *the*."""
        return (self._quarters[2 * context] - _ZERO) / 4

    def indefinite(self, context: int) -> float:
        """Of *a*, against no article."""
        return (self._quarters[2 * context + 1] - _ZERO) / 4


UNSEEN: Final = ArticleOdds([0.0] * (2 * CONTEXTS))


class ArticleTable:
    def __init__(self, pack: Path) -> None:
        path = pack / "articles" / "articles.lmdb"  # A pack built by 0.1.0 has none.
        self._table: Final = Table(path) if path.exists() else None

    def odds(self, noun: str) -> ArticleOdds:
        record = "" if self._table is None else self._table.get(noun)
        return ArticleOdds([float(field) for field in record.split()]) if record else UNSEEN
