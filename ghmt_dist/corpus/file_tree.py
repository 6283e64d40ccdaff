"""Write a run's whole files back as a tree, under the names that they had."""

import posixpath
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, takewhile
from pathlib import Path, PurePosixPath

from pyarrow.fs import FileType

from ghmt_dist.corpus.formats import plain_name
from ghmt_dist.corpus.manifest import Source
from ghmt_dist.corpus.run import Run
from ghmt_dist.corpus.storage import Location, Where
from ghmt_dist.errors import GhmtError
from ghmt_dist.text.documents.kinds import Html, whole_file

_ELSEWHERE = "choose another folder for --to"


@dataclass(frozen=True)
class Exported:
    files: int
    #: The inputs that were not translated, and so have no file, each with the reason.
    rejected: dict[str, str]


def export_files(run: Run, to: Where) -> Exported:
    """Write each file's translation below `to`, at its path from the folder that held them all.

    Nothing is written unless every file can be. No file with other content is replaced.
    """
    sources = run.manifest.inputs
    if other := next((source for source in sources if source.format != "file"), None):
        raise GhmtError(
            f"{run.folder.root} holds the rows of {other.name}, and --to writes whole files;"
            " translate with --input-format file, or export without --to"
        )
    root = Location.of(to)
    targets = [root / path for path in _relative_paths(sources)]
    rejected: dict[str, str] = {}
    new = set[int]()
    for row, (data, reason) in enumerate(_contents(run)):
        if data is None:
            rejected[sources[row].name] = reason
        elif _is_new(targets[row], root, data):
            new.add(row)
    for row, (data, _) in enumerate(_contents(run)):
        if data is not None and row in new:
            target = targets[row]
            folder = Location(
                target.fs, posixpath.dirname(target.path), posixpath.dirname(target.name)
            )
            folder.make_folder()
            target.write(data, folder)
    return Exported(len(targets) - len(rejected), rejected)


def _contents(run: Run) -> Iterator[tuple[bytes | None, str]]:
    tables = run.tables(["file", "translation", "status", "reason"])
    for row in chain.from_iterable(table.to_pylist() for table in tables):
        if row["status"] == "rejected":
            yield None, row["reason"]
            continue
        # A page names its own encoding, and has entities for what that lacks.
        is_page = isinstance(whole_file(plain_name(row["file"]), ""), Html)
        encoding = run.manifest.encoding if is_page else "utf-8"
        yield row["translation"].encode(encoding, "xmlcharrefreplace"), ""


def _relative_paths(sources: list[Source]) -> list[str]:
    """From the deepest folder that holds every input, with no step that leads upward."""
    paths = [
        [
            part
            for part in PurePosixPath(posixpath.normpath(plain_name(source.name))).parts
            if part.strip("/") not in ("", "..")
        ]
        for source in sources
    ]
    steps = zip(*(path[:-1] for path in paths), strict=False)
    shared = len(list(takewhile(lambda names: len(set(names)) == 1, steps)))
    taken: dict[str, Source] = {}
    for source, path in zip(sources, paths, strict=True):
        first = taken.setdefault(name := "/".join(path[shared:]), source)
        if (first.sha256, first.name) != (source.sha256, source.name):
            raise GhmtError(
                f"{first.name} and {source.name} would both be written as {name};"
                " give them separate runs"
            )
    return ["/".join(path[shared:]) for path in paths]


def _is_new(target: Location, root: Location, data: bytes) -> bool:
    """False if it is there already. Raises if writing it would leave `root`, or lose a file."""
    if target.is_local:
        path = Path(target.path)
        if not path.resolve().is_relative_to(Path(root.path).resolve()):
            raise GhmtError(f"a link leads {target} out of {root}; remove it, or {_ELSEWHERE}")
        if blocker := next((p for p in path.parents if p.exists() and not p.is_dir()), None):
            raise GhmtError(f"cannot write {target}: {blocker} is not a folder; {_ELSEWHERE}")
    kind = target.kind()
    if kind == FileType.NotFound:
        return True
    if kind != FileType.File or target.size() != len(data) or target.read() != data:
        raise GhmtError(
            f"{target} is there already, and export replaces neither an input nor any other file;"
            f" {_ELSEWHERE}, or delete what an earlier export wrote"
        )
    return False
