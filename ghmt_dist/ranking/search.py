"""The best paths through a forest: a left-to-right beam search under the model."""

from math import inf
from typing import Any, Final

from ghmt_dist.ranking.beam import Beam, Hypothesis, best_paths
from ghmt_dist.ranking.forest import SENTENCE_BREAK, Choice, Forest, Leaf, Sequence, Words
from ghmt_dist.ranking.model import END, Model

#: A shared subforest is searched once for each parent, unless sharing within it already makes it
#: this many times its own size. That keeps the time polynomial however deeply sharing nests.
_MOST_UNPACKING: Final = 3


class Search:
    def __init__(self, model: Model, beam: int, nbest: int) -> None:
        self._model: Final = model
        self._beam: Final = beam
        self._nbest: Final = nbest
        self._step: Any = model.lm.step
        self._new_state: Any = model.lm.new_state
        self._spare: Any = self._new_state()
        self._end: Final = Leaf(Words(SENTENCE_BREAK))
        self._condensed: dict[Forest, Forest] = {}

    def best(self, forest: Forest) -> list[tuple[float, list[Leaf]]]:
        """The scores and leaves of the best paths, best first."""
        finals = self.finals(forest)
        if self._nbest == 1:
            return [(finals[0].score, finals[0].path()[:-1])]
        return [(score, path[:-1]) for score, path in best_paths(finals, self._nbest)]

    def finals(self, forest: Forest) -> list[Hypothesis]:
        """Where the paths end, best first. Each one's last leaf ends the text, and has no words."""
        self._condensed = {}
        start = Hypothesis(0.0, self._model.lm.start, None, None)
        return self._advance(self._advance([start], forest, -inf), self._end, -inf)

    def _advance(self, before: list[Hypothesis], forest: Forest, floor: float) -> list[Hypothesis]:
        """Continue the hypotheses through the forest, giving up on those that sink to `floor`."""
        if forest.parents > 1 and forest.unpacked > _MOST_UNPACKING * forest.nodes:
            forest = self._condense(forest)
        return self._traverse(before, forest, floor)

    def _traverse(self, before: list[Hypothesis], forest: Forest, floor: float) -> list[Hypothesis]:
        if isinstance(forest, Sequence):
            for part in forest.parts:
                if not before:
                    break
                before = self._advance(before, part, floor)
            return before
        if isinstance(forest, Leaf) and len(before) == 1:  # The commonest case needs no beam.
            only = self._continued(before[0], forest, self._model.local_score(forest), floor)
            return [] if only is None else [only]
        beam = Beam(self._beam, floor, self._nbest > 1)
        if isinstance(forest, Leaf):
            self._extend(before, forest, beam)
        elif isinstance(forest, Choice):
            for option in forest.options:
                if isinstance(option, Leaf):
                    self._extend(before, option, beam)
                    continue
                for after in self._advance(before, option, beam.floor):
                    if after.score > beam.floor:
                        beam.add(self._own_step(after))
        return beam.hypotheses

    def _own_step(self, after: Hypothesis) -> Hypothesis:
        """Where rivals are kept, a hypothesis may be in other beams with other rivals."""
        return Hypothesis(after.score, after.state, after, None) if self._nbest > 1 else after

    def _extend(self, before: list[Hypothesis], leaf: Leaf, beam: Beam) -> None:
        own = self._model.local_score(leaf)
        for previous in before:
            after = self._continued(previous, leaf, own, beam.floor)
            if after is not None:
                beam.add(after)

    def _continued(
        self, previous: Hypothesis, leaf: Leaf, own: float, floor: float
    ) -> Hypothesis | None:
        """The hypothesis after a leaf whose local score is `own`, unless it sinks to `floor`."""
        model, step, tokens = self._model, self._step, leaf.words.tokens
        score, state = previous.score + own, previous.state
        for token in tokens:
            if score <= floor:
                return None
            if state is self._spare:
                self._spare = self._new_state()
            probability: float = step(state, token, self._spare)
            score += model.lm_weight * probability
            state = model.lm.start if token is END else self._spare
        if score <= floor:
            return None
        if state is self._spare:
            new_state = self._new_state  # Compiled, a direct call looks it up by name.
            self._spare = new_state()
        after = Hypothesis(score, state, previous, leaf)
        if previous.opening is not None:
            after.opening = self._opening(previous.opening, tokens)
        return after

    def _condense(self, forest: Forest) -> Forest:
        """The best paths of a subforest for each pair of boundary words (Langkilde 2000)."""
        condensed = self._condensed.get(forest)
        if condensed is None:
            start = Hypothesis(0.0, self._model.lm.no_context, None, None)
            start.opening = ""
            ends = self._traverse([start], forest, -inf)
            condensed = Choice([Sequence(list(end.path())) for end in ends])
            self._condensed[forest] = condensed
        return condensed

    def _opening(self, opening: str, tokens: tuple[str, ...]) -> str:
        return " ".join([*opening.split(), *tokens][: self._model.lm.order - 1])
