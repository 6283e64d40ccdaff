"""Running an ablation: each arm on each test set, as an ordinary run folder.

A folder's name ends with a hash of all that decides its content. So running again does only
what is missing, and a changed job overwrites no run.
"""

import json
import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, replace
from functools import partial
from pathlib import Path

import tomlkit

from ghmt_dist.corpus.fingerprints import code_fingerprint
from ghmt_dist.corpus.inputs import Corpus
from ghmt_dist.corpus.job import parse_corpus, run_job
from ghmt_dist.corpus.pool import Pool
from ghmt_dist.corpus.run import Run
from ghmt_dist.corpus.worker import Worker
from ghmt_dist.experiments import tune
from ghmt_dist.experiments.ablation import Ablation, Entry, Trial, claim_folder
from ghmt_dist.experiments.design import Arm, Design
from ghmt_dist.experiments.evaluate import evaluate
from ghmt_dist.experiments.profile import profile_run
from ghmt_dist.experiments.testsets import files_of
from ghmt_dist.experiments.texts import read_aligned, write_whole
from ghmt_dist.experiments.tuning_options import TuningOptions
from ghmt_dist.pack.part import short_hash
from ghmt_dist.parsing.lines import ParsedLine
from ghmt_dist.settings import Settings, read_toml
from ghmt_dist.translator import Translator

#: A test set is read whole, to be checked and copied before any arm runs.
MOST_LINES = 2_000_000
#: Small enough for a usual test set to keep several workers busy.
_SHARD_ROWS = 500


@dataclass(frozen=True)
class _Test:
    folder: Path
    source: Path
    references: list[Path]
    #: Each arm's run folder or text file, once it is there.
    outputs: dict[str, Path]


def ablate(
    design: Design,
    folder: Path,
    *,
    workers: int | None = None,
    address: str | None = None,
    say: Callable[[str], object] = lambda _: None,
) -> Ablation:
    """Run and score what the design asks for, and save the results in `folder`."""
    dev_texts = [
        read_aligned(files_of(each, design.language), tune.MOST_LINES) for each in design.dev_sets
    ]
    groups = _by_parser(design)
    for arms in groups[1:]:  # The first group's pool finds its own mistakes at once.
        _check_parser(design.language, next(iter(arms.values())))
    claim_folder(folder)
    tests = {name: _copy_test(design, name, folder) for name in design.tests}
    signatures: dict[str, str] = {}
    for arms in groups:
        first = next(iter(arms.values()))
        with Pool(
            design.language, first.settings, first.pack, workers=workers, address=address
        ) as pool:
            if dev_texts:
                arms = _tuned(pool, arms, dev_texts, design.tuning, folder / "weights", say)
            signatures |= {name: signature(pool, arm) for name, arm in arms.items()}
            for test_name, test in tests.items():
                for name in arms:
                    test.outputs[name] = test.folder / _keyed(name, signatures[name])
                _translate(pool, test, arms, partial(_announce, say, test_name))
    say("scoring")
    trials = {name: _score(design, test, signatures, folder) for name, test in tests.items()}
    ablation = Ablation(folder, trials)
    ablation.save()
    return ablation


def signature(pool: Pool, arm: Arm) -> str:
    """The settings that differ from the defaults, and fingerprints of the models and the code."""
    defaults = asdict(Settings())
    parts = {"from": pool.language}
    for key, value in asdict(arm.settings).items():
        if value != defaults[key]:
            text = json.dumps(value, sort_keys=True).strip('"')
            parts[key] = short_hash(text)[:8] if isinstance(value, dict) else text
    if models := pool.fingerprint_of(arm.settings.parser):
        parts["models"] = models[:8]
    if model := pool.neural_fingerprint(arm.settings.neural_model):
        parts["neural"] = model[:8]
    parts["pack"] = pool.pack.fingerprint[:8]
    parts["code"] = code_fingerprint()[:8]
    return "|".join(f"{key}:{value}" for key, value in parts.items())


def _copy_test(design: Design, name: str, folder: Path) -> _Test:
    """With its own copies, the folder can be moved and still be reported on."""
    files = files_of(design.tests[name], design.language)
    others = {arm: each[name] for arm, each in design.arms.items() if not isinstance(each, Arm)}
    texts = [
        "".join(f"{line}\n" for line in lines)
        for lines in read_aligned([*files, *others.values()], MOST_LINES)
    ]
    home = folder / "tests" / _keyed(name, texts[0])
    roles = [*["reference"] * (len(files) - 1), *others]
    copies = [
        home / f"{_keyed(role, text)}.txt" for role, text in zip(roles, texts[1:], strict=True)
    ]
    for path, text in zip([home / "source.txt", *copies], texts, strict=True):
        write_whole(path, text)
    references, outputs = copies[: len(files) - 1], copies[len(files) - 1 :]
    return _Test(home, home / "source.txt", references, dict(zip(others, outputs, strict=True)))


