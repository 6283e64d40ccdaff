"""Where wanted English was lost: never glossed, pruned, never offered, or outranked."""

from ghmt_dist.errors import GhmtError
from ghmt_dist.experiments.explain.layout import columns, indented
from ghmt_dist.experiments.explain.losses import STAGES, Fate, fates
from ghmt_dist.experiments.explain.matching import Pattern, is_mark, leaves, same, tokens
from ghmt_dist.experiments.explain.sources import Sources
from ghmt_dist.experiments.explain.trace import Trace, placed
from ghmt_dist.experiments.explain.unglossed import Advice
from ghmt_dist.generation.grammar.pronouns import CASES
from ghmt_dist.ranking.forest import Forest, Leaf
from ghmt_dist.ranking.search import Search

_WIDE_BEAMS = (4, 8, 16, 32)
_TIE = 1e-4
_MOST_LISTED = 8
#: The grammar says these without a gloss, so no entry is to blame if they are missing.
_GRAMMAR_WORDS = frozenset(
    tokens(
        "the a 's 'd not to do does did be am is are was were been being have has had having "
        "will shall would let more most that which who whom "
        + " ".join(form for forms in CASES.values() for form in forms)
    )
)


def wanted_words(english: str) -> list[str]:
    """Without the punctuation at either end."""
    words = list(tokens(english))
    kept = [index for index, word in enumerate(words) if not is_mark(word)]
    if not kept:
        raise GhmtError('--want has no word; give the English that you expect: --want "weather"')
    return words[kept[0] : kept[-1] + 1]


