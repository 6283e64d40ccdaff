"""Scoring systems against references, in memory that does not grow with the corpus."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ghmt_dist.corpus.storage import Where
from ghmt_dist.experiments.bootstrap import MOST_ROWS, RESAMPLES, SEED, Tally, estimates
from ghmt_dist.experiments.listing import Listing, as_text
from ghmt_dist.experiments.metrics import METRICS
from ghmt_dist.experiments.texts import aligned, short_names

SIGNIFICANT = 0.05
_DIAGNOSTICS = {
    "BLEU after inflectional normalisation (Table 6.3)": {"bleu": "words", "bleu_morph": "lemmas"},
    "Unigram precision with synonyms (Table 6.4)": {
        "unigrams": "words",
        "unigrams_morph": "lemmas",
        "unigrams_wordnet": "WordNet",
    },
    "Verbs per sentence (Table 6.5)": {"verbs_per_sentence": ""},
    "Per cent of verbs with a realised subject (Table 6.6)": {"realised_subjects": ""},
}


@dataclass(frozen=True)
class Evaluation:
    lines: int
    #: For each system, the baseline first: `system`, `length_ratio`, any diagnostics, and for
    #: each metric `bleu`, `bleu_ci`, `bleu_p` and `bleu_difference_ci`, as in an `Estimate`.
    systems: list[dict[str, Any]]
    #: By metric.
    signatures: dict[str, str]
    #: The diagnostics of the `reference` and the `source`.
    given: dict[str, dict[str, float]]

    def as_json(self) -> dict[str, Any]:
        """The first system's scores stand at the top level too."""
        return {**self.systems[0], **vars(self)}

    def text(self) -> str:
        tables = as_text([self.listing(), *diagnostic_listings({"": self})])
        return "\n".join(
            [tables, "", *(f"{name}: {each}" for name, each in self.signatures.items())]
        )

    def listing(self, title: str = "Scores") -> Listing:
        paired = len(self.systems) > 1
        header = ["System"]
        rows = [[system["system"]] for system in self.systems]
        for name in self.signatures:
            header += [METRICS[name].label, "p"][: 1 + paired]
            for row, system in zip(rows, self.systems, strict=True):
                row += [with_interval(system, name), _p_value(system[f"{name}_p"])][: 1 + paired]
        for row, system in zip(rows, self.systems, strict=True):
            row.append(f"{system['length_ratio']:.3f}")
        note = "± is the 95% interval."
        if paired:
            note += f" p is against {rows[0][0]}, by paired bootstrap; * marks p < {SIGNIFICANT}."
        return Listing(f"{title}, {self.lines:,} lines", [*header, "Length ratio"], rows, note)


def evaluate(
    systems: Sequence[Where],
    references: Sequence[Where],
    *,
    names: Sequence[str] | None = None,
    ter: bool = False,
    diagnostics: bool = False,
    source: Path | None = None,
    language: str | None = None,
    pack: Path | None = None,
) -> Evaluation:
    """Score run folders or text files. Each is tested against the first.

    The source, its language and its pack serve the diagnostics alone.
    """
    tallies = {name: [Tally() for _ in systems] for name in METRICS if ter or name != "ter"}
    extra = None
    if diagnostics:
        # Here, so that plain scoring loads no parser.
        from ghmt_dist.experiments.diagnostics import Diagnostics

        extra = Diagnostics(len(systems), language, pack, source is not None)
    for batch in aligned([*systems, *references, *filter(None, [source])]):
        originals = batch.pop() if source else []
        said = list(zip(*batch[: len(systems)], strict=True))
        wanted = list(zip(*batch[len(systems) :], strict=True))
        for name, by_system in tallies.items():
            counts = METRICS[name].count(said, wanted)
            for number, tally in enumerate(by_system):
                tally.add(counts[number :: len(systems)])
        if extra:
            extra.add(batch[: len(systems)], wanted, originals)

    rows = _rows(names or short_names(systems), tallies)
    if extra:
        rows = [row | scores for row, scores in zip(rows, extra.of_systems(), strict=True)]
    lines = tallies["bleu"][0].lines
    method = f"bs:{RESAMPLES}|seed:{SEED}" + (f"|groups:{MOST_ROWS}" if lines > MOST_ROWS else "")
    signatures = {name: f"{METRICS[name].signature(len(references))}|{method}" for name in tallies}
    return Evaluation(lines, rows, signatures, extra.of_given() if extra else {})


def diagnostic_listings(evaluations: Mapping[str, Evaluation]) -> list[Listing]:
    """The thesis's Tables 6.3 to 6.6, with columns for each of these named test sets."""
    first = next(iter(evaluations.values()))
    if not first.given:
        return []
    listings = []
    for title, columns in _DIAGNOSTICS.items():
        header = [
            ", ".join(filter(None, [test, label])) or "Value"
            for test in evaluations
            for label in columns.values()
        ]
        given = [name for name, scores in first.given.items() if columns.keys() <= scores.keys()]
        rows = [[f"({name})"] for name in given] + [[each["system"]] for each in first.systems]
        for evaluation in evaluations.values():
            scores = [*(evaluation.given[name] for name in given), *evaluation.systems]
            for row, each in zip(rows, scores, strict=True):
                row += [f"{each[key]:.2f}" for key in columns]
        listings.append(Listing(title, ["System", *header], rows))
    return listings


def _rows(names: Sequence[str], tallies: Mapping[str, list[Tally]]) -> list[dict[str, Any]]:
    rows: list[dict[str, Any]] = [{"system": name} for name in names]
    for name, by_system in tallies.items():
        for row, estimate in zip(rows, estimates(METRICS[name], by_system), strict=True):
            row |= {name: estimate.score, f"{name}_ci": estimate.ci, f"{name}_p": estimate.p}
            row[f"{name}_difference_ci"] = estimate.difference_ci
    for row, tally in zip(rows, tallies["bleu"], strict=True):
        length, reference_length = tally.rows[:, :2].sum(0).tolist()
        row["length_ratio"] = length / max(reference_length, 1)
    return rows


def with_interval(system: dict[str, Any], metric: str) -> str:
    return f"{system[metric]:.2f} ± {system[f'{metric}_ci']:.2f}"


def _p_value(p: float | None) -> str:
    return "" if p is None else f"{p:.3f}{'*' * (p < SIGNIFICANT)}"
