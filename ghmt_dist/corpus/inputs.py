"""Reading the inputs once: checked, fingerprinted and cut into shards."""

import json
import logging
import marshal
import re
import zlib
from array import array
from bisect import bisect_right
from collections import ChainMap
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import accumulate, chain, pairwise
from typing import Any, Self

import pyarrow as pa

from ghmt_dist.batching import batches
from ghmt_dist.corpus.carried import CarriedColumns
from ghmt_dist.corpus.columns import OURS
from ghmt_dist.corpus.cutting import SENTENCE_CHARS, shard_sizes
from ghmt_dist.corpus.fields import Cells, Fields, english_name, heads, joined, matches
from ghmt_dist.corpus.formats import (
    FORMATS,
    InputFile,
    Piece,
    Reading,
    names_a_format,
    plain_name,
    python_values,
)
from ghmt_dist.corpus.lines import BadRows, check_policy, codec_name, find_fault
from ghmt_dist.corpus.listing import Listing, find_files, partition_values
from ghmt_dist.corpus.manifest import Growth, Manifest, Source
from ghmt_dist.corpus.rows import rejected_source
from ghmt_dist.corpus.shard import Shard, from_bytes, to_bytes
from ghmt_dist.corpus.spool import Extent, Spool
from ghmt_dist.corpus.storage import Location, Where
from ghmt_dist.errors import GhmtError
from ghmt_dist.settings import unknown_name
from ghmt_dist.text.documents.kinds import FILE_KINDS, MAX_FILE_CHARS, is_document
from ghmt_dist.text.pieces import MAX_LINE_CHARS

SHARD_ROWS = 2_000
# Long rows are stored a few at a time, so that a shard is made without loading many others.
_STORED_EXCESS = 200_000
_DOCUMENTATION = re.compile(
    r"readme([-_.].*)?|(licen[cs]e(-[a-z]+)?|copying|changelog)(\.(md|txt|rst))?|citation\.cff",
    re.IGNORECASE,
)
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class _Stored:
    """Consecutive rows of one file, in the spool."""

    table: Extent
    #: How many characters each row has past a sentence's, as an array.
    excesses: Extent
    rows: int
    excess: int


