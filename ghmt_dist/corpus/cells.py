"""Translating rows that hold several texts: other columns, and the items of lists."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import fields, replace
from typing import NamedTuple

from ghmt_dist.corpus.fields import Cells, Value, joined
from ghmt_dist.corpus.repeats import Repeats, Text
from ghmt_dist.results import STAGES, Stats, Translation
from ghmt_dist.settings import AUTO
from ghmt_dist.translator import Translator

#: With `auto`, a text of fewer words, such as a title or a tag, takes its whole row's language.
_FEW_WORDS = 3
#: A list has the first of these statuses that any of its items has.
_STATUSES = ("rejected", "fallback", "ok", "copied", "blank")


class TranslatedRow(NamedTuple):
    #: The first column's, with the statistics and the reasons of all.
    result: Translation
    #: Each column in English.
    values: tuple[Value, ...]


def translate_cells(
    repeats: Repeats, rows: Sequence[Cells], names: Sequence[str] = ()
) -> list[TranslatedRow]:
    """`names` are those of the columns, for the reasons."""
    texts = [text for row in rows for text in _texts(repeats.translator, row)]
    results = iter(repeats.translate(texts))
    translated = []
    for row in rows:
        by_column = [[next(results) for _ in _items(value)] for value in row.values]
        first, *others = merged = list(map(_merged, by_column))
        if others:
            told = zip(names[1:], others, strict=False)
            reasons = [first.reason, *(f"{name}: {x.reason}" for name, x in told if x.reason)]
            reason = "; ".join(filter(None, reasons))
            first = replace(first, stats=_total([x.stats for x in merged]), reason=reason)
        translated.append(TranslatedRow(first, tuple(map(_english, row.values, by_column))))
    return translated


def _items(value: Value) -> tuple[str | None, ...]:
    return value if isinstance(value, tuple) else (value,)


def _texts(translator: Translator, row: Cells) -> list[Text]:
    texts = ["" if item is None else item for value in row.values for item in _items(value)]
    if len(texts) == 1 or row.label or translator.language != AUTO:
        return [(text, row.label) for text in texts]
    whole = translator.identify(" ".join(joined(value) or "" for value in row.values))
    return [(text, whole if len(text.split()) < _FEW_WORDS else None) for text in texts]


def _english(value: Value, results: list[Translation]) -> Value:
    """A null stays a null."""
    texts = [
        None if item is None else x.text for item, x in zip(_items(value), results, strict=True)
    ]
    return tuple(texts) if isinstance(value, tuple) else texts[0]


def _merged(results: list[Translation]) -> Translation:
    """A list's results as one, with a line for each item."""
    if len(results) == 1:
        return results[0]
    blank = Translation("", "blank", Stats())
    return replace(
        min(results, key=lambda result: _STATUSES.index(result.status), default=blank),
        text="\n".join(result.text for result in results),
        stats=_total([result.stats for result in results]),
        reason="; ".join(dict.fromkeys(result.reason for result in results if result.reason)),
        nbest=[],
        alignment=[],
    )


def _total(parts: list[Stats]) -> Stats:
    total = Stats(ms=dict.fromkeys(STAGES, 0.0))
    for field in fields(Stats):
        value = getattr(total, field.name)
        if isinstance(value, dict):
            value = Counter(value)
        for part in parts:
            if isinstance(value, Counter):
                value.update(getattr(part, field.name))
            else:
                value += getattr(part, field.name)
        setattr(total, field.name, dict(value) if isinstance(value, Counter) else value)
    return total
