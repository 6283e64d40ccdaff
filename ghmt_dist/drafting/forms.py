"""Draft `forms.tsv`: each form of the treebank with its headword, and the patterns among them.

A headword is what the dictionary lists, which need not be the treebank's lemma. Indonesian
*didukung* has the lemma *dukung*, and is found under *mendukung*.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from pathlib import Path

from ghmt_dist.analysis.readings.trusted import POS_OF_TAG
from ghmt_dist.drafting.treebank import OPEN_TAGS, Tree, Word, commonest, share, words_of
from ghmt_dist.glossing.forms import (
    LONGEST_ENDING,
    LONGEST_PREFIX,
    NO_FEATURES,
    SHORTEST_STEM,
    STEM,
)
from ghmt_dist.tables import Table

#: A form, its headword, its tag and its features.
Row = tuple[str, str, str, str]

_FEWEST_EXAMPLES = 2
#: Without lemmas, a form is taken to be of a headword that differs only in so many last letters.
_LONGEST_CHANGE, _SHORTEST_SHARED = 3, 4


class Headwords:
    def __init__(self, omw: Path, own: set[tuple[str, str]], trees: Sequence[Tree]) -> None:
        """`own` has the lemmas and parts of speech of the user's own dictionaries."""
        self._glosses, self._lemmas = Table(omw / "glosses.lmdb"), Table(omw / "lemmas.lmdb")
        self._own = own
        self._has_lemmas = share(word.lemma != word.lower for word in words_of(trees)) > 0.01
        self._siblings: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        for word in words_of(trees):
            self._siblings[word.lemma, word.tag][word.lower] += 1

    def of(self, word: Word) -> str:
        if word.tag not in OPEN_TAGS:
            return word.lemma if self._has_lemmas else self._lemmas.get(word.lower) or word.lower
        is_inflected = word.has("Number", "Plur") or word.features.keys() & {"Case", "Tense"}
        own = [word.lemma, word.lower] if is_inflected else [word.lower, word.lemma]
        pos = POS_OF_TAG[word.tag]
        if word.tag == "ADJ" and word.has("VerbForm", "Part") and self._has(word.lemma, "V"):
            return word.lemma
        siblings = [form for form, _ in self._siblings[word.lemma, word.tag].most_common()]
        guesses = [*own, self._lemmas.get(word.lower), *(siblings if word.tag == "VERB" else [])]
        listed = next((guess for guess in guesses if self._has(guess, pos)), "")
        if listed or self._has_lemmas:
            return listed or word.lemma
        return self._lemmas.get(word.lower) or self._nearest(word.lower, pos)

    def _has(self, lemma: str, pos: str) -> bool:
        return (lemma, pos) in self._own or bool(self._glosses.get(f"{lemma} {pos}"))

    def _nearest(self, form: str, pos: str) -> str:
        for length in range(len(form), max(_SHORTEST_SHARED, len(form) - _LONGEST_CHANGE) - 1, -1):
            for key in sorted(self._glosses.keys_from(form[:length], 50), key=len):
                lemma, _, kind = key.partition(" ")
                if kind == pos and len(lemma) <= length + _LONGEST_CHANGE and "_" not in lemma:
                    return lemma
        return form


def form_lines(trees: Sequence[Tree], headwords: Headwords) -> Iterator[str]:
    rows: Counter[Row] = Counter(
        (word.lower, headwords.of(word), word.tag, word.feature_text or NO_FEATURES)
        for word in words_of(trees)
        if word.form[0].isalpha() and " " not in word.form + word.lemma and STEM not in word.form
    )
    for counts in (rows, _patterns(list(rows))):
        yield from ("\t".join([*row, str(uses)]) for row, uses in sorted(counts.items()))


def _patterns(rows: Sequence[Row]) -> Counter[Row]:
    """Each change that several words undergo, with its likeliest features."""
    features: dict[tuple[str, str, str], list[str]] = defaultdict(list)
    forms: dict[tuple[str, str, str], set[str]] = defaultdict(set)
    for form, lemma, tag, own in rows:
        if form != lemma and tag in (*OPEN_TAGS, "PROPN"):
            start, other, size = SequenceMatcher(None, form, lemma).find_longest_match()
            # With and without the stem's last letter, which often tells the conjugation.
            for kept in (size, size - 1):
                fits = start <= LONGEST_PREFIX and len(form) - start - kept <= LONGEST_ENDING
                if kept >= SHORTEST_STEM and fits:
                    before = form[:start] + STEM + form[start + kept :]
                    key = before, lemma[:other] + STEM + lemma[other + kept :], tag
                    features[key].append(own)
                    forms[key].add(form)
    return Counter(
        {
            (*key, commonest(features[key])): len(examples)
            for key, examples in forms.items()
            if len(examples) >= _FEWEST_EXAMPLES or (key[2] == "VERB" and key[0][0] == STEM)
        }
    )
