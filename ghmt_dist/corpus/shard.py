"""A shard, and the routine that a worker runs on it."""

import marshal
import pickle
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import zip_longest
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from ghmt_dist.corpus.cells import TranslatedRow, translate_cells
from ghmt_dist.corpus.columns import OURS, Array, result_arrays
from ghmt_dist.corpus.fields import Cells, english_name
from ghmt_dist.corpus.formats import plain_name
from ghmt_dist.corpus.repeats import Repeats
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
    #: Each row's marshalled `Cells`. None, or no list, where `source` is all there is to it.
    cells: Sequence[bytes | None] = ()
    #: The columns that get one in English beside `translation`, and whether each has lists.
    outputs: dict[str, bool] = field(default_factory=dict)
    #: Each row is a file, whose name gives its kind.
    whole_files: bool = False

    def lines(self) -> list[str]:
        table = from_bytes(self.data)
        lines = usable_lines(table["source"].to_pylist(), table["reason"].to_pylist())
        if self.whole_files:
            names = [plain_name(name or "") for name in table["file"].to_pylist()]
            lines = list(map(whole_file, names, lines))
        return lines

    def contents(self) -> list[Cells]:
        """What there is to translate in each row."""
        table, rows = from_bytes(self.data), []
        columns = table["source"].is_null().to_pylist(), table["reason"].to_pylist()
        for line, is_null, reason, stored in zip_longest(self.lines(), *columns, self.cells):
            row = Cells(*marshal.loads(stored)) if stored and not reason else None
            if row is None or self.whole_files:
                row = Cells((None if reason or is_null else line,), row.label if row else None)
            rows.append(row)
        return rows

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


def translate_shard(repeats: Repeats, shard: Shard, watch: Stopwatch) -> bytes:
    """The shard's Parquet file."""
    translator, table, contents = repeats.translator, from_bytes(shard.data), shard.contents()
    trees = shard.parsed(translator) if translator.settings.parser in shard.trees else None
    watch.lap("read")
    if trees is None:
        rows = translate_cells(repeats, contents, list(shard.outputs))
    else:
        rows = [TranslatedRow(result, (result.text,)) for result in translator.generate(trees)]
    watch.lap("translate")
    reasons: list[Any] = table["reason"].to_pylist()
    results = result_arrays([row.result for row in rows], reasons, translator.settings)
    english = [
        [row.values[i] if i < len(row.values) else None for row in rows]
        for i in range(len(shard.outputs))
    ]
    return _parquet(shard, table, results, english)


def refit(shard: Shard, written: pa.Table) -> bytes:
    """A shard's file, with the columns that its run has since it grew. Nothing is translated."""
    table = from_bytes(shard.data)
    ours = (
        name for name in written.column_names if name in OURS.keys() - {"row", "source", "file"}
    )
    results: dict[str, Array] = {name: written[name] for name in ours}
    english, contents = [], shard.contents()
    for name in shard.outputs:
        if len(shard.outputs) > 1 or any(isinstance(row.values[0], tuple) for row in contents):
            english.append(written[english_name(name)].to_pylist())
        else:  # A lone column has one in English only once it holds a list.
            pairs = zip(
                table["source"].to_pylist(), written["translation"].to_pylist(), strict=True
            )
            english.append([None if source is None else text for source, text in pairs])
    return _parquet(shard, table, results, english)


def _parquet(
    shard: Shard, table: pa.Table, results: dict[str, Array], english: list[list[Any]]
) -> bytes:
    stats = results.pop("stats")
    for (name, has_lists), values in zip(shard.outputs.items(), english, strict=True):
        if has_lists:
            values = [[value] if isinstance(value, str) else value for value in values]
        kind = pa.list_(pa.string()) if has_lists else pa.string()
        results[english_name(name)] = pa.array(values, kind)
    rows = pa.array(shard.rows, pa.int64())
    passed = {name: table[name] for name in table.column_names[2:]}
    output = pa.table({"row": rows, "source": table["source"], **results, **passed, "stats": stats})
    sink = pa.BufferOutputStream()
    pq.write_table(output, sink, compression="zstd", write_page_checksum=True)
    # Arrow would keep some 15 MB in every worker until the next shard.
    pa.default_memory_pool().release_unused()
    return bytes(sink.getvalue())


def to_bytes(table: pa.Table) -> bytes:
    sink = pa.BufferOutputStream()
    options = pa.ipc.IpcWriteOptions(compression="zstd", use_threads=False)
    with pa.ipc.new_stream(sink, table.schema, options=options) as writer:
        writer.write_table(table)
    return bytes(sink.getvalue())


def from_bytes(data: bytes) -> pa.Table:
    return pa.ipc.open_stream(data, options=pa.ipc.IpcReadOptions(use_threads=False)).read_all()
