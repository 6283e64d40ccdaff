"""The corpus job: inputs to a run folder, on Ray."""

import logging
import pickle
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import asdict, dataclass
from functools import cache, partial
from pathlib import Path

from ghmt_dist.corpus.cells import translate_cells
from ghmt_dist.corpus.fields import Cells
from ghmt_dist.corpus.fingerprints import code_fingerprint
from ghmt_dist.corpus.folder import Claim, RunFolder, claim
from ghmt_dist.corpus.formats import Reading
from ghmt_dist.corpus.inputs import SHARD_ROWS, Corpus
from ghmt_dist.corpus.manifest import Manifest
from ghmt_dist.corpus.pool import Failure, Pool
from ghmt_dist.corpus.refitting import fit_columns
from ghmt_dist.corpus.run import Run
from ghmt_dist.corpus.shard import Shard, translate_shard
from ghmt_dist.corpus.storage import Location, Where
from ghmt_dist.corpus.survey import Made, Survey, make_elsewhere
from ghmt_dist.corpus.tickets import Ticket
from ghmt_dist.corpus.timings import ShardTiming, Stopwatch
from ghmt_dist.corpus.worker import Worker
from ghmt_dist.errors import GhmtError
from ghmt_dist.identifying.routing import check_parser_suits_all
from ghmt_dist.pack.cache import DEFAULT_LANGUAGE
from ghmt_dist.pack.folder import read_pack
from ghmt_dist.settings import AUTO, Settings

# How often a shard's lines are searched for those that kill workers before the job gives up.
_SEARCHES = 2
_PATIENCE_SECONDS = 30
_log = logging.getLogger(__name__)


@dataclass
class Progress:
    rows: int
    done: int
    #: How many rows were done before this attempt began.
    resumed: int
    workers: int = 0


def translate_corpus(
    inputs: Where | Iterable[Where],
    output: Where,
    language: str | None = None,
    settings: Settings | None = None,
    *,
    pack: Path | str | None = None,
    column: str | Sequence[str] | None = None,
    language_column: str | None = None,
    input_format: str | None = None,
    encoding: str = "utf-8",
    header: bool = True,
    on_bad_row: str = "stop",
    shard_rows: int = SHARD_ROWS,
    workers: int | None = None,
    address: str | None = None,
    gpus: float = 0,
    overwrite: bool = False,
    progress: Callable[[Progress], None] = lambda _: None,
) -> Run:
    """Translate files, folders or patterns into the run folder `output`, or resume its run.

    Unless it is named, the language is the pack's, or else Spanish; with a `language_column`,
    it is `auto`. `column` may name several. With more files than before, the run grows.
    """
    if pack and language != AUTO:
        language = read_pack(Path(pack), language).language
    language = language or (AUTO if language_column else DEFAULT_LANGUAGE)
    first, *more = dict.fromkeys([column] if isinstance(column, str) else column or [""])
    folder = RunFolder(Location.of(output))
    old = folder.read_manifest()
    if old and not overwrite:
        shard_rows = old.shard_rows
    columns = (*Reading.usual_columns, language)
    usual_format = "conllu" if settings and settings.parser == "conllu" else "text"
    reading = Reading(
        first or None,
        input_format,
        encoding,
        header,
        columns,
        usual_format,
        more_columns=tuple(more),
        language_column=language_column,
    )
    with ExitStack() as stack:
        # A mistake in a small input need not wait for a pack to be built.
        @cache
        def pool() -> Pool:
            made = Pool(language, settings, pack, workers=workers, address=address, gpus=gpus)
            return stack.enter_context(made)

        corpus = Corpus(
            inputs,
            reading,
            shard_rows=shard_rows,
            on_bad_row=on_bad_row,
            output=folder.root,
            spread=lambda tasks: survey_on(pool(), tasks),
        )
        stack.enter_context(corpus)
        return run_job(pool(), corpus, folder.root, overwrite=overwrite, progress=progress)