class Corpus:
    """The input's shards. They wait, compressed, in a temporary file, and not in memory."""

    def __init__(
        self,
        inputs: Where | Iterable[Where],
        reading: Reading = Reading(),  # noqa: B008
        *,
        shard_rows: int = SHARD_ROWS,
        on_bad_row: str = "stop",
        output: Location | None = None,
    ) -> None:
        check_policy(on_bad_row)
        if shard_rows < 1:
            raise GhmtError(f"--shard-rows is {shard_rows}; it must be at least 1")
        if reading.format not in (None, *FORMATS):
            raise unknown_name("input format", str(reading.format), FORMATS)
        self.reading = reading
        self.encoding = codec_name(reading.encoding)
        self.shard_rows = shard_rows
        self.sources: list[Source] = []
        self.rows = 0
        #: The first row of each shard. An empty corpus has one empty shard.
        self.starts = [0]
        #: For each source.
        self._stored: list[list[_Stored]] = []
        #: All of those in order, each with its first row and its source's number.
        self._placed: list[tuple[int, int, _Stored]] = []
        self._trees: dict[int, Extent] = {}
        self._parser = ""
        self._fields = Fields(reading.columns, reading.language_column, self.encoding)
        self._first_is_carried = False
        self._carried = CarriedColumns()
        self._spool = Spool()
        try:
            listing = find_files(inputs, output, reading.format == "file")
            self._read(_data_files(listing, reading), on_bad_row)
            self._cut([])
            tables = lambda: (self._table(stored) for _, _, stored in self._placed)  # noqa: E731
            self._carried.settle(tables, map(english_name, self._outputs()))
        except BaseException:
            self._spool.file.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._spool.file.close()

    def __len__(self) -> int:
        return len(self.starts)

    def __iter__(self) -> Iterator[Shard]:
        return map(self.shard, range(len(self)))

    def shard(self, index: int) -> Shard:
        rows, tables, cells = self.span(index), [], list[bytes | None]()
        at = max(bisect_right(self._placed, rows.start, key=lambda placed: placed[0]) - 1, 0)
        for first, file, stored in map(self._placed.__getitem__, range(at, len(self._placed))):
            if first >= rows.stop:
                break
            start = max(rows.start - first, 0)
            table = self._table(stored).slice(start, rows.stop - first - start)
            tables.append(self._conformed(file, table))
            cells += table["cells"].to_pylist()
        empty = pa.schema({name: OURS[name] for name in ("source", "reason", "file")}).empty_table()
        data = to_bytes(pa.concat_tables(tables or [empty]))
        trees = {self._parser: self._spool.load(self._trees[index])} if index in self._trees else {}
        return Shard(
            index,
            rows,
            data,
            trees,
            cells=cells if any(cells) else [],
            outputs=self._outputs(),
            whole_files=self.reading.format == "file",
        )

    def span(self, index: int) -> range:
        """The rows of a shard."""
        stop = self.starts[index + 1] if index + 1 < len(self) else self.rows
        return range(self.starts[index], stop)

    def keep_trees(self, parser: str, trees: Iterable[tuple[Shard, bytes]]) -> None:
        """Hand out these pickled parses with their shards from now on."""
        self._trees = {shard.index: self._spool.store(data) for shard, data in trees}
        self._parser = parser

    def follow(self, old: Manifest) -> list[Growth]:
        """If a run's files are all here, put them first, so that its rows keep their numbers.

        Returns the states that the run has then grown from.
        """
        has_more = len(self.sources) > len(old.inputs)
        if not old.rows or not (has_more or old.earlier):
            return []
        if (order := old.places_in(self.sources)) is None:
            return []
        order += sorted(set(range(len(self.sources))) - set(order))
        self.sources = [*old.inputs, *(self.sources[i] for i in order[len(old.inputs) :])]
        self._stored = [self._stored[i] for i in order]
        earlier = [*old.earlier, old.as_growth()] if has_more else old.earlier
        self._cut([growth.inputs for growth in earlier])
        return earlier

    def _cut(self, breaks: list[int]) -> None:
        """Number the rows, and cut them into shards. One also ends before each of these files."""
        self._placed, self._trees, sizes, row = [], {}, list[int](), 0
        for file, parts in enumerate(self._stored):
            for stored in parts:
                self._placed.append((row, file, stored))
                row += stored.rows
        for start, stop in pairwise([0, *breaks, len(self._stored)]):
            parts = list(chain.from_iterable(self._stored[start:stop]))
            arrays = (array("I", zlib.decompress(self._spool.load(x.excesses))) for x in parts)
            total = sum(stored.excess for stored in parts)
            sizes += shard_sizes(chain.from_iterable(arrays), total, self.shard_rows)
        self.starts = [0, *accumulate(sizes[:-1])]

    def _outputs(self) -> dict[str, bool]:
        """The columns that get one in English beside `translation`, and whether each has lists."""
        names, lists = self.reading.columns, self._fields.lists
        return {name: name in lists for name in names if len(names) > 1 or name in lists}

    def _read(self, files: list[InputFile], on_bad_row: str) -> None:
        bad = BadRows()
        limit = MAX_FILE_CHARS if self.reading.format == "file" else MAX_LINE_CHARS
        for file in files:
            name, first = file.location.name, self.rows
            partition = partition_values(file.location)
            self._stored.append([])
            for piece in file:
                cells = self._cells(file, piece, partition)
                for i, text in enumerate(piece.texts):
                    if fault := piece.faults.get(i) or find_fault(text or "", self.encoding, limit):
                        piece.faults[i] = fault
                        bad.add(name, piece.lines[i], fault)
                if on_bad_row == "mark" or not bad.count:
                    self._add(piece, cells, partition)
            if partition:
                # They are in the rows, so a run must not resume with other values.
                file.digest.update(json.dumps(partition).encode())
            digest, rows = file.digest.hexdigest(), self.rows - first
            self.sources.append(Source(name, file.format, file.column, digest, rows))
        if bad.count and on_bad_row == "stop":
            raise bad.error()
        if not self.reading.column:
            _refuse_rival_columns(files)
        for name in self._fields.missing() if self.rows > bad.count else ():
            # A reader that takes the first column out has checked that it is there.
            if name != self.reading.column or self._first_is_carried:
                option = "--language-column" if name == self.reading.language_column else "--column"
                raise GhmtError(f"no input has a column {name!r}; check the name after {option}")

    def _cells(
        self, file: InputFile, piece: Piece, partition: dict[str, str | None]
    ) -> list[Cells | None]:
        """Each row's, unless its one text is all there is to it. Fills in the piece's texts."""
        texts = list(piece.texts)
        if not (piece.carried or self.reading.more_columns or self.reading.language_column):
            return [None] * len(texts)
        self._first_is_carried |= bool(piece.carried)
        records = piece.records or _records(file, piece, self._fields.names)
        rows: list[Cells | None] = [None] * len(texts)
        for i, record in enumerate(records):
            if i not in piece.faults:
                first = ... if i in piece.carried else texts[i]
                cells, fault = self._fields.cells(ChainMap(record, partition), first)
                if fault:
                    piece.faults[i] = fault
                else:
                    rows[i], texts[i] = cells, joined(cells.values[0])
        piece.texts = texts
        return rows

    def _add(
        self, piece: Piece, cells: list[Cells | None], partition: dict[str, str | None]
    ) -> None:
        texts, reasons = list(piece.texts), list[str | None]([None]) * len(piece.texts)
        for i, fault in piece.faults.items():
            texts[i], reasons[i] = rejected_source(texts[i] or ""), fault.reason
        ours = {
            "source": pa.array(texts, pa.string()),
            "reason": pa.array(reasons, pa.string()),
            "cells": pa.array([row and marshal.dumps(tuple(row)) for row in cells], pa.binary()),
        }
        table = pa.table({**ours, **self._carried.add(piece, partition)})
        lengths = (
            sum(len(joined(value) or "") for value in row.values) if row else len(text or "")
            for text, row in zip(texts, cells, strict=True)
        )
        excesses = [n - SENTENCE_CHARS if n > SENTENCE_CHARS else 0 for n in lengths]
        start = 0
        for part in batches(excesses, self.shard_rows, _STORED_EXCESS, int):
            extent = self._spool.store(to_bytes(table.slice(start, len(part))))
            sizes = self._spool.store(zlib.compress(array("I", part), 1))
            self._stored[-1].append(_Stored(extent, sizes, len(part), sum(part)))
            start += len(part)
        self.rows += len(texts)

    def _table(self, stored: _Stored) -> pa.Table:
        return from_bytes(self._spool.load(stored.table))

    def _conformed(self, file: int, table: pa.Table) -> pa.Table:
        columns = {"source": table["source"], "reason": table["reason"]}
        name = pa.repeat(self.sources[file].name, len(table))
        return pa.table({**columns, "file": name, **self._carried.columns(table)})


