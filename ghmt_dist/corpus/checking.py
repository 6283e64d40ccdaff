"""A file's pieces as rows of a run: their faults, their texts to translate, and their table."""

import marshal
from collections import ChainMap
from collections.abc import Sequence
from operator import length_hint
from typing import Any

import numpy as np
import pyarrow as pa

from ghmt_dist.corpus.carried import stored_columns
from ghmt_dist.corpus.cutting import Sizes
from ghmt_dist.corpus.fields import Cells, Fields, heads, joined, matches
from ghmt_dist.corpus.formats import Piece, python_values
from ghmt_dist.corpus.input_file import InputFile
from ghmt_dist.corpus.lines import codec_name, find_faults
from ghmt_dist.corpus.listing import partition_values
from ghmt_dist.corpus.rows import rejected_source
from ghmt_dist.errors import GhmtError
from ghmt_dist.text.documents.kinds import MAX_FILE_CHARS
from ghmt_dist.text.pieces import MAX_LINE_CHARS

#: For each row, unless its one text is all there is to it. Empty if that is so of all.
PieceCells = Sequence[Cells | None]


class Checker:
    """Of one file's pieces."""

    def __init__(self, file: InputFile) -> None:
        self._file, reading = file, file.reading
        self._encoding = codec_name(reading.encoding)
        self._limit = MAX_FILE_CHARS if reading.format == "file" else MAX_LINE_CHARS
        self.partition = partition_values(file.location)
        self.fields = Fields(reading.columns, reading.language_column, self._encoding)

    def check(self, piece: Piece) -> PieceCells:
        """Fills in the piece's texts and its faults."""
        cells = self._cells(piece)
        piece.faults = find_faults(piece.texts, self._encoding, self._limit) | piece.faults
        return cells

    def table(self, piece: Piece, cells: PieceCells) -> pa.Table:
        """A checked piece, with its other columns as they were read."""
        texts, reasons = _sources(piece), list[str | None]([None]) * len(piece.texts)
        for i, fault in piece.faults.items():
            reasons[i] = fault.reason
        stored = [row and marshal.dumps(tuple(row)) for row in cells] or [None] * len(texts)
        ours = {
            "source": pa.array(texts, pa.string()),
            "reason": pa.array(reasons, pa.string()),
            "cells": pa.array(stored, pa.binary()),
        }
        return pa.table({**ours, **stored_columns(piece, self.partition)})

    def _cells(self, piece: Piece) -> PieceCells:
        reading = self._file.reading
        if not (piece.carried or reading.more_columns or reading.language_column):
            return ()
        texts = list(piece.texts)
        rows: list[Cells | None] = [None] * len(texts)
        for i, record in enumerate(piece.records or self._records(piece)):
            if i not in piece.faults:
                first = ... if i in piece.carried else texts[i]
                cells, fault = self.fields.cells(ChainMap(record, self.partition), first)
                if fault:
                    piece.faults[i] = fault
                else:
                    rows[i], texts[i] = cells, joined(cells.values[0])
        piece.texts = texts
        return rows

    def _records(self, piece: Piece) -> list[dict[str, Any]]:
        """A table's rows, with only the columns that the named ones may lie in."""
        have = list(piece.others)
        wanted = {have[i] for name in self.fields.names for i in matches(have, list(heads(name)))}
        try:
            columns = {name: python_values(piece.others[name]) for name in have if name in wanted}
        except UnicodeError as error:
            raise GhmtError(
                f"{self._file.location} has a nested string that is not valid UTF-8;"
                " write the file again"
            ) from error
        return [{name: columns[name][i] for name in columns} for i in range(len(piece.texts))]


def row_lengths(piece: Piece, cells: PieceCells) -> Sizes:
    """The characters to translate in each row of a checked piece."""
    lengths = np.fromiter(map(length_hint, _sources(piece)), np.int64)  # That of None is 0.
    for i, row in enumerate(cells):
        if row:
            lengths[i] = sum(len(joined(value) or "") for value in row.values)
    return lengths


def _sources(piece: Piece) -> list[str | None]:
    texts = list(piece.texts)
    for i in piece.faults:
        texts[i] = rejected_source(texts[i] or "")
    return texts
