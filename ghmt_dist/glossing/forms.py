"""A language's `forms.tsv`: inflected forms with their lemmas, and patterns for unlisted forms."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Final

from ghmt_dist.errors import GhmtError
from ghmt_dist.shipped import read_rows
from ghmt_dist.tables import Table
from ghmt_dist.text.characters import cleaned

FORMS: Final = "forms.tsv"
FORM_TABLE: Final = "forms.lmdb"
#: In a pattern, what a form shares with its lemma: `*aron` is of `*ar`.
STEM: Final = "*"
NO_FEATURES: Final = "_"
LONGEST_PREFIX: Final = 4
LONGEST_ENDING: Final = 7
SHORTEST_STEM: Final = 2


class Form:
    def __init__(self, lemma: str, tag: str, features: str, uses: int) -> None:
        self.lemma: Final = lemma
        self.tag: Final = tag
        self.features: Final = features
        self.uses: Final = uses


def form_records(path: Path) -> dict[str, str]:
    """For each form or pattern its rows, the most used first."""
    rows: dict[str, list[list[str]]] = defaultdict(list)
    for number, fields in read_rows(path):
        fields = [cleaned(field) for field in fields]
        if len(fields) != 5 or not fields[4].isdecimal():
            raise GhmtError(
                f"{path}:{number}: write a form, its lemma, its tag, its features or "
                f"{NO_FEATURES}, and a number of uses"
            )
        rows[fields[0].lower()].append(fields[1:])
    return {
        form: "\n".join([" ".join(row) for row in sorted(found, key=lambda row: -int(row[3]))])
        for form, found in rows.items()
    }


class Forms:
    def __init__(self, pack: Path) -> None:
        path = pack / "lexicon" / FORM_TABLE
        self._table: Final = Table(path) if path.exists() else None

    def listed(self, lower: str) -> list[Form]:
        record = "" if self._table is None else self._table.get(lower)
        forms: list[Form] = []
        for line in record.split("\n") if record else []:
            lemma, tag, features, uses = line.split(" ")
            forms.append(Form(lemma, tag, "" if features == NO_FEATURES else features, int(uses)))
        return forms

    def guessed(self, lower: str) -> list[Form]:
        """What the patterns make of a word. Those that take most of it come first."""
        found: list[Form] = []
        for start, end in sorted(self._stems(lower), key=lambda stem: stem[1] - stem[0]):
            for form in self.listed(lower[:start] + STEM + lower[end:]):
                lemma = form.lemma.replace(STEM, lower[start:end])
                found.append(Form(lemma, form.tag, form.features, form.uses))
        return found

    def _stems(self, lower: str) -> Iterator[tuple[int, int]]:
        """Where a stem may start and end, after a prefix that some pattern has."""
        for start in range(LONGEST_PREFIX + 1):
            if self._table is not None and self._table.keys_from(lower[:start] + STEM, 1):
                first = max(start + SHORTEST_STEM, len(lower) - LONGEST_ENDING)
                for end in range(first, len(lower) + 1):
                    yield start, end
