"""Where a run's time went, from its rows' statistics and its shards' timings."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from ghmt_dist.corpus.run import Run
from ghmt_dist.corpus.timings import ShardTiming
from ghmt_dist.results import OPERATIONS, STAGES

#: The fewest words of each class of sentence lengths.
LENGTHS = (1, 6, 11, 21, 41, 81, 201)
PERCENTILES = (50, 90, 99, 99.9, 100)
#: What a worker's time is divided into.
ACTIVITIES = ("startup", "read", "translate", "write", "idle")


@dataclass
class Profile:
    """Times are in seconds unless their name says otherwise."""

    rows: int
    rows_done: int = 0
    words: int = 0
    statuses: Counter[str] = field(default_factory=Counter)
    languages: Counter[str] = field(default_factory=Counter)
    #: Why lines were copied, fell back or were rejected.
    reasons: Counter[str] = field(default_factory=Counter)
    #: By the clock, and less the time that workers waited for a CPU.
    stage_seconds: dict[str, float] = field(default_factory=dict)
    stage_cpu_seconds: dict[str, float] = field(default_factory=dict)
    #: An ablation parses once for all its arms, outside their runs.
    pre_parsed: bool = False
    #: Of all attempts, each from its start to its last shard.
    wall_seconds: float = 0.0
    #: The part of that before any worker was there.
    launch_seconds: float = 0.0
    #: For each worker: `rows`, `cpu_seconds` and the time in each of `ACTIVITIES`.
    workers: dict[str, dict[str, float]] = field(default_factory=dict)
    #: For each class of `LENGTHS` that occurs: `lines`, `words` and the CPU time in each stage.
    by_length: dict[str, dict[str, float]] = field(default_factory=dict)
    #: For a line's `ms`, `words`, `forest_nodes` and `log10_paths`: the mean and `PERCENTILES`.
    spread: dict[str, dict[str, float]] = field(default_factory=dict)
    slowest: list[dict[str, Any]] = field(default_factory=list)
    #: For each analysis pass, the sentences in which it changed something.
    passes: Counter[str] = field(default_factory=Counter)
    offered: Counter[str] = field(default_factory=Counter)
    applied: Counter[str] = field(default_factory=Counter)
    caps_hit: Counter[str] = field(default_factory=Counter)
    unknown_tokens: int = 0
    #: The commonest only.
    unknown_words: dict[str, int] = field(default_factory=dict)

    @property
    def busy_seconds(self) -> float:
        return sum(
            each["read"] + each["translate"] + each["write"] for each in self.workers.values()
        )


def profile_run(run: Run, top: int = 20) -> Profile:
    """`top` is how many of the slowest lines and of the unknown words to keep."""
    timings = run.timings()
    by_row = {timing.first_row: timing for timing in timings}
    profile = Profile(run.manifest.rows, pre_parsed=any(each.pre_parsed for each in timings))
    _add_workers(profile, timings)
    lengths = np.zeros((len(LENGTHS) + 1, 2 + len(STAGES)))
    clock = np.zeros(len(STAGES))
    measures: dict[str, list[NDArray[np.float32]]] = defaultdict(list)
    unknown = Counter[str]()
    for shard in run.tables(["row", "source", "status", "reason", "source_language", "stats"]):
        if not len(shard):
            continue
        table = shard.flatten().flatten()
        words = table["stats.words"].to_numpy()
        if "stats.ms.neural" not in table.column_names:  # Runs of 0.1.0 lack it.
            table = table.append_column("stats.ms.neural", pa.array(np.zeros(len(table))))
        ms = np.column_stack([table[f"stats.ms.{stage}"].to_numpy() for stage in STAGES])
        clock += ms.sum(0) / 1000
        cpu = ms / 1000 * _cpu_shares(by_row.get(table["row"][0].as_py()))
        _add_counts(profile, table)
        profile.languages.update(run.languages(table))
        _add_slowest(profile, table, ms, top)
        unknown.update(_tally(pc.list_flatten(table["stats.unknown_words"])))
        classes = np.searchsorted(LENGTHS, words, side="right")
        np.add.at(lengths, classes, np.column_stack([np.ones(len(words)), words, cpu]))
        measures["ms"].append(ms.sum(1, np.float32)[words > 0])
        for name in ("words", "forest_nodes", "log10_paths"):
            measures[name].append(table[f"stats.{name}"].to_numpy().astype(np.float32)[words > 0])
    profile.words = int(lengths[:, 1].sum())
    profile.stage_seconds = dict(zip(STAGES, clock.tolist(), strict=True))
    profile.stage_cpu_seconds = dict(zip(STAGES, lengths[:, 2:].sum(0).tolist(), strict=True))
    profile.by_length = _by_length(lengths[1:])
    profile.spread = {name: _spread(parts) for name, parts in measures.items() if profile.words}
    profile.unknown_tokens = unknown.total()
    profile.unknown_words = dict(heapq.nsmallest(top, unknown.items(), lambda w: (-w[1], w[0])))
    return profile


def _add_workers(profile: Profile, timings: Iterable[ShardTiming]) -> None:
    attempts: dict[float, dict[str, list[ShardTiming]]] = defaultdict(lambda: defaultdict(list))
    for timing in timings:
        attempts[timing.attempt][timing.worker].append(timing)
    for began, workers in attempts.items():
        spans = [
            span for shards in workers.values() for each in shards for span in each.spans.values()
        ]
        ended = max(span.start + span.seconds for span in spans)
        profile.wall_seconds += max(ended - began, 0)
        profile.launch_seconds += max(min(span.start for span in spans) - began, 0)
        for name, shards in workers.items():
            # A worker that an earlier job started costs this one no start-up.
            startup = shards[0].spans["startup"]
            joined = max(startup.start, began)
            times = {"startup": max(startup.start + startup.seconds - joined, 0)}
            for activity in ("read", "translate", "write"):
                times[activity] = sum(each.spans[activity].seconds for each in shards)
            times["idle"] = max(ended - joined - sum(times.values()), 0)
            times["rows"] = sum(each.rows for each in shards)
            times["cpu_seconds"] = sum(each.spans["translate"].cpu_seconds for each in shards)
            earlier = profile.workers.get(name, {})
            profile.workers[name] = {key: times[key] + earlier.get(key, 0) for key in times}


def _cpu_shares(timing: ShardTiming | None) -> list[float]:
    """The part of each stage's clock time that was spent on a CPU, going by its whole shard's."""
    if timing is None:
        return [1.0] * len(STAGES)
    span = timing.spans["translate"]
    share = span.cpu_seconds / span.seconds if span.seconds > 0 else 1.0
    return [1.0 if stage == "parse" and timing.pre_parsed else share for stage in STAGES]


def _add_counts(profile: Profile, table: pa.Table) -> None:
    profile.rows_done += len(table)
    profile.statuses.update(_tally(table["status"]))
    profile.reasons.update(_tally(table["reason"]))
    profile.applied.update(_tally(pc.list_flatten(table["stats.applied"])))
    profile.caps_hit.update(_tally(pc.list_flatten(table["stats.caps_hit"])))
    if "stats.passes" in table.column_names:  # Runs of 0.1.0 lack it.
        for passes in table["stats.passes"].to_pylist():
            profile.passes.update(dict(passes or ()))
    for operation in OPERATIONS:
        profile.offered[operation] += pc.sum(table[f"stats.expansions.{operation}"]).as_py()


def _add_slowest(profile: Profile, table: pa.Table, ms: NDArray[np.float64], top: int) -> None:
    totals = ms.sum(1)
    lines = [
        {
            "row": table["row"][at].as_py(),
            "ms": float(totals[at]),
            "stage": STAGES[ms[at].argmax()],
            "words": table["stats.words"][at].as_py(),
            "source": table["source"][at].as_py() or "",
        }
        for at in (-totals).argsort(kind="stable")[:top].tolist()
        if len(profile.slowest) < top or totals[at] > profile.slowest[-1]["ms"]
    ]
    profile.slowest = heapq.nlargest(top, profile.slowest + lines, lambda line: line["ms"])


def _tally(values: Any) -> Counter[str]:
    return Counter(filter(None, values.to_pylist()))


def _by_length(totals: NDArray[np.float64]) -> dict[str, dict[str, float]]:
    labels = [f"{least}–{limit - 1}" for least, limit in pairwise(LENGTHS)] + [f"{LENGTHS[-1]}+"]
    return {
        label: dict(zip(("lines", "words", *STAGES), row, strict=True))
        for label, row in zip(labels, totals.tolist(), strict=True)
        if row[0]
    }


def _spread(parts: list[NDArray[np.float32]]) -> dict[str, float]:
    values = np.concatenate(parts)
    found = np.percentile(values, PERCENTILES).tolist()
    mean = float(values.mean(dtype=np.float64))
    return {"mean": mean, **dict(zip(map(str, PERCENTILES), found, strict=True))}
