"""The layout of a run folder, and how to write to it when drivers and workers may die or race.

A shard's file appears whole or not at all, and is its own done-marker. Its name holds the job's
fingerprint, so two drivers of one job can only write the same rows under the same names. Of two
different jobs, the one in the manifest wins: a writer looks at the manifest after each write,
and takes its file back if it has lost. None of this needs a lock or a rename, so it holds on
object stores, and a dead driver leaves nothing that could block the next.

A run that grows gets a new fingerprint, for its new rows. Its manifest lists the earlier ones,
each with the rows whose files bear it.
"""

import fcntl
import json
import os
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import islice
from uuid import uuid4

from ghmt_dist.corpus.manifest import Growth, Manifest
from ghmt_dist.corpus.storage import Location
from ghmt_dist.errors import GhmtError

_SHARD_FILE = re.compile(r"rows-(\d{12})-(\d{12})-([0-9a-f]{16})\.(parquet|json)")
_SCRATCH_FILE = re.compile(r"[0-9a-f]{32}")
_CHANGES_SHOWN = 8
_WAY_OUT = "Choose another folder, or add --overwrite to delete that run and start again."


@dataclass(frozen=True)
class RunFolder:
    root: Location

    @property
    def manifest(self) -> Location:
        return self.root / "manifest.json"

    @property
    def translations(self) -> Location:
        return self.root / "translations"

    @property
    def timings(self) -> Location:
        return self.root / "timings"

    @property
    def scratch(self) -> Location:
        return self.root / ".drafts"

    def read_manifest(self) -> Manifest | None:
        data = self.manifest.read() if self.manifest.size() else None
        return Manifest.from_json(data, self.manifest.name) if data else None

    def shard_files(
        self, folder: Location, fingerprint: str, earlier: Sequence[Growth] = ()
    ) -> dict[range, Location]:
        """A job's files in `translations` or `timings`, in order, by their rows."""
        return {
            range(int(match[1]), int(match[2])): folder / name
            # Some object stores show an empty object while its content is on the way.
            for name, size in folder.sizes().items()
            if size
            and (match := _SHARD_FILE.fullmatch(name))
            and match[3] == _fingerprint_at(int(match[1]), fingerprint, earlier)
        }


def _fingerprint_at(row: int, latest: str, earlier: Sequence[Growth]) -> str:
    return next((growth.fingerprint for growth in earlier if row < growth.rows), latest)


@dataclass(frozen=True)
class Claim:
    """A driver's hold on a run folder. Its workers get a copy."""

    folder: RunFolder
    fingerprint: str
    #: A file that this driver wrote. Whoever sees it sees the driver's folder, not a namesake.
    beacon: Location
    earlier: Sequence[Growth] = ()

    def is_reachable(self) -> bool:
        return bool(self.beacon.size())

    def done(self) -> dict[range, Location]:
        return self.folder.shard_files(self.folder.translations, self.fingerprint, self.earlier)

    def write_shard(self, rows: range, data: bytes) -> None:
        self._write(self.folder.translations / f"{self._stem(rows)}.parquet", data)

    def write_timing(self, rows: range, data: bytes) -> None:
        self._write(self.folder.timings / f"{self._stem(rows)}.json", data)

    def sweep(self, everything: bool = False) -> None:
        """Delete drafts and other jobs' shards, or every shard. Other people's files stay."""
        stale = [
            folder / name
            for folder in (self.folder.translations, self.folder.timings)
            for name in folder.sizes()
            if (match := _SHARD_FILE.fullmatch(name))
            and (everything or match[3] != self._fingerprint_at(int(match[1])))
        ]
        scratch = self.folder.scratch
        stale += [scratch / name for name in scratch.sizes() if _SCRATCH_FILE.fullmatch(name)]
        # Listed before this check, none of them can belong to a job that has since taken over.
        self.check()
        for file in stale:
            file.delete()

    def check(self, or_delete: Location | None = None) -> None:
        """Stop if the manifest is no longer this job's."""
        # The fingerprint comes first, and a manifest of many inputs is long.
        if json.dumps(self.fingerprint).encode() not in self.folder.manifest.read(256):
            if or_delete:
                or_delete.delete()
            raise GhmtError(f"another job has taken over {self.folder.root}; this one stops")

    def _stem(self, rows: range) -> str:
        return f"rows-{rows.start:012}-{rows.stop:012}-{self._fingerprint_at(rows.start)}"

    def _fingerprint_at(self, row: int) -> str:
        return _fingerprint_at(row, self.fingerprint, self.earlier)

    def _write(self, file: Location, data: bytes) -> None:
        file.write(data, self.folder.scratch)
        self.check(or_delete=file)


