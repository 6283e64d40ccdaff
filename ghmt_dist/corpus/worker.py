"""What runs in a Ray actor: a translator, over a pack that its node may first have to receive."""

import os
import socket
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

import ray

from ghmt_dist.corpus.arrow_memory import use_arrow_sparingly
from ghmt_dist.corpus.columns import result_arrays
from ghmt_dist.corpus.fingerprints import code_fingerprint, parser_fingerprint
from ghmt_dist.corpus.gpus import check_use
from ghmt_dist.corpus.node_packs import PlannedPack, pack_here
from ghmt_dist.corpus.repeats import Repeats
from ghmt_dist.corpus.rows import warm_up
from ghmt_dist.corpus.scorers import RemoteScorer, scorer_on_gpu
from ghmt_dist.corpus.timings import Stopwatch
from ghmt_dist.errors import GhmtError
from ghmt_dist.neural.contests import Scorer
from ghmt_dist.pack import Pack
from ghmt_dist.process import dedicate
from ghmt_dist.settings import Settings
from ghmt_dist.translator import Translator, scorer_of

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")


class PackWanted(Exception):
    """A row is in a language whose pack the driver has not named yet. The argument is its code."""


class ModelWanted(PackWanted):
    """Settings have a neural model that is not in the plan yet. The argument is its name."""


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
    #: The neural models that workers run themselves, by name, or the actors that run one for them.
    models: dict[str, PlannedPack]
    remote_scorer: RemoteScorer | None
    #: For each worker.
    gpus: float
    driver_node: str
    code_fingerprint: str
    parser_fingerprint: str


class Worker:
    translator: Translator
    _latest: Repeats
    _plan: Plan

    def __init__(self) -> None:
        dedicate()
        use_arrow_sparingly()
        self.name = f"{socket.gethostname()}:{os.getpid()}"
        self.node: str = ray.get_runtime_context().get_node_id()
        #: Holds the span `startup`.
        self.watch = Stopwatch()
        #: Places that this worker has failed to write to, and will not wait for again.
        self.out_of_reach: set[str] = set()
        #: Packs and neural models, by fingerprint.
        self._held: dict[str, Pack] = {}
        self._packs: dict[str, Pack] = {}

    def start(self, plan: Plan, archives: dict[str, list[Any]]) -> str | None:
        """Load the translator, and any packs that are new in the plan.

        Returns the fingerprint of a pack that this node lacks: call again with its archive.
        """
        if not self.watch.spans:
            _check_same_code(plan)
        for planned in (*plan.packs, *plan.models.values()):
            if (key := planned.fingerprint) not in self._held:
                pack = pack_here(planned, plan.job, plan.driver_node, archives.get(key))
                if pack is None:
                    return key
                self._held[key] = pack
        self._plan = plan
        self._packs = {each.language: self._held[each.fingerprint] for each in plan.packs}
        # A node that cannot translate at all must fail here, and not blame the corpus's lines.
        if not self.watch.spans:
            own = self._packs[plan.own] if plan.own else None
            self.translator = Translator(
                plan.language, plan.settings, pack=own, find_scorer=self._find_scorer
            )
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

    def _find_scorer(self, name: str) -> Scorer:
        plan = self._plan
        if plan.remote_scorer and name == plan.settings.neural_model:
            return plan.remote_scorer
        if name not in plan.models:
            raise ModelWanted(name)
        model = self._held[plan.models[name].fingerprint]
        return scorer_on_gpu(model) if plan.gpus else scorer_of(model)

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
