"""A profile as tables, as a timeline for Perfetto, and as the start of a glossary."""

from collections.abc import Iterable
from typing import Any

from ghmt_dist.corpus.timings import ShardTiming, Span
from ghmt_dist.experiments.listing import Listing
from ghmt_dist.experiments.profile import ACTIVITIES, PERCENTILES, Profile
from ghmt_dist.results import OPERATIONS, STAGES

_SHOWN_REASONS = 10
_MEASURES = {
    "ms": "Milliseconds",
    "words": "Words",
    "forest_nodes": "Forest nodes",
    "log10_paths": "log10 of the paths",
}


def summary(profile: Profile) -> str:
    done = profile.rows_done
    rows = f"{done:,} rows" if done == profile.rows else f"{done:,} of {profile.rows:,} rows so far"
    statuses = ", ".join(f"{count:,} {name}" for name, count in profile.statuses.most_common())
    return f"{rows} ({statuses or 'none'}), {profile.words:,} words, {profile.wall_seconds:,.1f} s"


def listings(profile: Profile) -> dict[str, Listing]:
    """The tables that have any rows, by topic."""
    views = (stages, lengths, spread, workers, slowest, passes, operations, caps, reasons, unknown)
    return {view.__name__: listing for view in views if (listing := view(profile)).rows}


def stages(profile: Profile) -> Listing:
    total = sum(profile.stage_seconds.values())
    times = {
        **{name: (profile.stage_seconds[name], profile.stage_cpu_seconds[name]) for name in STAGES},
        "all": (total, sum(profile.stage_cpu_seconds.values())),
    }
    rows = [
        [name, f"{spent:,.2f}", _share(spent, total), f"{cpu:,.2f}", _micros(cpu, profile.words)]
        for name, (spent, cpu) in times.items()
    ]
    inside = total - profile.pre_parsed * profile.stage_seconds["parse"]
    note = (
        f"{'Parsing was done beforehand. The other' if profile.pre_parsed else 'The'} stages are"
        f" {_share(inside, profile.busy_seconds)} of the workers' {profile.busy_seconds:,.2f} busy"
        " seconds; reading and writing are among the rest."
    )
    header = ["Stage", "Seconds", "Share", "CPU seconds", "CPU µs a word"]
    return Listing("Time by stage", header, rows, note)


def lengths(profile: Profile) -> Listing:
    rows = [
        [label, f"{each['lines']:,.0f}"]
        + [_micros(each[stage], each["words"]) for stage in STAGES]
        + [_micros(sum(each[stage] for stage in STAGES), each["words"])]
        for label, each in profile.by_length.items()
    ]
    return Listing("CPU µs a word, by length", ["Words", "Lines", *STAGES, "all"], rows)


def spread(profile: Profile) -> Listing:
    header = ["For a line", "Mean", *(f"{each}%" for each in PERCENTILES[:-1]), "Most"]
    rows = [
        [_MEASURES[name], *(f"{value:,.{2 if name == 'ms' else 1}f}" for value in values.values())]
        for name, values in profile.spread.items()
    ]
    return Listing("Percentiles", header, rows)


def workers(profile: Profile) -> Listing:
    rows = [
        [name, f"{each['rows']:,.0f}", *(f"{each[activity]:,.2f}" for activity in ACTIVITIES)]
        for name, each in profile.workers.items()
    ]
    note = f"Starting Ray and the first worker's process took {profile.launch_seconds:,.2f} s more."
    return Listing("Seconds by worker", ["Worker", "Rows", *ACTIVITIES], rows, note)


def slowest(profile: Profile) -> Listing:
    rows = [
        [
            str(line["row"]),
            f"{line['ms']:,.1f}",
            f"{line['words']:,}",
            line["stage"],
            cut(line["source"]),
        ]
        for line in profile.slowest
    ]
    return Listing("Slowest lines", ["Row", "ms", "Words", "Mostly in", "Source"], rows)


def passes(profile: Profile) -> Listing:
    counts = sorted(profile.passes.items(), key=lambda fired: (-fired[1], fired[0]))
    rows = [[name, f"{count:,}"] for name, count in counts]
    return Listing("Analysis passes that fired", ["Pass", "Sentences"], rows)


def operations(profile: Profile) -> Listing:
    rows = [
        [name, f"{profile.offered[name]:,}", f"{profile.applied[name]:,}"] for name in OPERATIONS
    ]
    return Listing("Operations", ["Operation", "Variants offered", "Chosen"], rows)


def caps(profile: Profile) -> Listing:
    rows = [[name, f"{count:,}"] for name, count in profile.caps_hit.most_common()]
    return Listing("Caps hit", ["Cap", "Times"], rows or [["none", "0"]])


def reasons(profile: Profile) -> Listing:
    rows = [[cut(why), f"{count:,}"] for why, count in profile.reasons.most_common(_SHOWN_REASONS)]
    return Listing("Lines that were copied, fell back or were rejected", ["Reason", "Lines"], rows)


def unknown(profile: Profile) -> Listing:
    rows = [[cut(word), f"{count:,}"] for word, count in profile.unknown_words.items()]
    note = f"{_share(profile.unknown_tokens, profile.words)} of all words are unknown."
    return Listing("Commonest unknown words", ["Word", "Times"], rows, note)


def glossary(profile: Profile) -> str:
    """The unknown words as a tab-separated glossary whose English side is still to fill in."""
    # A spreadsheet would run a cell that starts with a sign.
    return "".join(f"{word}\t\n" for word in profile.unknown_words if word[0].isalpha())


def timeline(timings: Iterable[ShardTiming]) -> dict[str, Any]:
    """Chrome's trace events: a process for each host, and a thread for each worker."""
    shards = list(timings)
    zero = min((span.start for shard in shards for span in shard.spans.values()), default=0)
    hosts: dict[str, int] = {}
    lanes: dict[str, dict[str, int]] = {}
    events: list[dict[str, Any]] = []

    def add(name: str, span: Span, lane: dict[str, int], **facts: int) -> None:
        # Both ends are rounded alike, or neighbours could overlap and Perfetto would drop one.
        start, end = (round(1e6 * (span.start - zero + part)) for part in (0, span.seconds))
        details = {**facts, "cpu_seconds": span.cpu_seconds}
        events.append(
            {"ph": "X", "name": name, "ts": start, "dur": end - start, **lane, "args": details}
        )

    for shard in shards:
        spans = dict(shard.spans)
        startup = spans.pop("startup")
        if shard.worker not in lanes:
            host = shard.worker.rpartition(":")[0]
            pid = hosts.setdefault(host, len(hosts) + 1)
            lane = lanes[shard.worker] = {"pid": pid, "tid": 100_000 + len(lanes)}
            for kind, name in (("process_name", host), ("thread_name", shard.worker)):
                events.append({"ph": "M", "name": kind, **lane, "args": {"name": name}})
            add("startup", startup, lane)
        for name, span in spans.items():
            add(name, span, lanes[shard.worker], first_row=shard.first_row, rows=shard.rows)
    return {"traceEvents": events, "displayTimeUnit": "ms"}


def _share(part: float, whole: float) -> str:
    return f"{part / whole:.1%}" if whole else "–"


def _micros(seconds: float, words: float) -> str:
    return f"{1e6 * seconds / words:,.1f}" if words else "–"


def cut(text: str, most: int = 70) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"
