"""Job files: a command's options and settings, kept as TOML."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ghmt_dist.errors import GhmtError
from ghmt_dist.settings import read_toml, unknown_name

#: Every top-level key that some command reads, with the type of its value.
KEYS: dict[str, type] = {
    "from": str,
    "pack": str,
    "glossary": str,
    "dictionary": list,
    "settings": dict,
    "inputs": list,
    "output": str,
    "column": list,
    "language_column": str,
    "input_format": str,
    "header": bool,
    "encoding": str,
    "on_bad_row": str,
    "shard_rows": int,
    "workers": int,
    "address": str,
    "tests": dict,
    "arms": dict,
    "grid": dict,
    "sweep": dict,
    "baseline": str,
    "tuning": dict,
    "ter": bool,
    "diagnostics": bool,
    "gpus": float,
}
_WANTED = {
    str: "text in quotes",
    int: "a whole number",
    float: "a number with a point, such as 1.0",
    bool: "true or false",
    list: "a list",
    dict: "a table",
}


@dataclass(frozen=True)
class JobFile:
    values: dict[str, Any] = field(default_factory=dict)
    folder: Path = Path()

    @classmethod
    def read(cls, path: Path | None) -> "JobFile":
        """The checked file at `path`, or an empty one for None."""
        if path is None:
            return cls()
        values = read_toml(path)
        for key in ("column", "dictionary"):
            if isinstance(values.get(key), str):
                values[key] = [values[key]]
        for key, value in values.items():
            if key not in KEYS:
                raise GhmtError(f"{path}: {unknown_name('key', key, KEYS)}")
            if type(value) is not KEYS[key]:
                raise GhmtError(f"{path}: {key} is {value!r}; it must be {_WANTED[KEYS[key]]}")
        if not all(isinstance(name, str) for name in values.get("column", [])):
            raise GhmtError(f"{path}: column is {values['column']!r}; put each name in quotes")
        return cls(values, path.parent)

    def locate(self, name: object) -> str:
        """A path or URL that the file names. Relative paths start at the file's own folder."""
        if not isinstance(name, str):
            raise GhmtError(f"the job file has {name!r} for a path; write it in quotes")
        return name if "://" in name else str(self.folder / Path(name).expanduser())

    def paths(self, names: list[object]) -> list[Path]:
        return [Path(self.locate(name)) for name in names]

    def path(self, key: str) -> Path | None:
        return Path(self.locate(self.values[key])) if key in self.values else None
