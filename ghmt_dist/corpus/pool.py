"""A pool of Ray actors that each hold a translator. It follows the cluster's size."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import Any, Generic, Self, TypeVar
from uuid import uuid4

import ray
from ray.exceptions import RayError, RayTaskError

from ghmt_dist.analysis.passes.order import check_names
from ghmt_dist.confidence import confidence_coefficients
from ghmt_dist.corpus.cluster import ray_session, result_of
from ghmt_dist.corpus.fingerprints import code_fingerprint, parser_fingerprint
from ghmt_dist.corpus.gpus import check_found, check_request, parses_on_gpu
from ghmt_dist.corpus.health import Health
from ghmt_dist.corpus.node_packs import PlannedPack, pack_chunks
from ghmt_dist.corpus.scorers import RemoteScorer
from ghmt_dist.corpus.worker import ModelWanted, PackWanted, Plan, Worker
from ghmt_dist.errors import GhmtError
from ghmt_dist.features import feature_weights
from ghmt_dist.glossing.entries import read_setting
from ghmt_dist.pack import Pack, open_pack
from ghmt_dist.pack.cache import default_folder
from ghmt_dist.pack.languages import shipped_languages
from ghmt_dist.pack.neural import open_model
from ghmt_dist.pack.part import short_hash
from ghmt_dist.settings import AUTO, Settings

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")
_ACTOR: Any = ray.remote(Worker)
_FAILED_STARTS = 3


@dataclass(frozen=True)
class Failure:
    """In place of a result: every attempt killed its worker or met a bug."""

    reason: str
    detail: str


@dataclass
class _Task(Generic[_Item]):
    item: _Item
    attempts: int


class Pool:
    """Ray starts at the first task, and stops when the `with` block ends.

    Ray places the actors. One that it cannot place yet waits for a node to join, and tells an
    autoscaler to add one. A lost actor's task goes to any other actor, since Ray's own retry
    would wait for that one to find a new node.
    """

    _health: Health

    def __init__(
        self,
        language: str | None = None,
        settings: Settings | None = None,
        pack: Path | str | None = None,
        *,
        workers: int | None = None,
        address: str | None = None,
        gpus: float = 0,
    ) -> None:
        if workers is not None and workers < 1:
            raise GhmtError(f"--workers is {workers}; it must be at least 1")
        self.settings = settings or Settings()
        # A mistake need not wait for Ray to start.
        feature_weights(self.settings.weights)
        confidence_coefficients(self.settings.confidence)
        check_names(self.settings.skipped_passes())
        read_setting(self.settings.dictionary)
        self._job = uuid4().hex
        #: By language. With `auto`, a pack is opened, or built, when a row first needs it.
        self._packs: dict[str, Pack] = {}
        if pack or language != AUTO:
            named = None if language == AUTO else language
            own = open_pack(named, Path(pack) if pack else None, job=self._job)
            self._packs[own.language] = own
        self._own = next(iter(self._packs), None)
        self.language = AUTO if language == AUTO else self.pack.language
        self._gpus = gpus
        self._check_gpus(self.settings)
        self._models: dict[str, Pack] = {}
        self.neural_fingerprint(self.settings.neural_model)
        self._parser_fingerprint = parser_fingerprint(self.settings.parser, self.language)
        self._most = workers
        self._address = address
        self._stack = ExitStack()
        self._plan: Plan | None = None
        self._archives: dict[str, list[Any]] = {}
        self._idle: list[Any] = []
        self._starting: dict[Any, Any] = {}
        self._running: dict[Any, tuple[Any, _Task[Any]]] = {}
        self._failed_starts = 0
        self._cpus = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self._stack:
            busy = [actor for actor, _ in self._running.values()]
            remote = self._plan and self._plan.remote_scorer
            scoring = remote.actors if remote else []
            for actor in [*self._idle, *self._starting.values(), *busy, *scoring]:
                ray.kill(actor)

    @property
    def size(self) -> int:
        """How many workers are up."""
        return len(self._idle) + len(self._running)

    @property
    def pack(self) -> Pack:
        if self._own is None:
            raise GhmtError("this works on one language at a time; name it in place of auto")
        return self._packs[self._own]

    def packs_fingerprint(self, routes: bool) -> str:
        """Of the pack or, if the job `routes` rows by language, of all that it may come to use."""
        if not routes:
            return self.pack.fingerprint
        others = [default_folder(code).name for code in shipped_languages() if code != self._own]
        return short_hash(" ".join([self.pack.fingerprint if self._own else "", *others]))

    def fingerprint_of(self, parser: str) -> str:
        """Of a parser's models. Those of the pool's own count as its workers found them."""
        if parser == self.settings.parser:
            return self._parser_fingerprint
        return parser_fingerprint(parser, self.language)

    def neural_fingerprint(self, name: str) -> str:
        """Of the neural model of this name, which is fetched if it is new. Empty for none."""
        if name and name not in self._models:
            self._models[name] = open_model(name, job=self._job)
        return self._models[name].fingerprint if name else ""

    def start_workers(self) -> None:
        """As many as may be used, before there are tasks for them."""
        self._connect()
        while len(self._starting) < (self._most or self._cpus) - self.size:
            self._hire()

    def validate(self, settings: Settings, tick: Callable[[], None] = lambda: None) -> None:
        """Wait until a worker has translated under these settings, or raise why none can."""
        self._check_gpus(settings)
        for _, failure in self.attempt(Worker.try_out, [settings], 3, tick):
            if failure:
                raise GhmtError(f"no worker can translate with these settings: {failure.detail}")

    def map(
        self, work: Callable[[Worker, _Item], _Result], items: Iterable[_Item]
    ) -> Iterator[tuple[_Item, _Result]]:
        """Each item with its result, as they finish. Only a few items are drawn ahead."""
        for item, result in self.attempt(work, items, attempts=3):
            if isinstance(result, Failure):
                raise GhmtError(f"a task failed three times: {result.detail}")
            yield item, result

    def attempt(
        self,
        work: Callable[[Worker, _Item], _Result],
        items: Iterable[_Item],
        attempts: int,
        tick: Callable[[], None] = lambda: None,
    ) -> Iterator[tuple[_Item, _Result | Failure]]:
        """As `map`, but an item may fail. `tick` is called at least once a second."""
        fresh = (_Task(item, attempts) for item in items)
        waiting = deque(islice(fresh, 1))
        if not waiting:
            return
        self._connect()
        self._abandon_tasks()
        while True:
            room = self._limit() - len(self._running)
            waiting.extend(islice(fresh, max(0, max(room, 1) - len(waiting))))
            if not waiting and not self._running:
                return
            while waiting and self._idle:
                actor, task = self._idle.pop(), waiting.popleft()
                self._running[actor.run.remote(work, task.item)] = actor, task
            while len(self._starting) < min(len(waiting), self._limit() - self.size):
                self._hire()
            ready, _ = ray.wait([*self._starting, *self._running], timeout=1)
            tick()
            self._health.check_now_and_then()
            if ready and ready[0] in self._starting:
                self._admit(ready[0])
            elif ready:
                task, result = self._collect(ready[0])
                if isinstance(result, PackWanted):
                    waiting.appendleft(task)
                elif isinstance(result, Failure) and task.attempts > 1:
                    waiting.appendleft(_Task(task.item, task.attempts - 1))
                else:
                    yield task.item, result

    @property
    def _worker_gpus(self) -> float:
        """A worker has a GPU only for its parser. Otherwise the GPUs go to scoring actors."""
        return self._gpus if self._own and parses_on_gpu(self.settings.parser, self.pack) else 0

    def _check_gpus(self, settings: Settings) -> None:
        check_request(self._gpus, settings, self.pack if self._own else None)

    def _planned_packs(self) -> tuple[PlannedPack, ...]:
        return tuple(map(PlannedPack.of, self._packs.values()))

    def _add_to_plan(self, wanted: PackWanted) -> None:
        assert self._plan is not None
        [name] = wanted.args
        if isinstance(wanted, ModelWanted):
            self.neural_fingerprint(name)
            models = self._plan.models | {name: PlannedPack.of(self._models[name])}
            self._plan = replace(self._plan, models=models)
        elif name not in self._packs:
            self._packs[name] = open_pack(name, job=self._job)
            self._plan = replace(self._plan, packs=self._planned_packs())

    def _archive(self, fingerprint: str) -> list[Any]:
        if fingerprint not in self._archives:
            packs = (*self._packs.values(), *self._models.values())
            pack = next(each for each in packs if each.fingerprint == fingerprint)
            self._archives[fingerprint] = list(map(ray.put, pack_chunks(pack)))
        return self._archives[fingerprint]

    def _connect(self) -> None:
        if self._plan is None:
            self._stack.enter_context(ray_session(self._address, self._most))
            self._health = Health()
            if self._health.is_private:
                check_found(self._gpus, ray.cluster_resources().get("GPU", 0))
            self._cpus = int(ray.cluster_resources().get("CPU", 0))
            node = ray.get_runtime_context().get_node_id()
            models = {name: PlannedPack.of(model) for name, model in self._models.items()}
            remote = None
            if self._gpus and not self._worker_gpus:
                model = models.pop(self.settings.neural_model)
                archive = [] if self._health.is_private else self._archive(model.fingerprint)
                remote = RemoteScorer(self._gpus, model, self._job, node, archive)
            self._plan = Plan(
                job=self._job,
                settings=self.settings,
                language=self.language,
                own=self._own,
                packs=self._planned_packs(),
                models=models,
                remote_scorer=remote,
                gpus=self._worker_gpus,
                driver_node=node,
                code_fingerprint=code_fingerprint(),
                parser_fingerprint=self._parser_fingerprint,
            )

    def _limit(self) -> int:
        """Unless the user set one, more than fit, so that some actors always wait for room."""
        return self._most or max(2 * self.size, self._cpus, 1)

    def _hire(self) -> None:
        self._start(_ACTOR.options(num_cpus=1, num_gpus=self._worker_gpus).remote())

    def _start(self, actor: Any, archives: dict[str, list[Any]] | None = None) -> None:
        self._starting[actor.start.remote(self._plan, archives or {})] = actor

    def _admit(self, reference: Any) -> None:
        actor = self._starting.pop(reference)
        try:
            lacking = result_of(reference)
        except RayError as error:
            self._health.check()
            ray.kill(actor)
            self._failed_starts += 1
            if not self.size and self._failed_starts >= _FAILED_STARTS * self._limit():
                raise GhmtError(
                    "workers keep dying as they start; check that every node has this version of"
                    " ghmt, room in its TMPDIR and 1 GB of memory for each worker."
                    f" Ray says: {error}"
                ) from error
            return
        if not lacking:
            self._failed_starts = 0
            self._idle.append(actor)
        else:
            self._archive(lacking)
            self._start(actor, self._archives)

    def _collect(self, reference: Any) -> tuple[_Task[Any], Any]:
        actor, task = self._running.pop(reference)
        self._idle.append(actor)
        try:
            return task, result_of(reference)
        except RayTaskError as error:
            if isinstance(error.cause, PackWanted):
                self._add_to_plan(error.cause)
                self._start(self._idle.pop())
                return task, error.cause
            self._health.check()
            return task, Failure(f"{type(error.cause).__name__}: {error.cause}", str(error))
        except RayError as error:
            self._health.check()
            ray.kill(self._idle.pop())
            # Its node may be gone, so the idle must answer a roll call before they get work.
            while self._idle:
                self._start(self._idle.pop())
            return task, Failure("the line kills the worker that translates it", str(error))

    def _abandon_tasks(self) -> None:
        """Forget the tasks of a caller that stopped listening."""
        while self._running:
            self._start(self._running.popitem()[1][0])