def run_job(
    pool: Pool,
    corpus: Corpus,
    output: Where,
    settings: Settings | None = None,
    *,
    overwrite: bool = False,
    progress: Callable[[Progress], None] = lambda _: None,
) -> Run:
    """As `translate_corpus`, for callers that use one pool or corpus for several runs."""
    settings = _for_input(settings or pool.settings, corpus)
    folder = RunFolder(Location.of(output))
    named, language_column = corpus.reading.columns, corpus.reading.language_column
    routes = pool.language == AUTO or language_column is not None
    if routes:
        check_parser_suits_all(settings)
    old = None if overwrite else folder.read_manifest()
    earlier = corpus.follow(old) if old else []
    manifest = Manifest(
        language=pool.language,
        settings=asdict(settings),
        inputs=corpus.sources,
        encoding=corpus.encoding,
        pack_fingerprint=pool.packs_fingerprint(routes),
        code_fingerprint=code_fingerprint(),
        rows=corpus.rows,
        shard_rows=corpus.shard_rows,
        shards=len(corpus),
        parser_fingerprint=pool.fingerprint_of(settings.parser),
        columns=named if len(named) > 1 or "." in "".join(named) else [],
        language_column=language_column,
        earlier=earlier,
        neural_fingerprint=pool.neural_fingerprint(settings.neural_model),
    )

    def validate() -> None:
        pool.validate(settings, lambda: progress(Progress(corpus.rows, 0, 0, pool.size)))

    with claim(folder, manifest, overwrite, validate) as held:
        # A moved input keeps its first name, so that `file` is the same in every shard.
        corpus.sources = (folder.read_manifest() or manifest).inputs
        _Attempt(pool, corpus, held, settings, progress).finish()
    return Run(folder.root)


def survey_on(pool: Pool, tasks: list[list[Survey]]) -> Iterator[tuple[list[Survey], Made | None]]:
    """Have the pool's workers check the input. All of them start now, since all will translate."""
    began = time.monotonic()

    def tick() -> None:
        nonlocal began
        if not pool.size and time.monotonic() - began > _PATIENCE_SECONDS:
            began = time.monotonic()
            _log.warning("Waiting for a worker to check the input.")

    pool.start_workers()
    for task, made in pool.attempt(_survey, tasks, 2, tick):
        yield task, None if isinstance(made, Failure) else made


def parse_corpus(pool: Pool, corpus: Corpus) -> None:
    """Parse now, so that later jobs on this corpus with the pool's parser only generate."""
    outcomes = pool.attempt(_parse, corpus, attempts=2)
    trees = ((shard, data) for shard, data in outcomes if not isinstance(data, Failure))
    corpus.keep_trees(pool.settings.parser, trees)


def _for_input(settings: Settings, corpus: Corpus) -> Settings:
    """CoNLL-U brings its own trees."""
    given = {source.format == "conllu" for source in corpus.sources if source.rows}
    if len(given) > 1:
        raise GhmtError("some inputs are CoNLL-U and some are not; give each kind its own run")
    return settings.updated({"parser": "conllu"}) if True in given else settings


