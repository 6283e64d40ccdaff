"""`ghmt translate`: the filter, and the corpus job."""

import signal
import sys
import time
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from ghmt_dist.cli import options
from ghmt_dist.cli.status import tally
from ghmt_dist.cli.streams import say, standard_input
from ghmt_dist.corpus.jobfile import JobFile
from ghmt_dist.errors import GhmtError
from ghmt_dist.settings import AUTO, Settings

if TYPE_CHECKING:
    from ghmt_dist.corpus.rows import Counts

#: The filter is one process, so its caches may hold this many times what a worker's do.
_FILTER_ROOM = 4
_RECORD_KEYS = ("column", "language_column")
_FILTER_KEYS = ("encoding", "on_bad_row", "input_format", *_RECORD_KEYS)


def _text(help: str, metavar: str = "NAME") -> Any:
    return Option(metavar=metavar, help=help)


def translate(
    inputs: Annotated[
        list[str] | None, Argument(metavar="[INPUT]...", help="Files, folders, patterns or URLs.")
    ] = None,
    output: Annotated[
        str | None, Option("--output", "-o", metavar="RUN", help="The run's folder or URL.")
    ] = None,
    language: options.FromOption = None,
    job: options.JobOption = None,
    assignments: options.SetOption = None,
    glossary: options.GlossaryOption = None,
    dictionaries: options.DictionaryOption = None,
    parser: options.ParserOption = None,
    pack: options.PackOption = None,
    format: Annotated[str | None, _text("The filter's output: text, tsv, jsonl or nbest.")] = None,
    encoding: Annotated[str | None, _text("The input's encoding.  [default: utf-8]")] = None,
    on_bad_row: Annotated[
        str | None, _text("Stop, or mark it as rejected and go on.  [default: stop]", "stop|mark")
    ] = None,
    column: Annotated[
        list[str] | None,
        _text(
            "A column to translate, such as body or meta.title. May be repeated.  [default: text]"
        ),
    ] = None,
    language_column: Annotated[
        str | None, _text("A column that gives each row's language.")
    ] = None,
    input_format: Annotated[
        str | None,
        _text("text, csv, tsv, jsonl, parquet, arrow, conllu or file.  [default: by file name]"),
    ] = None,
    no_header: Annotated[
        bool, Option("--no-header", help="CSV and TSV have no header; their columns are 1, 2, …")
    ] = False,
    shard_rows: Annotated[int | None, _text("Rows in a shard.  [default: 2000]", "N")] = None,
    workers: options.WorkersOption = None,
    address: options.AddressOption = None,
    gpus: Annotated[
        float | None, _text("GPUs for the neural model, or for each Stanza worker.", "N")
    ] = None,
    overwrite: Annotated[
        bool, Option("--overwrite", help="Delete the run that is in RUN, and start again.")
    ] = False,
) -> None:
    """Translate standard input line for line, or translate INPUT into the folder RUN on Ray.

    Run the same command again to resume a run, or with more files to add them to it.
    """
    file = JobFile.read(job)
    otherwise = AUTO if language_column or "language_column" in file.values else "es"
    translator = options.resolve(
        language, file, assignments, glossary, dictionaries, parser, pack, otherwise
    )
    given = {
        "encoding": encoding,
        "on_bad_row": on_bad_row,
        "column": column or None,
        "language_column": language_column,
        "input_format": input_format,
        "header": False if no_header else None,
        "shard_rows": shard_rows,
        "workers": workers,
        "address": address,
        "gpus": gpus,
        "overwrite": overwrite or None,
    }
    typed = {key: value for key, value in given.items() if value is not None}
    chosen = {key: file.values[key] for key in given if key in file.values} | typed
    if not output and "output" in file.values:
        output = file.locate(file.values["output"])

    if output:
        inputs = inputs or [file.locate(name) for name in file.values.get("inputs", [])]
        if format:
            raise GhmtError("a run is always Parquet; give --format to `ghmt export` afterwards")
        if {"-", "/dev/stdin"} & set(inputs):
            standard_input()  # A closed one must not pass for an empty input.
        _run_job(inputs, output, *translator, chosen)
    elif inputs or typed.keys() - _FILTER_KEYS or input_format not in (None, "text", "jsonl"):
        raise GhmtError(
            "name the run's folder with -o RUN; or, to translate text line for line,"
            " use: ghmt translate < FILE"
        )
    else:
        # A job file's columns are those of its own inputs, so alone they do not mean records.
        keys = _FILTER_KEYS if input_format == "jsonl" else ("encoding", "on_bad_row")
        _run_filter(*translator, format, {k: chosen[k] for k in keys if k in chosen} | typed)


