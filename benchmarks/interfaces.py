"""Times everything that users call, on a small and a large input, and prints a table.

    python benchmarks/interfaces.py news.es news.en [--text fr=news.fr] [--run RUN] [--cold-pack]

The small input is the first 10 lines of the files, and the large one is all of them.
"""

import argparse
import csv
import gzip
import json
import os
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from html import escape
from itertools import islice, product
from pathlib import Path

import pyarrow as pa
import pyarrow.feather
import pyarrow.parquet as pq

from ghmt_dist.pack.languages import shipped_languages
from ghmt_dist.shipped import LEXICONS

_SMALL = 10
_TERMS = 10_000
_LIBRARY = """
import sys, time, ghmt_dist
lines = sys.stdin.read().splitlines()
translator = ghmt_dist.Translator("es")
translator.translate(["Hola."])
wall, cpu = time.perf_counter(), time.process_time()
for batch in [lines] if sys.argv[1] == "batch" else [[line] for line in lines]:
    translator.translate(batch)
print(time.perf_counter() - wall, time.process_time() - cpu)
"""
#: Python's side of a feature: the statement is timed, after start-up, on the file `path`.
_CALL = """
import sys, time
from pathlib import Path
from ghmt_dist import Translator, translate_corpus
from ghmt_dist.experiments.explain import Explanation
path = Path(sys.argv[2])
lines = path.read_text("utf-8").splitlines() if path.is_file() else []
translator = Translator("es")
translator.translate(["Hola."])
wall, cpu = time.perf_counter(), time.process_time()
exec(sys.argv[1])
print(time.perf_counter() - wall, time.process_time() - cpu)
"""
_GROUPS = ("starts", "packs", "translating", "features", "experimenting")
_LINES_A_PAGE = 20


@dataclass(frozen=True)
class Case:
    name: str
    lines: int
    command: list[str | Path]
    stdin: Path = Path(os.devnull)
    environment: dict[str, str] = field(default_factory=dict)
    #: The seconds that we mean to stay within.
    target: float | None = None
    #: The command prints its own wall and CPU seconds, which leave its start-up out.
    times_itself: bool = False

    def seconds(self) -> tuple[float, float]:
        """Wall time, and the CPU time of the children that were waited for: not Ray's workers."""
        wall, cpu = time.perf_counter(), _children_seconds()
        with self.stdin.open("rb") as stdin:
            done = subprocess.run(
                self.command, stdin=stdin, capture_output=True, env=os.environ | self.environment
            )
        if done.returncode:
            sys.exit(f"{self.name} failed:\n{done.stderr.decode(errors='replace')}")
        if self.times_itself:
            wall, cpu = map(float, done.stdout.split())
            return wall, cpu
        return time.perf_counter() - wall, _children_seconds() - cpu


def starts(source: list[str], work: Path) -> Iterator[Case]:
    yield Case("--help", 0, ["ghmt", "--help"], target=0.3)
    first = _write(work / "first.es", source[:1])
    yield Case("filter, first line", 1, ["ghmt", "translate"], first, target=2)
    thousand = _write(work / "thousand.es", source[:1000])
    command: list[str | Path] = ["ghmt", "translate", thousand, "-o", work / "thousand"]
    yield Case("Ray job's start", len(source[:1000]), command, target=15)


def packs(work: Path, cold: bool) -> Iterator[Case]:
    yield Case("pack build, up to date", 0, ["ghmt", "pack", "build"])
    edited = shutil.copytree(LEXICONS / "es", work / "es")
    with (edited / "nouns.txt").open("a", encoding="utf-8") as file:
        file.write(f"# {time.time()}\n")
    command: list[str | Path] = ["ghmt", "pack", "build", "--language-folder", edited]
    yield Case("pack build, after a lexicon edit", 0, [*command, "-o", work / "pack"])
    if cold:
        empty = {"GHMT_CACHE": str(work / "cache")}
        yield Case("pack build, from nothing", 0, command[:3], environment=empty, target=600)


def translating(source: list[str], work: Path) -> Iterator[Case]:
    size, text = len(source), _write(work / "text.es", source)
    yield Case("filter", size, ["ghmt", "translate"], text)
    glossary = _glossary(source, work / "terms.tsv")
    yield Case("filter, 10,000 terms", size, ["ghmt", "translate", "--glossary", glossary], text)
    for name, mode in [("a sentence a call", "single"), ("one batch", "batch")]:
        command: list[str | Path] = [sys.executable, "-c", _LIBRARY, mode]
        yield Case(f"Translator, {name}", size, command, text, times_itself=True)
    for path in _formats(source, work):
        run = work / f"run-{path.name}"
        yield Case(f"Ray job, {path.name}", size, ["ghmt", "translate", path, "-o", run])


