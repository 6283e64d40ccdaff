"""How the corpus job scales: speed, memory, CPU cost and output size. Linux only.

    python benchmarks/scaling.py spanish/*.txt
    python benchmarks/scaling.py spanish/*.txt --only workers --small 20000

The files' lines are repeated as needed, each time with other spaces at their ends, so that every
one is translated. Every job is the real command in a process of its own, on a Ray of its own, so
times include start-up.
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from itertools import count, islice
from pathlib import Path

import psutil

from ghmt_dist.corpus.input_file import text_lines
from ghmt_dist.corpus.run import Run
from ghmt_dist.pack import open_pack

GHMT = (sys.executable, "-c", "from ghmt_dist.cli import main; main()")
MEASUREMENTS = ("speed", "memory", "new-words", "sharing", "workers", "cpu", "start", "sizing")
#: Lines of text a second, as benchmarks/driver.py measures them.
CHECKED_BY_A_WORKER, DRIVERS_CEILING = 400_000, 2_200_000
TICK_SECONDS = 0.05
TICKS_A_SURVEY = 20
SYLLABLES = [consonant + vowel for consonant in "bcdfglmnprstvz" for vowel in "aeiou"]

#: What was measured, the figure, and the target.
Row = tuple[str, str, str]


@dataclass
class Memory:
    """A process's peaks, in MB."""

    resident: float = 0
    #: Pages that no other process has mapped.
    private: float = 0
    #: Pages that no file backs. Unlike the others, it does not rise as a model is paged in.
    anonymous: float = 0

    def sample(self, pid: int) -> None:
        text = Path(f"/proc/{pid}/smaps_rollup").read_text()
        size = {key: int(kb) * 1024 / 1e6 for key, kb in re.findall(r"(\w+): +(\d+) kB", text)}
        self.resident = max(self.resident, size["Rss"])
        self.anonymous = max(self.anonymous, size["Anonymous"])
        self.private = max(self.private, size["Private_Clean"] + size["Private_Dirty"])


@dataclass
class Outcome:
    seconds: float
    cpu_seconds: float
    driver: Memory
    workers: list[Memory]
    words: int = 0
    megabytes: float = 0
    #: The time that workers spent on shards, summed.
    busy_seconds: float = 0


def measure(arguments: list[str], stdin: Path) -> Outcome:
    """Run ghmt, and watch it and all its descendants."""
    began = time.monotonic()
    driver, workers = Memory(), dict[int, Memory]()
    # Sampled, since Ray does not wait for its workers and so no parent inherits their times.
    cpu_seconds: dict[psutil.Process, float] = {}
    with stdin.open("rb") as source, tempfile.TemporaryFile() as errors:
        process = subprocess.Popen(
            [*GHMT, *arguments], stdin=source, stdout=subprocess.DEVNULL, stderr=errors
        )
        root = psutil.Process(process.pid)
        family = [root]
        for tick in count():
            if process.poll() is not None:
                break
            with suppress(OSError, KeyError, psutil.Error):
                if tick % TICKS_A_SURVEY == 0:
                    family = [root, *root.children(recursive=True)]
                    driver.sample(root.pid)
                    for child in family:
                        if "".join(child.cmdline()).startswith("ray::Worker"):
                            workers.setdefault(child.pid, Memory()).sample(child.pid)
            for member in family:
                with suppress(psutil.Error):
                    cpu_seconds[member] = sum(member.cpu_times()[:2])
            time.sleep(TICK_SECONDS)
        if process.returncode:
            errors.seek(0)
            sys.exit(errors.read().decode())
    seconds = time.monotonic() - began
    return Outcome(seconds, sum(cpu_seconds.values()), driver, list(workers.values()))


