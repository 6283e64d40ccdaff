"""The line-for-line filter. It runs in process, and loads neither Arrow nor Ray."""

from collections.abc import Iterator, Sequence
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
from ghmt_dist.corpus.repeats import Repeats
from ghmt_dist.corpus.rows import Counts, rejected_source, result_columns, usable_lines
from ghmt_dist.corpus.writers import Writer, open_writer
from ghmt_dist.errors import GhmtError
from ghmt_dist.settings import Settings
from ghmt_dist.text.pieces import MAX_LINE_CHARS
from ghmt_dist.translator import Translator

NAME = "standard input"


def translate_stream(
    translator: Translator,
    stream: BufferedIOBase,
    out: TextIO,
    *,
    encoding: str = "utf-8",
    on_bad_row: str = "stop",
    format: str = "text",
) -> Counts:
    """Answer each line of the stream as soon as it has come."""
    check_policy(on_bad_row)
    encoding = codec_name(encoding)
    settings = translator.settings
    write = open_output(settings, format, out)
    repeats, counts = Repeats(translator), Counts()

    rows = conllu_rows if settings.parser == "conllu" else line_rows
    for batch in rows(arriving(stream, encoding), encoding):
        sources, reasons, bad = list[str](), list[str | None](), BadRows()
        for number, line, fault in batch:
            if fault and on_bad_row == "stop":
                bad.add(NAME, number, fault)
                break
            sources.append(rejected_source(line) if fault else line)
            reasons.append(fault.reason if fault else None)

        translations = repeats.translate([(line, None) for line in usable_lines(sources, reasons)])
        columns = {"source": sources, **result_columns(translations, reasons, settings)}
        write(
            {"row": row, **dict(zip(columns, values, strict=True))}
            for row, values in enumerate(zip(*columns.values(), strict=True), counts.rows)
        )
        out.flush()
        counts.add(columns)
        if bad.count:
            raise bad.error()
    return counts


def open_output(settings: Settings, format: str, out: TextIO, more: Sequence[str] = ()) -> Writer:
    if format == "nbest" and settings.nbest == 1:
        raise GhmtError("an n-best list needs the nbest setting; add --set nbest=10, say")
    return open_writer(format, out, ["row", "source", *result_columns([], [], settings), *more])


def arriving(
    stream: BufferedIOBase, encoding: str, limit: int = MAX_LINE_CHARS
) -> Iterator[list[str]]:
    try:
        yield from read_batches(stream, NAME, encoding, limit)
    except OSError as error:
        raise GhmtError(f"cannot read {NAME}: {error.strerror}") from error
