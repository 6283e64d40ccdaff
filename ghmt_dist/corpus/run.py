"""Reading a run folder."""

from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any, TextIO, TypeVar

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from ghmt_dist.corpus.folder import RunFolder
from ghmt_dist.corpus.storage import Location, Where
from ghmt_dist.corpus.timings import ShardTiming
from ghmt_dist.corpus.writers import one_line, open_writer
from ghmt_dist.errors import GhmtError

_File = TypeVar("_File")
_Content = TypeVar("_Content")
# Files are read a few at a time, to hide an object store's delay.
_READ_AHEAD = 8
_TEXT_COLUMNS = ("source", "translation", "status", "reason", "file")


@dataclass(frozen=True)
class Totals:
    statuses: Counter[str]
    words: int
    bytes: int
    languages: Counter[str]


class Run:
    """A run as it stands when opened. An unfinished one is refused unless `partial`."""

    def __init__(self, where: Where, *, partial: bool = False) -> None:
        self.folder = RunFolder(Location.of(where))
        manifest = self.folder.read_manifest()
        if manifest is None:
            raise GhmtError(
                f"{self.folder.root} is not a run folder: it has no manifest.json;"
                " make one with `ghmt translate INPUT -o RUN`"
            )
        self.manifest = manifest
        self.files = self.folder.shard_files(
            self.folder.translations, manifest.fingerprint, manifest.earlier
        )
        self.rows_done = sum(map(len, self.files))
        self.finished = len(self.files) == manifest.shards and self.rows_done == manifest.rows
        if not self.finished and not partial:
            raise GhmtError(
                f"{self.folder.root} is unfinished: {self.rows_done:,} of {manifest.rows:,} rows"
                " are done; run its `ghmt translate` command again to resume it"
            )

    def tables(self, columns: list[str] | None = None) -> Iterator[pa.Table]:
        """A table for each shard, in input order. `stats.ms` names a part of a column."""
        return read_each(list(self.files), lambda rows: read_shard(self.files[rows], rows, columns))

    def lines(self, column: str = "translation") -> Iterator[str]:
        """A column of text in input order, with no line break inside a row."""
        for table in self.tables([column]):
            yield from (one_line(text or "") for text in table[column].to_pylist())

    def timings(self) -> list[ShardTiming]:
        """A record for each shard, but for any whose worker died just after writing it."""
        manifest = self.manifest
        files = self.folder.shard_files(self.folder.timings, manifest.fingerprint, manifest.earlier)
        return list(read_each(list(files.values()), _read_timing))

    def totals(self) -> Totals:
        statuses, languages, words = Counter[str](), Counter[str](), 0
        for table in self.tables(["status", "source_language", "stats.words"]):
            statuses.update(_counts(table["status"]))
            languages.update(self.languages(table))
            words += pc.sum(table.flatten()["stats.words"], min_count=0).as_py()
        sizes = self.folder.translations.sizes()
        size = sum(sizes[file.basename] or 0 for file in self.files.values())
        return Totals(statuses, words, size, languages)

    def languages(self, table: pa.Table) -> Counter[str]:
        """A table's rows by language. Release 0.1.0 took all for the run's, and had no column."""
        # A column of that name in such a run is its input's, so a later setting is the sign.
        if "copy_other_languages" in self.manifest.settings:
            return _counts(table["source_language"])
        statuses = table["status"].to_pylist()
        return Counter(self.manifest.language for x in statuses if x in ("ok", "fallback"))

    def export(self, out: TextIO, format: str = "text") -> None:
        if format == "nbest" and self.manifest.settings["nbest"] == 1:
            raise GhmtError(
                f"{self.folder.root} holds no n-best lists; translate with --set nbest=10, say"
            )
        write = None
        for table in self.tables(["translation"] if format == "text" else None):
            table = table.select([name for name in table.column_names if name != "stats"])
            write = write or open_writer(format, out, table.column_names)
            write(table.to_pylist(maps_as_pydicts="lossy"))


def read_shard(file: Location, rows: range, columns: list[str] | None) -> pa.Table:
    try:
        with file.explain("read"), file.fs.open_input_file(file.path) as stream:
            # Pages that have no checksum are read unchecked.
            shard = pq.ParquetFile(stream, page_checksum_verification=True)
            table = shard.read(columns, use_threads=False)
            types = {field.name: field.type for field in shard.schema_arrow}
        # No checksum covers the footer, which holds the names, the types and the counts.
        is_text = all(types.get(name) == pa.string() for name in _TEXT_COLUMNS)
        if not is_text or (table.num_columns and len(table) != len(rows)):
            raise GhmtError(f"{file} lacks some of a shard's rows or columns")
        return table
    except GhmtError as error:
        advice = "if it is damaged, delete it and run the job's command again"
        raise GhmtError(f"{error}; {advice}") from error


def _counts(column: "pa.ChunkedArray[Any]") -> Counter[str]:
    found: list[Any] = pc.value_counts(column.drop_null()).to_pylist()
    return Counter({each["values"]: each["counts"] for each in found})


def _read_timing(file: Location) -> ShardTiming:
    try:
        return ShardTiming.from_json(file.read())
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise GhmtError(
            f"{file} is damaged; delete it: it holds only one shard's times, and none of its rows"
        ) from error


def read_each(files: list[_File], read: Callable[[_File], _Content]) -> Iterator[_Content]:
    with ThreadPoolExecutor(_READ_AHEAD) as threads:
        for start in range(0, len(files), _READ_AHEAD):
            yield from threads.map(read, files[start : start + _READ_AHEAD])