def features(source: list[str], reference: list[str], work: Path) -> Iterator[Case]:
    """Each through the command and through Python, after plain text to compare them with."""
    size, text = len(source), _write(work / "text.es", source)

    def command(name: str, *arguments: str | Path, stdin: Path = Path(os.devnull)) -> Case:
        return Case(name, size, ["ghmt", *arguments], stdin)

    def call(name: str, statement: str, path: Path = text) -> Case:
        python: list[str | Path] = [sys.executable, "-c", _CALL, statement, path]
        return Case(f"{name}, from Python", size, python, times_itself=True)

    yield command("plain text, filter", "translate", stdin=text)
    yield call("plain text", "translator.translate(lines)")
    yield command("plain text, job", "translate", text, "-o", work / "plain")

    site, pages = _site(source, work / "site"), work / "pages"
    yield command("documents, job", "translate", site, "--input-format", "file", "-o", pages)
    yield command("documents, export --to", "export", pages, "--to", work / "site.en")
    yield call("documents", "translator.translate(x.read_text() for x in path.iterdir())", site)

    yield command("--from auto, filter", "translate", "--from", "auto", stdin=text)
    yield call("--from auto", "Translator('auto').translate(lines)")

    halves = zip(source[::2], source[1::2], strict=False)
    records = [json.dumps({"title": title, "meta": {"body": body}}) for title, body in halves]
    table, named = _write(work / "two.jsonl", records), ["--column=title", "--column=meta.body"]
    yield command("two columns, filter", "translate", *named, stdin=table)
    yield command("two columns, job", "translate", table, *named, "-o", work / "two")
    columns = "translate_corpus(path, path.with_suffix('.run'), column=['title', 'meta.body'])"
    yield call("two columns, job", columns, table)

    more = [_write(work / f"more{i}.es", source[: _SMALL + i]) for i in range(2)]
    yield command("a run gains a file", "translate", text, more[0], "-o", work / "plain")
    growing = "translate_corpus([path, *path.parent.glob('more?.es')], path.parent / 'plain')"
    yield call("a run gains a file", growing)
    yield command("a grown run, all done before", "translate", text, *more, "-o", work / "plain")

    words = _dictionary(source, work / "mine.txt")
    yield command("--dictionary, filter", "translate", "--dictionary", words, stdin=text)
    entries = "dictionary=path.with_name('mine.txt')"
    yield call("--dictionary", f"Translator('es', {entries}).translate(lines)")

    # The small input gives its shortest sentence, and the large one its longest.
    pair = (min if size <= _SMALL else max)(
        zip(source, reference, strict=True), key=lambda x: len(x[0])
    )
    name = f"explain --want, {len(pair[0].split())} words"
    yield replace(command(name, "explain", pair[0], "--want", pair[1]), lines=1)
    explaining = "Explanation(translator, lines[0], []).text(lines[1])"
    yield replace(call(name, explaining, _write(work / "pair.txt", list(pair))), lines=1)


def experimenting(source: list[str], reference: list[str], work: Path) -> Iterator[Case]:
    size = len(source)
    text, english = _write(work / "text.es", source), _write(work / "text.en", reference)
    yield Case("Ray job", size, ["ghmt", "translate", text, "-o", work / "run"])
    yield from reading(work / "run", size, work)
    scoring: list[str | Path] = ["ghmt", "evaluate", work / "run", "--ref", english]
    for options in ([], ["--ter"], ["--diagnostics"]):
        yield Case(" ".join(["evaluate", *options]), size, [*scoring, *options])
    yield Case("tune", size, ["ghmt", "tune", text, english, "-o", work / "weights.toml"])
    arms: list[str | Path] = ["ghmt", "ablate", "baselines", "--test", f"{text},{english}"]
    for name in ("ablate, 3 arms", "ablate, all done before"):
        yield Case(name, size, [*arms, "-o", work / "arms"])
    page: list[str | Path] = ["ghmt", "report", work / "arms", "-o", work / "arms.html"]
    yield Case("report, of an ablation", size, page)


def reading(run: Path, size: int, work: Path) -> Iterator[Case]:
    yield Case("export", size, ["ghmt", "export", run])
    yield Case("profile", size, ["ghmt", "profile", run], target=30)
    yield Case("report", size, ["ghmt", "report", run, "-o", work / "run.html"], target=30)


def languages(texts: dict[str, list[str]], work: Path) -> Iterator[Case]:
    for code, lines in texts.items():
        subprocess.run(["ghmt", "pack", "build", "--from", code], capture_output=True, check=True)
        yield from _filtering(f"from {code}", ["--from", code], lines, work)


def _filtering(name: str, options: list[str], lines: list[str], work: Path) -> Iterator[Case]:
    for part in (lines[:_SMALL], lines):
        text = _write(work / "filtered.txt", part)
        yield Case(f"filter, {name}", len(part), ["ghmt", "translate", *options], text)


