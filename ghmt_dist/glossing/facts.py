"""Read a `language.toml` one fact at a time, and refuse any that has the wrong shape."""

import re
from pathlib import Path
from typing import Any, Final

from ghmt_dist.errors import GhmtError
from ghmt_dist.settings import read_toml, unknown_name
from ghmt_dist.tree import Pos

#: The fields of a row that are checked. A template may refer to the groups of its row's pattern.
PATTERN: Final = "pattern"
TEMPLATE: Final = "template"
POS: Final = "part of speech"

#: A folder may state these, and need not: analysis does the same for every language.
_ALWAYS_TRUE: Final = ("ambiguous_clitics", "cut_contractions", "doubtful_tags", "hyphenated_words")
_NEVER: Final = "(?!)"
_POS_NAMES: Final = [pos.value for pos in Pos]


class Facts:
    """A fact that the file does not state is false or empty."""

    def __init__(self, path: Path) -> None:
        self._path: Final = path
        self._stated: Final[dict[str, Any]] = read_toml(path) if path.exists() else {}
        #: The names that have been asked for.
        self.known: Final[list[str]] = []

    def flag(self, name: str) -> bool:
        return bool(self._value(name, False, "true or false"))

    def word(self, name: str, default: str = "") -> str:
        return str(self._value(name, default, "a string"))

    def sequence(self, name: str, length: int = 0) -> list[str]:
        """Words in their order. With a `length`, there are that many or none."""
        words = str(self._value(name, "", "one string of words parted by spaces")).split()
        if words and length and len(words) != length:
            raise self._error(name, f"has {len(words)} words; it must have {length}")
        return words

    def words(self, name: str) -> frozenset[str]:
        return frozenset(self.sequence(name))

    def strings(self, name: str) -> list[str]:
        return [self._string(name, item) for item in self._value(name, [], "a list of strings")]

    def table(self, name: str, length: int = 0) -> dict[str, str]:
        """With a `length`, each value is that many words."""
        table: dict[str, str] = {}
        for key, value in self._value(name, {}, "a table").items():
            table[key] = self._string(f"{name}.{key}", value)
            if length and len(table[key].split(" ")) != length:
                raise self._error(f"{name}.{key}", f"is {value!r}; it must be {length} words")
        return table

    def choices(self, name: str, allowed: list[str]) -> dict[str, str]:
        table = self.table(name)
        for key, value in table.items():
            if value not in allowed:
                raise self._error(
                    f"{name}.{key}", f"has an {unknown_name('value', value, allowed)}"
                )
        return table

    def pattern(self, name: str) -> re.Pattern[str]:
        return self._compiled(name, self.word(name, _NEVER), re.VERBOSE)

    def rows(self, name: str, fields: list[str]) -> list[list[str]]:
        return [self._row(name, row, fields) for row in self._value(name, [], "a list of rows")]

    def keyed_rows(self, name: str, fields: list[str]) -> dict[str, list[str]]:
        table = self._value(name, {}, "a table")
        return {key: self._row(f"{name}.{key}", row, fields) for key, row in table.items()}

    def refuse_unknown(self) -> None:
        for name in self._stated:
            if name not in self.known and name not in _ALWAYS_TRUE:
                raise GhmtError(f"{self._path}: {unknown_name('fact', name, self.known)}")

    def _value(self, name: str, default: object, shape: str) -> Any:
        self.known.append(name)
        value = self._stated.get(name, default)
        if type(value) is not type(default):
            raise self._error(name, f"is {value!r}; it must be {shape}")
        return value

    def _string(self, name: str, value: object) -> str:
        if not isinstance(value, str):
            raise self._error(name, f"has {value!r} where it needs a string")
        return value

    def _row(self, name: str, value: object, fields: list[str]) -> list[str]:
        if not isinstance(value, list) or len(value) != len(fields):
            raise self._error(name, f"has {value!r} where it needs [{', '.join(fields)}]")
        row = [self._string(name, item) for item in value]
        for field, text in zip(fields, row, strict=True):
            if field == TEMPLATE:
                self._check_template(name, row[fields.index(PATTERN)], text)
            elif field == POS and text not in _POS_NAMES:
                raise self._error(name, f"has an {unknown_name(POS, text, _POS_NAMES)}")
        return row

    def _check_template(self, name: str, pattern: str, template: str) -> None:
        compiled = self._compiled(name, pattern, 0)
        try:
            compiled.sub(template, "")
        except (re.error, IndexError) as error:
            problem = f"has the template '{template}', which does not fit '{pattern}': {error}"
            raise self._error(name, problem) from error

    def _compiled(self, name: str, pattern: str, flags: int) -> re.Pattern[str]:
        try:
            return re.compile(pattern, flags)
        except (re.error, OverflowError) as error:
            raise self._error(name, f"has a bad regular expression '{pattern}': {error}") from error

    def _error(self, name: str, problem: str) -> GhmtError:
        return GhmtError(f"{self._path}: {name} {problem}")
