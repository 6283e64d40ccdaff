"""Which files the inputs name: folders walked, patterns matched, and each file found once."""

import heapq
import os
import posixpath
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from fnmatch import fnmatchcase
from itertools import dropwhile
from pathlib import Path
from urllib.parse import unquote

from pyarrow.fs import FileSelector, FileType

from ghmt_dist.corpus.folder import RunFolder
from ghmt_dist.corpus.lines import printable
from ghmt_dist.corpus.storage import Location, Where
from ghmt_dist.errors import GhmtError

_WILDCARD = re.compile(r"[*?\[]")
_PARTITION = re.compile(r"(\w[\w .%-]*)=(.*)", re.DOTALL)
_NULL_PARTITION = "__HIVE_DEFAULT_PARTITION__"
_RUN_MARK = b'"format": "ghmt run"'


@dataclass(frozen=True)
class Listing:
    files: list[Location]
    #: The paths of the files that were named outright, and not through a folder or a pattern.
    named: set[str]
    #: The run folders that were met and left out, other than the output.
    runs: list[Location]


@dataclass(frozen=True)
class _Entry:
    name: str
    is_folder: bool
    is_link: bool = False


def find_files(
    inputs: Where | Iterable[Where], output: Location | None = None, site: bool = False
) -> Listing:
    """The files of these paths, folders and patterns, in order, less the run folder `output`.

    A file comes twice only if it is named outright twice. In a `site`, names that start
    with `_` are content, as `_posts` and `_index.md` are.
    """
    given = [inputs] if isinstance(inputs, Location | str | os.PathLike) else list(inputs)
    if not given:
        raise GhmtError("there is no input; name a file, a folder or a pattern")
    own = _Output(output)
    listing, walked, taken = Listing([], set(), []), set[str](), set[str]()
    for where in given:
        location = Location.of("/dev/stdin" if where == "-" else where)
        kind, real = location.kind(), _real(location)
        # As when the shell expands `corpus/*`, once the run is in `corpus/run`.
        if own.holds(real) or (len(given) > 1 and real == own.root):
            raise GhmtError(f"cannot read {location}: it is the output")
        if kind in (FileType.Directory, FileType.NotFound):
            _refuse_dangling(location)
            base, pattern = (location, []) if kind == FileType.Directory else _split(location)
            walk = _Walk(base, pattern, own, "." if site else "._")
            found = walk.files()
            if not found:
                exists = walk.matched if pattern else kind == FileType.Directory
                cause = "it holds no files" if exists else "there is no such file"
                cause = "it is the output" if walk.met_output else cause
                raise GhmtError(f"cannot read {location}: {cause}")
            listing.files.extend(file for path, file in found.items() if path not in taken)
            listing.runs.extend(walk.runs)
            walked.update(found)
            taken.update(found)
        elif real not in walked:
            listing.files.append(location)
            listing.named.add(location.path)
            taken.add(real)
    return listing


def partition_values(file: Location) -> dict[str, str | None]:
    """The columns that Hive keeps in folders' names: `lang=es/year=2024/part-0.parquet`."""
    # Not the folders above the working folder, which the user did not name.
    named = sum(part not in ("", ".") for part in file.name.split("/"))
    matches = map(_PARTITION.fullmatch, file.path.split("/")[-named:-1])
    return {
        _unescape(match[1]): None if match[2] == _NULL_PARTITION else _unescape(match[2])
        for match in matches
        if match
    }


class _Output:
    """The job's own run folder."""

    def __init__(self, root: Location | None) -> None:
        self.root = _real(root) if root else None
        folders = [RunFolder(root)] if root else []
        self._parts = tuple(
            _real(part) + "/"
            for folder in folders
            for part in (folder.manifest, folder.translations, folder.timings)
        )

    def covers(self, real: str) -> bool:
        return self.root is not None and f"{real}/".startswith(f"{self.root}/")

    def holds(self, real: str) -> bool:
        """Whether this real path is one of the run's own files or folders."""
        return f"{real}/".startswith(self._parts)


