"""Blocks: the stretches of a file that any worker can read alone, where the file lies."""

import io
import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
import pyarrow.parquet as pq

from ghmt_dist.corpus.lines import codec_name
from ghmt_dist.corpus.storage import REQUEST_BYTES, Location

#: A smaller file is not worth opening again for each shard.
LEAST_FILE_BYTES = 1 << 20
_BLOCK_BYTES = 1 << 17
# Each shard that has rows in a row group reads all of it.
_MOST_GROUP_ROWS, _MOST_GROUP_BYTES = 20_000, 16 << 20
_MOST_BYTES_A_CHARACTER = 4
# In these, the byte of LF is never part of another character, and decoding can start after it.
_BYTEWISE = re.compile(r"utf-8|ascii|iso8859-\d+|cp125\d")


class Block(NamedTuple):
    """Some whole lines, or a row group of Parquet."""

    #: The offset of its first byte, or the row group's number.
    start: int
    size: int
    #: The number of its first line or row, from 1.
    first: int


def can_cut(encoding: str) -> bool:
    return bool(_BYTEWISE.fullmatch(codec_name(encoding)))


def cut_lines(location: Location, digest: Any, limit: int) -> Iterator[tuple[Block, bytes]]:
    """The file's blocks with their bytes. They hold only the start of a line far over `limit`."""
    enough = _MOST_BYTES_A_CHARACTER * (limit + 3)
    start, first = 0, 1
    with location.open_seekable() as raw, io.BufferedReader(raw, REQUEST_BYTES) as stream:
        while data := stream.read(_BLOCK_BYTES):
            data += stream.readline(enough)
            yield Block(start, len(data), first), data
            while data:
                digest.update(data)
                start, first = start + len(data), first + _count_lines(data)
                data = b"" if data.endswith(b"\n") else stream.readline(enough)


def fetch_lines(location: Location, blocks: Sequence[Block]) -> Iterator[tuple[Block, bytes]]:
    """Consecutive blocks with their bytes, in few requests."""
    size = min(sum(block.size for block in blocks), REQUEST_BYTES)
    with location.open_seekable() as raw, io.BufferedReader(raw, size) as stream:
        for block in blocks:
            stream.seek(block.start)
            yield block, stream.read(block.size)


def row_groups(metadata: pq.FileMetaData) -> list[Block]:
    """None at all, if any is too large to read again for each shard."""
    blocks, first = [], 1
    for number in range(metadata.num_row_groups):
        group = metadata.row_group(number)
        if group.num_rows > _MOST_GROUP_ROWS or group.total_byte_size > _MOST_GROUP_BYTES:
            return []
        blocks.append(Block(number, group.total_byte_size, first))
        first += group.num_rows
    return blocks


def _count_lines(data: bytes) -> int:
    """Several times as fast as `data.count`."""
    return int(np.count_nonzero(np.frombuffer(data, np.uint8) == ord("\n")))
