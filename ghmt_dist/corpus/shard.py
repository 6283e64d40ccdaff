"""A shard, and the routine that a worker runs on it."""

import pickle
from dataclasses import dataclass, field, replace
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from ghmt_dist.corpus.columns import result_arrays
from ghmt_dist.corpus.formats import plain_name
from ghmt_dist.corpus.rows import usable_lines
from ghmt_dist.corpus.timings import Stopwatch
from ghmt_dist.parsing.lines import ParsedLine
from ghmt_dist.text.documents.kinds import whole_file
from ghmt_dist.translator import Translator


@dataclass(frozen=True)
class Shard:
    index: int
    rows: range
    #: An Arrow stream: `source`, `reason` (why a row is rejected), `file`, the input's others.
    data: bytes
    #: The rows' pickled parses, by parser, if they were made beforehand.
    trees: dict[str, bytes] = field(default_factory=dict)
    #: Each row is a file, whose name gives its kind.
    whole_files: bool = False

    def lines(self) -> list[str]:
        return _rows(from_bytes(self.data), self.whole_files)[0]

    def parsed(self, translator: Translator) -> list[ParsedLine]:
        kept = self.trees.get(translator.settings.parser)
        trees: list[ParsedLine] = pickle.loads(kept) if kept else translator.parse(self.lines())
        return trees

    def rejecting(self, reasons: dict[int, str]) -> "Shard":
        """This shard with the rows at these positions rejected."""
        table = from_bytes(self.data)
        column = [reasons.get(i, old) for i, old in enumerate(table["reason"].to_pylist())]
        table = table.set_column(1, "reason", pa.array(column, pa.string()))
        return replace(self, data=to_bytes(table), trees={})


def translate_shard(translator: Translator, shard: Shard, watch: Stopwatch) -> bytes:
    """The shard's Parquet file."""
    table = from_bytes(shard.data)
    lines, reasons = _rows(table, shard.whole_files)
    trees = shard.parsed(translator) if translator.settings.parser in shard.trees else None
    watch.lap("read")
    translations = translator.translate(lines) if trees is None else translator.generate(trees)
    watch.lap("translate")
    results = result_arrays(translations, reasons, translator.settings)
    stats = results.pop("stats")
    rows = pa.array(shard.rows, pa.int64())
    passed = {name: table[name] for name in table.column_names[2:]}
    output = pa.table({"row": rows, "source": table["source"], **results, **passed, "stats": stats})
    sink = pa.BufferOutputStream()
    pq.write_table(output, sink, compression="zstd", write_page_checksum=True)
    # Arrow would keep some 15 MB in every worker until the next shard.
    pa.default_memory_pool().release_unused()
    return bytes(sink.getvalue())


def _rows(table: pa.Table, whole_files: bool) -> tuple[list[str], list[Any]]:
    reasons = table["reason"].to_pylist()
    lines = usable_lines(table["source"].to_pylist(), reasons)
    if whole_files:
        names = [plain_name(name or "") for name in table["file"].to_pylist()]
        lines = list(map(whole_file, names, lines))
    return lines, reasons


def to_bytes(table: pa.Table) -> bytes:
    sink = pa.BufferOutputStream()
    options = pa.ipc.IpcWriteOptions(compression="zstd", use_threads=False)
    with pa.ipc.new_stream(sink, table.schema, options=options) as writer:
        writer.write_table(table)
    return bytes(sink.getvalue())


def from_bytes(data: bytes) -> pa.Table:
    return pa.ipc.open_stream(data, options=pa.ipc.IpcReadOptions(use_threads=False)).read_all()
