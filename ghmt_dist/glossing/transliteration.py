"""Spell a source word as an English one, by the weighted rules of a language's `spelling.tsv`.

The search follows only spellings with which some English word starts. It finds cognates, and the
names that another script has respelt by their sound. `letters.tsv` spells any other word.
"""

from math import log10
from pathlib import Path
from typing import Final

from ghmt_dist.errors import GhmtError
from ghmt_dist.glossing.entries import SILENT
from ghmt_dist.shipped import read_rows
from ghmt_dist.tables import Table

SPELLING: Final = "spelling.tsv"
LETTERS: Final = "letters.tsv"
#: In a rule, the two ends of a word.
START: Final = "^"
END: Final = "$"
LONGEST_RULE: Final = 6

_BEAM: Final = 16
#: A spelling whose log10 probability is this far behind the best is given up.
_MARGIN: Final = 4.0
#: What each rule costs, so that one long rule beats several short ones.
_RULE_COST: Final = 0.08
_FREQUENCY_WEIGHT: Final = 0.4
_LONGEST_WORD: Final = 30


class Match:
    def __init__(self, text: str, fit: float, zipf: float) -> None:
        #: In true case.
        self.text: Final = text
        #: The log10 probability of the spelling.
        self.fit: Final = fit
        self.zipf: Final = zipf
        self.score: Final = fit + _FREQUENCY_WEIGHT * zipf


def read_spelling(path: Path) -> dict[str, list[tuple[str, float]]]:
    """For each run of letters its English spellings, with their log10 probabilities."""
    rules: dict[str, list[tuple[str, float]]] = {}
    for number, fields in read_rows(path) if path.exists() else iter(()):
        try:
            source, english, probability = fields
            weight = log10(float(probability))
        except ValueError as error:
            problem = f"write some letters, their English or {SILENT}, and a probability over 0"
            raise GhmtError(f"{path}:{number}: {problem}") from error
        rules.setdefault(source, []).append(("" if english == SILENT else english, weight))
    return rules


def read_letters(path: Path) -> dict[str, str]:
    letters: dict[str, str] = {}
    for number, fields in read_rows(path) if path.exists() else iter(()):
        if len(fields) != 2 or len(fields[0]) != 1:
            raise GhmtError(f"{path}:{number}: write one letter, and its Latin letters or {SILENT}")
        letters[fields[0].lower()] = "" if fields[1] == SILENT else fields[1]
    return letters


class Transliterator:
    def __init__(self, pack: Path) -> None:
        self._english: Final = Table(pack / "english" / "words.lmdb")
        self._rules: Final = read_spelling(pack / "lexicon" / SPELLING)
        self._letters: Final = read_letters(pack / "lexicon" / LETTERS)

    def is_foreign(self, word: str) -> bool:
        """Whether it has a letter that English readers are not to be shown."""
        return bool(self._letters) and any(letter in self._letters for letter in word.lower())

    def romanised(self, word: str) -> str:
        text = "".join([self._letters.get(letter.lower(), letter) for letter in word]) or word
        if word.isupper() and len(word) > 1:
            return text.upper()
        return text[0].upper() + text[1:] if word[0].isupper() else text

    def known(self, word: str) -> Match | None:
        """The word, if English has it as it is."""
        record = self._english.get(word.lower())
        if not record:
            return None
        fields = record.split(" ")
        return Match(fields[0], 0.0, float(fields[1]))

    def matches(self, word: str, floor: float) -> list[Match]:
        """The English words that it fits better than `floor`, likeliest first."""
        if len(word) > _LONGEST_WORD or not self._rules:
            return []
        source = START + word.lower() + END
        spellings: list[dict[str, float]] = [{} for _ in range(len(source) + 1)]
        spellings[0][""] = spellings[1][""] = 0.0
        for start in range(len(source)):
            best = self._best(spellings[start])
            if start == len(source) - 1:
                for text, fit in best:
                    _keep(spellings[-1], text, fit)
            for end in range(start + 1, min(start + LONGEST_RULE, len(source)) + 1):
                for english, weight in self._rules.get(source[start:end], []):
                    for text, fit in best:
                        if fit + weight - _RULE_COST > floor:  # It can only fall from here.
                            _keep(spellings[end], text + english, fit + weight - _RULE_COST)
        found: list[Match] = []
        for text, fit in spellings[-1].items():
            known = self.known(text)
            if known is not None:
                found.append(Match(known.text, fit, known.zipf))
        return sorted(found, key=lambda match: -match.score)

    def _best(self, spellings: dict[str, float]) -> list[tuple[str, float]]:
        best: list[tuple[str, float]] = []
        for text, fit in sorted(spellings.items(), key=lambda item: -item[1]):
            if len(best) == _BEAM or (best and fit < best[0][1] - _MARGIN):
                break
            if not text or self._english.keys_from(text, 1):
                best.append((text, fit))
        return best


def _keep(spellings: dict[str, float], text: str, fit: float) -> None:
    if fit > spellings.get(text, -1e9):
        spellings[text] = fit
