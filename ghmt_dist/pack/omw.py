"""The `omw` part: a dictionary from the Open Multilingual Wordnet, and the forms' lemmas.

A source word's glosses are the English words of its synsets. The wordnets rank nothing, so the
priors come from English sense counts and from word frequencies on each side.
"""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from math import log10, pow, sqrt
from pathlib import Path
from typing import NamedTuple

from simplemma.strategies.dictionaries import DefaultDictionaryFactory
from wordfreq import available_languages

from ghmt_dist.errors import GhmtError
from ghmt_dist.glossing.entries import Entry, read_dictionary
from ghmt_dist.pack.dictionaries.formats import ENTRIES
from ghmt_dist.pack.english import zipf_values
from ghmt_dist.pack.progress import report
from ghmt_dist.pack.wordnet import Sense, Synset, read_synsets
from ghmt_dist.tables import write_table

MOST_GLOSSES = 8
_POS = {"n": "N", "v": "V", "a": "AJ", "s": "AJ", "r": "AV"}
_LEAST_LOG = -3.0
_ENGLISH_IS_COMMONER = 0.5
_USUAL_ZIPF = 4.5  # for a language with no word frequencies

SynsetId = tuple[str, str]


class Priors(NamedTuple):
    """Each is of about unit size, and higher is better."""

    #: How strongly the sources link word and gloss, where the best gloss has 0.
    agreement: float
    #: log10 of the word's probability given the gloss.
    reverse: float
    likeness: float
    #: Minus the powers of ten by which the gloss is too rare or too common for the word.
    frequency: float

    def merit(self) -> float:
        """The weights here and in `strength` best predict the first glosses of lexicons/es."""
        return self.agreement + 1.6 * self.likeness + 0.7 * self.frequency


@dataclass
class _Evidence:
    """What links a word to one gloss."""

    #: In proportion to the gloss's probability given the word.
    forward: float = 0.0
    reverse: float = 0.0
    sources: int = 0
    senses: int = 0

    def strength(self, gloss: str) -> float:
        is_phrase = "_" in gloss
        return 0.6 * (log10(self.forward) + self.sources - is_phrase) + 1.3 * log10(self.senses)


def build_omw(
    into: Path,
    nltk_data: Path,
    wordnets: Sequence[str],
    wordfreq: str = "",
    simplemma: str = "",
    dictionaries: Sequence[Path] = (),
    optional_marks: str = "",
) -> None:
    """`optional_marks` are taken out of the words, as running text does not write them."""
    bare = str.maketrans("", "", optional_marks)
    lemmas = _lemmas(simplemma) if simplemma else {}
    if optional_marks:
        lemmas = {form.translate(bare): lemma.translate(bare) for form, lemma in lemmas.items()}
    write_table(into / "lemmas.lmdb", lemmas)
    report(0.3)
    found = (link for name in wordnets for link in read_links(nltk_data / "corpora" / name))
    links = Counter((word.translate(bare), place) for word, place in found)
    glosser = _Glosser(links, read_synsets(nltk_data), _lemma_zipf(wordfreq, lemmas))
    for folder in dictionaries:
        for entry in read_dictionary(folder / ENTRIES):
            if isinstance(entry, Entry):
                glosser.add(replace(entry, lemma=entry.lemma.translate(bare)))
    report(0.5)
    rows = {
        f"{word} {pos}": "\t".join(
            "|".join([gloss.replace("_", " "), *(f"{prior:.2f}" for prior in priors)])
            for gloss, priors in glosser.glosses(word, pos)
        )
        for word, pos in glosser.entries
    }
    write_table(into / "glosses.lmdb", rows)


def likeness(first: str, second: str) -> float:
    """1 for words spelt alike but for accents, falling to 0 for those that share under half."""
    return max(0.0, 2 * SequenceMatcher(None, _plain(first), _plain(second)).ratio() - 1)


