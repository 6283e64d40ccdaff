"""Which article English gives a noun: *the sun*, *a mistake*, *malaria*."""

from pathlib import Path
from typing import Final

from ghmt_dist.caching import WORD_TYPES, Cache
from ghmt_dist.generation.lexicon import to_quarters
from ghmt_dist.tables import Table

CONTEXTS: Final = 4
_UNSEEN: Final = [0.0] * (2 * CONTEXTS)


def context_of(plural: bool, restricted: bool) -> int:
    return 2 * plural + restricted


class ArticleOdds:
    """Log10 odds against those of all nouns in the same context, so 0 for an unseen noun."""

    def __init__(self, pack: Path) -> None:
        path = pack / "articles" / "articles.lmdb"  # A pack built by 0.1.0 has none.
        self._table: Final = Table(path) if path.exists() else None
        self._rows: Final[Cache[str, list[float]]] = Cache(WORD_TYPES // 4)

    def bare(self, noun: str, context: int) -> float:
        """Of no article, against *the*."""
        return self._row(noun)[2 * context]

    def indefinite(self, noun: str, context: int) -> float:
        """Of *a*, against no article."""
        return self._row(noun)[2 * context + 1]

    def _row(self, noun: str) -> list[float]:
        row = self._rows.get(noun)
        if row is None:
            record = "" if self._table is None else self._table.get(noun)
            values = [to_quarters(float(field)) for field in record.split()]
            row = self._rows.put(noun, values or _UNSEEN)
        return row
