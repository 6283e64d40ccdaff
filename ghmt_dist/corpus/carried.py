"""The input's other columns, on their way to the run. Each gets one type for all the files."""

import marshal
from collections.abc import Callable, Iterable, Sequence

import pyarrow as pa

from ghmt_dist.corpus.columns import OURS, Array, common_type, conform, passed_names
from ghmt_dist.corpus.formats import Piece
from ghmt_dist.corpus.json_records import JsonColumns, Record, json_array, other_keys
from ghmt_dist.corpus.lines import printable

# Keeps the input's column names apart from ours until all of them are known.
_PREFIX = "input:"
_RECORDS = "records"
_OTHER_KEYS = "other_keys"

#: The columns that the folders of a file give it.
Partition = dict[str, str | None]


def stored_columns(piece: Piece, partition: Partition) -> dict[str, Array]:
    """A piece's other columns, before their types are settled."""
    if piece.records:
        records = map(marshal.dumps, _partitioned_records(piece, partition))
        return {_RECORDS: pa.array(records, pa.large_binary())}
    return {_PREFIX + name: values for name, values in _partitioned(piece, partition).items()}


class SeenColumns:
    """The types that each column has had, in some consecutive pieces."""

    def __init__(self) -> None:
        self.kinds: dict[str, dict[pa.DataType, None]] = {}
        self.json = JsonColumns()
        #: Whether some records had so many keys that `json` has missed values.
        self.is_partial = False

    def add(self, piece: Piece, partition: Partition) -> None:
        if piece.records:
            for key in self.json.add(_partitioned_records(piece, partition)):
                self.kinds.setdefault(key, {})
        else:
            for name, values in _partitioned(piece, partition).items():
                self.kinds.setdefault(name, {})[values.type] = None

    def merge(self, later: "SeenColumns") -> None:
        for name, kinds in later.kinds.items():
            self.kinds.setdefault(name, {}).update(kinds)
        self.json.merge(later.json)
        self.is_partial |= later.json.overflowed


class CarriedColumns:
    """Settles the types, and then gives the `columns` of each stored table."""

    def __init__(
        self, seen: SeenColumns, stored: Callable[[], Iterable[pa.Table]], added: Iterable[str]
    ) -> None:
        """`added` names the columns of translations that the run has beside its usual ones.

        `stored` reads the whole input again, which is rarely needed.
        """
        json = JsonColumns() if seen.is_partial else seen.json
        for table in stored() if seen.is_partial else ():
            json.add(_records(table))
        self._json_types, self._overflowed = json.types(), json.overflowed
        for key, kind in self._json_types.items():
            seen.kinds[key][kind] = None
        self._types = {name: common_type(kinds) for name, kinds in seen.kinds.items() if kinds}
        # A wider type may still not hold every value, as a float cannot hold 2**60 + 1.
        widened = [
            name
            for name, kind in self._types.items()
            if kind != pa.string() and len(seen.kinds[name].keys() - {pa.null()}) > 1
        ]
        for table in stored() if widened else ():
            records = _records(table)
            for name in widened:
                try:
                    self._column(table, records, name)
                except pa.ArrowException:
                    self._types[name] = pa.string()
        names = passed_names(map(printable, self._types), [*OURS, *map(str.lower, added)])
        self._names = {name: names[printable(name)] for name in self._types}
        self._other_keys = _OTHER_KEYS
        while self._other_keys in map(str.lower, names.values()):
            self._other_keys += "_"

    def columns(self, table: pa.Table) -> dict[str, Array]:
        records = _records(table)
        columns = {self._names[name]: self._column(table, records, name) for name in self._types}
        if self._overflowed:
            columns[self._other_keys] = other_keys(records or [{}] * len(table), self._json_types)
        return columns

    def _column(self, table: pa.Table, records: list[Record], name: str) -> Array:
        kind = self._types[name]
        if records and name in self._json_types:
            own = kind if kind == pa.string() else self._json_types[name]
            return conform(json_array([record.get(name) for record in records], own), kind)
        if not records and table.schema.get_field_index(_PREFIX + printable(name)) >= 0:
            return conform(table[_PREFIX + printable(name)], kind)
        return pa.array([None] * len(table), kind)


def _partitioned(piece: Piece, partition: Partition) -> dict[str, Array]:
    """A file's own column wins over its folder's."""
    columns = dict(piece.others)
    for name, value in partition.items():
        columns.setdefault(name, pa.repeat(pa.scalar(value, pa.string()), len(piece.texts)))
    return columns


def _partitioned_records(piece: Piece, partition: Partition) -> Sequence[Record]:
    if not partition:
        return piece.records
    return [
        record | {key: value for key, value in partition.items() if key not in record}
        for record in piece.records
    ]


def _records(table: pa.Table) -> list[Record]:
    stored = table[_RECORDS].to_pylist() if _RECORDS in table.column_names else []
    return [marshal.loads(record) for record in stored]
