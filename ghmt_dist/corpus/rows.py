"""The one way from rows of input to rows of results, for the filter, the job and Ray Data."""

import gc
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from ghmt_dist.corpus.lines import printable
from ghmt_dist.identifying.model import model as identifier_model
from ghmt_dist.results import Stats, Translation
from ghmt_dist.settings import AUTO, Settings
from ghmt_dist.translator import Translator

_REJECTED_CHARS = 10_000


@dataclass
class Counts:
    """Rows by status, and by language."""

    statuses: Counter[str] = field(default_factory=Counter)
    languages: Counter[str] = field(default_factory=Counter)

    @property
    def rows(self) -> int:
        return self.statuses.total()

    def add(self, columns: Mapping[str, Sequence[Any]]) -> None:
        self.statuses.update(columns["status"])
        self.languages.update(filter(None, columns["source_language"]))


def warm_up(translator: Translator, language: str | None = None) -> list[Translation]:
    """Load all that is loaded on first use. Only for a process that is ours.

    `auto` loads no pack but that of `language`.
    """
    identifier_model()
    has_pack = language or translator.language != AUTO
    line = "Abc 123." if has_pack and translator.settings.parser != "conllu" else ""
    results = translator.translate([line], [language])
    # What exists now lives as long as the process, so full collections need not walk it.
    gc.freeze()
    return results


def rejected_source(text: str) -> str:
    """What is kept of a bad row."""
    return printable(text[:_REJECTED_CHARS])


def usable_lines(sources: Sequence[str | None], reasons: Sequence[str | None]) -> list[str]:
    """A line for each row. Nulls, and rows with a reason to be rejected, stand as blanks."""
    return [
        "" if reason or not source else source
        for source, reason in zip(sources, reasons, strict=True)
    ]


def result_columns(
    translations: Sequence[Translation], reasons: Sequence[str | None], settings: Settings
) -> dict[str, list[Any]]:
    """The columns that translating adds, stats aside."""
    results = [
        Translation("", "rejected", Stats(), reason) if reason else translation
        for translation, reason in zip(translations, reasons, strict=True)
    ]
    columns: dict[str, list[Any]] = {
        "translation": [result.text for result in results],
        "status": [result.status for result in results],
        "reason": [result.reason or None for result in results],
        "source_language": [result.source_language for result in results],
        "confidence": [result.confidence for result in results],
    }
    if settings.alignments:
        columns["alignment"] = [result.alignment for result in results]
    if settings.nbest > 1:
        columns["nbest"] = [
            [{"text": c.text, "score": c.score, "features": c.features} for c in result.nbest]
            for result in results
        ]
    return columns
