"""The input, checked, fingerprinted and cut into shards."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import accumulate, chain, groupby, pairwise
from typing import NamedTuple, Self

import pyarrow as pa

from ghmt_dist.corpus.blocks import Block
from ghmt_dist.corpus.carried import CarriedColumns, SeenColumns
from ghmt_dist.corpus.cutting import shard_sizes
from ghmt_dist.corpus.fields import english_name
from ghmt_dist.corpus.formats import FORMATS, Reading
from ghmt_dist.corpus.input_file import InputFile
from ghmt_dist.corpus.lines import BadRows, check_policy, codec_name
from ghmt_dist.corpus.listing import find_files
from ghmt_dist.corpus.manifest import Growth, Manifest, Source
from ghmt_dist.corpus.selection import data_files, refuse_rival_columns
from ghmt_dist.corpus.shard import Shard
from ghmt_dist.corpus.spool import Extent, Spool
from ghmt_dist.corpus.storage import Location, Where
from ghmt_dist.corpus.survey import Part, Spread, Survey, load_excesses, survey_files
from ghmt_dist.corpus.tickets import Stretch, Ticket
from ghmt_dist.errors import GhmtError
from ghmt_dist.settings import unknown_name

SHARD_ROWS = 2_000
# Files are looked at many at a time, to hide an object store's delay.
_THREADS = 32


class _Placed(NamedTuple):
    #: The number of its first row in the whole input.
    first: int
    source: int
    part: Part


class Corpus:
    """Where the input's shards lie. Rows that cannot be read again wait in a temporary file.

    With `spread`, workers check a large input, and this process reads none that they can reach.
    """

    def __init__(
        self,
        inputs: Where | Iterable[Where],
        reading: Reading = Reading(),  # noqa: B008
        *,
        shard_rows: int = SHARD_ROWS,
        on_bad_row: str = "stop",
        output: Location | None = None,
        spread: Spread | None = None,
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
        self._files: list[tuple[InputFile, list[Part]]] = []
        self._placed: list[_Placed] = []
        self._trees: dict[int, Extent] = {}
        self._parser = ""
        self._spool = Spool()
        try:
            files = data_files(find_files(inputs, output, reading.format == "file"), reading)
            with ThreadPoolExecutor(_THREADS) as threads:
                stamps = threads.map(Location.stamp, [file.location for file in files])
            for file, stamp in zip(files, stamps, strict=True):
                file.stamp = stamp
            self._settle(survey_files(files, self._spool, spread), on_bad_row)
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
        return self.ticket(index).read()

    def ticket(self, index: int) -> Ticket:
        rows = self.span(index)
        start, stop = (
            bisect_right(self._placed, row, key=lambda placed: placed.first)
            for row in (rows.start, rows.stop - 1)
        )
        by_source = groupby(self._placed[max(start - 1, 0) : stop], lambda placed: placed.source)
        stretches = [self._stretch(list(parts)) for _, parts in by_source]
        trees = {self._parser: self._spool.load(self._trees[index])} if index in self._trees else {}
        is_whole = self.reading.format == "file"
        return Ticket(index, rows, stretches, self._carried, trees, self._outputs, is_whole)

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
        self._files = [self._files[i] for i in order]
        earlier = [*old.earlier, old.as_growth()] if has_more else old.earlier
        self._cut([growth.inputs for growth in earlier])
        return earlier

    def _settle(self, surveys: list[Survey], on_bad_row: str) -> None:
        """Put together what the surveys found, and refuse an input that is not fit."""
        bad, seen, found, lists = BadRows(), SeenColumns(), set[str](), set[str]()
        for survey in surveys:
            if not survey.blocks:
                self._files.append((survey.file, []))
            self._files[-1][1].extend(survey.parts)
            bad.merge(survey.bad)
            seen.merge(survey.columns)
            found |= survey.found
            lists |= survey.lists
        for file, parts in self._files:
            name, rows = file.location.name, sum(part.rows for part in parts)
            self.sources.append(Source(name, file.format, file.column, file.sha256, rows))
            self.rows += rows
        if bad.count and on_bad_row == "stop":
            raise bad.error()
        if not self.reading.column:
            refuse_rival_columns([file for file, _ in self._files])
        names, label = self.reading.columns, self.reading.language_column
        for name in [*names, *filter(None, [label])] if self.rows > bad.count else ():
            if name not in found:
                option = "--language-column" if name == label else "--column"
                raise GhmtError(f"no input has a column {name!r}; check the name after {option}")
        #: The columns that get one in English beside `translation`, and whether each has lists.
        self._outputs = {name: name in lists for name in names if len(names) > 1 or name in lists}
        self._cut([])
        self._carried = CarriedColumns(seen, self._tables, map(english_name, self._outputs))

    def _cut(self, breaks: list[int]) -> None:
        """Number the rows, and cut them into shards. One also ends before each of these files."""
        self._placed, self._trees, sizes, row = [], {}, list[int](), 0
        for source, (_, parts) in enumerate(self._files):
            for part in parts:
                self._placed.append(_Placed(row, source, part))
                row += part.rows
        for start, stop in pairwise([0, *breaks, len(self._files)]):
            parts = list(chain.from_iterable(parts for _, parts in self._files[start:stop]))
            excesses = (load_excesses(part, self._spool) for part in parts)
            sizes += shard_sizes(excesses, sum(part.excess for part in parts), self.shard_rows)
        self.starts = [0, *accumulate(sizes[:-1])]

    def _stretch(self, parts: list[_Placed]) -> Stretch:
        first, source, _ = parts[0]
        places = [placed.part.place for placed in parts]
        blocks = [place for place in places if isinstance(place, Block)]
        copies = [self._spool.load(place) for place in places if not isinstance(place, Block)]
        file = self._files[source][0] if blocks else None
        return Stretch(file, self.sources[source].name, first, blocks, copies)

    def _tables(self) -> Iterator[pa.Table]:
        for placed in self._placed:
            yield from self._stretch([placed]).tables(range(self.rows))
