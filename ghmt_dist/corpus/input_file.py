"""Opening an input file: to read it from start to end, or to read some of its blocks."""

import hashlib
import io
import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, cast

import pyarrow as pa
import pyarrow.parquet as pq

from ghmt_dist.corpus.blocks import (
    LEAST_FILE_BYTES,
    Block,
    can_cut,
    cut_lines,
    fetch_lines,
    row_groups,
)
from ghmt_dist.corpus.formats import (
    MAX_RECORD_CHARS,
    PIECE_ROWS,
    Piece,
    PieceReader,
    Reading,
    filled_lines,
    text_pieces,
)
from ghmt_dist.corpus.lines import find_fault, read_batches, read_whole
from ghmt_dist.corpus.listing import partition_values
from ghmt_dist.corpus.spool import Spool
from ghmt_dist.corpus.storage import Location, Where
from ghmt_dist.errors import GhmtError
from ghmt_dist.text.pieces import MAX_LINE_CHARS

# The formats in which a line is a row, whatever the lines before it hold, with a line's limit.
_LINE_LIMITS = {"text": MAX_LINE_CHARS, "jsonl": MAX_RECORD_CHARS}


class InputFile(PieceReader):
    """Iterating or cutting reads the file once, and learns its `column` and its `sha256`."""

    def __init__(self, location: Location, reading: Reading) -> None:
        super().__init__(location, reading)
        #: Of the uncompressed bytes.
        self.sha256 = ""
        #: What the driver saw of the file. With none, it is read once, from start to end.
        self.stamp: tuple[int, int] | None = None

    @property
    def size(self) -> int:
        return self.stamp[0] if self.stamp else 0

    @property
    def may_cut(self) -> bool:
        has_lines = self.format in _LINE_LIMITS and can_cut(self.reading.encoding)
        is_large = self.size >= LEAST_FILE_BYTES
        return is_large and not self._codec and (has_lines or self.format == "parquet")

    def __iter__(self) -> Iterator[Piece]:
        for _, pieces in self.cut():
            yield from pieces

    def cut(self) -> Iterator[tuple[Block | None, Iterator[Piece]]]:
        """Each block with its pieces, which are read only if they are drawn.

        A file that has no blocks gives all its pieces under None.
        """
        # The values of partitions are in the rows, so a run must not resume with others.
        partition, digest = partition_values(self.location), hashlib.sha256()
        with self.location.explain("read"):
            if self.format in ("parquet", "arrow"):
                yield from self._columnar(digest)
            elif not self.may_cut:
                yield None, self._explained(self._streamed(digest))
            else:
                if self.format == "jsonl":
                    next(self._streamed(hashlib.sha256()), None)  # That finds the column.
                for block, data in cut_lines(self.location, digest, _LINE_LIMITS[self.format]):
                    yield block, self._line_block(block, data)
        digest.update(json.dumps(partition).encode() if partition else b"")
        self.sha256 = digest.hexdigest()

    def reread(self, blocks: Sequence[Block]) -> Iterator[tuple[Block, Iterator[Piece]]]:
        """Some consecutive blocks of a file that has been cut, on any node."""
        self.check_unchanged()
        with self.location.explain("read"):
            if self.format == "parquet":
                with self.location.open_seekable() as file, self._sound():
                    parquet = _open_parquet(file)
                    yield from ((block, self._row_group(parquet, block)) for block in blocks)
            else:
                for block, data in fetch_lines(self.location, blocks):
                    yield block, self._line_block(block, data)
        self.check_unchanged()

    def check_unchanged(self) -> None:
        if self.location.stamp() != self.stamp:
            raise GhmtError(
                f"{self.location} has changed or moved since the job began. Finished shards are"
                " kept: if its content is the same, run the command again to resume"
            )

    def _streamed(self, digest: Any) -> Iterator[Piece]:
        name, encoding = self.location.name, self.reading.encoding
        with self.location.open() as raw:
            plain = pa.CompressedInputStream(raw, cast(Any, self._codec)) if self._codec else raw
            stream = cast(io.BufferedIOBase, _Hashing(plain, digest))
            if self.format == "file":
                text, fault = read_whole(stream, name, encoding)
                yield Piece([1], [text], faults={0: fault} if fault else {})
                return
            read = {"text": text_pieces, "jsonl": self._jsonl, "conllu": self._conllu}
            limit = MAX_LINE_CHARS if self.format in ("text", "conllu") else MAX_RECORD_CHARS
            lines = read_batches(stream, name, encoding, limit)
            yield from read.get(self.format, self._table)(lines)

    def _line_block(self, block: Block, data: bytes) -> Iterator[Piece]:
        stream, limit = io.BytesIO(data), _LINE_LIMITS[self.format]
        lines = read_batches(
            stream, self.location.name, self.reading.encoding, limit, not block.start
        )
        if self.format == "text":
            return text_pieces(lines, block.first)
        return map(self._json_piece, filled_lines(lines, block.first))

    def _explained(self, pieces: Iterator[Piece]) -> Iterator[Piece]:
        with self.location.explain("read"):
            yield from pieces

    def _columnar(self, digest: Any) -> Iterator[tuple[Block | None, Iterator[Piece]]]:
        if self._codec:
            raise GhmtError(
                f"cannot read {self.location}: {self.format} must be uncompressed first"
            )
        with self._seekable(digest) as file, self._sound():
            if not file.size():
                return
            if self.format == "arrow":
                yield None, self._tables(*_open_arrow(file))
                return
            parquet = _open_parquet(file)
            if self.may_cut and (blocks := row_groups(parquet.metadata)):
                yield from ((block, self._row_group(parquet, block)) for block in blocks)
            else:
                tables = parquet.iter_batches(PIECE_ROWS, use_threads=False)
                yield None, self._tables(parquet.schema_arrow, tables)

    def _row_group(self, parquet: pq.ParquetFile, block: Block) -> Iterator[Piece]:
        tables = parquet.iter_batches(PIECE_ROWS, [block.start], use_threads=False)
        yield from self._tables(parquet.schema_arrow, tables, block.first)

    def _tables(
        self, schema: pa.Schema, tables: Iterable[pa.RecordBatch], first: int = 1
    ) -> Iterator[Piece]:
        with self.location.explain("read"), self._sound():
            yield from self._typed_pieces(schema, tables, first)

    @contextmanager
    def _sound(self) -> Iterator[None]:
        try:
            yield
        except (OSError, pa.ArrowException) as error:
            raise GhmtError(
                f"{self.location} is corrupt or is not {self.format} ({error}); copy it again,"
                " or name its format with --input-format"
            ) from error

    @contextmanager
    def _seekable(self, digest: Any) -> Iterator[pa.NativeFile]:
        """The file, hashed. An object or a pipe is read once, into a temporary copy."""
        with self.location.open() as stream, Spool() as copy:
            in_place = self.location.is_local and stream.seekable()
            while chunk := stream.read(1 << 20):
                digest.update(chunk)
                if not in_place:
                    copy.store(chunk)
            yield pa.PythonFile(stream if in_place else copy.file, mode="r")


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


def _open_parquet(file: Any) -> pq.ParquetFile:
    return pq.ParquetFile(file, buffer_size=1 << 20, pre_buffer=False)


def _open_arrow(file: pa.NativeFile) -> tuple[pa.Schema, Iterable[pa.RecordBatch]]:
    file.seek(0)
    magic = file.read(6)
    file.seek(0)
    if magic == b"ARROW1":
        reader = pa.ipc.open_file(file)
        return reader.schema, map(reader.get_batch, range(reader.num_record_batches))
    stream = pa.ipc.open_stream(file)
    return stream.schema, stream
