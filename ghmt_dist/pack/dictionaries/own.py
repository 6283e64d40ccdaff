"""The dictionaries that people write themselves, which can be used with no build."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TypeAlias

from ghmt_dist.errors import GhmtError
from ghmt_dist.glossing.entries import ANY_POS, MOST_ADDED, Entry, numbered_lines
from ghmt_dist.pack.dictionaries.formats import GENERAL, format_of
from ghmt_dist.pack.dictionaries.tsv import read_tsv
from ghmt_dist.shipped import read_text

Files: TypeAlias = "str | os.PathLike[str] | Iterable[str | os.PathLike[str]]"

_MOST_BYTES = 20_000_000


def load_dictionary(files: Files) -> dict[str, str]:
    """The entries of one file or several, as the setting `dictionary` holds them."""
    merged: dict[str, Entry] = {}
    for path in _paths(files):
        _check_quick(path)
        entries = [entry for _, entry in numbered_entries(path)]
        if not entries:
            raise GhmtError(f"{path} holds no entry; add a line such as `tiempo N weather`")
        for entry in entries:
            key = f"{entry.lemma} {entry.pos or ANY_POS}"
            merged[key] = merged[key].joined(entry) if key in merged else entry
        if len(merged) > MOST_ADDED:
            raise _too_large(path, f"brings the entries to over {MOST_ADDED:,}")
    return {key: entry.english for key, entry in merged.items()}


def numbered_entries(path: Path) -> Iterator[tuple[int, Entry]]:
    """Each entry of a table or a Matador file, with the number of its line."""
    if format_of(path) == "tsv" or _is_table(path):
        yield from read_tsv(path)
        return
    for number, line in numbered_lines(path):
        if not isinstance(line, Entry):
            raise GhmtError(
                f"{path}:{number}: this is a rule, and only entries work without a build; "
                f"use `ghmt pack build --dictionary {path} -o DIR`"
            )
        yield number, line


def _paths(files: Files) -> list[Path]:
    names = list(files) if isinstance(files, Iterable) and not isinstance(files, str) else [files]
    for name in names:
        if not isinstance(name, str | os.PathLike):
            raise GhmtError(f"dictionary is {name!r}; it must be a path, paths or a mapping")
    return [Path(name) for name in names if isinstance(name, str | os.PathLike)]


def _is_table(path: Path) -> bool:
    """A spreadsheet saves tab-separated text as .txt. Only there does a cell hold a space."""
    lines = [line.strip() for line in read_text(path).split("\n")]
    tabbed = [line for line in lines if "\t" in line and not line.startswith("#")]
    spaced = [line for line in lines if line and "\t" not in line and not line.startswith("#")]
    is_matador = all(_is_matador(line) for line in tabbed)
    return len(tabbed) > len(spaced) and not is_matador


def _is_matador(line: str) -> bool:
    fields = line.split()
    return len(fields) == 3 and fields[1].isupper() and fields[1] in line.split("\t")


def _check_quick(path: Path) -> None:
    if format_of(path) in GENERAL:
        raise _too_large(path, "is a published dictionary, which takes long to read")
    if path.is_file() and path.stat().st_size > _MOST_BYTES:
        raise _too_large(path, f"has over {_MOST_BYTES:,} bytes")


def _too_large(path: Path, why: str) -> GhmtError:
    return GhmtError(
        f"{path} {why}; build it into a pack with `ghmt pack build --dictionary {path} -o DIR`, "
        "and use that with --pack DIR"
    )
