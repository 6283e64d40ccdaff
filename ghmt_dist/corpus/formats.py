"""Each input format, read as a stream of pieces."""

import hashlib
import io
import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path
from typing import Any, cast

import pyarrow as pa
import pyarrow.parquet as pq

from ghmt_dist.batching import batches
from ghmt_dist.corpus.columns import Array, compact, to_array
from ghmt_dist.corpus.delimited import Delimited
from ghmt_dist.corpus.lines import (
    KEEP_BYTES,
    Fault,
    conllu_rows,
    find_fault,
    printable,
    read_batches,
)
from ghmt_dist.corpus.storage import Location, Where
from ghmt_dist.errors import GhmtError
from ghmt_dist.text.pieces import MAX_LINE_CHARS

FORMATS = ("text", "csv", "tsv", "jsonl", "parquet", "arrow", "conllu")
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
_PIECE_ROWS = 512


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


@dataclass
class Piece:
    """Some consecutive rows of a file."""

    #: Each row's line or, in a binary file, its number from 1.
    lines: Sequence[int]
    texts: Sequence[str | None]
    others: dict[str, Array] = field(default_factory=dict)
    #: By position in the piece.
    faults: dict[int, Fault] = field(default_factory=dict)


class InputFile:
    """Iterating reads the file once. `digest` then holds the hash of its uncompressed bytes."""

    def __init__(self, location: Location, reading: Reading) -> None:
        self.location = location
        self.digest = hashlib.sha256()
        #: The text column's name, once it is known.
        self.column: str | None = None
        self._reading = reading
        name = Path(location.basename.lower())
        self._codec = _CODECS.get(name.suffix)
        suffix = name.with_suffix("").suffix if self._codec else name.suffix
        if suffix in _UNREADABLE and not reading.format:
            raise GhmtError(
                f"cannot read {location}: unpack it or save it as one of {', '.join(FORMATS)}"
            )
        self.format = reading.format or _SUFFIXES.get(suffix, reading.usual_format)

    def __iter__(self) -> Iterator[Piece]:
        read = {
            "text": self._text,
            "csv": self._table,
            "tsv": self._table,
            "jsonl": self._jsonl,
            "conllu": self._conllu,
        }
        with self.location.explain("read"):
            yield from read.get(self.format, self._columnar)()

    def _text(self) -> Iterator[Piece]:
        first = 1
        for batch in self._batches(MAX_LINE_CHARS):
            yield Piece(range(first, first + len(batch)), [x.removesuffix("\r") for x in batch])
            first += len(batch)

    def _conllu(self) -> Iterator[Piece]:
        for rows in conllu_rows(self._batches(MAX_LINE_CHARS), self._reading.encoding):
            lines, blocks, faults = zip(*rows, strict=True)
            yield Piece(lines, blocks, faults={i: fault for i, fault in enumerate(faults) if fault})

    def _table(self) -> Iterator[Piece]:
        lines = chain.from_iterable(self._batches(MAX_RECORD_CHARS))
        delimiter = "," if self.format == "csv" else "\t"
        table = Delimited(lines, delimiter, self._reading.header, MAX_RECORD_CHARS)
        if not table.names:
            return
        if fault := find_fault("".join(table.names), self._reading.encoding):
            raise GhmtError(f"{self.location}:{table.header_line}: {fault.reason}. {fault.remedy}")
        where = (
            f"line {table.header_line}, which must be the header (delete any lines above the"
            " header, or add --no-header and give the column's number),"
        )
        text = self._text_column(table.names, where if self._reading.header else "it")
        names = _distinct(table.names)
        for records in batches(table, _PIECE_ROWS, MAX_LINE_CHARS, lambda r: sum(map(len, r[1]))):
            faults = {
                i: fault
                for i, (_, cells, broken) in enumerate(records)
                if (fault := self._record_fault(",".join(cells)) or broken)
            }
            texts = [cells[0 if broken else text] for _, cells, broken in records]
            others = {
                name: to_array([None if broken else cells[i] for _, cells, broken in records])
                for i, name in enumerate(names)
                if i != text
            }
            yield Piece([number for number, _, _ in records], texts, others, faults)

    def _jsonl(self) -> Iterator[Piece]:
        numbered = enumerate(chain.from_iterable(self._batches(MAX_RECORD_CHARS)), 1)
        seen: dict[str, None] = {}
        wanted = self._wanted()
        filled = (x for x in numbered if x[1].strip())
        for lines in batches(filled, _PIECE_ROWS, MAX_LINE_CHARS, lambda x: len(x[1])):
            texts, objects, faults = list[str | None](), [], {}
            for i, (_, line) in enumerate(lines):
                record, fault = _json_object(line)
                seen.update(dict.fromkeys(record))
                text: Any = None if record or not fault else line
                if found := _matches(list(record), wanted):
                    key = list(record)[found[0]]
                    text, wanted = record.pop(key), (key,)
                if isinstance(text, list | dict):
                    fault = Fault(
                        f"{wanted[0]} is not text", "Pick a column of text with --column."
                    )
                if fault := self._record_fault(line) or fault:
                    faults[i] = fault
                texts.append(text if isinstance(text, str | None) else json.dumps(text))
                objects.append(record)
            names = dict.fromkeys(chain.from_iterable(objects))
            others = {printable(n): to_array([o.get(n) for o in objects]) for n in names}
            yield Piece([number for number, _ in lines], texts, others, faults)
        if seen:
            self._text_column(list(seen), "it")

    def _columnar(self) -> Iterator[Piece]:
        if self._codec:
            raise GhmtError(
                f"cannot read {self.location}: {self.format} must be uncompressed first"
            )
        with self.location.fs.open_input_file(self.location.path) as file:
            while chunk := file.read(1 << 20):
                self.digest.update(chunk)
            if not file.size():
                return
            try:
                yield from self._typed_pieces(*_open_columnar(file, self.format))
            except (OSError, pa.ArrowException) as error:
                raise GhmtError(
                    f"{self.location} is corrupt or is not {self.format} ({error}); copy it again,"
                    " or name its format with --input-format"
                ) from error

    def _typed_pieces(self, schema: pa.Schema, tables: Iterable[pa.RecordBatch]) -> Iterator[Piece]:
        textual = [column.name for column in schema if _holds_text(column.type)]
        text = self._text_column(schema.names, "it", textual if len(textual) == 1 else [])
        if not _holds_text(schema.types[text]):
            raise GhmtError(
                f"{self.location}: the column {schema.names[text]!r} holds {schema.types[text]},"
                " not text; pick another with --column"
            )
        names, first = _distinct(schema.names), 1
        for batch in tables:
            for start in range(0, len(batch), _PIECE_ROWS):
                part = batch.slice(start, _PIECE_ROWS)
                # Arrow does not check that a file's strings are UTF-8.
                cells: list[Any] = part.column(text).cast(pa.large_binary()).to_pylist()
                texts = [x if x is None else x.decode("utf-8", KEEP_BYTES) for x in cells]
                others = {name: compact(part[i]) for i, name in enumerate(names) if i != text}
                yield Piece(range(first, first + len(part)), texts, others)
                first += len(part)

    def _wanted(self) -> tuple[str, ...]:
        return (self._reading.column,) if self._reading.column else self._reading.usual_columns

    def _text_column(self, names: list[str], where: str, otherwise: Sequence[str] = ()) -> int:
        found = _matches(names, self._wanted())
        if not found and not self._reading.column:
            found = _matches(names, ["1"] if names == ["1"] else otherwise)
        if len(found) == 1:
            self.column = names[found[0]]
            return found[0]
        wanted = " or ".join(map(repr, self._wanted()))
        problem = f"{len(found)} columns" if found else "no column"
        have = ", ".join(repr(name[:40]) for name in names[:20])
        raise GhmtError(
            f"{self.location} has {problem} named {wanted}: {where} has {have}."
            " Name the column to translate with --column."
        )

    def _record_fault(self, text: str) -> Fault | None:
        return find_fault(text, self._reading.encoding, MAX_RECORD_CHARS)

    def _batches(self, limit: int) -> Iterator[list[str]]:
        with self._open() as stream:
            hashed = cast(io.BufferedIOBase, _Hashing(stream, self.digest))
            yield from read_batches(hashed, self.location.name, self._reading.encoding, limit)

    @contextmanager
    def _open(self) -> Iterator[Any]:
        where = self.location
        # Arrow's local files must be seekable, which a pipe is not.
        raw: Any = (
            Path(where.path).open("rb")  # noqa: SIM115
            if where.is_local
            else where.fs.open_input_stream(where.path, compression=None)
        )
        with raw:
            yield pa.CompressedInputStream(raw, cast(Any, self._codec)) if self._codec else raw


