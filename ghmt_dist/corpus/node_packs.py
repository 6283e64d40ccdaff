"""How a pack, or a neural model, reaches a node that lacks it."""

import socket
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import ray

from ghmt_dist.errors import GhmtError
from ghmt_dist.pack import Pack, cache_folder, export_pack, import_pack, open_pack
from ghmt_dist.pack.folder import read_pack
from ghmt_dist.pack.locks import locked
from ghmt_dist.pack.tidy import discard

_CHUNK_BYTES = 32 << 20


@dataclass(frozen=True)
class PlannedPack:
    language: str
    #: On the driver's node.
    root: Path
    fingerprint: str

    @classmethod
    def of(cls, pack: Pack) -> "PlannedPack":
        return cls(pack.language, pack.root, pack.fingerprint)


def pack_here(
    planned: PlannedPack, job: str, driver_node: str, archive: list[Any] | None
) -> Pack | None:
    """The pack on this node, or None if it can only come from an `archive`, and there is none."""
    if ray.get_runtime_context().get_node_id() == driver_node:
        return read_pack(planned.root)
    return _pack_on_node(planned, job) or (_receive(archive, planned, job) if archive else None)


def pack_chunks(pack: Pack) -> Iterator[bytes]:
    with tempfile.TemporaryDirectory(prefix="ghmt-") as folder:
        archive = Path(folder, "pack.tar")
        export_pack(pack, archive)
        with archive.open("rb") as file:
            while chunk := file.read(_CHUNK_BYTES):
                yield chunk


def _pack_on_node(planned: PlannedPack, job: str) -> Pack | None:
    """This node's own copy, as in a shared image, or the one it received, if either is whole."""
    for root in (cache_folder() / "packs" / planned.root.name, _received(planned)):
        with suppress(GhmtError):
            if read_pack(root).fingerprint == planned.fingerprint:
                return open_pack(planned.language, root, job=job)
    return None


def _received(planned: PlannedPack) -> Path:
    return cache_folder() / "received" / planned.fingerprint


def _receive(chunks: list[Any], planned: PlannedPack, job: str) -> Pack:
    """The first of a node's workers to get here fetches the pack, and the others wait for it."""
    into = _received(planned)
    archive = into.with_suffix(".tar")
    try:
        with locked(archive):
            if pack := _pack_on_node(planned, job):
                return pack
            discard(into)
            try:
                with archive.open("wb") as file:
                    file.writelines(ray.get(chunk) for chunk in chunks)
                return import_pack(archive, into)
            finally:
                archive.unlink(missing_ok=True)
    except OSError as error:
        raise GhmtError(
            f"{socket.gethostname()} cannot keep the pack in {into.parent}: {error};"
            " set GHMT_CACHE there to a local folder with room"
        ) from error
