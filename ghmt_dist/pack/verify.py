"""Checking a pack's hashes, and remembering the check so that most starts need not read it."""

import os
from contextlib import ExitStack, suppress
from pathlib import Path

from ghmt_dist.pack.folder import MANIFEST, Pack, damage_error
from ghmt_dist.pack.locks import locked
from ghmt_dist.pack.part import short_hash


def verify(pack: Pack, stamps: Path, job: str = "") -> None:
    """Raise if a file fails its hash. A pass is noted in the folder `stamps`, if that can be done.

    A pass holds until a file is written to or replaced. A disk's own faults leave no such trace,
    so a `job`, named by an id, trusts only a pass that was made for it.
    """
    stamp = stamps / short_hash(ascii(pack.root.resolve()))
    files = [(pack.root / name).stat() for name in (MANIFEST, *pack.manifest["files"])]
    state = short_hash(repr([(f.st_ino, f.st_size, f.st_mtime_ns, f.st_ctime_ns) for f in files]))
    if _passed(stamp, state, job, files):
        return
    with ExitStack() as stack:
        with suppress(OSError):
            stack.enter_context(locked(stamp))  # one of a node's workers reads for them all
        if _passed(stamp, state, job, files):
            return
        damaged = pack.damaged_files()
        with suppress(OSError):
            stamp.write_text("" if damaged else f"{state} {job}")
        if damaged:
            raise damage_error(pack.root / damaged[0], pack.language)


def _passed(stamp: Path, state: str, job: str, files: list[os.stat_result]) -> bool:
    try:
        # A second write in the same tick of the clock would leave a file's times as they were.
        is_later = stamp.stat().st_mtime_ns > max(file.st_ctime_ns for file in files)
        return is_later and stamp.read_bytes().startswith(f"{state} {job}".encode())
    except OSError:
        return False