class _Attempt:
    """One driver's go at the shards that are not done yet."""

    def __init__(
        self,
        pool: Pool,
        corpus: Corpus,
        held: Claim,
        settings: Settings,
        report: Callable[[Progress], None],
    ) -> None:
        self.pool, self.corpus, self.held, self.settings = pool, corpus, held, settings
        self.began = time.time()
        done = sum(map(len, held.done()))
        self.progress = Progress(corpus.rows, done, done)
        self.report = report
        #: Until one of them finds that it cannot.
        self.workers_read = True

    def finish(self) -> None:
        self.tick()
        if self.held.earlier:
            fit_columns(self.corpus, self.held)
        # More than once only if a worker cannot read, or something else deletes shards meanwhile.
        while pending := self.pending():
            for index in self.translate(map(self.handout, pending)):
                self.rescue(self.corpus.shard(index))

    def pending(self) -> list[int]:
        done = self.held.done()
        self.progress.done = sum(map(len, done))
        return [i for i in range(len(self.corpus)) if self.corpus.span(i) not in done]

    def handout(self, index: int) -> Ticket | Shard:
        return self.corpus.ticket(index) if self.workers_read else self.corpus.shard(index)

    def translate(self, shards: Iterable[Ticket | Shard]) -> dict[int, Failure]:
        """Returns the shards that failed twice."""
        work = partial(_translate, self.held, self.settings, self.began)
        failed = {}
        for shard, outcome in self.pool.attempt(work, shards, attempts=2, tick=self.tick):
            if isinstance(outcome, Failure):
                failed[shard.index] = outcome
                continue
            if isinstance(outcome, _Unread):
                self.workers_read = False
                continue
            if outcome is not None:
                data, timing = outcome
                self.held.write_shard(shard.rows, data)
                self.held.write_timing(shard.rows, timing.to_json())
            self.progress.done += len(shard.rows)
            self.tick()
        return failed

    def rescue(self, shard: Shard) -> None:
        """Try each row alone, and translate the shard without those that fail every time."""
        for _ in range(_SEARCHES):
            lines = shard.contents()
            outcomes = self.pool.attempt(
                partial(_probe, self.settings), dict.fromkeys(lines), 3, self.tick
            )
            fatal = {line: failure.reason for line, failure in outcomes if failure}
            shard = shard.rejecting(
                {i: fatal[line] for i, line in enumerate(lines) if line in fatal}
            )
            if not (failed := self.translate([shard])):
                return
        raise GhmtError(
            f"rows {shard.rows.start:,} to {shard.rows.stop - 1:,} keep failing together, though"
            " none fails alone. If memory ran out, run again with fewer --workers. Ray says:"
            f" {failed[shard.index].detail}"
        )

    def tick(self) -> None:
        self.progress.workers = self.pool.size
        self.report(self.progress)


class _Unread:
    """A worker's answer to a ticket for input that it cannot reach."""


def _translate(
    held: Claim, settings: Settings, attempt: float, worker: Worker, shard: Ticket | Shard
) -> tuple[bytes, ShardTiming] | _Unread | None:
    """Write the shard's file or, if this worker cannot, hand it to the driver."""
    watch = Stopwatch(dict(worker.watch.spans))
    if isinstance(shard, Ticket):
        try:
            shard = shard.read()
        except GhmtError:
            return _Unread()  # If the fault is not this node's alone, the driver will meet it too.
    data = translate_shard(worker.repeats_for(settings), shard, watch)
    timing = ShardTiming(
        shard=shard.index,
        first_row=shard.rows.start,
        rows=len(shard.rows),
        attempt=attempt,
        worker=worker.name,
        node=worker.node,
        pre_parsed=settings.parser in shard.trees,
        spans=watch.spans,
    )
    if held.beacon.path not in worker.out_of_reach:
        try:
            if held.is_reachable():
                held.write_shard(shard.rows, data)
                watch.lap("write")
                held.write_timing(shard.rows, timing.to_json())
                return None
        except GhmtError:
            pass  # If the fault is not this node's alone, the driver will meet it too.
        worker.out_of_reach.add(held.beacon.path)
    watch.lap("write")
    return data, timing


def _survey(_: Worker, task: list[Survey]) -> Made | None:
    return make_elsewhere(task)


def _probe(settings: Settings, worker: Worker, row: Cells) -> None:
    translate_cells(worker.repeats_for(settings), [row])


def _parse(worker: Worker, shard: Shard) -> bytes:
    watch = Stopwatch()
    trees = shard.parsed(worker.translator)
    # No span will record this step's CPU time, so the lines carry it in place of wall time.
    scale = 1000 * watch.lap("parse").cpu_seconds / (sum(line.ms for line in trees) or 1)
    for line in trees:
        line.ms *= scale
    return pickle.dumps(trees)
