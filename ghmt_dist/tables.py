"""Read-only tables and n-gram models, mapped from disk so that processes share one copy."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, Final

import kenlm
import lmdb

_LONGEST_KEY: Final = 511  # LMDB's limit, in bytes
_OPEN: Final[dict[tuple[int, int], Any]] = {}


def write_table(path: Path, rows: Mapping[str, str]) -> None:
    pairs = sorted((key.encode(), value.encode()) for key, value in rows.items())
    room = 2**20 + 4 * sum(len(key) + len(value) + 16 for key, value in pairs)
    with (
        lmdb.open(str(path), subdir=False, lock=False, map_size=room, mode=0o644) as store,
        store.begin(write=True) as transaction,
    ):
        fitting = (pair for pair in pairs if 0 < len(pair[0]) <= _LONGEST_KEY)
        transaction.cursor().putmulti(fitting, append=True)


def _mapped(path: Path) -> Any:
    """LMDB lets a process open a file only once, and packs share files through hard links."""
    status = path.stat()
    identity = (status.st_dev, status.st_ino)
    if identity not in _OPEN:
        _OPEN[identity] = lmdb.open(str(path), subdir=False, readonly=True, lock=False)
    return _OPEN[identity]


class Table:
    def __init__(self, path: Path) -> None:
        self._transaction = _mapped(path).begin()
        self._get = self._transaction.get

    def get(self, key: str) -> str:
        """The value, or an empty string for a key that the table lacks."""
        encoded = key.encode()
        if not 0 < len(encoded) <= _LONGEST_KEY:
            return ""
        value: bytes = self._get(encoded, b"")
        return value.decode()

    def keys_from(self, prefix: str, most: int) -> list[str]:
        """The first keys that start with `prefix`."""
        encoded, cursor = prefix.encode(), self._transaction.cursor()
        keys: list[str] = []
        found = 0 < len(encoded) <= _LONGEST_KEY and cursor.set_range(encoded)
        while found and len(keys) < most and cursor.key().startswith(encoded):
            keys.append(cursor.key().decode())
            found = cursor.next()
        return keys

    def items(self) -> Iterator[tuple[str, str]]:
        for key, value in self._transaction.cursor():
            yield key.decode(), value.decode()


class ExtendedTable(Table):
    """A table with more rows in memory.

    A key that both have gives the file's value or, with a `joiner`, the two values joined.
    """

    def __init__(self, path: Path, more: dict[str, str], joiner: str = "") -> None:
        super().__init__(path)
        self._more = more
        self._joiner = joiner

    def get(self, key: str) -> str:
        value, more = super().get(key), self._more.get(key, "")
        return value + self._joiner + more if value and more and self._joiner else value or more


def open_kenlm(path: Path) -> Any:
    config = kenlm.Config()
    config.load_method = kenlm.LoadMethod.LAZY
    config.show_progress = False
    return kenlm.Model(str(path), config)