def _records(file: InputFile, piece: Piece, names: list[str]) -> list[dict[str, Any]]:
    """A table's rows, with only the columns that these names may lie in."""
    have = list(piece.others)
    wanted = {have[i] for name in names for i in matches(have, list(heads(name)))}
    try:
        columns = {name: python_values(piece.others[name]) for name in have if name in wanted}
    except UnicodeError as error:
        raise GhmtError(
            f"{file.location} has a nested string that is not valid UTF-8; write the file again"
        ) from error
    return [{name: columns[name][i] for name in columns} for i in range(len(piece.texts))]


def _data_files(listing: Listing, reading: Reading) -> list[InputFile]:
    """The files, less the README and the licence that come with tables or a treebank."""
    if reading.format == "file":
        return _documents(listing, reading)
    notes = [
        file
        for file in listing.files
        if _DOCUMENTATION.fullmatch(file.basename)
        and not names_a_format(file)
        and (reading.column or file.path not in listing.named)
    ]
    paths = {note.path for note in notes}
    files = [InputFile(file, reading) for file in listing.files if file.path not in paths]
    table = next((file for file in files if file.format != "text"), None)
    if not table:
        files, notes = [InputFile(file, reading) for file in listing.files], []
    elif reading.column:
        for file in files:
            if file.format == "text" and file.location.path not in listing.named:
                raise GhmtError(
                    f"{file.location} is plain text, with no column {reading.column!r}, unlike"
                    f" {table.location}. Leave it out with a pattern such as 'FOLDER/**/*.jsonl',"
                    " name it first to translate its lines, or give its --input-format."
                )
    _warn_left_out("run folders", listing.runs)
    _warn_left_out("documentation", notes)
    return files


def _documents(listing: Listing, reading: Reading) -> list[InputFile]:
    """The files to read whole, less the pictures, styles and scripts that lie among them."""
    if reading.column:
        raise GhmtError("--input-format file reads whole files, which have no --column")
    files, others = [], []
    for file in listing.files:
        if file.path in listing.named or is_document(plain_name(file.basename)):
            files.append(InputFile(file, reading))
        else:
            others.append(file)
    endings = ", ".join(filter(None, FILE_KINDS))
    if not files:
        raise GhmtError(f"no input ends in {endings}; name files such as {others[0]} outright")
    _warn_left_out("run folders", listing.runs)
    _warn_left_out(f"not documents ({endings})", others)
    return files


def _warn_left_out(what: str, left: list[Location]) -> None:
    if left:
        more = f" and {len(left) - 1:,} more" if len(left) > 1 else ""
        _log.warning("Left out of the input as %s: %s%s", what, left[0], more)


def _refuse_rival_columns(files: list[InputFile]) -> None:
    """A file that lacks `text` must not have its `source` translated, if that is data elsewhere."""
    chosen = {file.column: file for file in files if file.column}
    for file in files:
        for column in file.passed_over:
            if other := chosen.get(column):
                raise GhmtError(
                    f"{other.location} has no column {file.column!r}, which is the text of"
                    f" {file.location}, and both have {column!r}. Name the column to translate"
                    " with --column, or give the files separate runs."
                )