class _Walk:
    """What a pattern matches below a folder. A folder that it matches is read at any depth."""

    def __init__(self, base: Location, pattern: list[str], output: _Output, hidden: str) -> None:
        """A name that starts with one of the characters in `hidden` is left out."""
        self._hidden = hidden
        self._base, self._pattern, self._output = base, pattern, output
        self._list = _list_disk if base.is_local else _list_store(base)
        self.matched = self.met_output = False
        self.runs: list[Location] = []

    def files(self) -> dict[str, Location]:
        """The files in order, by their real paths."""
        start = _real(self._base)
        # Paths through no link are taken first, so a file keeps its own name where it can.
        todo = [(False, tuple[str, ...](), 0, True, start, self._base)]
        seen, found = set[tuple[str, int]](), []
        while todo:
            linked, order, step, is_folder, real, location = heapq.heappop(todo)
            if (real, step) in seen:
                continue
            seen.add((real, step))
            self.matched |= step == len(self._pattern)
            if self._output.holds(real):
                self.met_output = True
            elif not is_folder and self._output.covers(real) and not self._output.covers(start):
                # The run is new. What its folder holds may be meant as input; an empty log is not.
                if location.size():
                    raise GhmtError(
                        f"{location} is part of the input, but lies in the run folder, which is"
                        " never read; choose a new folder for the run"
                    )
            elif not is_folder:
                found.append((order, real, location))
            else:
                entries = self._list(location)
                if real != start and self._leaves_out(location, real, entries, step):
                    continue
                if self._pattern[step : step + 1] == ["**"] and step + 1 < len(self._pattern):
                    heapq.heappush(todo, (linked, (*order, ""), step + 1, True, real, location))
                for entry, after in self._matching(entries, step):
                    child, target = location / entry.name, posixpath.join(real, entry.name)
                    if entry.is_link:
                        _refuse_dangling(child)
                        target = _real(child)
                        if Path(real).is_relative_to(target):
                            continue  # A loop.
                    rank = (linked or entry.is_link, (*order, entry.name))
                    heapq.heappush(todo, (*rank, after, entry.is_folder, target, child))
        return {real: file for _, real, file in sorted(found, key=lambda x: x[0])}

    def _matching(self, entries: list[_Entry], step: int) -> Iterator[tuple[_Entry, int]]:
        """The entries that this step of the pattern takes, each with its next step."""
        last = len(self._pattern)
        part = self._pattern[step] if step < last else "*"
        after = step if part == "**" and step + 1 < last else min(step + 1, last)
        # Brackets in a name that is there, such as `datos [2024]`, are no pattern.
        literal = [entry for entry in entries if entry.name == part and "*" not in part]
        for entry in literal or [entry for entry in entries if fnmatchcase(entry.name, part)]:
            is_shown = part[0] in "._" or not _is_hidden(entry, self._hidden)
            if is_shown and (entry.is_folder or after == last):
                yield entry, after

    def _leaves_out(self, folder: Location, real: str, entries: list[_Entry], step: int) -> bool:
        """Whether this is a run folder, whose exports and notes are no part of the corpus."""
        run, names = RunFolder(folder), {entry.name for entry in entries}
        if real == self._output.root:
            is_run = bool(names & {run.manifest.basename, run.translations.basename})
            self.met_output |= is_run
            return is_run
        if step < len(self._pattern) and not _WILDCARD.search(self._pattern[step]):
            return False  # As in `runs/*/translations`, which asks for what runs hold.
        is_run = _Entry(run.manifest.basename, False) in entries and (
            _RUN_MARK in run.manifest.read(64)
        )
        if is_run and folder not in self.runs:
            self.runs.append(folder)
        return is_run


def _split(location: Location) -> tuple[Location, list[str]]:
    """The folder before the first wildcard, and the steps of the pattern after it."""
    parts = location.name.rstrip("/").split("/")
    rest = list(dropwhile(lambda part: not _WILDCARD.search(part), parts))
    path, *pattern = location.path.rsplit("/", sum(part not in ("", ".") for part in rest))
    fixed = parts[: len(parts) - len(rest)]
    return Location(location.fs, path or "/", "/" if fixed == [""] else "/".join(fixed)), pattern


def _list_disk(folder: Location) -> list[_Entry]:
    """Arrow's listing leaves dangling links out, and does not tell links from what they name."""
    with folder.explain("list"):
        try:
            with os.scandir(folder.path) as found:
                return [_disk_entry(entry) for entry in found]
        except (FileNotFoundError, NotADirectoryError):
            return []


def _disk_entry(entry: os.DirEntry[str]) -> _Entry:
    if not entry.is_symlink():
        return _Entry(entry.name, entry.is_dir())
    # A dangling link may have named a folder, so it is met wherever a folder would be.
    return _Entry(entry.name, os.path.isdir(entry) or not os.path.exists(entry), True)  # noqa: PTH110, PTH112


def _list_store(base: Location) -> Callable[[Location], list[_Entry]]:
    """One recursive listing. Arrow's GCS client shows a subfolder only if it has a marker."""
    with base.explain("list"):
        infos = base.fs.get_file_info(FileSelector(base.path, allow_not_found=True, recursive=True))
    folders = defaultdict[str, set[_Entry]](set)
    for info in infos:
        if info.type != FileType.Directory:
            *parents, name = info.path.removeprefix(base.path).strip("/").split("/")
            path = base.path
            for parent in parents:
                folders[path].add(_Entry(parent, True))
                path = posixpath.join(path, parent)
            folders[path].add(_Entry(name, False))
    return lambda folder: list(folders[folder.path])


def _is_hidden(entry: _Entry, hidden: str) -> bool:
    """Such as `.git` and `_SUCCESS`, but not the partition `_year=2024`."""
    is_partition = entry.is_folder and _PARTITION.fullmatch(entry.name)
    return entry.name.startswith(tuple(hidden)) and not is_partition


def _refuse_dangling(location: Location) -> None:
    path = Path(location.path)
    if location.is_local and os.path.islink(path) and not os.path.exists(path):  # noqa: PTH110, PTH114
        raise GhmtError(
            f"cannot read {location}: it is a link to {printable(str(path.readlink()))}, which"
            " leads to no file; restore what it names, or delete the link"
        )


def _real(location: Location) -> str:
    return os.path.realpath(location.path) if location.is_local else location.path


def _unescape(text: str) -> str:
    return printable(unquote(text, errors="surrogateescape"))
