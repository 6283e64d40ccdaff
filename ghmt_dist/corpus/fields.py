"""Finding the columns that the user names in a record: `title`, `meta.summary`, `reviews.text`."""

import json
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from ghmt_dist.corpus.lines import KEEP_BYTES, Fault, find_fault

#: What a row has in one column: a text, or a list of them.
Value = str | tuple[str | None, ...] | None

_MISSING = object()


class Cells(NamedTuple):
    """What there is to translate in a row."""

    #: One for each named column.
    values: tuple[Value, ...]
    #: What the language column says.
    label: str | None = None


class Fields:
    """Takes the `columns` to translate, and the language's, out of one record after another."""

    def __init__(self, columns: Sequence[str], language_column: str | None, encoding: str) -> None:
        self.columns, self.language_column = list(columns), language_column
        self.names = [*columns, *filter(None, [language_column])]
        self._encoding = encoding
        #: The columns that have held a list.
        self.lists: set[str] = set()
        #: Those that a record has had.
        self.found: set[str] = set()

    def cells(self, record: Mapping[str, Any], first: Any = ...) -> tuple[Cells, Fault | None]:
        """`first` is the first column's text, if it has been taken out of the record already."""
        found = [self._take(record, name) for name in self.columns[first is not ... :]]
        names = self.columns or ["text"]
        if first is not ...:
            found.insert(0, first)
            self.found.add(names[0])
        label = self._take(record, self.language_column) if self.language_column else None
        values = []
        for name, value in zip(names, found, strict=True):
            items = value if isinstance(value, list) else [value]
            if any(isinstance(item, list | dict) for item in items):
                remedy = "Pick a column of text with --column; name a nested one as in meta.title."
                return Cells((None,)), Fault(f"{name} is not text", remedy)
            texts = tuple(map(_text, items))
            if fault := find_fault(joined(texts) or "", self._encoding):
                return Cells((None,)), Fault(f"{name} is {fault.reason}", fault.remedy)
            if isinstance(value, list):
                self.lists.add(name)
            values.append(texts if isinstance(value, list) else texts[0])
        return Cells(tuple(values), label if isinstance(label, str) else None), None

    def missing(self) -> list[str]:
        """The names that no record has had."""
        return [name for name in self.names if name not in self.found]

    def _take(self, record: Mapping[str, Any], name: str) -> Any:
        value = _find(record, name)
        if value is _MISSING:
            return None
        self.found.add(name)
        return value


def joined(value: Value) -> str | None:
    """A list as one text, with a line for each item."""
    return "\n".join(item or "" for item in value) if isinstance(value, tuple) else value


def english_name(column: str) -> str:
    return f"{column}_en"


def heads(name: str) -> Iterator[str]:
    """The keys under which a name may lie, longest first: `a.b.c`, `a.b`, `a`."""
    while name:
        yield name
        name = name.rpartition(".")[0]


def matches(names: Sequence[str], wanted: Sequence[str]) -> list[int]:
    """The positions of the first wanted name that is there: as it is, or else in any case."""
    for name in wanted:
        found = [i for i, other in enumerate(names) if other == name] or [
            i
            for i, other in enumerate(names)
            if other.strip().casefold() == name.strip().casefold()
        ]
        if found:
            return found
    return []


def _find(holder: Any, name: str) -> Any:
    if isinstance(holder, list):
        found = [_find(item, name) for item in holder]
        if found and all(value is _MISSING for value in found):
            return _MISSING
        lists = (value if isinstance(value, list) else [value] for value in found)
        return [None if item is _MISSING else item for items in lists for item in items]
    if not isinstance(holder, Mapping):
        return _MISSING
    if name in holder:
        return holder[name]
    keys = [key for key in holder if isinstance(key, str)]
    for head in heads(name):
        for position in matches(keys, [head]):
            value = holder[keys[position]]
            return value if head == name else _find(value, name[len(head) + 1 :])
    return _MISSING


def _text(value: Any) -> str | None:
    if isinstance(value, bytes):
        return value.decode("utf-8", KEEP_BYTES)
    if isinstance(value, int | float):
        return json.dumps(value)
    return None if value is None else str(value)
