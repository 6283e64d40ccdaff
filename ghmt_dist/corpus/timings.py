"""When, where and at what cost each shard was made."""

import json
import time
from dataclasses import asdict, dataclass, field

_SPANS = ("startup", "read", "translate", "write")


@dataclass(frozen=True)
class Span:
    #: Seconds since the epoch, by the worker's clock.
    start: float
    seconds: float
    cpu_seconds: float


@dataclass
class Stopwatch:
    """Spans that follow one another with no gap."""

    spans: dict[str, Span] = field(default_factory=dict)
    _wall: float = field(default_factory=time.time)
    _cpu: float = field(default_factory=time.process_time)

    def lap(self, name: str) -> Span:
        wall, cpu = time.time(), time.process_time()
        self.spans[name] = Span(self._wall, wall - self._wall, cpu - self._cpu)
        self._wall, self._cpu = wall, cpu
        return self.spans[name]


@dataclass(frozen=True)
class ShardTiming:
    shard: int
    first_row: int
    rows: int
    #: When the driver began this attempt at the job. Each resumption is a new attempt.
    attempt: float
    #: `host:pid`.
    worker: str
    #: Ray's id of the worker's node.
    node: str
    #: Whether the shard came with its trees, so that its parse times lie outside `translate`.
    pre_parsed: bool
    #: The worker's `startup`, alike in all its records, then `read`, `translate` and `write`.
    spans: dict[str, Span]

    def to_json(self) -> bytes:
        return json.dumps(asdict(self)).encode()

    @classmethod
    def from_json(cls, data: bytes) -> "ShardTiming":
        record = json.loads(data)
        spans = record.pop("spans")
        return cls(**record, spans={name: Span(**spans[name]) for name in _SPANS})
