"""What the driver hands a worker in place of a shard's rows: where to read them."""

from collections.abc import Iterator
from dataclasses import dataclass

import pyarrow as pa

from ghmt_dist.corpus.blocks import Block
from ghmt_dist.corpus.carried import CarriedColumns
from ghmt_dist.corpus.checking import Checker
from ghmt_dist.corpus.columns import OURS
from ghmt_dist.corpus.input_file import InputFile
from ghmt_dist.corpus.shard import Shard, from_bytes, to_bytes


@dataclass(frozen=True)
class Stretch:
    """Consecutive rows of one file: its blocks, or else the driver's copies."""

    #: None with copies, since a worker need not be able to open its store.
    file: InputFile | None
    #: For the column `file`.
    name: str
    #: The number of the first row in the whole input.
    first: int
    blocks: list[Block]
    copies: list[bytes]

    def tables(self, rows: range) -> Iterator[pa.Table]:
        """Those of its rows that are among these, with their other columns as they were read."""
        first = self.first
        for table in map(from_bytes, self.copies):
            yield _within(rows, table, first)
            first += len(table)
        if not self.file:
            return
        checker = Checker(self.file)
        for _, pieces in self.file.reread(self.blocks):
            for piece in pieces:
                if first < rows.stop and first + len(piece.texts) > rows.start:
                    yield _within(rows, checker.table(piece, checker.check(piece)), first)
                first += len(piece.texts)


@dataclass(frozen=True)
class Ticket:
    index: int
    rows: range
    stretches: list[Stretch]
    carried: CarriedColumns
    #: These three are the shard's own.
    trees: dict[str, bytes]
    outputs: dict[str, bool]
    whole_files: bool

    def read(self) -> Shard:
        tables, cells = [], list[bytes | None]()
        for stretch in self.stretches:
            for table in stretch.tables(self.rows):
                ours = {"source": table["source"], "reason": table["reason"]}
                name = pa.repeat(stretch.name, len(table))
                tables.append(pa.table({**ours, "file": name, **self.carried.columns(table)}))
                cells += table["cells"].to_pylist()
        empty = pa.schema({name: OURS[name] for name in ("source", "reason", "file")}).empty_table()
        return Shard(
            self.index,
            self.rows,
            to_bytes(pa.concat_tables(tables or [empty])),
            self.trees,
            cells=cells if any(cells) else [],
            outputs=self.outputs,
            whole_files=self.whole_files,
        )


def _within(rows: range, table: pa.Table, first: int) -> pa.Table:
    start = max(rows.start - first, 0)
    return table.slice(start, rows.stop - first - start)