def _run_filter(
    language: str, settings: Settings, pack: Path | None, format: str | None, chosen: dict[str, Any]
) -> None:
    from ghmt_dist.caching import ROOM
    from ghmt_dist.corpus.rows import warm_up
    from ghmt_dist.process import keep_to_the_end
    from ghmt_dist.translator import Translator

    stream = standard_input()
    ROOM.times = _FILTER_ROOM
    translator = Translator(language, settings, pack=pack)
    keep_to_the_end(translator)
    warm_up(translator)
    kind = chosen.pop("input_format", None)
    if kind == "jsonl" or (kind is None and chosen.keys() & _RECORD_KEYS):
        from ghmt_dist.corpus.record_filter import translate_records

        counts = translate_records(
            translator, stream, sys.stdout, format=format or "jsonl", **chosen
        )
        _tell_marked("Records", counts, "")
        return
    from ghmt_dist.corpus.filter import translate_stream

    if chosen.keys() & _RECORD_KEYS:
        raise GhmtError("lines of text have no columns; leave out --column or --input-format")
    if format is None and (settings.alignments or settings.nbest > 1):
        say("Text shows only the best translation; --format jsonl adds alignments and n-best.")
    if stream.isatty():
        say("Type a line to translate it. Ctrl-D ends.")
    counts = translate_stream(translator, stream, sys.stdout, format=format or "text", **chosen)
    _tell_marked("Lines", counts, " --format tsv gives each line's status and reason.")


def _tell_marked(what: str, counts: "Counts", advice: str) -> None:
    """English that was kept is no cause for a message."""
    untranslated = counts.statuses["copied"] - counts.languages["en"]
    if counts.statuses["rejected"] or counts.statuses["fallback"] or untranslated > 0:
        languages = f" Languages: {tally(counts.languages)}." if untranslated > 0 else ""
        say(f"{what}: {tally(counts.statuses)}.{languages}{advice}")


def _run_job(
    inputs: list[str],
    output: str,
    language: str,
    settings: Settings,
    pack: Path | None,
    chosen: dict[str, Any],
) -> None:
    began = time.monotonic()
    from ghmt_dist.cli.progress import JobProgress
    from ghmt_dist.corpus.job import translate_corpus

    stopped_by = signal.SIGINT

    def interrupt(*_: object) -> None:
        nonlocal stopped_by
        stopped_by = signal.SIGTERM
        raise KeyboardInterrupt

    signal.signal(signal.SIGTERM, interrupt)
    try:
        with JobProgress() as progress:
            run = translate_corpus(
                inputs, output, language, settings, pack=pack, progress=progress, **chosen
            )
    except KeyboardInterrupt:
        say("Stopped. Finished shards are kept: run the same command again to resume.")
        sys.exit(128 + stopped_by)
    rows, totals, seconds = run.manifest.rows, run.totals(), time.monotonic() - began
    if progress.resumed:
        say(f"{progress.resumed:,} of {rows:,} rows were done already.")
    speed = "" if progress.resumed else f" ({totals.words / seconds:,.0f} words a second)"
    say(f"Translated {rows - progress.resumed:,} rows in {seconds:.1f} s{speed}.")
    say(f"Rows: {tally(totals.statuses)}. Source words: {totals.words:,}.")
    say(f"Languages: {tally(totals.languages)}.")
    say(f"Results: {run.folder.translations} ({totals.bytes / 1e6:,.1f} MB of Parquet)")
    say(f"As text: ghmt export {run.folder.root}")
