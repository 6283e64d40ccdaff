"""Files and folders on any file system that Arrow knows, object stores among them."""

import os
import pickle
import posixpath
import re
import stat
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any
from urllib.parse import quote
from uuid import uuid4

import pyarrow as pa
from pyarrow.fs import FileSelector, FileSystem, FileType, LocalFileSystem

from ghmt_dist.corpus.lines import printable
from ghmt_dist.errors import GhmtError

# These cannot rename, and need not: an object's content appears whole or not at all.
_OBJECT_STORES = ("s3", "gcs", "abfs")
_NO_METADATA = "AWS_EC2_METADATA_DISABLED"
#: Each read of an S3 or Azure object is a request of its own, so reads are this large.
REQUEST_BYTES = 8 << 20
# Scheme, authority, path and options. A `?` that opens no `name=` is part of the path, as is a `#`.
_URL = re.compile(r"(.*?)://([^/?]*)(.*?)(\?\w+=.*)?", re.DOTALL)
_URL_MARKS = "/%!$&'()*+,;=:@"
_BARE_PERCENT = re.compile("%(?![0-9A-Fa-f]{2})")


@dataclass(frozen=True)
class Location:
    fs: FileSystem
    path: str
    #: For messages and for the `file` column: as the user wrote it, less any credentials.
    name: str

    @classmethod
    def of(cls, where: "Where") -> "Location":
        if isinstance(where, Location):
            return where
        text = os.fspath(where)
        if "://" not in text:
            return cls(LocalFileSystem(), str(Path(text).expanduser().absolute()), printable(text))
        url = _URL.fullmatch(text)
        assert url
        scheme, authority, key, options = url.groups("")
        name = printable(f"{scheme}://{authority.rpartition('@')[2]}{key}")
        # Arrow takes only strict URLs, where users paste `s3://bucket/año [1].txt`.
        escaped = quote(_BARE_PERCENT.sub("%25", key), _URL_MARKS, errors="surrogateescape")
        strict = f"{scheme}://{authority}{escaped}{options}"
        try:
            with _without_metadata_service():
                fs, path = FileSystem.from_uri(strict)
        except (OSError, UnicodeError, pa.ArrowException) as error:
            raise GhmtError(f"cannot open {name}: {str(error).replace(strict, name)}") from error
        # Arrow's own clients undo the escapes, and those that it borrows from fsspec do not.
        return cls(fs, path.replace(escaped, key).rstrip("/"), name)

    def __reduce__(self) -> tuple[Callable[..., "Location"], tuple[Any, ...]]:
        return _unpickle, (pickle.dumps(self.fs), self.path, self.name)

    def __str__(self) -> str:
        return self.name

    def __truediv__(self, child: str) -> "Location":
        name = posixpath.join(self.name, printable(child))
        return Location(self.fs, posixpath.join(self.path, child), name)

    @property
    def basename(self) -> str:
        return posixpath.basename(self.path)

    @property
    def is_local(self) -> bool:
        return isinstance(self.fs, LocalFileSystem)

    def kind(self) -> FileType:
        with self.explain("open"):
            return self.fs.get_file_info(self.path).type

    def size(self) -> int:
        """0 if there is no such file."""
        with self.explain("open"):
            return self.fs.get_file_info(self.path).size or 0

    def stamp(self) -> tuple[int, int] | None:
        """A file's size and when it was last written. None for a pipe, or if there is no file."""
        with self.explain("read"), suppress(FileNotFoundError):
            if self.is_local:
                found = Path(self.path).stat()
                return (found.st_size, found.st_mtime_ns) if stat.S_ISREG(found.st_mode) else None
            info = self.fs.get_file_info(self.path)
            return (info.size or 0, info.mtime_ns or 0) if info.is_file else None
        return None

    def sizes(self) -> dict[str, int | None]:
        """The folder's entries in order: a file's size, or None for a folder."""
        with self.explain("list"):
            found = self.fs.get_file_info(FileSelector(self.path, allow_not_found=True))
        return {
            info.base_name: None if info.type == FileType.Directory else info.size or 0
            for info in sorted(found, key=lambda info: info.base_name)
        }

    def open(self) -> Any:
        """The file as a stream of bytes, to be read from start to end."""
        if self.is_local:
            # Arrow's local files must be seekable, which a pipe is not.
            return Path(self.path).open("rb")
        return self.fs.open_input_stream(self.path, compression=None, buffer_size=REQUEST_BYTES)

    def open_seekable(self) -> Any:
        """The file, with no buffer."""
        if self.is_local:
            return Path(self.path).open("rb", buffering=0)
        return self.fs.open_input_file(self.path)

    def read(self, most: int | None = None) -> bytes:
        with self.explain("read"), self.fs.open_input_stream(self.path, compression=None) as stream:
            return bytes(stream.read(most))

    def write(self, data: bytes, scratch: "Location") -> None:
        """Make the file appear whole or not at all. `scratch` is a folder on the same disk."""
        with self.explain("write"):
            if self.fs.type_name in _OBJECT_STORES:
                self._put(data)
                return
            draft = scratch / uuid4().hex
            try:
                draft._put(data)
                self.fs.move(draft.path, self.path)
            except OSError:
                draft.delete()
                raise

    def _put(self, data: bytes) -> None:
        if not self.is_local:
            with self.fs.open_output_stream(self.path, compression=None) as stream:
                stream.write(data)
            return
        with Path(self.path).open("wb") as file:
            file.write(data)
            file.flush()
            # Or a power cut could leave the name without the content.
            os.fsync(file.fileno())

    def make_folder(self) -> None:
        if self.fs.type_name not in _OBJECT_STORES:
            with self.explain("create"):
                self.fs.create_dir(self.path)

    def delete(self) -> None:
        with self.explain("delete"), suppress(FileNotFoundError):
            self.fs.delete_file(self.path)

    @contextmanager
    def explain(self, action: str) -> Iterator[None]:
        """Turn a fault of the file system or of the file's format into a message."""
        try:
            yield
        except (OSError, UnicodeError, pa.ArrowException) as error:
            code = error.errno if isinstance(error, OSError) else None
            cause = os.strerror(code) if code else error
            raise GhmtError(f"cannot {action} {self}: {cause}") from error


Where = Location | str | os.PathLike[str]


@contextmanager
def _without_metadata_service() -> Iterator[None]:
    """A new S3 client asks EC2's metadata address for a region and a role, unless told not to."""
    chosen = _NO_METADATA in os.environ
    os.environ.setdefault(_NO_METADATA, "true")
    try:
        yield
    finally:
        if not chosen:
            del os.environ[_NO_METADATA]


def _unpickle(fs: bytes, path: str, name: str) -> Location:
    return Location(_file_system(fs), path, name)


@lru_cache(16)
def _file_system(pickled: bytes) -> Any:
    """An object store's client, with its connections, serves every task that names the store."""
    with _without_metadata_service():
        return pickle.loads(pickled)
