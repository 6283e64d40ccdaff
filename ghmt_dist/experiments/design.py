"""An ablation's design, read from a job file: its arms and its test sets."""

import itertools
import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import Any

from ghmt_dist.analysis.passes.order import PASSES, check_names
from ghmt_dist.corpus.jobfile import JobFile
from ghmt_dist.errors import GhmtError
from ghmt_dist.experiments.testsets import TestSet
from ghmt_dist.experiments.tuning_options import TuningOptions
from ghmt_dist.features import feature_weights
from ghmt_dist.glossing.entries import read_setting
from ghmt_dist.glossing.glossary import read_glossary
from ghmt_dist.pack.cache import DEFAULT_LANGUAGE
from ghmt_dist.pack.dictionaries.own import load_dictionary
from ghmt_dist.pack.folder import read_pack
from ghmt_dist.settings import Settings, unknown_name

MOST_ARMS = 1000
#: In a grid or sweep, `skip` may have this for its list of values: every pass.
_EACH_PASS = "each"


@dataclass(frozen=True)
class Arm:
    """Our translator under some settings."""

    settings: Settings
    pack: Path | None


@dataclass(frozen=True)
class Design:
    language: str
    #: By name, the baseline first. Another system's arm is its output file for each test set.
    arms: dict[str, Arm | dict[str, Path]]
    tests: dict[str, TestSet]
    #: If there are any, each arm's weights are tuned on them first.
    dev_sets: list[TestSet]
    tuning: TuningOptions
    ter: bool
    diagnostics: bool


def read_design(job: JobFile, language: str | None, base: Arm) -> Design:
    """Unless it is named, the language is that of the arms' packs, or else Spanish."""
    tests = {name: _test_set(job, value) for name, value in job.values.get("tests", {}).items()}
    if not tests:
        raise GhmtError("there is no test set; add --test SOURCE,REFERENCE or a [tests] table")
    arms: dict[str, Arm | dict[str, Path]] = {}
    for name, changes in _arm_tables(job.values):
        try:
            arms[name] = (
                _outputs(job, changes, tests) if "outputs" in changes else _arm(job, changes, base)
            )
        except GhmtError as error:
            raise GhmtError(f"arm {name!r}: {error}") from error
    if not arms:
        raise GhmtError("the job has no arms; add [arms.NAME] tables, a [grid] or a [sweep]")
    packs = [arm.pack for arm in arms.values() if isinstance(arm, Arm) and arm.pack]
    language = language or (read_pack(packs[0]).language if packs else DEFAULT_LANGUAGE)
    baseline = job.values.get("baseline", next(iter(arms)))
    if baseline not in arms:
        raise unknown_name("baseline", baseline, arms)
    tuning = dict(job.values.get("tuning", {}))
    dev_sets = [_test_set(job, value) for value in _listed("tuning.sets", tuning.pop("sets", []))]
    for key in tuning.keys() - (known := {option.name for option in fields(TuningOptions)}):
        raise unknown_name("tuning option", key, [*known, "sets"])
    return Design(
        language,
        {baseline: arms[baseline], **arms},
        tests,
        dev_sets,
        TuningOptions(**tuning),
        ter=job.values.get("ter", False),
        diagnostics=job.values.get("diagnostics", False),
    )


def _arm_tables(values: Mapping[str, Any]) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each named arm at every point of the grid, then each value of the sweep alone."""
    named, grid, sweep = (values.get(key, {}) for key in ("arms", "grid", "sweep"))
    axes, swept = _choices(grid), [choice for axis in _choices(sweep) for choice in axis]
    for name, table in named.items():
        if not isinstance(table, dict):
            raise GhmtError(f"arms.{name} is {table!r}; write an arm as a table, [arms.NAME]")
    if (axes or swept) and all("outputs" in table for table in named.values()):
        named = {"": {}, **named}
    count = len(named) * math.prod(map(len, axes)) + len(swept)
    if count > MOST_ARMS:
        raise GhmtError(
            f"the job has {count:,} arms, and the limit is {MOST_ARMS:,}; try a [sweep]"
        )
    for name, table in named.items():
        for point in itertools.product(*([] if "outputs" in table else axes)):
            yield _changed(name, table, point)
    for choice in swept:
        yield _changed("", {}, (choice,))


def _choices(table: Mapping[str, Any], prefix: str = "") -> list[list[tuple[str, Any]]]:
    """For each key of a grid, such as `beam` or `weights.words`, the key with each value."""
    axes = []
    for key, values in table.items():
        if isinstance(values, dict):
            axes += _choices(values, f"{prefix}{key}.")
        elif prefix + key == "skip" and values == _EACH_PASS:
            axes.append([(key, name) for name in PASSES])
        elif isinstance(values, list) and values:
            axes.append([(prefix + key, value) for value in values])
        else:
            raise GhmtError(f"{prefix}{key} is {values!r}; a grid or sweep takes a list of values")
    return axes


def _changed(
    name: str, table: dict[str, Any], point: tuple[tuple[str, Any], ...]
) -> tuple[str, dict[str, Any]]:
    changes = dict(table)
    for key, value in point:
        outer, dot, inner = key.partition(".")
        changes[outer] = {**changes.get(outer, {}), inner: value} if dot else value
        name += f" {key}={str(value).lower() if isinstance(value, bool) else value}"
    return name.strip() or "default", changes


def _arm(job: JobFile, table: dict[str, Any], base: Arm) -> Arm:
    changes = dict(table)
    pack = Path(job.locate(changes.pop("pack"))) if "pack" in changes else base.pack
    settings = base.settings
    if isinstance(changes.get("glossary"), str):
        terms = changes.pop("glossary")
        settings = replace(
            settings, glossary=read_glossary(Path(job.locate(terms))) if terms else {}
        )
    if isinstance(files := changes.get("dictionary"), str | list):
        del changes["dictionary"]
        names = files if isinstance(files, list) else [files] if files else []
        settings = replace(settings, dictionary=load_dictionary(job.paths(names)))
    settings = settings.updated(changes)
    # A mistake must not wait until its arm's turn.
    feature_weights(settings.weights)
    check_names(settings.skipped_passes())
    if "dictionary" in changes:
        read_setting(changes["dictionary"])
    return Arm(settings, pack)


def _outputs(job: JobFile, table: dict[str, Any], tests: Mapping[str, TestSet]) -> dict[str, Path]:
    files = table["outputs"]
    if len(table) > 1 or not isinstance(files, dict) or not files.keys() >= tests.keys():
        example = ", ".join(f'{test} = "FILE"' for test in tests)
        raise GhmtError(f"another system's arm holds just this: outputs = {{ {example} }}")
    return {test: Path(job.locate(files[test])) for test in tests}


def _test_set(job: JobFile, value: object) -> TestSet:
    if isinstance(value, str):
        return value
    if not isinstance(value, list) or len(value) < 2:
        raise GhmtError(
            f'cannot read the test set {value!r}; write ["SOURCE", "REFERENCE"] or a sacrebleu name'
        )
    return [Path(job.locate(name)) for name in value]


def _listed(key: str, value: object) -> list[Any]:
    if not isinstance(value, list):
        raise GhmtError(f"{key} is {value!r}; it must be a list")
    return value
