"""Putting a forest's close calls to the neural model, and making paths of its verdict."""

from heapq import heappop, heappush
from typing import Final

from ghmt_dist.neural.contests import Contest, Rival, Scorer, Verdict, shared_ends
from ghmt_dist.neural.detours import Detours, Edit, spoken
from ghmt_dist.neural.paths import path_saying
from ghmt_dist.ranking.beam import Hypothesis
from ghmt_dist.ranking.forest import Forest, Leaf, unsaid_words
from ghmt_dist.ranking.model import Model
from ghmt_dist.ranking.orthography import Orthography
from ghmt_dist.ranking.search import Search
from ghmt_dist.settings import Settings
from ghmt_dist.text.layout import Layout
from ghmt_dist.text.typesetting import Typesetter

#: How much of its row a piece is read after.
CONTEXT_WORDS: Final = 48
#: The beam is this many times wider, so that unlikely senses and readings reach the end of it.
_WIDENING: Final = 5
#: An edit that costs more is no close call.
_MARGIN: Final = 7.0
#: The most edits for each leaf, and for the piece besides.
_EDITS_A_LEAF: Final = 3
_EDITS_BESIDES: Final = 30
#: The sets of edits that are tried for each place in an n-best list.
_TRIES: Final = 3


class CloseCalls:
    """A forest's best path by the other features, and an edit of it for each of the rivals."""

    def __init__(
        self,
        forest: Forest,
        final: Hypothesis,
        required: list[str],
        edits: list[Edit],
        contest: Contest,
    ) -> None:
        self.forest: Final = forest
        self.path: Final = final.path()[:-1]
        self.score: Final = final.score
        #: The source's words that must be said, by position.
        self.required: Final = required
        self.edits: Final = edits
        self.contest: Final = contest
        #: About how much work it is for the model.
        self.size: Final = 1 + len(contest.words) + 2 * len(edits)


class Chosen:
    def __init__(
        self, path: list[Leaf], first_score: float, log10: float, weights: dict[str, float]
    ) -> None:
        self.path: Final = path
        #: Its score without the neural model's features.
        self.first_score: Final = first_score
        self.features: Final = {"neural": log10, "neural_words": float(_length(path))}
        self.score: Final = first_score + _weighed(self.features, weights)


class _Judged:
    def __init__(self, edit: Edit, gain: float, lead: float) -> None:
        self.edit: Final = edit
        #: What it adds to the feature `neural`, and to the whole score.
        self.gain: Final = gain
        self.lead: Final = lead

    def meets(self, other: "_Judged") -> bool:
        """Whether they share a leaf, or one adds words at the edge of the other."""
        ours, theirs = self.edit, other.edit
        shared = min(ours.end, theirs.end) - max(ours.start, theirs.start)
        return shared > 0 or (
            shared == 0 and (ours.start == ours.end or theirs.start == theirs.end)
        )


