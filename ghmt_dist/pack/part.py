"""What a part of a pack is: a builder and its inputs, which together name its place in a cache."""

import hashlib
import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from ghmt_dist.errors import GhmtError


@dataclass(frozen=True)
class Credit:
    """Third-party data that a part is made from."""

    title: str
    licence: str


@dataclass(frozen=True, eq=False)
class Part:
    """A folder that `builder(into=folder, **inputs)` fills, the same way every time.

    An input is another part (the builder gets its folder), a file or folder (it counts by its
    content), a list or dict of inputs, or a plain value.
    """

    name: str
    #: Raised by hand when the builder would write something else from the same inputs.
    version: int
    #: "module:function", so that opening a pack imports no builder.
    builder: str
    inputs: Mapping[str, Any] = field(default_factory=dict)
    credits: tuple[Credit, ...] = ()
    #: Where there is no terminal for a bar, each tenth of its building gets a line.
    logs_progress: bool = False

    @cached_property
    def key(self) -> str:
        recipe = json.dumps([self.version, self.inputs], sort_keys=True, default=_identity)
        return f"{self.name}-{short_hash(recipe)}"

    @cached_property
    def needs(self) -> list["Part"]:
        return _parts_in(self.inputs)

    def arguments(self, store: Path) -> dict[str, Any]:
        return {name: _resolved(value, store) for name, value in self.inputs.items()}


def with_needs(parts: Iterable[Part]) -> list[Part]:
    """The parts and all that they are made from, each once and after what it needs."""
    ordered = (found for part in parts for found in (*with_needs(part.needs), part))
    return list({part.key: part for part in ordered}.values())


def short_hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def file_hash(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def file_hashes(folder: Path) -> dict[str, str]:
    """The hash of each file below a folder, less the hidden ones that editors leave behind."""
    files = (path for path in sorted(folder.rglob("*")) if path.is_file())
    return {
        path.relative_to(folder).as_posix(): file_hash(path)
        for path in files
        if not path.name.startswith(".")
    }


def _identity(value: Part | Path) -> Any:
    if isinstance(value, Part):
        return value.key
    try:
        return file_hashes(value) if value.is_dir() else file_hash(value)
    except OSError as error:
        raise GhmtError(f"cannot read {error.filename}: {error.strerror}") from error


def _parts_in(value: Any) -> list[Part]:
    if isinstance(value, Mapping):
        return _parts_in(list(value.values()))
    if isinstance(value, list | tuple):
        return [part for item in value for part in _parts_in(item)]
    return [value] if isinstance(value, Part) else []


def _resolved(value: Any, store: Path) -> Any:
    if isinstance(value, Mapping):
        return {name: _resolved(item, store) for name, item in value.items()}
    if isinstance(value, list | tuple):
        return [_resolved(item, store) for item in value]
    return store / value.key if isinstance(value, Part) else value
