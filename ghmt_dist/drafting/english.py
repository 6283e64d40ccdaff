"""What English says of a function word: which there are, and how likely each is in a context."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from ghmt_dist.drafting.em import normalised, summed
from ghmt_dist.ranking.model import LanguageModel
from ghmt_dist.shipped import read_rows

#: Several texts that may stand in one place, each with its probability.
Texts = Mapping[str, float]
#: As the text before a word, the start of a sentence.
OPENING = "<s>"


def _read_classes() -> dict[str, list[str]]:
    classes: dict[str, list[str]] = defaultdict(list)
    for _, (name, *words) in read_rows(Path(__file__).with_name("english_words.txt")):
        classes[name].extend(words)
    return dict(classes)


CLASSES = _read_classes()


def suggested(glosses: Iterable[str], candidates: Sequence[str]) -> dict[str, float]:
    """How strongly a word's glosses under other parts of speech point to each candidate."""
    strengths: dict[str, float] = defaultdict(float)
    for rank, gloss in enumerate(dict.fromkeys(glosses)):
        for candidate in candidates:
            if gloss == candidate or gloss in CLASSES.get(f"={candidate}", ()):
                strengths[candidate] += (1.0 if gloss == candidate else 0.4) / (1 + rank / 2)
    return dict(strengths)


class Judge:
    def __init__(self, lm: LanguageModel) -> None:
        self._lm = lm
        self._cache: dict[tuple[Any, ...], dict[str, float]] = {}

    def between(self, left: Texts, candidates: Sequence[str], right: Texts) -> dict[str, float]:
        """The probability of each candidate between two texts. A `|` parts forms of one text."""
        return summed(
            (first * second, self._between(before, tuple(candidates), after))
            for before, first in left.items()
            for after, second in right.items()
        )

    def _between(self, left: str, candidates: tuple[str, ...], right: str) -> dict[str, float]:
        key = left, candidates, right
        if key not in self._cache:
            lm = self._lm
            start = lm.start if left == OPENING else self._read(lm.no_context, lm.tokens(left))[1]
            forms = [lm.tokens(form)[:2] for form in right.split("|")]
            odds = {}
            for candidate in candidates:
                score, state = self._read(start, candidate.lower().split("_"))
                odds[candidate] = 10**score * sum(10 ** self._read(state, f)[0] for f in forms)
            self._cache[key] = normalised(odds)
        return self._cache[key]

    def _read(self, state: Any, tokens: Sequence[str]) -> tuple[float, Any]:
        total = 0.0
        for token in tokens:
            following = self._lm.new_state()
            total += self._lm.step(state, token, following)
            state = following
        return total, state