@contextmanager
def claim(
    folder: RunFolder,
    manifest: Manifest,
    overwrite: bool,
    validate: Callable[[], None] = lambda: None,
) -> Iterator[Claim]:
    """Start a run in the folder, or resume or add to the one that is there.

    `validate` raises if the job cannot run. A new run writes and deletes nothing before it passes.
    """
    folder.root.make_folder()
    with _only_driver(folder.root):
        if is_new := _is_new_run(folder, manifest, overwrite):
            validate()
            # That took seconds, in which a folder with no lock may have been taken.
            is_new = _is_new_run(folder, manifest, overwrite)
        for subfolder in (folder.translations, folder.timings, folder.scratch):
            subfolder.make_folder()
        grown = folder.read_manifest() if is_new and manifest.earlier else None
        if is_new:
            folder.manifest.write(manifest.to_json(), folder.scratch)
        held = Claim(folder, manifest.fingerprint, folder.scratch / uuid4().hex, manifest.earlier)
        held.sweep(everything=overwrite)
        held.beacon.write(b"A driver is at work here, or died at it.\n", folder.scratch)
        try:
            yield held
        except GhmtError:
            # A job that never got going must not bar a changed one.
            with suppress(GhmtError):
                if grown and all(rows.stop <= grown.rows for rows in held.done()):
                    held.check()
                    folder.manifest.write(grown.to_json(), folder.scratch)
                elif not held.done():
                    held.check()
                    folder.manifest.delete()
            raise
        held.sweep()


def _is_new_run(folder: RunFolder, manifest: Manifest, overwrite: bool) -> bool:
    """Whether the job has to write its manifest. Raises if the folder is another's."""
    old = folder.read_manifest()
    if old is None:
        _refuse_strangers(folder, manifest.fingerprint, overwrite)
    elif old.fingerprint != manifest.fingerprint and not overwrite:
        if manifest.extends(old):
            return True
        changes = "".join(f"  {each}\n" for each in islice(manifest.changes(old), _CHANGES_SHOWN))
        raise GhmtError(f"{folder.root} holds another job's run:\n{changes}{_WAY_OUT}")
    return old is None or overwrite


def _refuse_strangers(folder: RunFolder, fingerprint: str, overwrite: bool) -> None:
    """In a folder with no manifest, only the shards' names tell whose they are."""
    for name in folder.translations.sizes():
        match = _SHARD_FILE.fullmatch(name)
        if not match and name.endswith(".parquet"):
            # Whoever reads `translations/` would take it for part of the run.
            raise GhmtError(
                f"{folder.translations / name} is not ours; move it, or choose another folder"
            )
        if match and match[3] != fingerprint and not overwrite:
            raise GhmtError(
                f"{folder.root} holds another job's shards, without their manifest.json."
                f" That job's own command would restore it.\n{_WAY_OUT}"
            )


@contextmanager
def _only_driver(root: Location) -> Iterator[None]:
    """Spare a second driver the wasted work, where the kernel has a lock that dies with us."""
    if not root.is_local:
        yield
        return
    with root.explain("open"):
        descriptor = os.open(root.path, os.O_RDONLY)
    try:
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise GhmtError(
                f"another ghmt is running in {root}; wait for it or stop it, then run this again"
            ) from None
        except OSError:
            pass  # Some network file systems have no locks.
        yield
    finally:
        os.close(descriptor)
