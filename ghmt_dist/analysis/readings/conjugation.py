"""Every form of a language's verbs, generated from the language's conjugation file.

A form is built as `stem-ending`, rewritten by each class that its verb belongs to, and then
closed up. docs/facts.md describes the file.
"""

import re
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ghmt_dist.errors import GhmtError
from ghmt_dist.shipped import read_text

FILE_NAME = "conjugation.toml"


@dataclass(frozen=True)
class _Cell:
    """One place in the paradigm, such as the first person singular of the present."""

    tense: str
    person: str
    features: str
    endings: dict[str, str]


@dataclass(frozen=True)
class _VerbClass:
    verbs: re.Pattern[str]
    changes: list[tuple[list[int], re.Pattern[str], str]]
    forms: dict[int, str]


def _is_one_word(lemma: str) -> bool:
    """Letters only. The raised dot of *instal·lar* is part of one."""
    return lemma.replace("·", "").isalpha()


def _split_row(row: str, length: int) -> list[str]:
    items = row.split()
    if len(items) != length:
        raise ValueError(f"{row!r} has {len(items)} items for {length} cells")
    return items


class _Grammar:
    def __init__(self, data: dict[str, Any]) -> None:
        self.infinitives = {
            name: re.compile(f"(.*)(?:{ending})") for name, ending in data["conjugations"].items()
        }
        self.groups: dict[str, str] = data.get("groups", {})
        self.cells = [
            cell
            for name, tense in data["tenses"].items()
            for cell in self._read_tense(name, tense, data["persons"])
        ]
        tenses, persons = list(data["tenses"]), ["", *data["persons"]]
        ranks = [(tenses.index(cell.tense), persons.index(cell.person)) for cell in self.cells]
        self.likeliest_first = sorted(range(len(ranks)), key=ranks.__getitem__)
        self.classes = [self._read_class(entry) for entry in data.get("classes", [])]

    def _read_tense(self, name: str, tense: dict[str, str], persons: dict[str, str]) -> list[_Cell]:
        columns = tense.get("persons", "").split() or [""]
        rows = [_split_row(tense[conjugation], len(columns)) for conjugation in self.infinitives]
        cells = []
        for person, *endings in zip(columns, *rows, strict=True):
            features = tense["features"].split("|") + (persons[person].split("|") if person else [])
            by_conjugation = dict(zip(self.infinitives, endings, strict=True))
            cells.append(_Cell(name, person, "|".join(sorted(features)), by_conjugation))
        return cells

    def _read_class(self, entry: dict[str, Any]) -> _VerbClass:
        changes = [
            (self._select(cells), re.compile(pattern), replacement)
            for cells, (pattern, replacement) in entry.get("changes", {}).items()
        ]
        forms: dict[int, str] = {}
        for cells, row in entry.get("forms", {}).items():
            indices = self._select(cells)
            forms.update(zip(indices, _split_row(row, len(indices)), strict=True))
        return _VerbClass(re.compile("|".join(entry["verbs"].split())), changes, forms)

    def _select(self, names: str) -> list[int]:
        """The cells that the names of groups, of tenses and of single cells stand for."""
        selected = []
        for name in names.split():
            if name in self.groups:
                selected += self._select(self.groups[name])
            elif found := [
                index
                for index, cell in enumerate(self.cells)
                if name in (cell.tense, f"{cell.tense}.{cell.person}")
            ]:
                selected += found
            else:
                raise ValueError(f"{name!r} is no group, tense or tense.person")
        return selected

    def paradigm(self, lemma: str) -> list[str]:
        """The verb's spellings in each cell, or nothing if the lemma is no infinitive."""
        for conjugation, infinitive in self.infinitives.items():
            if _is_one_word(lemma) and (match := infinitive.fullmatch(lemma)):
                forms = [f"{match[1]}-{cell.endings[conjugation]}" for cell in self.cells]
                break
        else:
            return []
        for verb_class in self.classes:
            if verb_class.verbs.fullmatch(lemma):
                for cells, pattern, replacement in verb_class.changes:
                    for index in cells:
                        forms[index] = pattern.sub(replacement, forms[index], count=1)
                for index, form in verb_class.forms.items():
                    forms[index] = form
        return [form.replace("-", "") for form in forms]


def conjugate_all(folder: Path, lemmas: Iterable[str]) -> dict[str, list[tuple[str, str]]]:
    """Each form of these verbs, with its readings as (lemma, UD features).

    Readings come in the file's order of tenses, then of persons, then in the order of `lemmas`.
    A language without a conjugation file has no forms.
    """
    path = folder / FILE_NAME
    if not path.exists():
        return {}
    try:
        grammar = _Grammar(tomllib.loads(read_text(path)))
        paradigms = {lemma: forms for lemma in lemmas if (forms := grammar.paradigm(lemma))}
    except KeyError as error:
        raise GhmtError(f"{path}: {error} is needed but not defined") from error
    except (ValueError, re.error) as error:
        raise GhmtError(f"{path}: {error}") from error
    readings: dict[str, list[tuple[str, str]]] = {}
    for index in grammar.likeliest_first:
        features = grammar.cells[index].features
        for lemma, forms in paradigms.items():
            for form in forms[index].split("/"):
                readings.setdefault(form, []).append((lemma, features))
    return readings
