"""A dictionary of any format, as one file of Matador lines."""

import json
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from ghmt_dist.errors import GhmtError
from ghmt_dist.glossing.entries import Entry, read_dictionary
from ghmt_dist.pack.dictionaries.apertium import read_apertium
from ghmt_dist.pack.dictionaries.article import Article, Skip, is_english_first
from ghmt_dist.pack.dictionaries.dictd import read_dictd
from ghmt_dist.pack.dictionaries.english import English
from ghmt_dist.pack.dictionaries.formats import ENTRIES, LINES, REPORT, format_of
from ghmt_dist.pack.dictionaries.published import Converter
from ghmt_dist.pack.dictionaries.report import Report
from ghmt_dist.pack.dictionaries.tags import UNSTATED
from ghmt_dist.pack.dictionaries.tei import read_tei
from ghmt_dist.pack.dictionaries.tsv import read_tsv
from ghmt_dist.shipped import read_text
from ghmt_dist.tree import Pos


def build_dictionary(
    into: Path, files: Sequence[Path], name: str, language: str, nltk_data: Path
) -> None:
    """`name` is the first file's: it gives the format and the way round, so it keys the part."""
    if format_of(Path(name)) == "matador":
        found = len(list(read_dictionary(files[0])))
        text, report = read_text(files[0]), Report(name, found)
    else:
        entries, report = convert(files, language, English(nltk_data))
        found = len(entries)
        text = "".join(f"{entry}\n" for entry in entries)
    if not found:
        raise GhmtError(
            f"{files[0]} holds no entry; check that it is a bilingual dictionary\n{report}"
        )
    (into / ENTRIES).write_text(text, encoding="utf-8")
    (into / REPORT).write_text(str(report), encoding="utf-8")
    (into / LINES).write_text(json.dumps(_lines(files[0], name)), encoding="utf-8")


def _lines(path: Path, name: str) -> dict[str, str]:
    lines = {"": name}
    for number, row in read_tsv(path) if format_of(Path(name)) == "tsv" else ():
        for gloss in row.glosses:
            for text in (gloss, gloss.removeprefix("to_")):
                lines.setdefault(f"{row.lemma} {text}", f"{name}:{number}")
    return lines


def convert(files: Sequence[Path], language: str, english: English) -> tuple[list[Entry], Report]:
    """The entries of a TSV file or of a published dictionary."""
    path = files[0]
    if format_of(path) == "tsv":
        rows = [row for _, row in read_tsv(path)]
        _check_direction(path, rows, english.wordnet)
        entries = [entry for row in rows for entry in _with_pos(row, english.wordnet)]
        return _merged((entry, 0.0) for entry in entries), Report(path.name, len(rows))

    english_first = is_english_first(path, language)
    converter = Converter(language, english_first, english)
    weighted: list[tuple[Entry, float]] = []
    report = Report(path.name)
    for article in _articles(files, english_first):
        found = converter.entries(article)
        if isinstance(found, Skip):
            report.count_skipped(article, found)
        else:
            report.count_read(found)
            weighted += _weighted(found)
    _check_direction(path, [entry for entry, _ in weighted], english.wordnet)
    return _merged(weighted), report


def _articles(files: Sequence[Path], english_first: bool) -> Iterator[Article]:
    kind = format_of(files[0])
    if kind == "dictd":
        return read_dictd(*files)
    return read_tei(files[0]) if kind == "tei" else read_apertium(files[0], english_first)


def _check_direction(path: Path, entries: Sequence[Entry], english: Container[str]) -> None:
    """Refuse if most entries go from an English word to another kind. One or two may be loans."""
    backwards = sum(
        entry.lemma in english and not any(gloss in english for gloss in entry.glosses + entry.rare)
        for entry in entries
    )
    if backwards > max(len(entries) / 2, 2):
        raise GhmtError(
            f"{path} seems to have English on its source side; swap its columns, "
            "or the languages in its name. A Matador file is taken as it stands"
        )


def _with_pos(row: Entry, english: Mapping[str, set[str]]) -> Iterator[Entry]:
    """A row that states no part of speech has those that its gloss has in English."""
    for gloss in row.glosses:
        verb = gloss.removeprefix("to_")
        is_verb = Pos.VERB in ([row.pos] if row.pos else english.get(verb.partition("_")[0], ()))
        if verb != gloss and is_verb:
            yield Entry(row.lemma, Pos.VERB.value, (verb,))
        elif row.pos != UNSTATED:
            yield Entry(row.lemma, row.pos, (gloss,))
        elif row.lemma[0].isupper() and gloss[0].isupper():
            yield Entry(row.lemma, Pos.NAME.value, (gloss,))
        else:
            for pos in sorted(english.get(gloss, {Pos.NOUN.value})):
                yield Entry(row.lemma, pos, (gloss,))


def _weighted(article: Iterable[Entry]) -> Iterator[tuple[Entry, float]]:
    """An article's first gloss of a word has a whole vote, the second half of one, and so on."""
    places: Counter[tuple[str, str]] = Counter()
    for entry in dict.fromkeys(article):
        places[entry.lemma, entry.pos] += 1
        yield entry, 1 / places[entry.lemma, entry.pos]


def _merged(weighted: Iterable[tuple[Entry, float]]) -> list[Entry]:
    """One entry for each lemma and part of speech, with the glosses in the order of their votes.

    A gloss is rare if it always is, and some other is not.
    """
    votes: dict[tuple[str, str], dict[str, float]] = defaultdict(dict)
    usual: set[tuple[str, str, str]] = set()
    for entry, weight in weighted:
        glosses = votes[entry.lemma, entry.pos]
        for gloss in entry.glosses + entry.rare:
            glosses[gloss] = glosses.get(gloss, 0) + weight
        usual.update((entry.lemma, entry.pos, gloss) for gloss in entry.glosses)
    merged = []
    for (lemma, pos), glosses in votes.items():
        ranked = sorted(glosses, key=glosses.__getitem__, reverse=True)
        first = tuple(gloss for gloss in ranked if (lemma, pos, gloss) in usual) or tuple(ranked)
        merged.append(Entry(lemma, pos, first, tuple(g for g in ranked if g not in first)))
    return merged