def text_lines(where: Where, encoding: str = "utf-8") -> Iterator[str]:
    """A text file's lines, as a job reads them. A bad line is an error."""
    location = Location.of(where)
    for piece in InputFile(location, Reading(format="text", encoding=encoding)):
        for number, text in zip(piece.lines, piece.texts, strict=True):
            if fault := find_fault(text or "", encoding):
                raise GhmtError(f"{location}:{number}: {fault.reason}")
            yield text or ""


@dataclass
class _Hashing:
    stream: Any
    digest: Any

    def read1(self, size: int) -> bytes:
        data: bytes = self.stream.read(size)
        self.digest.update(data)
        return data


def _open_columnar(file: pa.NativeFile, format: str) -> tuple[pa.Schema, Iterable[pa.RecordBatch]]:
    if format == "parquet":
        parquet = pq.ParquetFile(file, buffer_size=1 << 20, pre_buffer=False)
        return parquet.schema_arrow, parquet.iter_batches(_PIECE_ROWS, use_threads=False)
    file.seek(0)
    magic = file.read(6)
    file.seek(0)
    if magic == b"ARROW1":
        reader = pa.ipc.open_file(file)
        return reader.schema, map(reader.get_batch, range(reader.num_record_batches))
    stream = pa.ipc.open_stream(file)
    return stream.schema, stream


def _holds_text(kind: pa.DataType) -> bool:
    kind = kind.value_type if isinstance(kind, pa.DictionaryType) else kind
    return str(kind).removeprefix("large_").removesuffix("_view") in ("string", "binary", "null")


def _json_object(line: str) -> tuple[dict[str, Any], Fault | None]:
    try:
        value = json.loads(line, strict=False)
        if isinstance(value, dict):
            return value, None
        reason = "not a JSON object"
    except (ValueError, RecursionError) as error:
        reason = f"not valid JSON ({getattr(error, 'msg', error)})"
    return {}, Fault(reason, "JSON Lines holds one object a line; `jq -c '.[]'` converts an array.")


def _matches(names: Sequence[str], wanted: Sequence[str]) -> list[int]:
    """The positions of the first wanted name that is there: as it is, or else in any case."""
    for name in wanted:
        found = [i for i, other in enumerate(names) if other == name] or [
            i
            for i, other in enumerate(names)
            if other.strip().casefold() == name.strip().casefold()
        ]
        if found:
            return found
    return []


def _distinct(names: Sequence[str]) -> list[str]:
    """The names, with its column's number added to each that is empty or repeated."""
    distinct: list[str] = []
    for number, name in enumerate(names, 1):
        while not name or name in distinct:
            name = f"{name or 'column'}_{number}"
        distinct.append(name)
    return distinct