class Wanted:
    def __init__(self, trace: Trace, sources: Sources, english: str) -> None:
        self._trace = trace
        self._sources = sources
        self._words = wanted_words(english)
        self._model = trace.stages.model

    def lines(self) -> list[str]:
        trace = self._trace
        # *Cats sleep* is within *The cats sleep*, but if it can be the whole, that is meant.
        for marks, whole in ((True, True), (True, False), (False, True), (False, False)):
            pattern = Pattern(self._words, whole, marks)
            aside = "" if marks else ", punctuation aside"
            if pattern.is_in(trace.translation.text):
                return [f"The translation already has these words{aside}."]
            if paths := pattern.paths_in(trace.forest):
                return self._outranked(pattern, paths, aside)
        if not trace.pieces:
            return ["The text was copied, not translated."]
        return self._not_in_forest()

    def _best(self, forest: Forest, beam: int = _WIDE_BEAMS[-1]) -> list[Leaf]:
        return Search(self._model, max(beam, self._trace.stages.settings.beam), 1).best(forest)[0][
            1
        ]

    def _features(self, path: list[Leaf]) -> dict[str, float]:
        features, chooser = self._model.features(path), self._trace.stages.chooser
        return features | (chooser.features(self._trace.spelt(path), path) if chooser else {})

    def _score(self, path: list[Leaf]) -> float:
        weights = self._model.weights
        return sum(weights[name] * value for name, value in self._features(path).items())

    def _outranked(self, pattern: Pattern, paths: Forest, aside: str) -> list[str]:
        trace, path = self._trace, self._best(paths)
        theirs, ours = self._score(path), self._score(trace.best)
        rows = [["wanted", f"{theirs:.2f}", trace.spelt(path)]]
        rows.append(["chosen", f"{ours:.2f}", trace.spelt(trace.best)])
        if theirs > ours + _TIE and trace.stages.chooser:
            verdict = (
                f"Lost among the close calls{aside}: read whole, it is {theirs - ours:.2f} ahead."
            )
            return [verdict, *indented(columns(rows)), "", *self._differences(path, trace.best)]
        if theirs > ours + _TIE:
            verdict = f"Lost by the beam{aside}: it scores {theirs - ours:.2f} higher."
            return [verdict, *indented(columns(rows)), *self._wider(pattern, path)]
        margin = f"by {ours - theirs:.2f}" if ours > theirs + _TIE else "in a tie"
        verdict = f"Outranked {margin}{aside}. The weights are in lm/weights.toml."
        return [verdict, *indented(columns(rows)), "", *self._differences(path, trace.best)]

    def _wider(self, pattern: Pattern, path: list[Leaf]) -> list[str]:
        for beam in _WIDE_BEAMS:
            best = self._best(self._trace.forest, beam)
            if pattern.is_in(self._trace.spelt(best)):
                return [f"--set beam={beam} finds it."]
        if self._score(best) < self._score(path):
            return [f"Even --set beam={beam} loses it."]
        better = f"--set beam={beam} finds a still better path: {self._trace.spelt(best)}"
        return [better, "", *self._differences(path, best)]

    def _differences(self, wanted: list[Leaf], chosen: list[Leaf]) -> list[str]:
        """The features in which two paths differ, those that cost the wanted one most first."""
        theirs, ours = self._features(wanted), self._features(chosen)
        values = [
            (name, weight, theirs.get(name, 0.0), ours.get(name, 0.0))
            for name, weight in self._model.weights.items()
        ]
        gains = sorted((weight * (a - b), name, weight, a, b) for name, weight, a, b in values)
        rows = [
            [name, *(f"{number:.2f}" for number in numbers), f"{gain:+.2f}"]
            for gain, name, *numbers in gains
            if abs(gain) >= 0.005
        ]
        heading = ["", "weight", "wanted", "chosen", "difference"]
        return indented(columns([heading, *rows], numeric=True)) if rows else []

    def _not_in_forest(self) -> list[str]:
        words = [word for word in self._words if not is_mark(word)]
        said = {token for leaf in leaves(self._trace.forest) for token in tokens(leaf.words.text)}
        advice = Advice(self._trace, self._sources, words)
        findings: list[tuple[str, ...]] = []
        for word in dict.fromkeys(words):
            if word in _GRAMMAR_WORDS or any(same(word, token) for token in said):
                continue
            if found := fates(self._trace, word):
                inflected = [fate for fate in found if not fate.stage]
                findings += [tuple(_told(word, fate)) for fate in inflected or found]
            else:
                verdict = f'Never glossed: no gloss of any source word has "{word}".'
                findings.append((verdict, *indented(advice.lines(word))))
        lines = [line for finding in dict.fromkeys(findings) for line in finding]
        return lines or self._never_offered(words)

    def _never_offered(self, words: list[str]) -> list[str]:
        trace = self._trace
        reached, following = _furthest(words, trace.forest)
        word = words[reached]
        if pruned := self._pruned_on_the_way(words, reached):
            return pruned
        lines = ["Never offered: the forest has no path with these words in this order."]
        if reached:
            start = Pattern(words[:reached], marks=False).paths_in(trace.forest)
            assert start is not None
            goes_on = f"goes on with {_listed(following)}" if following else "ends"
            lines.append(f'  The best match gets as far as "{_written(words[:reached])}":')
            lines.append(f"    {trace.spelt(self._best(start))}")
            lines.append(f'  There the forest {goes_on}, and never with "{word}".')
        else:
            lines.append(f'  No path has "{word}".')
        return [
            *lines,
            "If the analysis above is wrong, mend that. Otherwise ghmt_dist/generation/grammar/",
            "decides order, inflection and function words.",
        ]

    def _pruned_on_the_way(self, words: list[str], reached: int) -> list[str]:
        """The forest may have a word for one source word, and have lost it for the right one.

        That is so if the match gets further without the stage, and through the lost gloss.
        """
        trace = self._trace
        losses = [(word, fate) for word in words[: reached + 1] for fate in fates(trace, word)]
        for stage, (_, _, switch) in STAGES.items():
            if not switch or all(fate.stage != stage for _, fate in losses):
                continue
            fuller = Trace(trace.translator, trace.text, **{switch: False})
            further, _ = _furthest(words, fuller.forest)
            paths = Pattern(words[:further], marks=False).paths_in(fuller.forest)
            if paths is None or further <= reached:
                continue
            path = self._best(paths)
            said = {(at, token) for at, leaf in placed(path) for token in tokens(leaf.words.text)}
            for word, fate in losses:
                if fate.stage == stage and (fate.place, word) in said:
                    return _told(word, fate)
        return []


def _furthest(words: list[str], forest: Forest) -> tuple[int, list[str]]:
    """How many of the words, from the first, some path has, and what may follow those."""
    pattern = Pattern(words, marks=False)
    pattern.paths_in(forest)
    reached = max(pattern.tried)
    return reached, [token for token in pattern.tried[reached] if not is_mark(token)]


def _told(word: str, fate: Fate) -> list[str]:
    gloss = f'the gloss "{fate.gloss}"' + (f" of {fate.source}" if fate.source else "")
    if not fate.stage:
        return [
            f'Never offered: {gloss} is said only as {_listed(fate.instead)}, not as "{word}".',
            "  If its features in the analysis above are wrong, see analysis/building/clauses.py",
            "  and the facts of language.toml that it reads. Otherwise see generation/grammar/.",
        ]
    name, module, switch = STAGES[fate.stage]
    kept = f"It kept {_listed(fate.instead)}." if any(fate.instead) else "It kept no other."
    way_out = f" --set {switch}=false turns that stage off." if switch else ""
    return [f"Pruned: {name} ({module}) removed {gloss}.", f"  {kept}{way_out}"]


def _written(words: list[str]) -> str:
    return " ".join("I" if word == "i" else word for word in words).replace(" 's", "'s")


def _listed(texts: list[str]) -> str:
    quoted = [f'"{_written([text])}"' for text in texts if text]
    return ", ".join(quoted[:_MOST_LISTED]) + (", …" if len(quoted) > _MOST_LISTED else "")
