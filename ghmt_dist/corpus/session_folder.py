"""The temporary folder in which a private Ray keeps its sockets and logs."""

import fcntl
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ghmt_dist.errors import GhmtError

_PREFIX = "ghmt-ray-"
#: Made once the folder's lock is held, so that a folder still being set up is not taken for stale.
_IN_USE = "in-use"
# A socket's path has at most 103 bytes. Ray's own part of it takes 64, and our folder's name 18.
_LONGEST_PARENT = 21
_PROBE_BYTES = 1 << 20


@contextmanager
def session_folder() -> Iterator[Path]:
    """A new folder, removed after the block, or by a later job if this process is killed."""
    parent = _parent()
    _remove_stale(parent)
    check_room(parent)
    with (
        tempfile.TemporaryDirectory("", _PREFIX, parent, ignore_cleanup_errors=True) as folder,
        _lock(Path(folder)) as held,
    ):
        if held:
            Path(folder, _IN_USE).touch()
        yield Path(folder)


def check_room(folder: Path) -> None:
    """Write a little, which also finds a spent quota. Ray's processes die if they cannot log."""
    try:
        with tempfile.TemporaryFile(dir=folder) as file:
            file.write(os.urandom(_PROBE_BYTES))
    except OSError as error:
        raise GhmtError(
            f"Ray cannot keep its files in {folder}: {error.strerror}. Make room there, or point"
            " TMPDIR at a short path on a disk that has some, and run the same command again"
        ) from error


def _parent() -> Path:
    asked = (os.environ.get("RAY_TMPDIR"), tempfile.gettempdir(), "/tmp", "/var/tmp", "/dev/shm")
    for folder in (Path(name).absolute() for name in asked if name):
        if len(bytes(folder)) <= _LONGEST_PARENT and os.access(folder, os.W_OK):
            return folder
    raise GhmtError(
        "Ray needs a folder with a short path for its sockets, and cannot write to /tmp;"
        f" set RAY_TMPDIR to a folder whose path has at most {_LONGEST_PARENT} bytes"
    )


def _remove_stale(parent: Path) -> None:
    for folder in parent.glob(f"{_PREFIX}*"):
        with suppress(OSError):
            if folder.lstat().st_uid == os.getuid() and (folder / _IN_USE).exists():
                with _lock(folder) as held:
                    if held:
                        shutil.rmtree(folder)


@contextmanager
def _lock(folder: Path) -> Iterator[bool]:
    """Whether this process got the folder's lock, which ends with the process."""
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        held = False
        with suppress(OSError):
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
            held = True
        yield held
    finally:
        os.close(descriptor)
