"""Each input format, read as a stream of pieces."""

import marshal
import zlib
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, repeat
from pathlib import Path
from typing import Any

import pyarrow as pa

from ghmt_dist.batching import batches
from ghmt_dist.corpus.columns import Array, compact, text_array
from ghmt_dist.corpus.delimited import Delimited
from ghmt_dist.corpus.fields import heads, matches
from ghmt_dist.corpus.json_records import Record, parse_record, text_of
from ghmt_dist.corpus.lines import (
    KEEP_BYTES,
    Fault,
    conllu_rows,
    find_fault,
)
from ghmt_dist.corpus.spool import Spool
from ghmt_dist.corpus.storage import Location
from ghmt_dist.errors import GhmtError
from ghmt_dist.text.pieces import MAX_LINE_CHARS

FORMATS = ("text", "csv", "tsv", "jsonl", "parquet", "arrow", "conllu", "file")
#: The limit for a line of CSV, TSV or JSON Lines, which holds other columns beside the text.
MAX_RECORD_CHARS = 16 * MAX_LINE_CHARS

_SUFFIXES = {
    ".conllu": "conllu",
    ".csv": "csv",
    ".tsv": "tsv",
    ".tab": "tsv",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".json": "jsonl",
    ".parquet": "parquet",
    ".pq": "parquet",
    ".arrow": "arrow",
    ".arrows": "arrow",
    ".feather": "arrow",
    ".ipc": "arrow",
}
_CODECS = {".gz": "gzip", ".zst": "zstd", ".bz2": "bz2", ".lz4": "lz4"}
_UNREADABLE = (".xlsx", ".xls", ".ods", ".docx", ".pdf", ".zip", ".xz", ".7z", ".tar", ".tgz")
PIECE_ROWS = 512
_NAMES_SHOWN = 20

Batches = Iterable[list[str]]


@dataclass(frozen=True)
class Reading:
    """How to read the inputs."""

    column: str | None = None
    format: str | None = None
    encoding: str = "utf-8"
    header: bool = True
    #: The text column's name if `column` gives none, likeliest first.
    usual_columns: tuple[str, ...] = ("text", "source", "sentence")
    #: The format of a file whose name does not give one.
    usual_format: str = "text"
    #: The columns to translate after the first.
    more_columns: tuple[str, ...] = ()
    language_column: str | None = None

    @property
    def columns(self) -> list[str]:
        """All that were named to be translated."""
        return [self.column, *self.more_columns] if self.column else []


@dataclass
class Piece:
    """Some consecutive rows of a file."""

    #: Each row's line or, in a binary file, its number from 1.
    lines: Sequence[int]
    texts: Sequence[str | None]
    others: dict[str, Array] = field(default_factory=dict)
    #: By position in the piece.
    faults: dict[int, Fault] = field(default_factory=dict)
    #: For JSON Lines, in place of `others`: each row's object, less its text.
    records: Sequence[Record] = ()
    #: The positions of the rows whose text stays among their other columns: it is nested, a list,
    #: or one of several.
    carried: Container[int] = ()


