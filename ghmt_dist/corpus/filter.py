"""The line-for-line filter. It runs in process, and loads neither Arrow nor Ray."""

from collections import Counter
from collections.abc import Iterator
from io import BufferedIOBase
from typing import TextIO

from ghmt_dist.corpus.lines import (
    BadRows,
    check_policy,
    codec_name,
    conllu_rows,
    line_rows,
    read_batches,
)
from ghmt_dist.corpus.rows import rejected_source, result_columns, usable_lines
from ghmt_dist.corpus.writers import open_writer
from ghmt_dist.errors import GhmtError
from ghmt_dist.translator import Translator

_NAME = "standard input"


def translate_stream(
    translator: Translator,
    stream: BufferedIOBase,
    out: TextIO,
    *,
    encoding: str = "utf-8",
    on_bad_row: str = "stop",
    format: str = "text",
) -> Counter[str]:
    """Answer each line of the stream as soon as it has come. Returns the count of each status."""
    check_policy(on_bad_row)
    encoding = codec_name(encoding)
    settings = translator.settings
    if format == "nbest" and settings.nbest == 1:
        raise GhmtError("an n-best list needs the nbest setting; add --set nbest=10, say")
    write = open_writer(format, out, ["row", "source", *result_columns([], [], settings)])
    statuses: Counter[str] = Counter()

    rows = conllu_rows if settings.parser == "conllu" else line_rows
    for batch in rows(_arriving(stream, encoding), encoding):
        first = statuses.total()
        sources, reasons, bad = list[str](), list[str | None](), BadRows()
        for number, line, fault in batch:
            if fault and on_bad_row == "stop":
                bad.add(_NAME, number, fault)
                break
            sources.append(rejected_source(line) if fault else line)
            reasons.append(fault.reason if fault else None)

        translations = translator.translate(usable_lines(sources, reasons))
        columns = {"source": sources, **result_columns(translations, reasons, settings)}
        write(
            {"row": row, **dict(zip(columns, values, strict=True))}
            for row, values in enumerate(zip(*columns.values(), strict=True), first)
        )
        out.flush()
        statuses.update(columns["status"])
        if bad.count:
            raise bad.error()
    return statuses


def _arriving(stream: BufferedIOBase, encoding: str) -> Iterator[list[str]]:
    try:
        yield from read_batches(stream, _NAME, encoding)
    except OSError as error:
        raise GhmtError(f"cannot read {_NAME}: {error.strerror}") from error
