"""One self-contained HTML page for a run or an ablation. It holds no script and loads nothing."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from ghmt_dist.corpus.run import Run
from ghmt_dist.experiments import profile_views
from ghmt_dist.experiments.ablation import Ablation, Trial
from ghmt_dist.experiments.charts import Bars, Intervals, Point
from ghmt_dist.experiments.differences import differences
from ghmt_dist.experiments.evaluate import SIGNIFICANT, Evaluation, evaluate
from ghmt_dist.experiments.listing import Listing
from ghmt_dist.experiments.metrics import METRICS
from ghmt_dist.experiments.profile import ACTIVITIES, Profile, profile_run
from ghmt_dist.results import STAGES

_SAMPLE_CHARS = 600
_MOST_WORKERS = 32
_MOST_BARS = 20


def ablation_page(ablation: Ablation, sentences: int) -> str:
    sections = [
        {
            "name": name,
            "lines": trial.evaluation.lines,
            "quality": _quality(trial.evaluation),
            "paired": _paired(ablation.folder, trial),
            "time": _arm_times(trial),
            "tables": [trial.evaluation.listing(), trial.cost_listing(name)],
            "differences": differences(ablation.folder, trial, sentences),
        }
        for name, trial in ablation.trials.items()
    ]
    return _render(
        "ablation.html",
        name=ablation.folder.resolve().name,
        arms=list(next(iter(ablation.trials.values())).arms),
        sections=sections,
        diagnostics=ablation.diagnostics(),
        signatures=ablation.signatures(),
    )


def run_page(run: Run, references: Sequence[Path], sentences: int) -> str:
    name = Path(run.folder.root.path).resolve().name
    evaluation = evaluate([run.folder.root], references, names=[name]) if references else None
    profile = profile_run(run, top=10)
    manifest = run.manifest
    facts = {
        "from": manifest.language,
        **{
            key: f"{len(each):,} entries" if isinstance(each, dict) else each
            for key, each in manifest.settings.items()
        },
        "pack": manifest.pack_fingerprint,
        "code": manifest.code_fingerprint,
    }
    return _render(
        "run.html",
        name=name,
        summary=profile_views.summary(profile),
        figures=_figures(profile, evaluation),
        quality=_quality(evaluation) if evaluation else [],
        plots=_plots(profile),
        tables=profile_views.listings(profile),
        sample=_sample(run, sentences),
        facts={key: str(value).lower() for key, value in facts.items()},
    )


def _render(template: str, **values: Any) -> str:
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return environment.get_template(template).render(values)


def _quality(evaluation: Evaluation) -> list[Intervals]:
    return [
        Intervals(
            METRICS[name].label,
            [
                Point(
                    each["system"],
                    each[name],
                    each[f"{name}_ci"],
                    (each[f"{name}_p"] or 1) < SIGNIFICANT,
                )
                for each in evaluation.systems
            ],
        )
        for name in evaluation.signatures
    ]


def _paired(folder: Path, trial: Trial) -> list[Intervals]:
    """Each arm less the baseline. Two scores' own intervals may overlap where this is clear."""
    evaluation = trial.evaluation
    if len(evaluation.systems) < 2:
        return []
    if "bleu_difference_ci" not in evaluation.systems[0]:  # Release 0.1.0 did not store it.
        evaluation = evaluate(
            [folder / entry.output for entry in trial.entries],
            [folder / reference for reference in trial.references],
            names=list(trial.arms),
            ter="ter" in evaluation.signatures,
        )
    return [
        Intervals(
            f"Paired difference in {plot.title}",
            [
                point._replace(
                    score=point.score - plot.points[0].score, ci=each[f"{name}_difference_ci"] or 0
                )
                for point, each in zip(plot.points, evaluation.systems, strict=True)
            ],
            "{score:+.2f} ± {ci:.2f}",
        )
        for name, plot in zip(evaluation.signatures, _quality(evaluation), strict=True)
    ]


def _arm_times(trial: Trial) -> Bars:
    bars = {
        name: {
            stage: 1e6 * arm.costs.get(f"cpu_{stage}", 0) / max(arm.costs["words"], 1)
            for stage in STAGES
        }
        for name, arm in trial.arms.items()
        if arm.costs
    }
    return Bars("CPU time for a source word", bars, "{:,.1f} µs")


def _figures(profile: Profile, evaluation: Evaluation | None) -> dict[str, str]:
    cpu = sum(profile.stage_cpu_seconds.values())
    scores = evaluation.systems[0] if evaluation else {}
    return {
        **{
            metric.label: f"{scores[name]:.2f}"
            for name, metric in METRICS.items()
            if name in scores
        },
        "rows": f"{profile.rows_done:,}",
        "words a CPU-second": f"{profile.words / cpu:,.0f}" if cpu else "–",
        "unknown words": f"{profile.unknown_tokens / max(profile.words, 1):.1%}",
        "fell back or rejected": f"{profile.statuses['fallback'] + profile.statuses['rejected']:,}",
    }


def _plots(profile: Profile) -> dict[str, Bars]:
    by_length = {
        f"{label} words": {stage: 1e6 * each[stage] / each["words"] for stage in STAGES}
        for label, each in profile.by_length.items()
    }
    by_worker = {
        name: {activity: each[activity] for activity in ACTIVITIES}
        for name, each in list(profile.workers.items())[:_MOST_WORKERS]
    }
    by_stage = {stage: {stage: spent} for stage, spent in profile.stage_cpu_seconds.items()}
    shown = (
        f"the first {_MOST_WORKERS} workers" if len(profile.workers) > _MOST_WORKERS else "worker"
    )
    statuses = {status: {status: count} for status, count in profile.statuses.most_common()}
    languages = {code: {"rows": count} for code, count in profile.languages.most_common(_MOST_BARS)}
    chosen = {name: {"chosen": profile.applied[name]} for name in profile.offered}
    return {
        "statuses": Bars("Rows by status", statuses, "{:,}"),
        "languages": Bars("Rows by language", languages, "{:,}"),
        "operations": Bars("Operations in the chosen translations", chosen, "{:,}"),
        "stages": Bars("CPU time by stage", by_stage, "{:,.2f} s"),
        "lengths": Bars("CPU time for a word, by length", by_length, "{:,.1f} µs"),
        "workers": Bars(f"Time by {shown}", by_worker, "{:,.1f} s"),
    }


def _sample(run: Run, sentences: int) -> Listing:
    """Rows spread evenly over the run."""
    step = max(run.rows_done // sentences, 1)
    rows = []
    for table in run.tables(["row", "source", "translation", "stats.applied"]):
        for row in table.filter(table["row"].to_numpy() % step == 0).to_pylist():
            texts = (
                profile_views.cut(row[key] or "", _SAMPLE_CHARS)
                for key in ("source", "translation")
            )
            rows.append(
                [str(row["row"]), *texts, ", ".join(dict.fromkeys(row["stats"]["applied"]))]
            )
    return Listing(
        "Some translations", ["Row", "Source", "Translation", "Operations"], rows[:sentences]
    )
