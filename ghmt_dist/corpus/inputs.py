"""Reading the inputs once: checked, fingerprinted and cut into shards."""

import json
import logging
import re
from collections.abc import Iterable, Iterator
from typing import Self

import pyarrow as pa

from ghmt_dist.corpus.carried import CarriedColumns
from ghmt_dist.corpus.columns import OURS
from ghmt_dist.corpus.formats import FORMATS, InputFile, Piece, Reading, names_a_format, plain_name
from ghmt_dist.corpus.lines import BadRows, check_policy, codec_name, find_fault
from ghmt_dist.corpus.listing import Listing, find_files, partition_values
from ghmt_dist.corpus.manifest import Source
from ghmt_dist.corpus.rows import rejected_source
from ghmt_dist.corpus.shard import Shard, from_bytes, to_bytes
from ghmt_dist.corpus.spool import Extent, Spool
from ghmt_dist.corpus.storage import Location, Where
from ghmt_dist.errors import GhmtError
from ghmt_dist.settings import unknown_name
from ghmt_dist.text.documents.kinds import FILE_KINDS, MAX_FILE_CHARS, is_document
from ghmt_dist.text.pieces import MAX_LINE_CHARS

SHARD_ROWS = 2_000
# A shard of very long lines ends early, so that a worker's memory is bounded.
_SHARD_CHARS = 16_000_000
_DOCUMENTATION = re.compile(
    r"readme([-_.].*)?|(licen[cs]e(-[a-z]+)?|copying|changelog)(\.(md|txt|rst))?|citation\.cff",
    re.IGNORECASE,
)
_log = logging.getLogger(__name__)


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
        self._parts: list[list[tuple[int, Extent]]] = [[]]
        self._chars = 0
        self._trees: dict[int, Extent] = {}
        self._parser = ""
        self._carried = CarriedColumns()
        self._spool = Spool()
        try:
            self._read(
                _data_files(find_files(inputs, output, reading.format == "file"), reading),
                on_bad_row,
            )
            self._carried.settle(lambda: (self._table(at) for p in self._parts for _, at in p))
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
        tables = [self._conformed(file, self._table(at)) for file, at in self._parts[index]]
        empty = pa.schema({name: OURS[name] for name in ("source", "reason", "file")}).empty_table()
        data = to_bytes(pa.concat_tables(tables or [empty]))
        trees = {self._parser: self._spool.load(self._trees[index])} if index in self._trees else {}
        return Shard(index, self.span(index), data, trees, self.reading.format == "file")

    def span(self, index: int) -> range:
        """The rows of a shard."""
        stop = self.starts[index + 1] if index + 1 < len(self) else self.rows
        return range(self.starts[index], stop)

    def keep_trees(self, parser: str, trees: Iterable[tuple[Shard, bytes]]) -> None:
        """Hand out these pickled parses with their shards from now on."""
        self._trees = {shard.index: self._spool.store(data) for shard, data in trees}
        self._parser = parser

    def _read(self, files: list[InputFile], on_bad_row: str) -> None:
        bad = BadRows()
        limit = MAX_FILE_CHARS if self.reading.format == "file" else MAX_LINE_CHARS
        for file in files:
            name, first = file.location.name, self.rows
            partition = partition_values(file.location)
            for piece in file:
                for i, text in enumerate(piece.texts):
                    if fault := piece.faults.get(i) or find_fault(text or "", self.encoding, limit):
                        piece.faults[i] = fault
                        bad.add(name, piece.lines[i], fault)
                if on_bad_row == "mark" or not bad.count:
                    self._add(piece, partition)
            if partition:
                # They are in the rows, so a run must not resume with other values.
                file.digest.update(json.dumps(partition).encode())
            digest, rows = file.digest.hexdigest(), self.rows - first
            self.sources.append(Source(name, file.format, file.column, digest, rows))
        if bad.count and on_bad_row == "stop":
            raise bad.error()
        if not self.reading.column:
            _refuse_rival_columns(files)

    def _add(self, piece: Piece, partition: dict[str, str | None]) -> None:
        texts, reasons = list(piece.texts), list[str | None]([None]) * len(piece.texts)
        for i, fault in piece.faults.items():
            texts[i], reasons[i] = rejected_source(texts[i] or ""), fault.reason
        ours = {"source": pa.array(texts, pa.string()), "reason": pa.array(reasons, pa.string())}
        table = pa.table({**ours, **self._carried.add(piece, partition)})

        cuts = [0]
        for i, text in enumerate(texts):
            if self.rows + i - self.starts[-1] >= self.shard_rows or self._chars >= _SHARD_CHARS:
                self.starts.append(self.rows + i)
                self._chars = 0
                cuts.append(i)
            self._chars += len(text or "")
        for number, (start, stop) in enumerate(zip(cuts, [*cuts[1:], len(texts)], strict=True)):
            if number:
                self._parts.append([])
            if stop > start:
                extent = self._spool.store(to_bytes(table.slice(start, stop - start)))
                self._parts[-1].append((len(self.sources), extent))
        self.rows += len(texts)

    def _table(self, extent: Extent) -> pa.Table:
        return from_bytes(self._spool.load(extent))

    def _conformed(self, file: int, table: pa.Table) -> pa.Table:
        columns = {"source": table["source"], "reason": table["reason"]}
        name = pa.repeat(self.sources[file].name, len(table))
        return pa.table({**columns, "file": name, **self._carried.columns(table)})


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
