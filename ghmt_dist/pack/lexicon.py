"""Check our own word lists and compile them into tables."""

import json
import shutil
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from ghmt_dist.analysis.readings.conjugation import FILE_NAME
from ghmt_dist.analysis.readings.form_tables import accented_records, verb_form_records
from ghmt_dist.glossing.additions import listed_key
from ghmt_dist.glossing.dictionary import CLOSED, CORE, EXPRESSIONS, USER, generality, read_sense
from ghmt_dist.glossing.entries import Entry, FeatureRule, numbered_lines
from ghmt_dist.glossing.language import Language
from ghmt_dist.pack.dictionaries.formats import ENTRIES, LINES
from ghmt_dist.pack.drafted import build_drafted
from ghmt_dist.pack.typed import build_typed
from ghmt_dist.pack.worksheet import corrections
from ghmt_dist.shipped import read_text
from ghmt_dist.tables import Table, write_table
from ghmt_dist.tree import Pos

#: For `KEY POS`, a line `GLOSS ORIGIN FILE:LINE` for each gloss. Only `ghmt explain` opens it.
PLACES = "places.lmdb"

_CLOSED_CLASSES = "closed.txt"
_VERB_LISTS = ("dative_verbs.txt", "intransitive_verbs.txt")


class _Listed(NamedTuple):
    entry: Entry
    origin: str
    #: Each gloss's file and line.
    places: dict[str, str]


def build_lexicon(
    into: Path, folder: Path, omw: Path, dictionaries: Sequence[Path] = (), wordfreq: str = ""
) -> None:
    """`dictionaries` are the folders of a user's own, whose entries replace the core's."""
    for name in ("language.toml", FILE_NAME, *_VERB_LISTS):
        if (folder / name).exists():
            shutil.copyfile(folder / name, into / name)
    build_typed(into, folder, wordfreq)
    build_drafted(into, folder)
    entries: list[_Listed] = []
    rules: list[str] = []
    own = [(dictionary / ENTRIES, USER) for dictionary in dictionaries]
    ours = [(p, CLOSED if p.name == _CLOSED_CLASSES else CORE) for p in _dictionaries(folder)]
    language = Language(folder)
    for path, origin in own + ours:
        source = json.loads(read_text(path.with_name(LINES))) if origin == USER else {}
        for number, line in numbered_lines(path):
            if isinstance(line, Entry):
                entries.append(_Listed(line, origin, _places(line, number, path, source)))
            elif isinstance(line, FeatureRule):
                rules.append(f"{line.feature}:{line.source} FEAT {line.feature}:{line.english}\n")
            else:
                replacements = "/".join(text or "-" for text in line.replacements)
                rules.append(f"{line.pattern} OTHERWISE {replacements}\n")
    (into / "rules.txt").write_text("".join(rules), encoding="utf-8")
    corrected = [
        _Listed(e, USER, dict.fromkeys(e.glosses + e.rare, at)) for at, e in corrections(folder)
    ]
    entries = corrected + entries
    merged = list(_merged(entries, language))
    records = _records(merged)
    write_table(into / "entries.lmdb", records)
    write_table(into / PLACES, _place_records(merged))

    verbs = [entry.lemma.partition("+")[0] for entry, _, _ in entries if entry.pos == Pos.VERB]
    verbs += [key[:-2] for key, _ in Table(omw / "glosses.lmdb").items() if key.endswith(" V")]
    forms = verb_form_records(folder, verbs)
    write_table(into / "verb_forms.lmdb", forms)
    write_table(into / "accented.lmdb", accented_records([*records, *forms]))


def _dictionaries(folder: Path) -> list[Path]:
    paths = [path for path in folder.glob("*.txt") if path.name not in _VERB_LISTS]
    return sorted(paths, key=lambda path: (path.name != _CLOSED_CLASSES, path.name))


def _places(entry: Entry, number: int, path: Path, source: dict[str, str]) -> dict[str, str]:
    """`source` is the `LINES` of the user's file, if that is what `path` was made from."""
    here = f"{source.get('', path.name)}:{number}"
    return {g: source.get(f"{entry.lemma} {g}", here) for g in entry.glosses + entry.rare}


def _merged(entries: list[_Listed], language: Language) -> Iterator[_Listed]:
    """Lines for one lemma and part of speech add up, as in Fig. 4.3, within one origin."""
    merged: dict[tuple[str, str], _Listed] = {}
    for entry, origin, places in entries:
        key = listed_key(entry.lemma, language)
        earlier = merged.get((key, entry.pos), _Listed(Entry(key, entry.pos, ()), origin, {}))
        if earlier.origin == origin:
            joined = earlier.entry.joined(entry)
            merged[key, entry.pos] = _Listed(joined, origin, places | earlier.places)
    yield from merged.values()


def _records(entries: list[_Listed]) -> dict[str, str]:
    """For each lemma its senses, most specific first, and the expressions that it opens."""
    senses: dict[str, list[_Listed]] = defaultdict(list)
    opened: dict[str, dict[str, None]] = defaultdict(dict)
    for listed in entries:
        lemma = listed.entry.lemma.partition("+")[0]
        senses[lemma].append(listed)
        first, several, _ = lemma.partition("_")
        if several:
            opened[first.lower()][lemma] = None
    records = {
        lemma: [f"{entry} {origin}" for entry, origin, _ in sorted(found, key=_generality)]
        for lemma, found in senses.items()
    }
    for word, expressions in opened.items():
        records.setdefault(word, []).append(" ".join([EXPRESSIONS, *expressions]))
    return {lemma: "\n".join(lines) for lemma, lines in records.items()}


def _generality(listed: _Listed) -> tuple[bool, bool, bool, bool]:
    return generality(read_sense(listed.entry.lemma, Pos.VERB, ""))


def _place_records(entries: list[_Listed]) -> dict[str, str]:
    return {
        f"{entry.lemma} {entry.pos}": "\n".join(
            f"{gloss} {origin} {places[gloss]}" for gloss in entry.glosses + entry.rare
        )
        for entry, origin, places in entries
    }
