"""How many entries of a dictionary were read, and how many were skipped, and why."""

from collections import Counter
from collections.abc import Sequence

from ghmt_dist.glossing.entries import Entry
from ghmt_dist.pack.dictionaries.article import Article, Skip


class Report:
    def __init__(self, name: str, read: int = 0) -> None:
        self._name = name
        self._read = read
        self._phrases = 0
        self._skipped: Counter[Skip] = Counter()
        self._examples: dict[Skip, str] = {}

    def count_read(self, entries: Sequence[Entry]) -> None:
        self._read += 1
        self._phrases += all("_" in entry.lemma for entry in entries)

    def count_skipped(self, article: Article, reason: Skip) -> None:
        self._skipped[reason] += 1
        if not self._examples.get(reason):
            self._examples[reason] = article.headwords[0].strip()[:60]

    def __str__(self) -> str:
        entries = "entry" if self._read == 1 else "entries"
        lines = [f"{self._name}: {self._read:,} {entries} read, {self._skipped.total():,} skipped"]
        for reason, count in self._skipped.most_common():
            lines.append(f"{count:>9,} skipped: {reason} (first: {self._examples[reason]!r})")
        if self._phrases:
            lines.append(f"{self._phrases:>9,} read but not used: only single words are looked up")
        return "\n".join(lines)
