"""Check our own word lists and compile them into tables."""

import shutil
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from ghmt_dist.analysis.readings.conjugation import conjugate_all
from ghmt_dist.glossing.dictionary import CLOSED, CORE, EXPRESSIONS, USER, read_sense
from ghmt_dist.glossing.entries import Entry, FeatureRule, read_dictionary
from ghmt_dist.glossing.language import Language
from ghmt_dist.pack.dictionaries.formats import ENTRIES
from ghmt_dist.tables import Table, write_table
from ghmt_dist.text.characters import unaccented
from ghmt_dist.tree import Pos

_CLOSED_CLASSES = "closed.txt"
_VERB_LISTS = ("dative_verbs.txt", "intransitive_verbs.txt")


def build_lexicon(into: Path, folder: Path, omw: Path, dictionaries: Sequence[Path] = ()) -> None:
    """`dictionaries` are the folders of a user's own, whose entries replace the core's."""
    for name in ("language.toml", *_VERB_LISTS):
        if (folder / name).exists():
            shutil.copyfile(folder / name, into / name)
    language = Language(folder)
    entries: list[tuple[Entry, str]] = []
    rules: list[str] = []
    own = [(dictionary / ENTRIES, USER) for dictionary in dictionaries]
    ours = [(p, CLOSED if p.name == _CLOSED_CLASSES else CORE) for p in _dictionaries(folder)]
    for path, origin in own + ours:
        for line in read_dictionary(path):
            if isinstance(line, Entry):
                entries.append((line, origin))
            elif isinstance(line, FeatureRule):
                rules.append(f"{line.feature}:{line.source} FEAT {line.feature}:{line.english}\n")
            else:
                replacements = "/".join(text or "-" for text in line.replacements)
                rules.append(f"{line.pattern} OTHERWISE {replacements}\n")
    (into / "rules.txt").write_text("".join(rules), encoding="utf-8")
    records = _records(entries, language)
    write_table(into / "entries.lmdb", records)

    verbs = [entry.lemma.partition("+")[0] for entry, _ in entries if entry.pos == Pos.VERB]
    verbs += [key[:-2] for key, _ in Table(omw / "glosses.lmdb").items() if key.endswith(" V")]
    forms = conjugate_all(folder, dict.fromkeys(verbs))
    readings = {form: "\t".join(map(" ".join, found)) for form, found in forms.items()}
    write_table(into / "verb_forms.lmdb", readings)
    write_table(into / "accented.lmdb", _accented([*records, *forms]))


def _dictionaries(folder: Path) -> list[Path]:
    paths = [path for path in folder.glob("*.txt") if path.name not in _VERB_LISTS]
    return sorted(paths, key=lambda path: (path.name != _CLOSED_CLASSES, path.name))


def _records(entries: list[tuple[Entry, str]], language: Language) -> dict[str, str]:
    """For each lemma its senses, most specific first, and the expressions that it opens."""
    senses: dict[str, list[tuple[Entry, str]]] = defaultdict(list)
    opened: dict[str, dict[str, None]] = defaultdict(dict)
    for entry, origin in _merged(entries, language):
        lemma = entry.lemma.partition("+")[0]
        senses[lemma].append((entry, origin))
        first, several, _ = lemma.partition("_")
        if several:
            opened[first.lower()][lemma] = None
    records = {
        lemma: [f"{entry} {origin}" for entry, origin in sorted(listed, key=_generality)]
        for lemma, listed in senses.items()
    }
    for word, expressions in opened.items():
        records.setdefault(word, []).append(" ".join([EXPRESSIONS, *expressions]))
    return {lemma: "\n".join(lines) for lemma, lines in records.items()}


def _merged(entries: list[tuple[Entry, str]], language: Language) -> Iterator[tuple[Entry, str]]:
    """Lines for one lemma and part of speech add up, as in Fig. 4.3, within one origin."""
    merged: dict[tuple[str, str], tuple[Entry, str]] = {}
    for entry, origin in entries:
        lemma = _uncontracted(entry.lemma, language)
        earlier, source = merged.get((lemma, entry.pos), (Entry(lemma, entry.pos, ()), origin))
        if source == origin:
            glosses = tuple(dict.fromkeys(earlier.glosses + entry.glosses))
            rare = tuple(g for g in dict.fromkeys(earlier.rare + entry.rare) if g not in glosses)
            merged[lemma, entry.pos] = (Entry(lemma, entry.pos, glosses, rare), origin)
    yield from merged.values()


def _uncontracted(key: str, language: Language) -> str:
    lemma, plus, conditions = key.partition("+")
    if "_" in lemma or "'" in lemma[:-1]:
        lemma = "_".join(part for word in lemma.split("_") for part in language.parts(word))
    return lemma + plus + conditions


def _generality(listed: tuple[Entry, str]) -> tuple[bool, bool, bool, bool]:
    sense = read_sense(listed[0].lemma, Pos.VERB, "")
    return not sense.reflexive, not sense.preposition, not sense.context, sense.context == "obj"


def _accented(words: Iterable[str]) -> dict[str, str]:
    """Words by their spelling without accents. Of several, the first stays."""
    accented: dict[str, str] = {}
    for word in words:
        if not word.isascii() and (bare := unaccented(word)) != word:
            accented.setdefault(bare, word)
    return accented