class PieceReader:
    """Makes pieces of one file's lines or tables, and learns which `column` is the text."""

    def __init__(self, location: Location, reading: Reading) -> None:
        self.location = location
        #: The text column's name, once it is known.
        self.column: str | None = None
        #: The columns with a usual name for the text that lost to a likelier one.
        self.passed_over: list[str] = []
        self.reading = reading
        suffix, self._codec = _suffix_and_codec(location)
        if suffix in _UNREADABLE and reading.format in (None, "file"):
            raise GhmtError(
                f"cannot read {location}: unpack it or save it as one of {', '.join(FORMATS)}"
            )
        self.format = reading.format or _SUFFIXES.get(suffix, reading.usual_format)

    def _conllu(self, batches: Batches) -> Iterator[Piece]:
        for rows in conllu_rows(batches, self.reading.encoding):
            lines, blocks, faults = zip(*rows, strict=True)
            yield Piece(lines, blocks, faults={i: fault for i, fault in enumerate(faults) if fault})

    def _table(self, stream: Batches) -> Iterator[Piece]:
        lines = chain.from_iterable(stream)
        delimiter = "," if self.format == "csv" else "\t"
        table = Delimited(lines, delimiter, self.reading.header, MAX_RECORD_CHARS)
        if not table.names:
            return
        if fault := find_fault("".join(table.names), self.reading.encoding):
            raise GhmtError(f"{self.location}:{table.header_line}: {fault.reason}. {fault.remedy}")
        where = (
            f"line {table.header_line}, which must be the header (delete any lines above the"
            " header, or add --no-header and give the column's number),"
        )
        text = self._text_column(table.names, where if self.reading.header else "it")
        names = _distinct(table.names)
        for records in batches(table, PIECE_ROWS, MAX_LINE_CHARS, lambda r: sum(map(len, r[1]))):
            faults = {
                i: fault
                for i, (_, cells, broken) in enumerate(records)
                if (fault := self._record_fault(",".join(cells)) or broken)
            }
            texts = [cells[0 if broken else text] for _, cells, broken in records]
            others = {
                name: text_array([None if broken else cells[i] for _, cells, broken in records])
                for i, name in enumerate(names)
                if i != text or self._is_carried()
            }
            carried = range(len(texts) * self._is_carried())
            yield Piece([n for n, _, _ in records], texts, others, faults, carried=carried)

    def _jsonl(self, stream: Batches) -> Iterator[Piece]:
        pieces = filled_lines(stream)
        # Any record may lack the text, so lines wait here until the text's key is certain.
        with Spool() as spool:
            waiting, keys, likeliest = [], dict[str, None](), self._wanted()[0]
            for lines in pieces:
                met = list({key: None for _, line in lines for key in parse_record(line)[0]})
                keys |= dict.fromkeys(met[: max(0, _NAMES_SHOWN - len(keys))])
                keys |= {met[i]: None for name in self._wanted() for i in matches(met, [name])}
                waiting.append(spool.store(zlib.compress(marshal.dumps(lines), 1)))
                if likeliest in met or (self.reading.column and matches(met, self._wanted())):
                    break
            if keys:
                self._text_column(list(keys), "it")
            waited = (marshal.loads(zlib.decompress(spool.load(at))) for at in waiting)
            yield from map(self._json_piece, chain(waited, pieces))

    def _json_piece(self, lines: list[tuple[int, str]]) -> Piece:
        texts, records, faults, carried = list[str | None](), [], {}, set()
        for i, (_, line) in enumerate(lines):
            record, fault = parse_record(line)
            text = line if fault else None
            key = self._text_key(record)
            if not fault and self._is_carried(isinstance(record.get(key or ""), list)):
                carried.add(i)
            elif key is not None:
                value = record.pop(key)
                text = text_of(line, key, value)
                if isinstance(value, list | dict):
                    fault = Fault(f"{key} is not text", "Pick a column of text with --column.")
            if fault := self._record_fault(line) or fault:
                faults[i] = fault
            texts.append(text)
            records.append(record)
        numbers = [number for number, _ in lines]
        return Piece(numbers, texts, faults=faults, records=records, carried=carried)

    def _is_carried(self, is_list: bool = False) -> bool:
        if not self.reading.column:
            return False
        is_nested = not matches([self.column or ""], [self.reading.column])
        return is_list or is_nested or bool(self.reading.more_columns)

    def _text_key(self, record: Record) -> str | None:
        if self.column is None or self.column in record:
            return self.column
        keys = list(record)
        return next((keys[i] for i in matches(keys, [self.column])), None)

    def _typed_pieces(
        self, schema: pa.Schema, tables: Iterable[pa.RecordBatch], first: int = 1
    ) -> Iterator[Piece]:
        textual = [column.name for column in schema if _holds_text(column.type)]
        text = self._text_column(schema.names, "it", textual if len(textual) == 1 else [])
        is_carried = self._is_carried("list<" in str(schema.types[text]).partition(":")[0])
        if not is_carried and not _holds_text(schema.types[text]):
            raise GhmtError(
                f"{self.location}: the column {schema.names[text]!r} holds {schema.types[text]},"
                " not text; pick another with --column"
            )
        names = _distinct(schema.names)
        for batch in tables:
            for start in range(0, len(batch), PIECE_ROWS):
                part = batch.slice(start, PIECE_ROWS)
                others = {
                    name: compact(part[i])
                    for i, name in enumerate(names)
                    if i != text or is_carried
                }
                texts = [None] * len(part) if is_carried else python_values(part.column(text))
                carried = range(len(part) * is_carried)
                yield Piece(range(first, first + len(part)), texts, others, carried=carried)
                first += len(part)

    def _wanted(self) -> tuple[str, ...]:
        if not (column := self.reading.column):
            return self.reading.usual_columns
        return (column,) if self.format in ("csv", "tsv") else tuple(heads(column))

    def _text_column(self, names: list[str], where: str, otherwise: Sequence[str] = ()) -> int:
        found = matches(names, self._wanted())
        if not found and not self.reading.column:
            found = matches(names, ["1"] if names == ["1"] else otherwise)
        if len(found) == 1:
            self.column = names[found[0]]
            usual = (names[i] for name in self._wanted() for i in matches(names, [name]))
            self.passed_over = [name for name in usual if name != self.column]
            return found[0]
        wanted = " or ".join(map(repr, self._wanted()))
        problem = f"{len(found)} columns" if found else "no column"
        have = ", ".join(repr(name[:40]) for name in names[:_NAMES_SHOWN])
        raise GhmtError(
            f"{self.location} has {problem} named {wanted}: {where} has {have}."
            " Name the column to translate with --column."
        )

    def _record_fault(self, text: str) -> Fault | None:
        return find_fault(text, self.reading.encoding, MAX_RECORD_CHARS)