def cases(arguments: argparse.Namespace, work: Path) -> Iterator[Case]:
    source, reference = _read(arguments.source), _read(arguments.reference)
    groups = arguments.only or _GROUPS
    if "starts" in groups:
        yield from starts(source, work)
    if "packs" in groups:
        yield from packs(work, arguments.cold_pack)
    for size in sorted({min(_SMALL, len(source)), len(source)}):
        (work / str(size)).mkdir()
        if "translating" in groups:
            yield from translating(source[:size], work / str(size))
        for group in (features, experimenting):
            if group.__name__ in groups:
                yield from group(source[:size], reference[:size], work / str(size))
    texts = {code: _read(Path(path)) for code, path in (t.split("=", 1) for t in arguments.text)}
    yield from languages(texts, work)
    for pack, path in (pair.split("=", 1) for pair in arguments.pack):
        yield from _filtering(f"pack {pack}", ["--pack", pack], _read(Path(path)), work)
    if arguments.run:
        rows = json.loads((arguments.run / "manifest.json").read_bytes())["rows"]
        yield from reading(arguments.run, rows, work)


def _formats(source: list[str], work: Path) -> list[Path]:
    names = ("in.txt.gz", "in.csv", "in.tsv", "in.jsonl", "in.parquet", "in.arrow")
    packed, commas, tabs, records, parquet, arrow = paths = [work / name for name in names]
    packed.write_bytes(gzip.compress("".join(f"{line}\n" for line in source).encode()))
    for path, delimiter in [(commas, ","), (tabs, "\t")]:
        with path.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file, delimiter=delimiter).writerows([("id", "text"), *enumerate(source)])
    _write(records, [json.dumps({"id": row, "text": line}) for row, line in enumerate(source)])
    table = pa.table({"id": pa.array(range(len(source))), "text": pa.array(source)})
    pq.write_table(table, parquet)
    pyarrow.feather.write_feather(table, arrow)
    return paths


def _glossary(source: list[str], path: Path) -> Path:
    """Terms made of the text's own long words, so that many begin to match and some do."""
    words = [word for line in source for word in line.split() if word.isalpha() and word.islower()]
    long = list(dict.fromkeys(word for word in words if len(word) > 6))
    made_up = (f"{word} clase{number}" for number, word in product(range(_TERMS), long))
    terms = [*long[: _TERMS // 20], *islice(made_up, _TERMS)][:_TERMS]
    return _write(path, [f"{term}\tterm{number}" for number, term in enumerate(terms)])


def _site(source: list[str], folder: Path) -> Path:
    """Pages of HTML and of Markdown, with a link in each paragraph."""
    folder.mkdir()
    for page, start in enumerate(range(0, len(source), _LINES_A_PAGE)):
        parts = [line.partition(" ") for line in source[start : start + _LINES_A_PAGE]]
        if page % 2:
            _write(folder / f"{page}.md", [f"[{a}](a.md) {rest}\n" for a, _, rest in parts])
        else:
            body = [f'<p><a href="a">{escape(a)}</a> {escape(rest)}</p>' for a, _, rest in parts]
            _write(folder / f"{page}.html", ["<html><body>", *body, "</body></html>"])
    return folder


def _dictionary(source: list[str], path: Path) -> Path:
    """A few senses for the text's own words, among many entries that it never uses."""
    words = [word for line in source for word in line.split() if word.endswith("ción")]
    own = list(dict.fromkeys(filter(str.isalpha, words)))[: _TERMS // 20]
    made_up = map("".join, product("bcdfglmnpr", "aeiou", "stvz", "aeiou", "bcdfglmnpr", ["ete"]))
    return _write(path, [f"{word} N thing" for word in [*own, *made_up][:_TERMS]])


def _read(path: Path) -> list[str]:
    return path.read_text("utf-8-sig").removesuffix("\n").split("\n")


def _write(path: Path, lines: list[str]) -> Path:
    path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
    return path


def _children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("source", type=Path, help="Spanish text, a sentence a line")
    parser.add_argument("reference", type=Path, help="its English translation")
    parser.add_argument(
        "--text",
        action="append",
        default=[],
        metavar="CODE=FILE",
        help=f"text in another of {', '.join(shipped_languages())}; may be repeated",
    )
    parser.add_argument(
        "--pack",
        action="append",
        default=[],
        metavar="PACK=FILE",
        help="a pack of your own, and text in its language; may be repeated",
    )
    parser.add_argument("--run", type=Path, help="a very large run to export, profile and report")
    parser.add_argument("--cold-pack", action="store_true", help="download and build a pack too")
    parser.add_argument("--only", action="append", choices=_GROUPS, help="may be repeated")
    arguments = parser.parse_args()
    # The first call may build the pack or fill a compiler's cache.
    subprocess.run(["ghmt", "translate"], input=b"Hola.\n", stdout=subprocess.DEVNULL, check=True)
    print("| Interface | Lines | Seconds | CPU seconds, Ray's workers aside | Target |")
    print("| --- | ---: | ---: | ---: | --- |")
    with tempfile.TemporaryDirectory(prefix="ghmt-") as work:
        for case in cases(arguments, Path(work)):
            wall, cpu = case.seconds()
            met = (
                f"{case.target:g} s: {'met' if wall <= case.target else 'MISSED'}"
                if case.target
                else ""
            )
            lines = f"{case.lines:,}" if case.lines else ""
            print(f"| {case.name} | {lines} | {wall:.2f} | {cpu:.2f} | {met} |", flush=True)


if __name__ == "__main__":
    main()
