"""The one way from rows of input to rows of results, for the filter, the job and Ray Data."""

import gc
from collections.abc import Sequence
from typing import Any

from ghmt_dist.corpus.lines import printable
from ghmt_dist.results import Stats, Translation
from ghmt_dist.settings import Settings
from ghmt_dist.translator import Translator

_REJECTED_CHARS = 10_000


def warm_up(translator: Translator) -> list[Translation]:
    """Load all that is loaded on first use. Only for a process that is ours."""
    results = translator.translate(["" if translator.settings.parser == "conllu" else "Abc 123."])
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
