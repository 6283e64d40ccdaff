"""Ray actors that run the neural model on GPUs, for workers that have only CPUs."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil
from random import choice
from typing import Any

import ray

from ghmt_dist.corpus.cluster import result_of
from ghmt_dist.corpus.gpus import check_reach
from ghmt_dist.corpus.node_packs import PlannedPack, pack_here
from ghmt_dist.neural.contests import Contest, Scorer, Verdict
from ghmt_dist.pack import Pack
from ghmt_dist.process import dedicate
from ghmt_dist.translator import scorer_of

DEVICE = "cuda"
_RESTARTS = 3


@dataclass(frozen=True)
class _Source:
    """Where an actor finds the model, on whichever node it starts or restarts."""

    planned: PlannedPack
    job: str
    driver_node: str
    archive: list[Any]


class _ScoringActor:
    """Scores together all the batches that came while it was busy."""

    def __init__(self, source: _Source, device: str) -> None:
        dedicate()
        self._source, self._device = source, device
        self._scorer: Scorer | None = None
        self._waiting: list[tuple[Sequence[Contest], asyncio.Future[list[Verdict]]]] = []

    async def score(self, contests: Sequence[Contest]) -> list[Verdict]:
        verdicts: asyncio.Future[list[Verdict]] = asyncio.get_running_loop().create_future()
        self._waiting.append((contests, verdicts))
        await asyncio.sleep(0)
        if self._waiting:
            self._score_waiting()
        return await verdicts

    def _score_waiting(self) -> None:
        waiting, self._waiting = self._waiting, []
        try:
            found = iter(self._loaded().score([each for batch, _ in waiting for each in batch]))
        except Exception as error:
            for _, verdicts in waiting:
                verdicts.set_exception(error)
        else:
            for batch, verdicts in waiting:
                verdicts.set_result([next(found) for _ in batch])

    def _loaded(self) -> Scorer:
        """Not in `__init__`, where Ray would bury an error's message in that of a dead actor."""
        if self._scorer is None:
            source = self._source
            model = pack_here(source.planned, source.job, source.driver_node, source.archive)
            assert model is not None
            self._scorer = scorer_on_gpu(model) if self._device == "cuda" else scorer_of(model)
        return self._scorer


def scorer_on_gpu(model: Pack) -> Scorer:
    check_reach()
    return scorer_of(model, "cuda")


class RemoteScorer:
    """What a worker holds in place of the model."""

    def __init__(
        self, gpus: float, planned: PlannedPack, job: str, driver_node: str, archive: list[Any]
    ) -> None:
        """Start an actor for each GPU, or one for a share. They need no CPU that a worker could."""
        actor: Any = ray.remote(_ScoringActor)
        actor = actor.options(
            num_cpus=0, num_gpus=min(gpus, 1), max_restarts=_RESTARTS, max_task_retries=_RESTARTS
        )
        source = _Source(planned, job, driver_node, archive)
        self.actors = [actor.remote(source, DEVICE) for _ in range(ceil(gpus))]

    def score(self, contests: Sequence[Contest]) -> list[Verdict]:
        verdicts: list[Verdict] = result_of(choice(self.actors).score.remote(contests))
        return verdicts