def plain_name(name: str) -> str:
    """A file's name, less the ending that says how it is compressed."""
    suffix = Path(name).suffix
    return name.removesuffix(suffix) if suffix.lower() in _CODECS else name


def names_a_format(location: Location) -> bool:
    return _suffix_and_codec(location)[0] in _SUFFIXES


def _suffix_and_codec(location: Location) -> tuple[str, str | None]:
    name = Path(location.basename.lower())
    codec = _CODECS.get(name.suffix)
    return (name.with_suffix("") if codec else name).suffix, codec


def text_pieces(stream: Batches, first: int = 1) -> Iterator[Piece]:
    for batch in stream:
        texts = list(map(str.removesuffix, batch, repeat("\r")))
        yield Piece(range(first, first + len(batch)), texts)
        first += len(batch)


def filled_lines(stream: Batches, first: int = 1) -> Iterator[list[tuple[int, str]]]:
    """The lines that are not blank, with their numbers, a piece at a time."""
    filled = (x for x in enumerate(chain.from_iterable(stream), first) if x[1].strip())
    return batches(filled, PIECE_ROWS, MAX_LINE_CHARS, lambda x: len(x[1]))


def python_values(column: Array) -> list[Any]:
    if not _holds_text(column.type):
        return list(column.to_pylist(maps_as_pydicts="lossy"))
    # Arrow does not check that a file's strings are UTF-8.
    cells: list[Any] = column.cast(pa.large_binary()).to_pylist()
    return [x if x is None else x.decode("utf-8", KEEP_BYTES) for x in cells]


def _holds_text(kind: pa.DataType) -> bool:
    kind = kind.value_type if isinstance(kind, pa.DictionaryType) else kind
    return str(kind).removeprefix("large_").removesuffix("_view") in ("string", "binary", "null")


def _distinct(names: Sequence[str]) -> list[str]:
    """The names, with its column's number added to each that is empty or repeated."""
    distinct: dict[str, None] = {}
    for number, name in enumerate(names, 1):
        while not name or name in distinct:
            name = f"{name or 'column'}_{number}"
        distinct[name] = None
    return list(distinct)
