"""Source words per CPU-second of `ghmt translate` and of Apertium, on the same text.

    python benchmarks/apertium.py news.es un.es short.es -- --job jobs/fast.toml

Needs Debian's apertium-eng-spa. Whatever follows `--` goes to `ghmt translate`.
"""

import argparse
import resource
import shutil
import subprocess
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import median


@dataclass(frozen=True)
class System:
    command: list[str]
    #: What ends a line. Apertium reads across a single line break.
    separator: str

    def cpu_seconds(self, lines: Sequence[str]) -> float:
        """User and system time of the whole process and all its children."""
        before = _children_seconds()
        self.translate(lines)
        return _children_seconds() - before

    def translate(self, lines: Sequence[str]) -> list[str]:
        text = "".join(line + self.separator for line in lines).encode()
        done = subprocess.run(self.command, input=text, capture_output=True)
        # ghmt speaks up when lines fall back, and their time would say nothing.
        if done.returncode or b"fallback" in done.stderr:
            sys.exit(f"{self.command[0]} says: {done.stderr.decode(errors='replace')}")
        answers = [line for line in done.stdout.decode().split("\n") if line.strip()]
        if len(answers) != len(lines):
            sys.exit(f"{self.command[0]} gave {len(answers)} lines for {len(lines)}")
        return answers


APERTIUM = System(["apertium", "-u", "spa-eng"], "\n\n")


@dataclass(frozen=True)
class Timing:
    start_up: float
    #: Microseconds a word in each repeat, start-up aside.
    costs: list[float]

    @property
    def cost(self) -> float:
        return median(self.costs)


def measure(systems: Sequence[System], lines: Sequence[str], repeats: int) -> list[Timing]:
    """Run the systems in turn, so that a busy spell of the machine falls on all alike.

    Start-up is the time for the shortest line alone.
    """
    first = min(lines, key=len)
    words = _words(lines) - _words([first])
    runs = [
        [(system.cpu_seconds([first]), system.cpu_seconds(lines)) for system in systems]
        for _ in range(repeats)
    ]
    timings = []
    for pairs in zip(*runs, strict=True):
        start_up = median(alone for alone, _ in pairs)
        timings.append(Timing(start_up, [1e6 * (whole - start_up) / words for _, whole in pairs]))
    return timings


def distinct_lines(path: Path) -> list[str]:
    """No sentence twice, so that no cache of whole sentences could help."""
    lines = (" ".join(line.split()) for line in path.read_text("utf-8-sig").split("\n"))
    return list(dict.fromkeys(filter(None, lines)))


def joined(lines: Sequence[str], words: int) -> Iterator[str]:
    """The lines run together, by commas and *y*, into single sentences of at least `words`."""
    clauses: list[str] = []
    for line in lines:
        clause = line.rstrip(".")
        clauses.append(clause[0].lower() + clause[1:] if clauses else clause)
        if _words(clauses) >= words:
            yield ", y ".join(clauses) + "."
            clauses = []


def compare(files: Sequence[Path], ours: System, apertium: System, repeats: int) -> None:
    print("| Text | Words | Apertium, words/s | ghmt, words/s | Ratio (range) | Start-up, s |")
    print("| --- | ---: | ---: | ---: | ---: | ---: |")
    for path in files:
        lines = distinct_lines(path)
        theirs, mine = measure([apertium, ours], lines, repeats)
        ratios = [a / b for a, b in zip(theirs.costs, mine.costs, strict=True)]
        print(
            f"| {path.name} | {_words(lines):,} | {1e6 / theirs.cost:,.0f} | {1e6 / mine.cost:,.0f}"
            f" | {median(ratios):.3g} ({min(ratios):.3g}–{max(ratios):.3g})"
            f" | {theirs.start_up:.2f} and {mine.start_up:.2f} |",
            flush=True,
        )


def compare_lengths(files: Sequence[Path], ours: System, repeats: int) -> None:
    """The same words as sentences of about 20 words and of about 200."""
    short = list(
        dict.fromkeys(
            line
            for path in files
            for line in distinct_lines(path)
            if 15 <= len(line.split()) <= 25 and line.endswith(".") and line.count(".") == 1
        )
    )
    long = list(joined(short, 190))
    if len(long) < 2:
        print("\nToo few sentences of 15 to 25 words to compare lengths.")
        return
    print("\n| Words a sentence | Sentences | ghmt, µs a word | Ratio |")
    print("| ---: | ---: | ---: | ---: |")
    costs: list[float] = []
    for lines in (short, long):
        costs.append(measure([ours], lines, repeats)[0].cost)
        print(
            f"| {_words(lines) / len(lines):.0f} | {len(lines):,} | {costs[-1]:.1f}"
            f" | {costs[-1] / costs[0]:.2f} |"
        )


def _words(lines: Sequence[str]) -> int:
    return sum(len(line.split()) for line in lines)


def _children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def main() -> None:
    cut = sys.argv.index("--") if "--" in sys.argv else len(sys.argv)
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("files", nargs="+", type=Path, help="Spanish text, a sentence a line")
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--no-lengths", action="store_true", help="skip the 200-word sentences")
    arguments = parser.parse_args(sys.argv[1:cut])
    for program in ("apertium", "ghmt"):
        if not shutil.which(program):
            sys.exit(f"{program} is not on the PATH")
    ours = System(["ghmt", "translate", *sys.argv[cut + 1 :]], "\n")
    # The first call may build the pack or fill a compiler's cache.
    subprocess.run(ours.command, input=b"Hola.\n", stdout=subprocess.DEVNULL, check=True)
    compare(arguments.files, ours, APERTIUM, arguments.repeats)
    if not arguments.no_lengths:
        compare_lengths(arguments.files, ours, arguments.repeats)


if __name__ == "__main__":
    main()
