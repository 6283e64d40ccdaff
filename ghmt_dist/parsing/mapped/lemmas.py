"""The four methods by which spaCy's pipelines find a lemma, each driven by exported tables."""

import re
from pathlib import Path
from typing import Any, Final

from ghmt_dist.parsing.mapped.hashing import hash_strings
from ghmt_dist.tables import Table

_UNINFLECTED: Final = {"adp", "cconj", "intj", "part", "propn", "punct", "sconj", "sym", "x"}
_LISTED: Final = {"intj", "num", "part", "propn", "sym", "x"}
_PERSONAL: Final = re.compile(r"PronType=[^|]*Prs")
_THOUSANDS: Final = re.compile(r"[^,]*\.[0-9]{3}(,|$)")


class Lemmatizer:
    """Ending rules by part of speech, checked against an index; exceptions go first."""

    def __init__(self, folder: Path, tables: dict[str, Any]) -> None:
        self._tables = tables
        self._rules: dict[str, list[tuple[str, str]]] = {
            name: [(old, new) for old, new in rules] for name, rules in tables["rules"].items()
        }
        self._store = Table(folder / "lemmas.lmdb")

    def lemma(self, form: str, pos: str, features: str, opens: bool, tree: int) -> str:
        word = form.lower()
        if _is_base_form(pos, features):
            return word
        if pos not in self._tables["inflected"]:
            return form if pos == "propn" else word
        guesses = self._guesses(word, pos)
        found = [guess for guess in guesses if self._indexed(pos, guess)]
        found += [guess for guess in guesses if not guess.isalpha()]
        exceptions = [lemma for lemma in self._exceptions(pos, word) if lemma not in found]
        return (exceptions[::-1] or found or guesses or [form])[0]

    def _guesses(self, word: str, rule: str) -> list[str]:
        return [
            word[: len(word) - len(old)] + new
            for old, new in self._rules.get(rule, [])
            if word.endswith(old) and (new or old != word)
        ]

    def _indexed(self, pos: str, lemma: str) -> bool:
        return self._store.get(f"index {pos} {lemma}") != ""

    def _exceptions(self, pos: str, word: str) -> list[str]:
        lemmas = self._store.get(f"exception {pos} {word}")
        return lemmas.split("\t") if lemmas else []


class ListLemmatizer(Lemmatizer):
    """The index, then exceptions, then ending rules, and last a list of forms."""

    def lemma(self, form: str, pos: str, features: str, opens: bool, tree: int) -> str:
        if pos in _LISTED:
            return self._listed(form)
        word = form.lower()
        if self._indexed(pos, word):
            return word
        guesses = self._guesses(word, pos)
        found = self._exceptions(pos, word) or [
            guess for guess in guesses if self._indexed(pos, guess) or not guess.isalpha()
        ]
        return (found or guesses or [self._listed(word)])[0]

    def _listed(self, form: str) -> str:
        return self._store.get(f"form {hash_strings([form])[0]}") or form


