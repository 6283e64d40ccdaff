"""What runs in a Ray actor: a translator, over a pack that its node may first have to receive."""

import os
import socket
import tempfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import ray

from ghmt_dist.corpus.columns import result_arrays
from ghmt_dist.corpus.fingerprints import code_fingerprint, parser_fingerprint
from ghmt_dist.corpus.gpus import check_use
from ghmt_dist.corpus.rows import warm_up
from ghmt_dist.corpus.timings import Stopwatch
from ghmt_dist.errors import GhmtError
from ghmt_dist.pack import Pack, cache_folder, export_pack, import_pack, open_pack
from ghmt_dist.pack.folder import read_pack
from ghmt_dist.pack.locks import locked
from ghmt_dist.pack.tidy import discard
from ghmt_dist.process import dedicate
from ghmt_dist.settings import Settings
from ghmt_dist.translator import Translator

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")
_CHUNK_BYTES = 32 << 20


@dataclass(frozen=True)
class Plan:
    """What the driver tells a new worker."""

    #: An id, under which each node checks its copy of the pack once.
    job: str
    settings: Settings
    language: str
    pack: Path
    gpus: float
    driver_node: str
    pack_fingerprint: str
    code_fingerprint: str
    parser_fingerprint: str


class Worker:
    translator: Translator
    _latest: Translator

    def __init__(self) -> None:
        dedicate()
        self.name = f"{socket.gethostname()}:{os.getpid()}"
        self.node: str = ray.get_runtime_context().get_node_id()
        #: Holds the span `startup`.
        self.watch = Stopwatch()
        #: Places that this worker has failed to write to, and will not wait for again.
        self.out_of_reach: set[str] = set()

    def start(self, plan: Plan, archive: list[Any] | None) -> bool:
        """Load the translator. False if this node lacks the pack: call again with its archive."""
        if self.watch.spans:
            return True
        if plan.code_fingerprint != code_fingerprint():
            raise GhmtError(
                f"{socket.gethostname()} runs other ghmt code than the driver;"
                " install the same version on every node"
            )
        if plan.parser_fingerprint != parser_fingerprint(plan.settings.parser, plan.language):
            raise GhmtError(
                f"the models of {plan.settings.parser} on {socket.gethostname()} are not those"
                " that the job began with; put the same files on every node"
            )
        if self.node == plan.driver_node:
            pack = read_pack(plan.pack)
        elif found := _pack_on_node(plan):
            pack = found
        elif archive is None:
            return False
        else:
            pack = _receive(archive, plan)
        self.translator = self._latest = Translator(plan.language, plan.settings, pack=pack)
        # A node that cannot translate at all must fail here, and not blame the corpus's lines.
        self.try_out(plan.settings)
        if plan.gpus:
            check_use()
        self.watch.lap("startup")
        return True

    def try_out(self, settings: Settings) -> None:
        result_arrays(warm_up(self.translator_for(settings)), [None], settings)

    def translator_for(self, settings: Settings) -> Translator:
        """The last one is kept, and its caches with it."""
        if settings != self._latest.settings:
            self._latest = self.translator.with_settings(settings)
        return self._latest

    def run(self, work: Callable[["Worker", _Item], _Result], item: _Item) -> _Result:
        return work(self, item)


def pack_chunks(pack: Pack) -> Iterator[bytes]:
    with tempfile.TemporaryDirectory(prefix="ghmt-") as folder:
        archive = Path(folder, "pack.tar")
        export_pack(pack, archive)
        with archive.open("rb") as file:
            while chunk := file.read(_CHUNK_BYTES):
                yield chunk


def _pack_on_node(plan: Plan) -> Pack | None:
    """This node's own copy, as in a shared image, or the one it received, if either is whole."""
    for root in (cache_folder() / "packs" / plan.pack.name, _received(plan)):
        with suppress(GhmtError):
            if read_pack(root).fingerprint == plan.pack_fingerprint:
                return open_pack(plan.language, root, job=plan.job)
    return None


def _received(plan: Plan) -> Path:
    return cache_folder() / "received" / plan.pack_fingerprint


def _receive(chunks: list[Any], plan: Plan) -> Pack:
    """The first of a node's workers to get here fetches the pack, and the others wait for it."""
    into = _received(plan)
    archive = into.with_suffix(".tar")
    try:
        with locked(archive):
            if pack := _pack_on_node(plan):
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
