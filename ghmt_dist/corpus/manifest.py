"""A run's manifest: all that decides its rows."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, field, fields, replace
from functools import cached_property
from typing import Any

from ghmt_dist.errors import GhmtError
from ghmt_dist.settings import Settings

#: A run that has grown, or has several columns, a column of languages or a neural model, is of
#: version 2.
FORMAT_VERSION = 2
_SINCE_VERSION_2 = ("columns", "language_column", "earlier", "neural_fingerprint")
_KIND = "ghmt run"


@dataclass(frozen=True)
class Source:
    """An input file. Its name is no part of the fingerprint."""

    name: str
    format: str
    column: str | None
    sha256: str
    rows: int


@dataclass(frozen=True)
class Growth:
    """A run as it was before more files came. Its shards keep this fingerprint in their names."""

    fingerprint: str
    inputs: int
    rows: int


@dataclass(frozen=True)
class Manifest:
    language: str
    settings: dict[str, Any]
    inputs: list[Source]
    encoding: str
    pack_fingerprint: str
    code_fingerprint: str
    rows: int
    shard_rows: int
    shards: int
    #: Of any models that the setting `parser` points to. It counts in place of their path.
    parser_fingerprint: str = ""
    #: Those to translate, unless the inputs' `column` says it all.
    columns: list[str] = field(default_factory=list)
    language_column: str | None = None
    #: What the run has grown from, oldest first.
    earlier: list[Growth] = field(default_factory=list)
    #: Of the model that the setting `neural_model` names. It counts in place of that name.
    neural_fingerprint: str = ""

    @cached_property
    def fingerprint(self) -> str:
        content = asdict(self)
        content["settings"] = self._deciding_settings
        for key in ("parser_fingerprint", *_SINCE_VERSION_2):
            if not content[key]:
                del content[key]
        for source in content["inputs"]:
            del source["name"]
        return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()[:16]

    @property
    def _deciding_settings(self) -> dict[str, Any]:
        settings = dict(self.settings)
        if self.parser_fingerprint:
            settings["parser"] = settings["parser"].partition(":")[0]
        if self.neural_fingerprint:
            settings["neural_model"] = "a model"
        return settings

    def to_json(self) -> bytes:
        version = FORMAT_VERSION if any(getattr(self, key) for key in _SINCE_VERSION_2) else 1
        head = {"format": _KIND, "format_version": version, "fingerprint": self.fingerprint}
        return json.dumps(head | asdict(self), indent=2).encode() + b"\n"

    @classmethod
    def from_json(cls, data: bytes, name: str) -> "Manifest":
        try:
            record = json.loads(data)
            if record["format"] != _KIND:
                raise ValueError(record["format"])
            if record["format_version"] > FORMAT_VERSION:
                raise GhmtError(f"{name} was written by a newer ghmt; upgrade to read it")
            record["inputs"] = [Source(**source) for source in record["inputs"]]
            record["earlier"] = [Growth(**growth) for growth in record.get("earlier", [])]
            manifest = cls(**{f.name: record[f.name] for f in fields(cls) if f.name in record})
            if manifest.fingerprint != record["fingerprint"]:
                raise ValueError("its content has changed")
            return manifest
        except (ValueError, KeyError, TypeError) as error:
            raise GhmtError(
                f"{name} is damaged, or is not the manifest of a run; choose another folder."
                " If it was a run's, delete it and run the job's command again: the shards are kept"
            ) from error

    def as_growth(self) -> Growth:
        return Growth(self.fingerprint, len(self.inputs), self.rows)

    def extends(self, old: "Manifest") -> bool:
        """Whether this is the same job, but for more files after the old ones."""
        inputs = self.inputs[: len(old.inputs)]
        was = replace(self, inputs=inputs, rows=old.rows, shards=old.shards, earlier=old.earlier)
        is_next = self.earlier == [*old.earlier, old.as_growth()]
        return was.fingerprint == old.fingerprint and (is_next or not old.rows)

    def places_in(self, sources: Sequence[Source]) -> list[int] | None:
        """Where each of the inputs is among these, under any name. None if any is not there."""
        named, alike = defaultdict[Source, list[int]](list), defaultdict[Source, list[int]](list)
        for place, source in reversed(list(enumerate(sources))):
            named[source].append(place)
        places = [named[source].pop() if named[source] else None for source in self.inputs]
        for source, left in reversed(named.items()):
            alike[replace(source, name="")] += left
        found = []
        for kept, source in zip(places, self.inputs, strict=True):
            if kept is None and not (left := alike[replace(source, name="")]):
                return None
            found.append(left.pop(0) if kept is None else kept)
        return found

    def changes(self, old: "Manifest") -> Iterator[str]:
        """In words, how this job differs from an older one."""
        if len(self.inputs) != len(old.inputs):
            if old.places_in(self.inputs) is None:
                yield f"the input had {len(old.inputs)} files and now has {len(self.inputs)}"
                hashes = {source.sha256 for source in self.inputs}
                for gone in [source for source in old.inputs if source.sha256 not in hashes][:3]:
                    yield f"{gone.name} is gone or has changed; a run must keep its files"
        else:
            for was, now in zip(old.inputs, self.inputs, strict=True):
                if was.sha256 != now.sha256:
                    yield f"the input {now.name} has changed ({was.rows:,} rows, now {now.rows:,})"
                elif was.column != now.column:
                    yield f"the column of {now.name} was {was.column!r} and is now {now.column!r}"
                elif (was.format, was.rows) != (now.format, now.rows):
                    yield f"the input {now.name} is now read in another way"
        for what, had, has in (
            ("columns were", old.columns, self.columns),
            ("language column was", old.language_column, self.language_column),
        ):
            if had != has:
                yield f"the {what} {had or 'not given'}, and now {has or 'not given'}"
        before = {"language": old.language, "encoding": old.encoding, **old._deciding_settings}
        # A release that lacked a setting worked as its default does.
        before = asdict(Settings()) | before
        after = {"language": self.language, "encoding": self.encoding, **self._deciding_settings}
        for key, value in after.items():
            if value != before.get(key):
                told = f"was {json.dumps(before.get(key))} and is now {json.dumps(value)}"
                is_long = key in ("glossary", "dictionary")
                yield f"the setting {key} {'has changed' if is_long else told}"
        if self.pack_fingerprint != old.pack_fingerprint:
            yield "the pack has changed"
        if self.parser_fingerprint != old.parser_fingerprint:
            yield "the parser's models have changed"
        if self.neural_fingerprint != old.neural_fingerprint:
            yield "the neural model has changed"
        if self.code_fingerprint != old.code_fingerprint:
            yield "ghmt's code or weights have changed"
        if self.shard_rows != old.shard_rows:
            yield f"shards had {old.shard_rows:,} rows and now have {self.shard_rows:,}"
