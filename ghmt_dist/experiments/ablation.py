"""An ablation's results, and the files in which its folder keeps them."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from ghmt_dist.corpus.storage import Location
from ghmt_dist.errors import GhmtError
from ghmt_dist.experiments.evaluate import Evaluation, diagnostic_listings, with_interval
from ghmt_dist.experiments.listing import Listing
from ghmt_dist.experiments.texts import write_whole
from ghmt_dist.results import STAGES
from ghmt_dist.shipped import read_text

INDEX = "ablation.json"
_FORMAT = 1
_RESULTS = ("results.parquet", "results.md", "results.tex")


@dataclass(frozen=True)
class Entry:
    """An arm on one test set. Another system's has no signature and no costs."""

    output: str
    signature: str | None
    costs: dict[str, float]


@dataclass(frozen=True)
class Trial:
    """One test set's results. Paths start at the ablation's folder."""

    source: str
    references: list[str]
    evaluation: Evaluation
    #: In the order of the evaluation's systems.
    entries: list[Entry]

    @property
    def arms(self) -> dict[str, Entry]:
        names = (system["system"] for system in self.evaluation.systems)
        return dict(zip(names, self.entries, strict=True))

    def cost_listing(self, test: str) -> Listing:
        columns = {
            **{f"cpu_{stage}": (stage, ",.2f") for stage in STAGES},
            "cpu_seconds": ("all", ",.2f"),
            "forest_nodes": ("Nodes", ",.0f"),
            "log10_paths": ("Paths", ".1f"),
            "operations": ("Operations", ","),
            "caps_hit": ("Caps hit", ","),
        }
        ours = {name: entry.costs for name, entry in self.arms.items() if entry.costs}
        rows = [
            [name, *(format(costs.get(key, 0), form) for key, (_, form) in columns.items())]
            for name, costs in ours.items()
        ]
        note = "Nodes and log10 of the paths are means for a line's forest." + "".join(
            f" In {name}, {costs['fallbacks']:,} lines fell back or were rejected."
            for name, costs in ours.items()
            if costs["fallbacks"]
        )
        header = ["System", *(label for label, _ in columns.values())]
        return Listing(f"CPU seconds and forests on {test}", header, rows, note)


@dataclass(frozen=True)
class Ablation:
    folder: Path
    #: By test set.
    trials: dict[str, Trial]

    @classmethod
    def load(cls, folder: Path) -> "Ablation":
        index = _read_index(folder)
        try:
            trials = {
                name: Trial(
                    trial["source"],
                    trial["references"],
                    Evaluation(**trial["evaluation"]),
                    [Entry(**entry) for entry in trial["entries"]],
                )
                for name, trial in index["trials"].items()
            }
        except (KeyError, TypeError) as error:
            raise _damaged(folder) from error
        if not trials:
            raise GhmtError(f"{folder} is unfinished; run its `ghmt ablate` command again")
        return cls(folder, trials)

    def save(self) -> None:
        parquet, markdown, latex = (self.folder / name for name in _RESULTS)
        sink = pa.BufferOutputStream()
        pq.write_table(self.table(), sink, write_page_checksum=True)
        Location.of(parquet).write(bytes(sink.getvalue()), Location.of(self.folder))
        write_whole(markdown, self.markdown())
        write_whole(latex, "\n\n".join(listing.latex() for listing in self.listings()) + "\n")
        _write_index(self.folder, {name: asdict(trial) for name, trial in self.trials.items()})

    def table(self) -> pa.Table:
        """A row for each arm on each test set."""
        rows = [
            {"test": test, "arm": scores["system"], "lines": trial.evaluation.lines}
            | {key: value for key, value in scores.items() if key != "system"}
            | entry.costs
            | {"signature": entry.signature, "output": entry.output}
            for test, trial in self.trials.items()
            for scores, entry in zip(trial.evaluation.systems, trial.entries, strict=True)
        ]
        columns = dict.fromkeys(key for row in rows for key in row)
        return pa.table({key: [row.get(key) for row in rows] for key in columns})

    def markdown(self) -> str:
        return "\n\n".join(listing.markdown() for listing in self.listings()) + "\n"

    def listings(self) -> list[Listing]:
        trials = self.trials.items()
        listings = [
            *([self.overview()] if len(trials) > 1 else []),
            *(trial.evaluation.listing(f"Scores on {test}") for test, trial in trials),
            *(trial.cost_listing(test) for test, trial in trials),
            *self.diagnostics(),
            self.signatures(),
        ]
        return [listing for listing in listings if listing.rows]

    def overview(self) -> Listing:
        """The thesis's Table 6.2."""
        by_arm = zip(*(trial.evaluation.systems for trial in self.trials.values()), strict=True)
        rows = [
            [arm[0]["system"], *(with_interval(each, "bleu") for each in arm)] for arm in by_arm
        ]
        return Listing("BLEU", ["System", *self.trials], rows)

    def diagnostics(self) -> list[Listing]:
        return diagnostic_listings({test: trial.evaluation for test, trial in self.trials.items()})

    def signatures(self) -> Listing:
        rows = dict.fromkeys(
            (name, signature)
            for trial in self.trials.values()
            for name, signature in [
                *((name, entry.signature) for name, entry in trial.arms.items()),
                *trial.evaluation.signatures.items(),
            ]
            if signature
        )
        return Listing("Signatures", ["Of", "Signature"], list(rows))


def claim_folder(folder: Path) -> None:
    """Make sure that the results will replace nothing but an ablation's own."""
    if (folder / INDEX).exists():
        _read_index(folder)
        return
    for name in ("manifest.json", *_RESULTS):
        if (folder / name).exists():
            raise GhmtError(f"{folder / name} is not an ablation's; choose another folder")
    _write_index(folder, {})


def _write_index(folder: Path, trials: dict[str, Any]) -> None:
    write_whole(folder / INDEX, json.dumps({"format_version": _FORMAT, "trials": trials}, indent=1))


def _read_index(folder: Path) -> dict[str, Any]:
    try:
        index: dict[str, Any] = json.loads(read_text(folder / INDEX))
        version = index["format_version"]
    except (ValueError, KeyError, TypeError) as error:
        raise _damaged(folder) from error
    if version > _FORMAT:
        raise GhmtError(f"{folder} was written by a newer ghmt; upgrade to read it")
    return index


def _damaged(folder: Path) -> GhmtError:
    return GhmtError(f"{folder / INDEX} is damaged; delete it and the results files")