class Chooser:
    def __init__(
        self,
        scorer: Scorer,
        model: Model,
        settings: Settings,
        orthography: Orthography,
        typesetter: Typesetter,
    ) -> None:
        self.scorer: Final = scorer
        #: Asked for two paths, it keeps the rivals that `Detours` follows.
        self.search: Final = Search(model, _WIDENING * settings.beam, 2)
        self._model: Final = model
        self._nbest: Final = settings.nbest
        self._orthography: Final = orthography
        self._typesetter: Final = typesetter

    def close_calls(
        self,
        forest: Forest,
        final: Hypothesis,
        layout: Layout,
        required: list[str],
        context: list[str],
    ) -> CloseCalls:
        best, weights = spoken(final.path()[:-1]), self._model.weights
        words = self._written(best, layout)
        edits: list[Edit] = []
        rivals: list[Rival] = []
        for edit in Detours(final, _MARGIN).edits()[: _EDITS_BESIDES + _EDITS_A_LEAF * len(best)]:
            other = self._written(best[: edit.start] + edit.leaves + best[edit.end :], layout)
            if other != words:
                before, after = shared_ends(words, other)
                longer = _length(edit.leaves) - _length(best[edit.start : edit.end])
                lead = weights["neural_words"] * longer - edit.cost
                own = other[before : len(other) - after]
                rivals.append(Rival(before, len(words) - after, own, lead))
                edits.append(edit)
        contest = Contest(context, words, rivals, weights["neural"])
        return CloseCalls(forest, final, required, edits, contest)

    def choose(self, calls: CloseCalls, verdict: Verdict) -> list[Chosen]:
        """The best paths, best first. The first has each winning edit that fits the better ones."""
        judged: list[_Judged] = []
        for edit, rival, gain in zip(calls.edits, calls.contest.rivals, verdict.gains, strict=True):
            if gain is not None:
                judged.append(_Judged(edit, gain, rival.lead + calls.contest.weight * gain))
        judged.sort(key=lambda each: -each.lead)
        best = Chosen(calls.path, calls.score, verdict.log10, self._model.weights)
        taken: list[_Judged] = []
        for each in judged:
            if each.lead > 0 and not any(each.meets(other) for other in taken):
                edited = self._edited(calls, verdict, [*taken, each])
                if edited is not None and edited.score > best.score:
                    best = edited
                    taken.append(each)
        if self._nbest == 1:
            return [best]
        others = self._others(calls, verdict, judged, taken, best.score)
        return [best, *sorted(others, key=lambda each: -each.score)]

    def features(self, text: str, path: list[Leaf]) -> dict[str, float]:
        """The neural model's features of any path, with its text read whole."""
        [verdict] = self.scorer.score([Contest([], text.split(), [], 0.0)])
        return Chosen(path, 0.0, verdict.log10, self._model.weights).features

    def _others(
        self,
        calls: CloseCalls,
        verdict: Verdict,
        judged: list[_Judged],
        taken: list[_Judged],
        highest: float,
    ) -> list[Chosen]:
        """The next best paths, by ever costlier sets of changes: taking an edit, or leaving it."""
        losses = {each: _loss(each, taken) for each in judged}
        changes = sorted(judged, key=lambda each: losses[each])
        queue = [(losses[changes[0]], [0])] if changes else []
        found: list[Chosen] = []
        for _ in range(_TRIES * self._nbest):
            if not queue or len(found) + 1 == self._nbest:
                break
            loss, places = heappop(queue)
            if (following := places[-1] + 1) < len(changes):
                loss += losses[changes[following]]
                heappush(queue, (loss, [*places, following]))
                heappush(queue, (loss - losses[changes[places[-1]]], [*places[:-1], following]))
            made = [changes[place] for place in places]
            if not any(a.meets(b) for index, a in enumerate(made) for b in made[:index]):
                kept = [each for each in taken if not any(each.meets(other) for other in made)]
                edited = self._edited(calls, verdict, kept + [x for x in made if x not in taken])
                if edited is not None and edited.score <= highest:
                    found.append(edited)
        return found

    def _edited(self, calls: CloseCalls, verdict: Verdict, edits: list[_Judged]) -> Chosen | None:
        """The forest's path with all these edits, if it has one that says every source word."""
        leaves, log10 = spoken(calls.path), verdict.log10
        for each in sorted(edits, key=lambda each: -each.edit.start):
            leaves[each.edit.start : each.edit.end] = each.edit.leaves
            log10 += each.gain
        model = self._model
        path = path_saying(calls.forest, leaves, model)
        if path is None or unsaid_words(path, calls.required):
            return None
        return Chosen(path, _weighed(model.features(path), model.weights), log10, model.weights)

    def _written(self, leaves: list[Leaf], layout: Layout) -> list[str]:
        return "".join(self._typesetter.set(self._orthography.spell(leaves), layout)).split()


def _loss(change: _Judged, taken: list[_Judged]) -> float:
    if change in taken:
        return change.lead
    return abs(sum([each.lead for each in taken if each.meets(change)]) - change.lead)


def _length(leaves: list[Leaf]) -> int:
    return sum([leaf.words.length for leaf in leaves])


def _weighed(features: dict[str, float], weights: dict[str, float]) -> float:
    return sum([weights[name] * value for name, value in features.items()])