class _Glosser:
    def __init__(
        self,
        links: Mapping[tuple[str, SynsetId], int],
        synsets: Iterable[Synset],
        zipf: Mapping[str, float],
    ) -> None:
        self._synsets = {(synset.offset, synset.pos): synset for synset in synsets}
        self._zipf = zipf
        self._english_zipf = zipf_values("en")
        #: For each word and part of speech, how many wordnets put it in each synset.
        self.entries: dict[tuple[str, str], Counter[SynsetId]] = defaultdict(Counter)
        self._listed: dict[tuple[str, str], dict[str, float]] = defaultdict(
            lambda: defaultdict(float)
        )
        self._times_listed: Counter[str] = Counter()
        self._source_mass: dict[SynsetId, float] = defaultdict(float)
        for (word, place), votes in links.items():
            if place in self._synsets:
                for pos in _parts_of_speech(word, self._synsets[place]):
                    self.entries[word.lower(), pos][place] += votes
                self._source_mass[place] += votes * self._weight(word.lower())
        self._english_mass: dict[tuple[str, str], float] = defaultdict(float)
        for synset in self._synsets.values():
            for sense in synset.senses:
                self._english_mass[sense.lemma, synset.pos] += self._use(sense)

    def add(self, entry: Entry) -> None:
        """Take in a published dictionary's entry, as one more source."""
        key = entry.lemma.lower(), entry.pos
        listed = entry.glosses + entry.rare
        known = [gloss for gloss in listed if entry.pos == "PN" or self._is_english(gloss)]
        # A word that wordfreq lacks is a technical term or a misprint, and better only than none.
        for rank, gloss in enumerate(known if known or key in self.entries else listed):
            self.entries.setdefault(key, Counter())
            self._listed[key][gloss] += (1 if gloss in entry.glosses else 0.3) / (1 + rank)
            self._times_listed[gloss] += 1

    def glosses(self, word: str, pos: str) -> list[tuple[str, Priors]]:
        found = self._evidence(word, pos)
        best = max(evidence.strength(gloss) for gloss, evidence in found.items())
        word_zipf = _phrase_zipf(word, self._zipf) if self._zipf else _USUAL_ZIPF
        glosses = {}
        for gloss, evidence in found.items():
            commoner = _phrase_zipf(gloss.lower(), self._english_zipf) - word_zipf
            glosses[gloss] = Priors(
                max(evidence.strength(gloss) - best, _LEAST_LOG),
                max(log10(evidence.reverse), _LEAST_LOG),
                likeness(word, gloss),
                -abs(commoner - _ENGLISH_IS_COMMONER),
            )
        return sorted(glosses.items(), key=lambda item: -item[1].merit())[:MOST_GLOSSES]

    def _evidence(self, word: str, pos: str) -> dict[str, _Evidence]:
        found: dict[str, _Evidence] = defaultdict(_Evidence)
        for place, votes in self.entries[word, pos].items():
            synset = self._synsets[place]
            share = votes * self._weight(word) / self._source_mass[place]
            senses = _names_for(word, synset) if pos == "PN" else synset.senses
            total = sum(map(self._use, senses))
            for sense in senses:
                use, evidence = self._use(sense), found[sense.lemma]
                evidence.forward += votes * sqrt(share / total) * use
                evidence.reverse += share * use / self._english_mass[sense.lemma, synset.pos]
                evidence.sources = max(evidence.sources, votes)
                evidence.senses += 1
        best = max((evidence.forward for evidence in found.values()), default=1.0)
        for gloss, weight in self._listed.get((word, pos), {}).items():
            evidence = found[gloss]
            evidence.forward += best * weight
            evidence.reverse = evidence.reverse or 1 / self._times_listed[gloss]
            evidence.sources += 1
            evidence.senses += 1
        return found

    def _is_english(self, gloss: str) -> bool:
        return all(word in self._english_zipf for word in re.split("[_-]", gloss.lower()))

    def _weight(self, word: str) -> float:
        return pow(10, _phrase_zipf(word, self._zipf) / 2)

    def _use(self, sense: Sense) -> float:
        """SemCor's count, smoothed by what the word's frequency and the sense's rank suggest."""
        zipf = _phrase_zipf(sense.lemma.lower(), self._english_zipf)
        return sense.uses + pow(10, min(zipf, 4.5) / 2 - 2) / pow(sense.rank, 1.5)


def _parts_of_speech(word: str, synset: Synset) -> list[str]:
    """A capital shows a name only if English has one too, since German gives all nouns one."""
    if synset.instance and not word.islower():
        return ["PN"]
    named = synset.pos == "N" and not word.islower() and not synset.senses[0].lemma.islower()
    return ["N", "PN"] if named else [synset.pos]


def _names_for(word: str, synset: Synset) -> list[Sense]:
    """A name keeps its form if English has it, and its length if it can: Bush is not Dubyuh."""
    same = [sense for sense in synset.senses if _plain(sense.lemma) == _plain(word)]
    as_long = [sense for sense in synset.senses if sense.lemma.count("_") == word.count("_")]
    return same or (as_long if synset.topic == "person" else []) or synset.senses


def _phrase_zipf(phrase: str, zipf: Mapping[str, float]) -> float:
    """A phrase is taken to be thirty times rarer than its rarest word for each further word."""
    words = phrase.replace("-", "_").split("_")
    return max(min(zipf.get(word, 0.0) for word in words) - 1.5 * (len(words) - 1), 1.0)


def _plain(word: str) -> str:
    return unicodedata.normalize("NFD", word.lower()).encode("ascii", "ignore").decode() or word


def read_links(path: Path) -> Iterator[tuple[str, SynsetId]]:
    """The distinct pairs of word and synset in one of OMW's files."""
    if not path.is_file():
        raise GhmtError(f"NLTK's data has no wordnet {path.name} in {path.parent.name}")
    for line in dict.fromkeys(path.read_text("utf-8").splitlines()):
        fields = line.split("\t")
        if len(fields) == 3 and fields[1].endswith("lemma") and fields[2].strip():
            offset, _, pos = fields[0].partition("-")
            yield "_".join(fields[2].split()), (offset, _POS[pos])


def _lemmas(code: str) -> dict[str, str]:
    """Where a form is listed with and without a capital, the one without decides."""
    try:
        listed = DefaultDictionaryFactory().get_dictionary(code)
    except ValueError as error:
        raise GhmtError(f"simplemma has no language {code!r}; remove it from pack.toml") from error
    lemmas = {form.lower(): listed[form].lower() for form in sorted(listed, key=str.islower)}
    return {form: lemma for form, lemma in lemmas.items() if form != lemma}


def _lemma_zipf(code: str, lemmas: Mapping[str, str]) -> dict[str, float]:
    """The frequency of each word, with that of its inflections."""
    if code and code not in available_languages():
        raise GhmtError(f"wordfreq has no language {code!r}; remove it from pack.toml")
    uses: dict[str, float] = defaultdict(float)
    for form, zipf in (zipf_values(code) if code else {}).items():
        for word in {form, lemmas.get(form, form)}:
            uses[word] += 10**zipf
    return {word: log10(total) for word, total in uses.items()}
