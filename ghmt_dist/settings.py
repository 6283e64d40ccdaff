"""Everything that a user may set and that changes a translation."""

import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields, replace
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from ghmt_dist.errors import GhmtError
from ghmt_dist.shipped import read_text

#: In place of a source language: each row's own.
AUTO = "auto"
MODES = ("full", "depgist", "gist")
_AT_LEAST_ONE = ("max_glosses", "structural_keep", "beam", "nbest")
_LARGEST = 10_000


@dataclass(frozen=True)
class Settings:
    """The switches of the thesis's Table 5.1, and ours. docs/settings.md describes each."""

    mode: str = "full"
    parser: str = "default"
    multiwords: bool = True
    core_lexicon: bool = True
    #: The names of analysis passes to leave out, with commas between.
    skip: str = ""
    max_glosses: int = 6
    thematic_linking: bool = True
    retain_original: bool = True
    restructuring: bool = True
    structural_expansion: bool = True
    max_conflation: int = 4
    max_r_conflation: int = 2
    max_inflation: int = 4
    max_r_inflation: int = 2
    max_expansions: int = 8
    structural_ngrams: bool = True
    structural_keep: int = 3
    beam: int = 3
    #: A causal English model that settles close calls: a folder, or a hub name and any `@REVISION`.
    neural_model: str = ""
    nbest: int = 1
    alignments: bool = False
    mark_unknown: bool = False
    copy_other_languages: bool = True
    #: Feature weights that replace the tuned ones of the same name.
    weights: Mapping[str, float] = field(default_factory=dict)
    #: Source terms with their English; an empty English side keeps the term as it is.
    glossary: Mapping[str, str] = field(default_factory=dict)
    #: Entries that join the pack's: each lemma and part of speech, `tiempo N`, with its glosses.
    dictionary: Mapping[str, str] = field(default_factory=dict)
    #: Coefficients of the model of `confidence` that replace the fitted ones of the same name.
    confidence: Mapping[str, float] = field(default_factory=dict)

    def __post_init__(self) -> None:
        for setting in fields(self):
            if isinstance(setting.type, type):
                _check(setting.name, getattr(self, setting.name), setting.type)
        if self.mode not in MODES:
            raise GhmtError(f"mode is {self.mode!r}; it must be one of {', '.join(MODES)}")
        if not isinstance(self.dictionary, Mapping):
            raise GhmtError(
                f"dictionary is {self.dictionary!r}; it must be a mapping, which "
                "ghmt_dist.load_dictionary makes of a file"
            )
        for table, numbers in (("weights", self.weights), ("confidence", self.confidence)):
            for name, number in numbers.items():
                if type(number) not in (int, float) or not abs(number) < float("inf"):
                    raise GhmtError(f"{table}.{name} is {number!r}; it must be a finite number")

    def skipped_passes(self) -> list[str]:
        return self.skip.replace(",", " ").split()

    def updated(self, changes: Mapping[str, Any]) -> "Settings":
        """These settings with some changed. Weights, terms and entries add to those there are."""
        known = [setting.name for setting in fields(self)]
        merged = dict(changes)
        for key, value in changes.items():
            if key not in known:
                raise unknown_name("setting", key, known)
            if isinstance(current := getattr(self, key), Mapping):
                if not isinstance(value, Mapping):
                    raise GhmtError(f"{key} is {value!r}; it must be a table, as in {key}.NAME=…")
                merged[key] = {**current, **value}
        return replace(self, **merged)

    def assigned(self, assignments: Iterable[str]) -> "Settings":
        """These settings after assignments such as `beam=8` or `weights.lm=1.5`."""
        settings = self
        for assignment in assignments:
            key, equals, text = (part.strip() for part in assignment.partition("="))
            if not equals:
                raise GhmtError(f"cannot read the setting {assignment!r}; write it as KEY=VALUE")
            table, dot, name = key.partition(".")
            value = text if table in ("glossary", "dictionary") else _value(text)
            settings = settings.updated({table: {name: value} if dot else value})
        return settings


def read_toml(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(read_text(path))
    except tomllib.TOMLDecodeError as error:
        raise GhmtError(f"{path} is not valid TOML: {error}") from error


def unknown_name(kind: str, name: str, known: Iterable[str]) -> GhmtError:
    choices = sorted(known)
    nearest = get_close_matches(name, choices, n=1)
    hint = f"did you mean {nearest[0]!r}?" if nearest else f"choose from {', '.join(choices)}"
    return GhmtError(f"unknown {kind} {name!r}; {hint}")


def _value(text: str) -> Any:
    try:
        return tomllib.loads(f"value = {text.lower()}")["value"] if text[:1] != '"' else text[1:-1]
    except tomllib.TOMLDecodeError:
        return text


def _check(name: str, value: Any, kind: type) -> None:
    if type(value) is not kind:
        wanted = {bool: "true or false", int: "a whole number", str: "text"}[kind]
        raise GhmtError(f"{name} is {value!r}; it must be {wanted}")
    least = int(name in _AT_LEAST_ONE)
    if isinstance(value, int) and kind is int and not least <= value <= _LARGEST:
        raise GhmtError(f"{name} is {value}; it must be between {least} and {_LARGEST:,}")
