"""Parses a user's English text on Ray, for the structural model of their pack."""

from collections import deque
from collections.abc import Iterator
from functools import cache
from itertools import islice
from pathlib import Path

import ray

from ghmt_dist.corpus.cluster import ray_session
from ghmt_dist.pack.english_text import sentences
from ghmt_dist.pack.exerge.dependencies import Counts, count_dependencies, read_arcs
from ghmt_dist.pack.own_text import OWN
from ghmt_dist.pack.progress import report
from ghmt_dist.parsing import open_parser
from ghmt_dist.parsing.parse import Parser

_SHARD_SENTENCES = 5000
_LONGEST = 1000  # characters; anything longer is a list or a table
#: A pair in the user's text counts as so many in the default text.
_WEIGHT = 3


def build_counts(into: Path, text: Path, parser: Path, english: Path, default: Path) -> None:
    """The default text's head-dependent pairs, with those of the user's text added."""
    total = Counts()
    total.arcs.update({(head, arc, word): n for head, arc, word, n in read_arcs(default)})
    shards = sum(1 for _ in _shards(text))
    with ray_session():
        for done, counts in enumerate(_counted(text, parser, english), 1):
            total.arcs.update({arc: _WEIGHT * count for arc, count in counts.arcs.items()})
            report(done / shards)
    total.write(into)


def _counted(text: Path, parser: Path, english: Path) -> Iterator[Counts]:
    task = ray.remote(_count)
    in_flight: deque[ray.ObjectRef[Counts]] = deque()
    for shard in _shards(text):
        in_flight.append(task.remote(shard, parser, english))
        if len(in_flight) > 2 * ray.cluster_resources()["CPU"]:
            yield ray.get(in_flight.popleft())
    yield from (ray.get(reference) for reference in in_flight)


def _shards(text: Path) -> Iterator[list[str]]:
    lines = (line for line in sentences(text, [OWN]) if len(line) <= _LONGEST)
    while shard := list(islice(lines, _SHARD_SENTENCES)):
        yield shard


def _count(shard: list[str], parser: Path, english: Path) -> Counts:
    return count_dependencies(_opened(parser).parse(shard), english)


@cache
def _opened(parser: Path) -> Parser:
    return open_parser("float32", parser, "en")
