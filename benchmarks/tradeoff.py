"""BLEU against speed for Apertium and for ghmt's fast, default and neural settings, as one plot.

    python benchmarks/tradeoff.py news.es news.en docs/tradeoff.svg

Needs Debian's apertium-eng-spa, ghmt's extra `neural`, and matplotlib.
"""

import argparse
from pathlib import Path

import matplotlib
import sacrebleu
from apertium import APERTIUM, System, distinct_lines, measure
from matplotlib.figure import Figure

from ghmt_dist.experiments.texts import read_aligned
from ghmt_dist.experiments.tune import MOST_LINES
from ghmt_dist.shipped import JOBS

SYSTEMS = {
    "Apertium": APERTIUM,
    "fast": System(["ghmt", "translate", "--job", str(JOBS / "fast.toml")], "\n"),
    "default": System(["ghmt", "translate"], "\n"),
    "neural": System(["ghmt", "translate", "--job", str(JOBS / "neural.toml")], "\n"),
}


def plot(points: dict[str, tuple[float, float]], title: str, path: Path) -> None:
    """Each point is a speed and a BLEU."""
    figure = Figure(figsize=(6.4, 3.8), layout="constrained")
    axes = figure.subplots()
    axes.plot(*zip(*list(points.values())[1:], strict=True), "o-", color="#3b7dd8")
    axes.plot(*points["Apertium"], "s", color="#de6a2e")
    for name, point in points.items():
        below = name == "fast"
        axes.annotate(
            name, point, (0, -15 if below else 8), textcoords="offset points", ha="center"
        )
    axes.set(title=title, xscale="log", xlabel="Source words a CPU-second", ylabel="BLEU")
    axes.xaxis.set_major_formatter("{x:,.0f}")
    axes.margins(0.12)
    axes.grid(alpha=0.3, which="both")
    with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "ghmt"}):
        figure.savefig(path, metadata={"Date": None} if path.suffix == ".svg" else None)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    for name in ("source", "reference", "plot"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--repeats", type=int, default=3)
    arguments = parser.parse_args()
    source, reference = read_aligned([arguments.source, arguments.reference], MOST_LINES)
    # This comes first, as a first run may build a pack or fill a compiler's cache.
    scores = [
        sacrebleu.corpus_bleu(system.translate(source), [reference]).score
        for system in SYSTEMS.values()
    ]
    timings = measure(list(SYSTEMS.values()), distinct_lines(arguments.source), arguments.repeats)
    print("| System | BLEU | Words a CPU-second | Against Apertium | Start-up, s |")
    print("| --- | ---: | ---: | ---: | ---: |")
    points = {}
    for name, score, timing in zip(SYSTEMS, scores, timings, strict=True):
        points[name] = 1e6 / timing.cost, score
        print(
            f"| {name} | {score:.2f} | {1e6 / timing.cost:,.0f}"
            f" | {timings[0].cost / timing.cost:.3g} | {timing.start_up:.1f} |"
        )
    plot(points, arguments.source.stem, arguments.plot)


if __name__ == "__main__":
    main()
