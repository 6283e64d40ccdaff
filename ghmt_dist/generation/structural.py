"""Structural bigrams: how much a head makes each dependent likelier, in parsed English.

They are stored as a KenLM bigram model, which is mapped and quick to ask. `eat>obj fish` holds the
smoothed log10 gain of *fish* as the object of *eat* over *fish* as any verb's object, less OFFSET.
"""

from pathlib import Path
from typing import Any, Final

import kenlm

from ghmt_dist.caching import Cache
from ghmt_dist.tables import open_kenlm
from ghmt_dist.tree import Gloss, Pos

#: Keeps the stored values negative, as KenLM needs.
OFFSET: Final = 8.0
#: Two rare words that were seen together twice would otherwise gain 3 or 4.
LARGEST_GAIN: Final = 2.0
RELATIONS: Final = ("subj", "obj", "mod", "noun", "prep", "verb")
SUBJECT: Final = 0
OBJECT: Final = 1
MODIFIER: Final = 2
#: A compound, a possessive or an *of* phrase, which a source may all say alike.
NOUN: Final = 3
PREPOSITION: Final = 4
VERB: Final = 5

_UNASKED: Final = object()


class Word:
    """A gloss as the model knows it."""

    def __init__(self, heads: list[str], token: str, prior: float) -> None:
        #: Its spellings as a head, the fullest first.
        self.heads: Final = heads
        self.token: Final = token
        #: The weighted sum of the gloss's features.
        self.prior: Final = prior
        #: For each relation, KenLM's state after this head, or None if it was never seen in it.
        self.states: Final[list[Any]] = [_UNASKED] * len(RELATIONS)


class Bigrams:
    def __init__(self, folder: Path, weights: dict[str, float]) -> None:
        self._model: Any = open_kenlm(folder / "model.bin")
        self._step: Any = self._model.BaseScore
        self._scratch: Any = kenlm.State()
        self._start: Any = kenlm.State()
        self._model.NullContextWrite(self._start)
        self._weights = weights
        self._words: Final[Cache[Gloss, Word]] = Cache()

    def word(self, gloss: Gloss) -> Word:
        word = self._words.get(gloss)
        if word is None:
            parts = gloss.text.lower().split(" ")
            if gloss.pos is Pos.VERB:
                main = parts[0]
            else:
                main = parts[parts.index("of") - 1] if "of" in parts[1:-1] else parts[-1]
            heads = ["_".join(parts), main] if len(parts) > 1 and gloss.pos is Pos.VERB else [main]
            word = self._words.put(gloss, Word(heads, main, gloss.prior(self._weights)))
        return word

    def state(self, head: Word, relation: int) -> Any:
        """What `gain` needs to know of a head, or None if it has no preferences."""
        state = head.states[relation]
        if state is _UNASKED:
            state = None
            for spelling in head.heads:
                token = spelling + ">" + RELATIONS[relation]
                if token in self._model:
                    state = kenlm.State()
                    self._step(self._start, token, state)
                    break
            head.states[relation] = state
        return state

    def gain(self, state: Any, dependent: Word) -> float:
        if state is None:
            return 0.0
        stored: float = self._step(state, dependent.token, self._scratch)
        return stored + OFFSET
