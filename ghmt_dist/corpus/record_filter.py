"""The filter for JSON Lines: each record comes back whole, with its results added."""

from collections.abc import Sequence
from io import BufferedIOBase
from typing import Any, TextIO

from ghmt_dist.corpus.cells import translate_cells
from ghmt_dist.corpus.columns import passed_names
from ghmt_dist.corpus.fields import Cells, Fields, english_name, joined, matches
from ghmt_dist.corpus.filter import NAME, arriving, open_output
from ghmt_dist.corpus.formats import MAX_RECORD_CHARS, Reading
from ghmt_dist.corpus.json_records import Record, json_text, parse_record
from ghmt_dist.corpus.lines import BadRows, check_policy, codec_name, find_fault
from ghmt_dist.corpus.repeats import Repeats
from ghmt_dist.corpus.rows import Counts, rejected_source, result_columns
from ghmt_dist.errors import GhmtError
from ghmt_dist.translator import Translator


def translate_records(
    translator: Translator,
    stream: BufferedIOBase,
    out: TextIO,
    *,
    column: Sequence[str] = (),
    language_column: str | None = None,
    encoding: str = "utf-8",
    on_bad_row: str = "stop",
    format: str = "jsonl",
) -> Counts:
    """Answer each record as soon as it has come. An empty line is not a record."""
    check_policy(on_bad_row)
    encoding = codec_name(encoding)
    names = list(dict.fromkeys(column))
    added = list(map(english_name, names))
    write = open_output(translator.settings, format, out, added)
    fields = Fields(names, language_column, encoding) if names else None
    repeats, counts, number = Repeats(translator), Counts(), 0

    for lines in arriving(stream, encoding, MAX_RECORD_CHARS):
        records, rows, sources = list[Record](), list[Cells](), list[str | None]()
        reasons, bad = list[str | None](), BadRows()
        for line in lines:
            number += 1
            if not line.strip():
                continue
            record, fault = parse_record(line)
            cells = Cells((None,))
            if not (fault := find_fault(line, encoding, MAX_RECORD_CHARS) or fault):
                fields = fields or Fields([_usual_key(record)], language_column, encoding)
                cells, fault = fields.cells(record)
            if fault and on_bad_row == "stop":
                bad.add(NAME, number, fault)
                break
            records.append(record)
            rows.append(cells)
            sources.append(rejected_source(line) if fault else joined(cells.values[0]))
            reasons.append(fault.reason if fault else None)

        translated = translate_cells(repeats, rows, names)
        columns = result_columns([row.result for row in translated], reasons, translator.settings)
        for i, record in enumerate(records):
            row: dict[str, Any] = {"row": counts.rows + i, "source": sources[i]}
            row |= {name: values[i] for name, values in columns.items()}
            row |= dict.fromkeys(added) | dict(zip(added, translated[i].values, strict=False))
            if format == "jsonl":
                keys = passed_names(record, map(str.lower, row))
                out.write(json_text({keys[key]: record[key] for key in record} | row) + "\n")
            else:
                write([row])
        out.flush()
        counts.add(columns)
        if bad.count:
            raise bad.error()
    if fields and counts.rows > counts.statuses["rejected"] and (missing := fields.missing()):
        raise GhmtError(f"no record of {NAME} has {missing[0]!r}; check the column's name")
    return counts


def _usual_key(record: Record) -> str:
    keys = list(record)
    for position in matches(keys, Reading.usual_columns):
        return keys[position]
    raise GhmtError(
        f"the first record of {NAME} has no key {' or '.join(map(repr, Reading.usual_columns))};"
        " name the one to translate with --column"
    )
