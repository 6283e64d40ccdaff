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
from ghmt_dist.corpus.repeats import Repeats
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


class PackWanted(Exception):
    """A row is in a language whose pack the driver has not named yet. The argument is its code."""


@dataclass(frozen=True)
class PlannedPack:
    language: str
    #: On the driver's node.
    root: Path
    fingerprint: str


@dataclass(frozen=True)
class Plan:
    """What the driver tells a new worker."""

    #: An id, under which each node checks its copy of the pack once.
    job: str
    settings: Settings
    language: str
    #: The language of the pack that the job began with. `auto` needs none.
    own: str | None
    #: That one, and the others that rows have needed so far.
    packs: tuple[PlannedPack, ...]
    gpus: float
    driver_node: str
    code_fingerprint: str
    parser_fingerprint: str


class Worker:
    translator: Translator
    _latest: Repeats

    def __init__(self) -> None:
        dedicate()
        self.name = f"{socket.gethostname()}:{os.getpid()}"
        self.node: str = ray.get_runtime_context().get_node_id()
        #: Holds the span `startup`.
        self.watch = Stopwatch()
        #: Places that this worker has failed to write to, and will not wait for again.
        self.out_of_reach: set[str] = set()
        self._packs: dict[str, Pack] = {}

    def start(self, plan: Plan, archives: dict[str, list[Any]]) -> str | None:
        """Load the translator, and any packs that are new in the plan.

        Returns the language of a pack that this node lacks: call again with its archive.
        """
        if not self.watch.spans:
            _check_same_code(plan)
        for planned in plan.packs:
            if planned.language not in self._packs:
                if self.node == plan.driver_node:
                    pack = read_pack(planned.root)
                elif found := _pack_on_node(planned, plan.job):
                    pack = found
                elif planned.language in archives:
                    pack = _receive(archives[planned.language], planned, plan.job)
                else:
                    return planned.language
                self._packs[planned.language] = pack
        # A node that cannot translate at all must fail here, and not blame the corpus's lines.
        if not self.watch.spans:
            own = self._packs[plan.own] if plan.own else None
            self.translator = Translator(plan.language, plan.settings, pack=own)
            self.translator.find_pack = self._find_pack
            self._latest = Repeats(self.translator)
            self.try_out(plan.settings)
            if plan.gpus:
                check_use()
            self.watch.lap("startup")
        for language in self._packs.keys() - {plan.own}:
            warm_up(self._latest.translator, language)
        return None

    def try_out(self, settings: Settings) -> None:
        result_arrays(warm_up(self.translator_for(settings)), [None], settings)

    def repeats_for(self, settings: Settings) -> Repeats:
        """The last translator is kept, with its caches and its results."""
        if settings != self._latest.translator.settings:
            self._latest = Repeats(self.translator.with_settings(settings))
        return self._latest

    def translator_for(self, settings: Settings) -> Translator:
        return self.repeats_for(settings).translator

    def _find_pack(self, language: str) -> Pack:
        if language not in self._packs:
            raise PackWanted(language)
        return self._packs[language]

    def run(self, work: Callable[["Worker", _Item], _Result], item: _Item) -> _Result:
        return work(self, item)


def _check_same_code(plan: Plan) -> None:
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