def _by_parser(design: Design) -> list[dict[str, Arm]]:
    """Our arms, in groups that can share their workers and their trees."""
    groups: dict[tuple[Path | None, str], dict[str, Arm]] = defaultdict(dict)
    for name, arm in design.arms.items():
        if isinstance(arm, Arm):
            groups[arm.pack, arm.settings.parser][name] = arm
    return list(groups.values())


def _check_parser(language: str, arm: Arm) -> None:
    """A mistyped pack or parser must not wait until its arm's turn."""
    Translator(language, arm.settings, pack=arm.pack).parse([])


def _translate(pool: Pool, test: _Test, arms: dict[str, Arm], say: Callable[[str], object]) -> None:
    pending = [name for name in arms if not _is_finished(test.outputs[name])]
    if pending:
        with Corpus(test.source, shard_rows=_SHARD_ROWS) as corpus:
            say("parsing")
            parse_corpus(pool, corpus)
            for name in pending:
                say(f"running {name}")
                run_job(pool, corpus, test.outputs[name], arms[name].settings)


def _tuned(
    pool: Pool,
    arms: dict[str, Arm],
    texts: list[list[list[str]]],
    options: TuningOptions,
    folder: Path,
    say: Callable[[str], object],
) -> dict[str, Arm]:
    """The arms with weights of their own. Each is tuned by one worker."""
    recipe = short_hash(repr([texts, options]))
    files = {
        name: folder / f"{_keyed(name, signature(pool, arm) + recipe)}.toml"
        for name, arm in arms.items()
    }
    pending = [(name, arm.settings) for name, arm in arms.items() if not files[name].exists()]
    if pending:
        say(f"tuning {', '.join(name for name, _ in pending)}")
        parsed = dict(pool.map(_parse, [tuple(source) for source, *_ in texts]))
        sets = [
            tune.DevSet(parsed[tuple(source)], list(zip(*references, strict=True)))
            for source, *references in texts
        ]
        for (name, _), best in pool.map(partial(_tune, sets, options), pending):
            write_whole(files[name], tomlkit.dumps({"settings": {"weights": best.weights}}))
            say(f"tuned {name}. {best}")
    return {
        name: replace(arm, settings=arm.settings.updated(read_toml(files[name])["settings"]))
        for name, arm in arms.items()
    }


def _parse(worker: Worker, lines: Sequence[str]) -> list[ParsedLine]:
    return worker.translator.parse(lines)


def _tune(
    sets: list[tune.DevSet], options: TuningOptions, worker: Worker, arm: tuple[str, Settings]
) -> tune.Round:
    return tune.tune(worker.translator_for(arm[1]), sets, options)


def _score(design: Design, test: _Test, signatures: dict[str, str], folder: Path) -> Trial:
    outputs = [test.outputs[name] for name in design.arms]
    evaluation = evaluate(
        outputs,
        test.references,
        names=list(design.arms),
        ter=design.ter,
        diagnostics=design.diagnostics,
        source=test.source,
        language=design.language,
        pack=next((arm.pack for arm in design.arms.values() if isinstance(arm, Arm)), None),
    )
    entries = [
        Entry(
            output.relative_to(folder).as_posix(),
            signatures.get(name),
            _costs(Run(output)) if name in signatures else {},
        )
        for name, output in zip(design.arms, outputs, strict=True)
    ]
    source, *references = (
        path.relative_to(folder).as_posix() for path in [test.source, *test.references]
    )
    return Trial(source, references, evaluation, entries)


def _costs(run: Run) -> dict[str, float]:
    profile = profile_run(run)
    nodes, paths = (profile.spread.get(name, {}) for name in ("forest_nodes", "log10_paths"))
    return {
        "words": profile.words,
        "cpu_seconds": sum(profile.stage_cpu_seconds.values()),
        **{f"cpu_{stage}": spent for stage, spent in profile.stage_cpu_seconds.items()},
        "forest_nodes": nodes.get("mean", 0.0),
        "forest_nodes_most": nodes.get("100", 0.0),
        "log10_paths": paths.get("mean", 0.0),
        "operations": profile.applied.total(),
        "caps_hit": profile.caps_hit.total(),
        "fallbacks": profile.statuses["fallback"] + profile.statuses["rejected"],
    }


def _announce(say: Callable[[str], object], test: str, step: str) -> None:
    say(f"{test}: {step}")


def _is_finished(run: Path) -> bool:
    return (run / "manifest.json").exists() and Run(run, partial=True).finished


def _keyed(name: str, content: str) -> str:
    """A file name that any system takes, and that changes with the name or the content."""
    slug = re.sub(r"[^A-Za-z0-9_=]+", "-", name).strip("-")[:60]
    return f"{slug or 'x'}-{short_hash(name + content)[:8]}"
