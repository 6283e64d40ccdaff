"""The `english` part: how each English word is written, inflected and introduced."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from math import log10
from pathlib import Path

import lemminflect
from wordfreq import get_frequency_dict

from ghmt_dist.pack.corpora import cmudict
from ghmt_dist.pack.english_text import CASED, FRAGMENTS, sentences
from ghmt_dist.pack.inflections import Inflector
from ghmt_dist.pack.progress import report
from ghmt_dist.pack.wordnet import Synset, read_exceptions, read_synsets
from ghmt_dist.tables import write_table

_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_LEAST_ZIPF = 2.0  # once in ten million words
_LEAST_USES = 2
_SOUNDS_LIKE_VOWEL = re.compile(r"(?!eu|uni(?![nm])|u[bfklrst][aeiou]|one\b)[aeiouáéíóú]|hon[oe]")
_LETTERS_LIKE_VOWELS = "AEFHILMNORSX"
_TAGS = {"NOUN": "N", "VERB": "V", "ADJ": "AJ", "ADV": "AV"}


def build_english(into: Path, nltk_data: Path, text: Path) -> None:
    synsets = list(read_synsets(nltk_data))
    zipf = zipf_values("en")
    # The older addresses give Government, Federal and Union capitals that they have since lost.
    casing = _Casing(sentences(text, [name for name in CASED + FRAGMENTS if name != "addresses"]))
    report(0.4)
    used = {word for word, uses in casing.uses.items() if uses.total() >= _LEAST_USES}
    lemmas = {(s.lemma, y.pos) for y in synsets for s in y.senses if _WORD.fullmatch(s.lemma)}
    for word in used:
        for tag, found in lemminflect.getAllLemmas(word).items():
            lemmas.update((lemma, _TAGS[tag]) for lemma in found if tag in _TAGS)

    inflector = Inflector(zipf, read_exceptions(nltk_data))
    inflections = {}
    spellings: dict[str, set[str]] = defaultdict(set)
    for lemma, pos in sorted(lemmas):
        forms = inflector.forms(lemma.lower(), pos)
        if forms:
            inflections[f"{lemma.lower()} {pos}"] = " ".join(forms)
        for form in (lemma.lower(), *forms):
            spellings[form].add(_cased_like(lemma, form))
    report(0.9)

    common = (
        word for word, value in zipf.items() if value >= _LEAST_ZIPF and _WORD.fullmatch(word)
    )
    vowels = _starts_with_vowel(nltk_data)
    words = {}
    for word in {*spellings, *used, *common}:
        written = casing.true_case(word, spellings.get(word, set()))
        words[word] = f"{written} {zipf.get(word, 0):.1f} {_article(written, vowels)}"
    write_table(into / "inflections.lmdb", inflections)
    write_table(into / "words.lmdb", words)
    write_table(into / "nouns.lmdb", _noun_classes(synsets))


def zipf_values(language: str) -> dict[str, float]:
    """Each word's log10 uses per billion words."""
    return {word: 9 + log10(share) for word, share in get_frequency_dict(language).items()}


class _Casing:
    """How words are written where they do not open a sentence."""

    def __init__(self, lines: Iterable[str]) -> None:
        everywhere: Counter[str] = Counter()
        self._in_names: Counter[str] = Counter()
        for line in lines:
            words = _WORD.findall(line)
            everywhere.update(words[1:])
            capital = [word[0].isupper() for word in words] + [False]
            self._in_names.update(
                words[place]
                for place in range(1, len(words))
                if capital[place] and (capital[place + 1] or (place > 1 and capital[place - 1]))
            )
        self.uses: dict[str, Counter[str]] = defaultdict(Counter)
        for word, uses in everywhere.items():
            self.uses[word.lower()][word] = uses

    def true_case(self, word: str, listed: set[str]) -> str:
        """A dictionary's only spelling, or else the commonest. `listed` are the dictionary's."""
        uses = self.uses.get(word, Counter())
        if listed == {word}:
            return word
        if word in listed:
            # The capitals of United States say nothing of how to write the word state.
            uses = Counter({form: count - self._in_names[form] for form, count in uses.items()})
            uses[word] = 2 * uses[word] + 1
        for spelling in listed:
            uses = uses + Counter([spelling])
        return max(sorted(uses, reverse=True), key=uses.__getitem__, default=word)


def _cased_like(lemma: str, form: str) -> str:
    if form.startswith(lemma.lower()):
        return lemma + form[len(lemma) :]
    return form.capitalize() if lemma[0].isupper() else form


def _starts_with_vowel(nltk_data: Path) -> dict[str, bool]:
    """By each word's first pronunciation, in which only vowels carry a stress digit."""
    pronunciations = cmudict(nltk_data).dict()
    return {word: first[0][-1].isdigit() for word, (first, *_) in pronunciations.items()}


def _article(word: str, vowels: Mapping[str, bool]) -> str:
    first = word.partition("-")[0]
    if first.lower() in vowels:
        vowel = vowels[first.lower()]
    elif first.isupper():
        vowel = first[0] in _LETTERS_LIKE_VOWELS
    else:
        vowel = bool(_SOUNDS_LIKE_VOWEL.match(first.lower()))
    return "an" if vowel else "a"


def _noun_classes(synsets: Sequence[Synset]) -> dict[str, str]:
    """The class of each noun's commonest sense, as a common noun if it is one."""
    senses = sorted(
        (not sense.lemma.islower(), sense.rank, sense.lemma.lower(), _topic(synset))
        for synset in synsets
        if synset.pos == "N"
        for sense in synset.senses
    )
    return {lemma: topic for _, _, lemma, topic in reversed(senses)}


def _topic(synset: Synset) -> str:
    """WordNet files the words that head its classes, such as person, in a class of their own."""
    return synset.senses[0].lemma if synset.topic == "Tops" else synset.topic
