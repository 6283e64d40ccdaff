"""Reading line-aligned texts side by side: translations, references and sources."""

import os
import shutil
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from uuid import uuid4

from pyarrow.fs import FileType

from ghmt_dist.corpus.input_file import text_lines
from ghmt_dist.corpus.run import Run
from ghmt_dist.corpus.storage import Location, Where
from ghmt_dist.errors import GhmtError

_BATCH = 2000


def lines_of(where: Where) -> Iterator[str]:
    """A run's translations, or a text file's lines as `ghmt translate` would read them."""
    location = Location.of("/dev/stdin" if str(where) == "-" else where)
    return Run(location).lines() if location.kind() == FileType.Directory else text_lines(location)


def aligned(paths: Sequence[Where]) -> Iterator[list[list[str]]]:
    """The next lines of every text, a batch at a time. All must have the same number of lines."""
    streams = [lines_of(path) for path in paths]
    done = 0
    while any(batch := [list(islice(stream, _BATCH)) for stream in streams]):
        for path, lines, stream in zip(paths, batch, streams, strict=True):
            if len(lines) != len(batch[0]):
                first = done + len(batch[0]) + sum(1 for _ in streams[0])
                other = done + len(lines) + sum(1 for _ in stream)
                raise GhmtError(
                    f"{Location.of(paths[0])} has {first} lines and {Location.of(path)} has"
                    f" {other}; they must match line for line, blank lines included"
                )
        done += len(batch[0])
        yield batch
    if not done:
        raise GhmtError(f"{Location.of(paths[0])} has no lines")


def read_aligned(paths: Sequence[Where], most_lines: int) -> list[list[str]]:
    """The whole of each text."""
    texts: list[list[str]] = [[] for _ in paths]
    for batch in aligned(paths):
        for text, lines in zip(texts, batch, strict=True):
            text += lines
        if len(texts[0]) > most_lines:
            raise GhmtError(
                f"{Location.of(paths[0])} has over {most_lines:,} lines, which is the limit here;"
                " a few thousand are enough"
            )
    return texts


def short_names(paths: Sequence[Where]) -> list[str]:
    """The files' own names if those tell them apart, or else the paths as they were given."""
    locations = list(map(Location.of, paths))
    names = [location.basename for location in locations]
    return names if len(set(names)) == len(names) else list(map(str, locations))


def write_whole(path: Path, text: str) -> None:
    """The file appears whole or not at all, and one that is there stays until then."""
    Location.of(path.parent).make_folder()
    with Location.of(path).explain("write"):
        path = path.expanduser()
        if path.exists() and not path.is_file():  # a pipe or a device
            path.write_bytes(text.encode())
            return
        target = path.resolve()
        draft = target.with_name(f".{uuid4().hex}")
        try:
            with draft.open("wb") as file:
                file.write(text.encode())
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
