"""Structural bigrams: how much a head makes each dependent likelier, in parsed English.

They are stored as a KenLM bigram model, which is mapped and quick to ask. `eat>obj fish` holds the
smoothed log10 gain of *fish* as the object of *eat* over *fish* as any verb's object, less OFFSET.
"""

from pathlib import Path
from typing import Any, Final

import kenlm

from ghmt_dist.tables import open_kenlm
from ghmt_dist.text.characters import lowered
from ghmt_dist.tree import Gloss, Note, Pos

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

_AS_HEAD: Final = [f">{relation}" for relation in RELATIONS]
_UNASKED: Final = object()


class Word(Note):
    """A gloss as the model knows it."""

    def __init__(self, author: object, token: str, phrase: str, prior: float) -> None:
        super().__init__(author)
        self.token: Final = token
        #: A verb of several words is tried whole as a head, before its main word.
        self.phrase: Final = phrase
        #: The weighted sum of the gloss's features.
        self.prior: Final = prior
        #: For each relation, KenLM's state after this head, or None if it was never seen in it.
        self.states: list[Any] | None = None


class Bigrams:
    def __init__(self, folder: Path, weights: dict[str, float]) -> None:
        self._model: Any = open_kenlm(folder / "model.bin")
        self._step: Any = self._model.BaseScore
        self._new_state: Any = kenlm.State
        self._scratch: Any = kenlm.State()
        self._start: Any = kenlm.State()
        self._model.NullContextWrite(self._start)
        self._weights = weights
        self._author: Final = object()

    def word(self, gloss: Gloss) -> Word:
        word = gloss.bigrams
        if not isinstance(word, Word) or word.author is not self._author:
            word = gloss.bigrams = self._read(gloss)
        return word

    def _read(self, gloss: Gloss) -> Word:
        main = text = lowered(gloss.text)
        phrase = ""
        if " " in text:
            parts = text.split(" ")
            if gloss.pos is Pos.VERB:
                main, phrase = parts[0], "_".join(parts)
            else:
                main = parts[parts.index("of") - 1] if "of" in parts[1:-1] else parts[-1]
        return Word(self._author, main, phrase, gloss.prior(self._weights))

    def state(self, head: Word, relation: int) -> Any:
        """What `gain` needs to know of a head, or None if it has no preferences."""
        states = head.states
        if states is None:
            states = head.states = [_UNASKED] * len(RELATIONS)
        state = states[relation]
        if state is _UNASKED:
            state = None
            for spelling in [head.phrase, head.token] if head.phrase else [head.token]:
                token = spelling + _AS_HEAD[relation]
                if token in self._model:
                    state = self._new_state()
                    self._step(self._start, token, state)
                    break
            states[relation] = state
        return state

    def gain(self, state: Any, dependent: Word) -> float:
        if state is None:
            return 0.0
        step = self._step  # Compiled, `self._step(…)` would look it up by name.
        stored: float = step(state, dependent.token, self._scratch)
        return stored + OFFSET
