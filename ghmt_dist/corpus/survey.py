"""The first reading of the input, which workers share: what must be known before any row is done.

That is each file's hash, its bad rows, the types of its columns, and how many rows lie where.
"""

import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from ghmt_dist.batching import batches
from ghmt_dist.corpus.blocks import Block
from ghmt_dist.corpus.carried import SeenColumns
from ghmt_dist.corpus.checking import Checker, PieceCells, row_lengths
from ghmt_dist.corpus.cutting import Sizes, excesses_of
from ghmt_dist.corpus.formats import Piece
from ghmt_dist.corpus.input_file import InputFile
from ghmt_dist.corpus.lines import BadRows
from ghmt_dist.corpus.shard import to_bytes
from ghmt_dist.corpus.spool import Extent, Spool
from ghmt_dist.errors import GhmtError

#: One task checks about this much of a file that has blocks, or this much of small files.
_TASK_BYTES = 32 << 20
_TASK_FILES = 32
#: The driver checks an input of up to this size sooner than a worker could start.
_SMALL_INPUT_BYTES = 16 << 20
#: A worker holds its copy of a file that has no blocks in memory, so it takes no more than this.
_MOST_COPIED_BYTES = 256 << 20
# Long rows are copied a few at a time, so that a shard is made without loading many others.
_COPIED_ROWS, _COPIED_EXCESS = 2_000, 200_000


class Part(NamedTuple):
    """Consecutive rows of one file."""

    rows: int
    #: How many characters they have past a sentence's: in all, and each row, in the spool.
    excess: int
    excesses: Extent
    #: Where they can be read again: in the file, or as a table in the spool.
    place: Block | Extent


@dataclass
class Survey:
    """Of a file, or of some of its blocks."""

    #: The file's place among the inputs.
    number: int
    file: InputFile
    #: Those to check. With none, the survey starts at the top, and hashes the whole file.
    blocks: Sequence[Block] = ()
    #: The blocks of a large file that are left for other surveys.
    left: list[Block] = field(default_factory=list)
    parts: list[Part] = field(default_factory=list)
    bad: BadRows = field(default_factory=BadRows)
    columns: SeenColumns = field(default_factory=SeenColumns)
    #: Of the columns that the user named: those that some row has, and those that hold lists.
    found: set[str] = field(default_factory=set)
    lists: set[str] = field(default_factory=set)

    def make(self, store: Callable[[bytes], Extent]) -> None:
        checker, checked = Checker(self.file), 0
        for block, pieces in self.file.reread(self.blocks) if self.blocks else self.file.cut():
            if block is None:
                for piece in pieces:
                    self._copy(checker, piece, store)
            elif self.blocks or checked < _TASK_BYTES:
                lengths = [row_lengths(piece, self._check(checker, piece)) for piece in pieces]
                if lengths:
                    self._add(excesses_of(np.concatenate(lengths)), block, store)
                checked += block.size
            else:
                self.left.append(block)
        self.found |= checker.fields.found
        self.lists |= checker.fields.lists

    def _check(self, checker: Checker, piece: Piece) -> PieceCells:
        cells = checker.check(piece)
        for i in sorted(piece.faults):
            self.bad.add(self.file.location.name, piece.lines[i], piece.faults[i])
        self.columns.add(piece, checker.partition)
        if not piece.carried:
            # A reader that takes the first column out has checked that it is there.
            self.found.update(self.file.reading.columns[:1])
        return cells

    def _copy(self, checker: Checker, piece: Piece, store: Callable[[bytes], Extent]) -> None:
        cells = self._check(checker, piece)
        table, start = checker.table(piece, cells), 0
        excesses = excesses_of(row_lengths(piece, cells)).tolist()
        for part in batches(excesses, _COPIED_ROWS, _COPIED_EXCESS, int):
            self._add(np.array(part), store(to_bytes(table.slice(start, len(part)))), store)
            start += len(part)

    def _add(
        self, excesses: Sizes, place: Block | Extent, store: Callable[[bytes], Extent]
    ) -> None:
        packed = zlib.compress(excesses.astype(np.uint32).tobytes(), 1)
        self.parts.append(Part(len(excesses), int(excesses.sum()), store(packed), place))


def load_excesses(part: Part, spool: Spool) -> Sizes:
    return np.frombuffer(zlib.decompress(spool.load(part.excesses)), np.uint32).astype(np.int64)


#: Surveys that a worker made, with the bytes that their extents point into.
Made = tuple[list[Survey], bytes]
#: Has workers `make_elsewhere` each task. Yields the task with their answer, in any order.
Spread = Callable[[list[list[Survey]]], Iterable[tuple[list[Survey], Made | None]]]


def survey_files(files: list[InputFile], spool: Spool, spread: Spread | None) -> list[Survey]:
    """Surveys that cover the files, in order."""
    if sum(file.size for file in files) <= _SMALL_INPUT_BYTES:
        spread = None
    tops = [Survey(number, file) for number, file in enumerate(files)]
    tasks = batches(tops, _TASK_FILES, _TASK_BYTES, lambda survey: survey.file.size)
    made = list(_make_all(list(tasks), spool, spread))
    rests = [
        [Survey(top.number, top.file, blocks)]
        for top in made
        for blocks in batches(top.left, len(top.left), _TASK_BYTES, lambda block: block.size)
    ]
    made += _make_all(rests, spool, spread)
    return sorted(made, key=lambda survey: (survey.number, list(survey.blocks[:1])))


def make_elsewhere(task: list[Survey]) -> Made | None:
    """None if the driver must do it, as when this node does not see the same files."""
    kept = bytearray()

    def store(data: bytes) -> Extent:
        if len(kept) > _MOST_COPIED_BYTES:
            raise GhmtError("the copy is too large")
        kept.extend(data)
        return len(kept) - len(data), len(data)

    try:
        for survey in task:
            survey.file.check_unchanged()
            survey.make(store)
    except GhmtError:
        return None  # If the fault is the file's, the driver will meet it too.
    return task, bytes(kept)


def _make_all(tasks: list[list[Survey]], spool: Spool, spread: Spread | None) -> Iterator[Survey]:
    def suits_a_worker(task: list[Survey]) -> bool:
        return all(
            x.file.stamp and (x.file.may_cut or x.file.size < _MOST_COPIED_BYTES) for x in task
        )

    own = [task for task in tasks if not (spread and suits_a_worker(task))]
    for task, answer in spread(list(filter(suits_a_worker, tasks))) if spread else ():
        if answer is None:
            own.append(task)
        else:
            offset, _ = spool.store(answer[1])
            yield from (_moved(survey, offset) for survey in answer[0])
    for task in own:
        for survey in task:
            survey.make(spool.store)
            yield survey


def _moved(survey: Survey, offset: int) -> Survey:
    def move(extent: Extent) -> Extent:
        return extent[0] + offset, extent[1]

    parts = [
        Part(rows, excess, move(excesses), place if isinstance(place, Block) else move(place))
        for rows, excess, excesses, place in survey.parts
    ]
    return replace(survey, parts=parts)
