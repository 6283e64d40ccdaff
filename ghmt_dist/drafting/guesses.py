"""Drafted entries, each with the words of the treebank that it is for."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field

from ghmt_dist.drafting.treebank import Word
from ghmt_dist.glossing.entries import Entry
from ghmt_dist.tree import Pos

#: A gloss is usual if its odds against the best are at least the first, and else rare or left out.
_USUAL, _RARE = 0.1, 0.02
_MOST_GLOSSES = 6


@dataclass
class Guess:
    #: With any conditions.
    lemma: str
    pos: Pos
    #: Each gloss with its odds. Empty if nothing is known.
    glosses: Mapping[str, float]
    words: list[Word] = field(default_factory=list)
    #: How likely the first gloss is to be wrong, beyond what the odds show.
    doubt: float = 0.5

    @property
    def best(self) -> str:
        return max(self.glosses, key=self.glosses.__getitem__, default="")

    def entry(self) -> Entry:
        ranked = sorted(self.glosses.items(), key=lambda item: -item[1])[:_MOST_GLOSSES]
        odds = {gloss.replace(" ", "_"): value / ranked[0][1] for gloss, value in ranked}
        usual = tuple(gloss for gloss, value in odds.items() if value >= _USUAL)
        rare = tuple(gloss for gloss, value in odds.items() if _RARE <= value < _USUAL)
        return Entry(self.lemma, self.pos.value, usual, rare)


def ranked(glosses: str) -> dict[str, float]:
    """Odds for glosses that are parted by spaces, likeliest first."""
    return {gloss: 0.6**rank for rank, gloss in enumerate(glosses.split())}


def entry_lines(guesses: Iterable[Guess]) -> Iterator[str]:
    for guess in sorted(guesses, key=lambda guess: (guess.lemma, guess.pos)):
        if guess.glosses and is_writable(guess.lemma.partition("+")[0]):
            yield str(guess.entry())


def is_writable(lemma: str) -> bool:
    """Whether an entry's line can start with it."""
    return any(c.isalpha() for c in lemma) and not any(c in "#+/" or c.isspace() for c in lemma)
