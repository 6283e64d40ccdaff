"""Temporary files, which keep the input out of memory."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Self

from ghmt_dist.errors import GhmtError

#: The offset and size of some bytes in a spool.
Extent = tuple[int, int]


class Spool:
    """A file in TMPDIR that has no name, and so goes when it is closed or the process dies."""

    def __init__(self) -> None:
        with _explained():
            self.file = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.file.close()

    def store(self, data: bytes) -> Extent:
        offset, rest = self.file.tell(), memoryview(data)
        with _explained():
            while rest:
                rest = rest[self.file.write(rest) :]
        return offset, len(data)

    def load(self, extent: Extent) -> bytes:
        return os.pread(self.file.fileno(), extent[1], extent[0])


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise GhmtError(
            f"cannot keep a copy of the input in {tempfile.gettempdir()}:"
            f" {error.strerror}; point TMPDIR at a disk with more room"
        ) from error