class FeatureLemmatizer(Lemmatizer):
    """Ending rules chosen by the word's features, with vowel changes and attached pronouns."""

    def __init__(self, folder: Path, tables: dict[str, Any]) -> None:
        super().__init__(folder, tables)
        self._clitic = re.compile(tables["clitic"])
        self._fixed: dict[str, dict[str, str]] = tables["fixed"]
        self._chosen: dict[str, str] = {}

    def lemma(self, form: str, pos: str, features: str, opens: bool, tree: int) -> str:
        if pos in _UNINFLECTED:
            return form.lower() if opens and pos != "propn" else form
        return self._inflected(form.lower(), pos, features)

    def _inflected(self, word: str, pos: str, features: str) -> str:
        exceptions = self._exceptions(pos, word)
        if exceptions:
            return exceptions[0]
        if pos in ("noun", "adj"):
            return self._nominal(word, pos, features)
        if pos in ("verb", "aux"):
            if _PERSONAL.search(features):
                return self._verb_with_clitics(word, features)
            return self._verb(word, features)
        fixed = self._fixed.get(pos, {}).get(word)
        if fixed is not None:
            return fixed
        if pos == "num":
            return (word.replace(".", "") if _THOUSANDS.match(word) else word).replace(",", ".")
        if pos == "adv":
            return word
        general = self._rules["det_and_pron_general"]
        guesses = [
            word.removesuffix(old) + new if word.endswith(old) else word for old, new in general
        ]
        if pos == "pron":
            guesses = [guess for guess in guesses if guess != word]
        guesses.append(word)
        return self._first_indexed(pos, guesses) or guesses[0]

    def _nominal(self, word: str, pos: str, features: str) -> str:
        guesses = self._changed(word, pos, features)
        if "Number=Plur" in features:
            stressed = [guess for guess in guesses if guess.endswith(("n", "s"))]
            accents = self._rules["accents"]
            guesses += [guess.replace(old, new) for guess in stressed for old, new in accents]
        return self._first_indexed(pos, guesses) or (guesses[0] if guesses else word)

    def _verb(self, word: str, features: str) -> str:
        guesses = self._changed(word, "verb", features)
        lemma = self._first_indexed("verb", guesses)
        for guess in guesses:
            lemma = lemma or self._first_indexed("verb", self._vowel_changes(guess))
        return lemma or (guesses[0] if guesses else word)

    def _vowel_changes(self, verb: str) -> list[str]:
        changed = [
            verb[:i] + new + verb[i + 1 :]
            for old, new in self._rules["voc_alt_1"]
            for i, letter in enumerate(verb)
            if letter == old
        ]
        diphthongs = self._rules["voc_alt_2"]
        return changed + [verb.replace(old, new, 1) for old, new in diphthongs if old in verb]

    def _verb_with_clitics(self, word: str, features: str) -> str:
        pronouns: list[str] = []
        while len(pronouns) < 4 and (clitic := self._clitic.search(word)):
            pronouns.insert(0, self._inflected(clitic.group(), "pron", features))
            word = word[: clitic.start()]
        for old, new in self._rules["accents"]:
            word = word.replace(old, new)
        verb = (self._exceptions("verb", word) or [self._verb(word, features)])[0]
        return f"{verb} {' '.join(pronouns)}"

    def _changed(self, word: str, pos: str, features: str) -> list[str]:
        """What the first group of rules that fits the features makes of the word."""
        key = pos + features
        if key not in self._chosen:
            present, groups = _single_features(features), self._tables["groups"].get(pos, [])
            self._chosen[key] = next((rule for rule, needs in groups if set(needs) <= present), "")
        return [guess for guess in self._guesses(word, self._chosen[key]) if guess != word]

    def _first_indexed(self, pos: str, lemmas: list[str]) -> str:
        for lemma in lemmas:
            if self._indexed(pos, lemma):
                return lemma
        return ""


class TreeLemmatizer(Lemmatizer):
    """The network chooses an edit tree (Müller et al. 2015), which is applied if it fits."""

    def lemma(self, form: str, pos: str, features: str, opens: bool, tree: int) -> str:
        return _edit(self._tables["trees"][tree], form) or form


def _single_features(features: str) -> set[str]:
    """`Person=1,3` counts as both `Person=1` and `Person=3`."""
    pairs = [feature.partition("=") for feature in features.split("|")]
    return {f"{name}={value}" for name, _, values in pairs for value in values.split(",")}


def _is_base_form(pos: str, features: str) -> bool:
    if pos == "noun" and "Number=Sing" in features:
        return True
    if pos == "verb" and "Tense=Pres|VerbForm=Fin" in features and "Number" not in features:
        return True
    return "VerbForm=Inf" in features or "Degree=Pos" in features


def _edit(tree: list[Any], text: str) -> str | None:
    """A tree replaces the whole text, or keeps its middle and has a subtree for each end."""
    if not tree:
        return ""
    if len(tree) == 2:
        return str(tree[1]) if text == tree[0] else None
    start: int = tree[0]
    end: int = len(text) - tree[1]
    if start > end:
        return None
    before, after = _edit(tree[2], text[:start]), _edit(tree[3], text[end:])
    return None if before is None or after is None else before + text[start:end] + after


def open_lemmatizer(folder: Path, tables: dict[str, Any]) -> Lemmatizer:
    methods = {
        "endings": Lemmatizer,
        "list": ListLemmatizer,
        "features": FeatureLemmatizer,
        "trees": TreeLemmatizer,
    }
    return methods[tables["method"]](folder, tables)
