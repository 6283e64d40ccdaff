"""Learn how English respells the language's words, from the dictionary's own pairs.

The pairs that sound alike are aligned letter by letter, by Viterbi EM that starts from the usual
romanisation. Every run of letters in the alignments then becomes a rule with a probability.
"""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from functools import cache
from math import log

from anyascii import anyascii

from ghmt_dist.drafting.treebank import share
from ghmt_dist.glossing.entries import SILENT
from ghmt_dist.glossing.transliteration import END, LONGEST_RULE, START

#: Each source letter with the English letters that stand for it.
Alignment = list[tuple[str, str]]

_MOST_PAIRS = 4000
_ROUNDS = 3
_LEAST_LIKENESS = 0.72
_SHORTEST_WORD = 4
_LONGEST_SPELLING = 3
#: In nats: a spelling that was never seen, and each of its letters.
_UNSEEN, _UNSEEN_LETTER = -4.0, -2.5
_LONGEST_INNER_RULE = 3
_LEAST_PROBABILITY = 0.02
_MOST_SPELLINGS = 8
_SLIP = 0.003
_VOWELS = list("aeiou")
#: Added to the uses of a run of letters, so that a rule seen twice is not certain.
_STEADYING = 2
#: Consonants that sound alike, for comparing words across scripts.
_SOUNDS = str.maketrans("cqgxzvwpjd", "kkkssffbyt", "h")


def romanised(word: str) -> str:
    return re.sub("[^a-z0-9]", "", anyascii(word).lower())


def alignments(pairs: Iterable[tuple[str, str]]) -> list[Alignment]:
    """Those of the pairs of a word and its gloss that are cognates, aligned."""
    best: dict[str, tuple[float, str]] = {}
    for source, english in pairs:
        is_plain = english.isalpha() and english.isascii() and "_" not in source
        if is_plain and min(len(source) + 1, len(english)) >= _SHORTEST_WORD:
            own = _likeness(romanised(source), english.lower()), english.lower()
            best[source] = max(own, best.get(source, own))
    cognates = [(word, gloss) for word, (like, gloss) in best.items() if like >= _LEAST_LIKENESS]
    cognates = sorted(cognates)[:: len(cognates) // _MOST_PAIRS + 1]
    scores = {c: {romanised(c): 0.0} for source, _ in cognates for c in source}
    aligned: list[Alignment] = []
    for _ in range(_ROUNDS):
        aligned = [found for pair in cognates if (found := _aligned(*pair, scores))]
        counts: dict[str, Counter[str]] = defaultdict(Counter)
        for letter, spelling in (link for alignment in aligned for link in alignment):
            counts[letter][spelling] += 1
        for letter, seen in counts.items():
            seen[romanised(letter)] += 1
            scores[letter] = {text: log(count / seen.total()) for text, count in seen.items()}
    return aligned


def _likeness(source: str, english: str) -> float:
    """By their letters, or by their consonants for a script that writes few vowels."""
    letters = SequenceMatcher(None, _sounds(source), _sounds(english)).ratio()
    first, second = (re.sub("[aeiouy]", "", _sounds(word)) for word in (source, english))
    return max(letters, _LEAST_LIKENESS if first == second and len(first) > 2 else 0.0)


def _sounds(word: str) -> str:
    return re.sub(r"(.)\1", r"\1", word.translate(_SOUNDS))


def _aligned(source: str, english: str, scores: dict[str, dict[str, float]]) -> Alignment:
    best: dict[int, tuple[float, Alignment]] = {0: (0.0, [])}
    for letter in source:
        known, further = scores[letter], dict[int, tuple[float, Alignment]]()
        for start, (total, links) in best.items():
            for end in range(start, min(start + _LONGEST_SPELLING, len(english)) + 1):
                text = english[start:end]
                score = total + known.get(text, _UNSEEN + _UNSEEN_LETTER * max(len(text) - 1, 0))
                if end not in further or score > further[end][0]:
                    further[end] = score, [*links, (letter, text)]
        best = further
    return best.get(len(english), (0.0, []))[1]


def spelling_lines(aligned: Sequence[Alignment], alphabet: Iterable[str]) -> Iterator[str]:
    rules: dict[str, Counter[str]] = defaultdict(Counter)
    for alignment in aligned:
        links = [(START, ""), *alignment, (END, "")]
        for start in range(len(links)):
            for end in range(start + 1, min(start + LONGEST_RULE, len(links)) + 1):
                source, english = map("".join, zip(*links[start:end], strict=True))
                is_short = end - start <= _LONGEST_INNER_RULE or end == len(links)
                if is_short and source.strip(START + END):
                    rules[source][english] += 1
    for letter in alphabet:
        rules[letter][romanised(letter)] += _STEADYING
    for source, seen in sorted(rules.items()):
        spellings = dict.fromkeys(_slips(source), _SLIP) if len(source) == 1 else {}
        for english, count in seen.most_common(_MOST_SPELLINGS * (2 if len(source) == 1 else 1)):
            probability = count / (seen.total() + _STEADYING)
            least = _LEAST_PROBABILITY / (4 if len(source) == 1 else 1)
            if count > 1 and probability >= least:
                spellings[english] = probability
        for english, probability in spellings.items():
            yield f"{source}\t{english or SILENT}\t{probability:.3f}"


def _slips(letter: str) -> list[str]:
    """What any letter may become, though no pair shows it: *t* may be lost, doubled or *te*."""
    usual = romanised(letter)
    return ["", usual + usual[-1:], *(usual * (usual not in _VOWELS) + v for v in _VOWELS)]


def letter_lines(alphabet: Iterable[str]) -> Iterator[str]:
    return (f"{c}\t{romanised(c) or SILENT}" for c in alphabet if not _is_latin(c))


def alphabet_of(words: Iterable[str]) -> list[str]:
    """The letters, marks and digits of the words, and the rest of each small script among them."""
    seen = Counter(c for word in words for c in word.lower() if _is_letter(c))
    blocks = Counter(ord(c) >> 7 for c in seen.elements() if not _is_latin(c))
    common = [block for block, count in blocks.items() if count > seen.total() / 200]
    others = [chr(code) for block in common for code in range(block << 7, (block + 1) << 7)]
    return sorted({*seen, *(c for c in others if _is_letter(c) and c == c.lower())})


def is_in_latin(words: Iterable[str]) -> bool:
    return share(_is_latin(word[0]) for word in words if word[0].isalpha()) > 0.5


def _is_letter(character: str) -> bool:
    kind = unicodedata.category(character)
    return kind[0] in "LM" or (kind == "Nd" and not character.isascii())


@cache
def _is_latin(letter: str) -> bool:
    return ord(letter) < 0x370 or "LATIN" in unicodedata.name(letter, "")
