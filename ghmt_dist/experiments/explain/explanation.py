"""One sentence's way through the stages, as plain text for a terminal."""

from collections.abc import Iterator, Sequence
from operator import itemgetter
from pathlib import Path

from ghmt_dist.analysis.passes.order import PASSES
from ghmt_dist.errors import GhmtError
from ghmt_dist.experiments.explain.layout import block, columns, indented
from ghmt_dist.experiments.explain.sources import Sources
from ghmt_dist.experiments.explain.trace import Piece, Trace
from ghmt_dist.experiments.explain.wanted import Wanted
from ghmt_dist.glossing.entries import SILENT
from ghmt_dist.parsing.parse import Parse
from ghmt_dist.ranking.halogen import write_forest
from ghmt_dist.results import Candidate
from ghmt_dist.translator import Translator

#: Each section's title, and the code that it shows the work of.
_SECTIONS = {
    "parse": ("Parse", "parsing/"),
    "steps": ("Steps of analysis", "analysis/"),
    "analyse": ("Analysis", "analysis/building/"),
    "gloss": ("Glossing", "glossing/"),
    "sources": ("Where the glosses are from", ""),
    "restructure": (
        "Pronouns, negation and restructuring",
        "generation/, as stages.py orders them",
    ),
    "expand": ("Linking, expansion and assignment", "generation/"),
    "operations": ("Operations offered", "generation/exerge.py"),
    "prune": ("Pruning, with structural and context scores", "generation/prune.py"),
    "linearise": ("Forest", "generation/grammar/"),
    "caps": ("Caps hit", "generation/offers.py"),
    "neural": ("Close calls, and what the neural model adds to each", "neural/"),
    "rank": ("Best translations", "ranking/"),
    "features": ("Their features", "features.py"),
    "translation": ("Translation", "text/"),
}
_CANDIDATES = 5
_LONGEST = 2000


class Explanation:
    def __init__(self, translator: Translator, sentence: str, files: Sequence[Path] = ()) -> None:
        """`files` are those that the translator's setting `dictionary` was read from."""
        if not sentence.strip():
            raise GhmtError('there is nothing to explain; give a sentence: ghmt explain "Hola."')
        _check_length(sentence, "the text")
        nbest = translator.settings.nbest if translator.settings.nbest > 1 else _CANDIDATES
        self._trace = Trace(translator, sentence, nbest=nbest)
        self._sources = Sources(self._trace.translator, files)
        self.translation = self._trace.translation

    @property
    def forests(self) -> list[str]:
        """In Halogen's notation, one for each piece that the text was translated in."""
        return [write_forest(piece.forest) for piece in self._trace.pieces]

    def wanted(self, english: str) -> list[str]:
        """Where these words, or this whole translation, were lost."""
        _check_length(english, "--want")
        return Wanted(self._trace, self._sources, english).lines()

    def text(self, want: str | None = None) -> str:
        sections = self._sections()
        blocks = [
            block(f"{title} (ghmt_dist/{code})" if code else title, sections[name])
            for name, (title, code) in _SECTIONS.items()
            if sections.get(name)
        ]
        if want is not None:
            blocks.append(block(f"Wanted: {want}", self.wanted(want)))
        return "\n".join(blocks)

    def _sections(self) -> dict[str, list[str]]:
        trace, translation = self._trace, self.translation
        sections: dict[str, list[str]] = {}
        previous: list[str] = []
        for stage, lines in trace.trees.items():
            sections[stage], previous = ["unchanged"] if lines == previous else lines, lines
        forests = [piece.forest for piece in trace.pieces]
        candidates = translation.nbest
        used = ", ".join(dict.fromkeys(translation.stats.applied))
        notes = [used and f"operations used: {used}", translation.reason]
        return sections | {
            "parse": [line for parse in trace.parses for line in _parse_lines(parse)],
            "steps": [line for step in trace.steps for line in _step_lines(*step)],
            "sources": columns(list(self._source_rows())),
            "operations": columns([[s.operation, s.word, s.licence] for s in trace.operations]),
            "linearise": [f"{each.nodes:,} nodes, {each.paths:.3g} paths" for each in forests],
            "caps": sorted(set(translation.stats.caps_hit)),
            "neural": [line for piece in trace.pieces for line in _close_call_lines(piece)],
            "rank": columns(
                [[f"{n}.", f"{c.score:.2f}", c.text] for n, c in enumerate(candidates, 1)]
            ),
            "features": _feature_lines(candidates, trace.translator.weights),
            "translation": [translation.text, *(f"({note})" for note in notes if note)],
        }

    def _source_rows(self) -> Iterator[list[str]]:
        """A row for each entry and source, however often the text has the word."""
        rows: dict[tuple[str, str], dict[str, None]] = {}
        for word in self._trace.words().values():
            for gloss in word.glosses:
                key = (self._sources.entry_of(word), self._sources.of_word(word, gloss))
                rows.setdefault(key, {})[gloss.text or SILENT] = None
        for (entry, source), texts in rows.items():
            yield [entry, source, " | ".join(texts)]


def _check_length(text: str, name: str) -> None:
    if len(text) > _LONGEST:
        raise GhmtError(f"{name} has over {_LONGEST:,} characters; explain one sentence")


def _parse_lines(parse: Parse) -> list[str]:
    heads = [f"of {parse.forms[head]}" if head >= 0 else "" for head in parse.heads]
    table = (parse.forms, parse.lemmas, parse.tags, parse.relations, heads, parse.features)
    return columns(list(zip(*table, strict=True)))


def _step_lines(step: str, changes: list[str]) -> list[str]:
    """A step with its file, and its changes. Those to punctuation are only counted."""
    if step in PASSES:
        code = PASSES[step].__module__.replace(".", "/") + ".py"
    else:
        code = f"ghmt_dist/analysis/{step}/"
    told = [c for c in changes if any(letter.isalnum() for letter in c.partition(": ")[0])]
    marks = len(changes) - len(told)
    count = f": {marks} {'change' if marks == 1 else 'changes'} to punctuation" if marks else ""
    return [f"{step} ({code}){count}", *indented(told)]


def _close_call_lines(piece: Piece) -> list[str]:
    """Each edit's lead over the n-grams' choice, before and after the neural model's gain."""
    contest, verdict = piece.contest, piece.verdict
    if contest is None or verdict is None:
        return []
    rows = [["", "before", "neural", "after"]]
    for rival, gain in sorted(zip(contest.rivals, verdict.gains, strict=True), key=itemgetter(0)):
        if gain is not None:
            old, new = contest.words[rival.start : rival.end], rival.words
            gain *= contest.weight
            numbers = [f"{number:+.2f}" for number in (rival.lead, gain, rival.lead + gain)]
            rows.append([f"{' '.join(old) or SILENT} → {' '.join(new) or SILENT}", *numbers])
    return [" ".join(contest.words), *(indented(columns(rows, numeric=True)) if rows[1:] else [])]


def _feature_lines(candidates: Sequence[Candidate], weights: dict[str, float]) -> list[str]:
    rows = [["", "weight", *(f"{number}." for number in range(1, len(candidates) + 1))]]
    for name, weight in weights.items():
        values = [candidate.features.get(name, 0.0) for candidate in candidates]
        if any(values):
            rows.append([name, f"{weight:.2f}", *(f"{v:.2f}" if v else "" for v in values)])
    return columns(rows, numeric=True)