def with_new_words(lines: Iterator[str]) -> Iterator[str]:
    """Each line with a made-up word and a made-up name that no earlier line has."""
    for number, line in zip(count(), lines):
        word = "".join(SYLLABLES[number // len(SYLLABLES) ** i % len(SYLLABLES)] for i in range(4))
        yield line.replace(" ", f" {word}s de {word.title()}n ", 1)


class Bench:
    """Each measurement yields rows of the table. A job that several need runs once."""

    def __init__(self, lines: list[str], small: int, large: int, folder: Path) -> None:
        self.lines, self.small, self.large, self.folder = lines, small, large, folder
        self.job = cache(self._job)

    def speed(self) -> Iterator[Row]:
        for size in (self.large, len(self.lines)):
            job = self.job(size, 2, False)
            name = f"{size:,} lines, {'repeated' if size > len(self.lines) else 'all different'}"
            yield f"{name}: words a second", f"{job.words / job.seconds:,.0f}", ""
            yield f"{name}: words, wall time", f"{job.words:,} in {job.seconds:,.1f} s", ""
            yield f"{name}: output", f"{job.megabytes:,.1f} MB", ""

    def memory(self, new_words: bool = False) -> Iterator[Row]:
        jobs = [self.job(size, 2, new_words) for size in (self.small, self.large)]
        sizes = f"{self.small:,} → {self.large:,} lines{' with new words' if new_words else ''}"
        for who in ("driver", "worker"):
            for kind in ("resident", "anonymous"):
                processes = [[job.driver] if who == "driver" else job.workers for job in jobs]
                first, last = (max(getattr(one, kind) for one in each) for each in processes)
                figure = f"{first:,.0f} → {last:,.0f} MB ({last / first - 1:+.0%})"
                yield f"Peak {kind} memory, {who}, {sizes}", figure, "within 15%"

    def new_words(self) -> Iterator[Row]:
        return self.memory(new_words=True)

    def sharing(self) -> Iterator[Row]:
        workers = self.job(self.small, 2, False).workers
        if len(workers) < 2:
            sys.exit("only one worker ran; raise --small")
        # The first actor is alone with the mapped models for a while, so they count as its own.
        private = min(worker.private for worker in workers)
        yield "Private memory of a second worker", f"{private:,.0f} MB", "at most 250 MB"

    def workers(self) -> Iterator[Row]:
        one, two = (self.job(self.small, workers, False).seconds for workers in (1, 2))
        figure = f"{one / two:.2f} ({one:.1f} s, {two:.1f} s)"
        yield f"Two workers against one, {self.small:,} lines", figure, "at least 1.7"

    def cpu(self) -> Iterator[Row]:
        job = self.job(self.small, 2, False).cpu_seconds
        alone = measure(["translate"], self._text(self.small, False)).cpu_seconds
        figure = f"{job / alone - 1:+.1%} ({job:.1f} s, {alone:.1f} s)"
        yield f"Job's CPU time against the filter's, {self.small:,} lines", figure, "at most +15%"

    def start(self) -> Iterator[Row]:
        yield "A job of 1,000 lines", f"{self.job(1000, 2, False).seconds:.1f} s", "at most 15 s"

    def sizing(self) -> Iterator[Row]:
        job = self.job(len(self.lines), 2, False)
        start, per_line = self.job(1000, 2, False).seconds, job.busy_seconds / len(self.lines)
        for workers, lines in ((16, 10**6), (16, 10**7), (64, 10**7), (256, 10**8)):
            checking = lines / (CHECKED_BY_A_WORKER * workers)
            translating = lines * max(per_line / workers, 1 / DRIVERS_CEILING)
            minutes = (start + checking + translating) / 60
            yield f"Projection: {lines:,} lines on {workers} workers", f"{minutes:,.1f} min", ""

    def _job(self, size: int, workers: int, new_words: bool) -> Outcome:
        text = self._text(size, new_words)
        output = self.folder / f"run-{text.stem}-{workers}"
        arguments = [str(text), "-o", str(output), "--workers", str(workers), "--overwrite"]
        outcome = measure(["translate", *arguments], Path(os.devnull))
        run = Run(output)
        totals = run.totals()
        spans = [span for timing in run.timings() for span in timing.spans.items()]
        outcome.busy_seconds = sum(span.seconds for name, span in spans if name != "startup")
        outcome.words, outcome.megabytes = totals.words, totals.bytes / 1e6
        return outcome

    def _text(self, size: int, new_words: bool) -> Path:
        path = self.folder / f"{size}{'-new' if new_words else ''}.txt"
        ends = (f"{turn:b}".replace("0", " ").replace("1", "\t") for turn in count())
        lines = islice((line + end for end in ends for line in self.lines), size)
        with path.open("w", encoding="utf-8") as file:
            file.writelines(f"{line}\n" for line in (with_new_words(lines) if new_words else lines))
        return path


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("files", nargs="+", help="Spanish text, a sentence a line")
    parser.add_argument("--small", type=int, default=100_000, help="lines (default: 100000)")
    parser.add_argument("--large", type=int, default=1_000_000, help="lines (default: 1000000)")
    parser.add_argument("--only", action="append", choices=MEASUREMENTS, help="may be repeated")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="leave the inputs and runs here")
    options = parser.parse_args()

    lines = list(dict.fromkeys(line for file in options.files for line in text_lines(file)))
    open_pack("es")
    with tempfile.TemporaryDirectory() as scratch:
        folder = options.keep or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        bench = Bench(lines, options.small, options.large, folder)
        print("| Measurement | Figure | Target |\n| --- | --- | --- |")
        for name in options.only or MEASUREMENTS:
            for row in getattr(bench, name.replace("-", "_"))():
                print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main()
