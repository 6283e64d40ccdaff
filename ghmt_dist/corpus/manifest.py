"""A run's manifest: all that decides its rows."""

import hashlib
import json
from collections.abc import Iterator
from dataclasses import asdict, dataclass, fields
from functools import cached_property
from typing import Any

from ghmt_dist.errors import GhmtError
from ghmt_dist.settings import Settings

FORMAT_VERSION = 1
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

    @cached_property
    def fingerprint(self) -> str:
        content = asdict(self)
        content["settings"] = self._deciding_settings
        if not self.parser_fingerprint:
            del content["parser_fingerprint"]
        for source in content["inputs"]:
            del source["name"]
        return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()[:16]

    @property
    def _deciding_settings(self) -> dict[str, Any]:
        if not self.parser_fingerprint:
            return self.settings
        return self.settings | {"parser": self.settings["parser"].partition(":")[0]}

    def to_json(self) -> bytes:
        head = {"format": _KIND, "format_version": FORMAT_VERSION, "fingerprint": self.fingerprint}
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
            manifest = cls(**{f.name: record[f.name] for f in fields(cls) if f.name in record})
            if manifest.fingerprint != record["fingerprint"]:
                raise ValueError("its content has changed")
            return manifest
        except (ValueError, KeyError, TypeError) as error:
            raise GhmtError(
                f"{name} is damaged, or is not the manifest of a run; choose another folder."
                " If it was a run's, delete it and run the job's command again: the shards are kept"
            ) from error

    def changes(self, old: "Manifest") -> Iterator[str]:
        """In words, how this job differs from an older one."""
        if len(self.inputs) != len(old.inputs):
            yield f"the input had {len(old.inputs)} files and now has {len(self.inputs)}"
        else:
            for was, now in zip(old.inputs, self.inputs, strict=True):
                if was.sha256 != now.sha256:
                    yield f"the input {now.name} has changed ({was.rows:,} rows, now {now.rows:,})"
                elif was.column != now.column:
                    yield f"the column of {now.name} was {was.column!r} and is now {now.column!r}"
                elif (was.format, was.rows) != (now.format, now.rows):
                    yield f"the input {now.name} is now read in another way"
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
        if self.code_fingerprint != old.code_fingerprint:
            yield "ghmt's code or weights have changed"
        if self.shard_rows != old.shard_rows:
            yield f"shards had {old.shard_rows:,} rows and now have {self.shard_rows:,}"
