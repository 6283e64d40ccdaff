"""One sentence's way through the stages, as plain text for a terminal."""

from collections.abc import Iterator, Sequence
from typing import Any

from ghmt_dist.errors import GhmtError
from ghmt_dist.generation.offers import Step
from ghmt_dist.parsing.parse import Parse
from ghmt_dist.ranking.halogen import write_forest
from ghmt_dist.results import OPERATIONS, Candidate
from ghmt_dist.translator import Translator
from ghmt_dist.tree import Node, Pos

_TITLES = {
    "parse": "Parse",
    "analyse": "Analysis",
    "gloss": "Glossing",
    "restructure": "Restructuring",
    "expand": "Linking, expansion and assignment",
    "operations": "Operations offered",
    "prune": "Pruning (with structural scores)",
    "linearise": "Forest",
}
_FLAGS = ("subjunctive", "perfect", "progressive", "passive", "negated", "question", "reflexive")
_CANDIDATES = 5
_LONGEST = 2000


class Explanation:
    def __init__(self, translator: Translator, sentence: str) -> None:
        if not sentence.strip():
            raise GhmtError('there is nothing to explain; give a sentence: ghmt explain "Hola."')
        if len(sentence) > _LONGEST:
            raise GhmtError(f"the text has over {_LONGEST:,} characters; explain one sentence")
        nbest = translator.settings.nbest if translator.settings.nbest > 1 else _CANDIDATES
        translator = translator.with_settings(translator.settings.updated({"nbest": nbest}))
        self.weights = translator.weights
        #: Each stage's result, as lines.
        self.sections: dict[str, list[str]] = {stage: [] for stage in _TITLES}
        #: In Halogen's notation, one for each piece that the text was translated in.
        self.forests: list[str] = []
        parsed = translator.parse([sentence])
        for piece in parsed[0].pieces:
            self.sections["parse"] += _parse_lines(piece)
        translator.stages.watcher = self._watch
        self.translation = translator.generate(parsed)[0]

    def _watch(self, stage: str, result: Any) -> None:
        lines = self.sections[stage]
        if stage == "linearise":
            self.forests.append(write_forest(result))
            lines.append(f"{result.nodes:,} nodes, {result.paths:.3g} paths")
        elif stage == "operations":
            lines += _columns([_step_row(step) for step in result])
        else:
            lines += tree_lines(result)

    def text(self) -> str:
        blocks = []
        previous: list[str] = []
        for stage, lines in self.sections.items():
            if lines:
                blocks.append(_block(_TITLES[stage], ["unchanged"] if lines == previous else lines))
                previous = previous if stage == "operations" else lines
        translation, candidates = self.translation, self.translation.nbest
        if caps := translation.stats.caps_hit:
            blocks.append(_block("Caps hit", sorted(set(caps))))
        ranking = [[f"{n}.", f"{c.score:.2f}", c.text] for n, c in enumerate(candidates, 1)]
        blocks.append(_block("Best translations", _columns(ranking)))
        blocks.append(_block("Their features", _feature_lines(candidates, self.weights)))
        used = ", ".join(dict.fromkeys(translation.stats.applied))
        notes = [used and f"operations used: {used}", translation.reason]
        blocks.append(_block("Translation", [translation.text, *(f"({n})" for n in notes if n)]))
        return "\n".join(blocks)


def _block(title: str, lines: Sequence[str]) -> str:
    return title + "\n" + "".join(f"  {line}\n" for line in lines)


def _columns(rows: Sequence[Sequence[str]], numeric: bool = False) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [
        "  ".join(
            cell.rjust(width) if numeric and index else cell.ljust(width)
            for index, (cell, width) in enumerate(zip(row, widths, strict=True))
        ).rstrip()
        for row in rows
    ]


def _parse_lines(parse: Parse) -> list[str]:
    heads = [f"of {parse.forms[head]}" if head >= 0 else "" for head in parse.heads]
    columns = (parse.forms, parse.lemmas, parse.tags, parse.relations, heads)
    return _columns(list(zip(*columns, strict=True)))


def _step_row(step: Step) -> list[str]:
    return [step.operation, step.word, step.licence]


def _feature_lines(candidates: Sequence[Candidate], weights: dict[str, float]) -> list[str]:
    rows = [["", "weight", *(f"{number}." for number in range(1, len(candidates) + 1))]]
    for name, weight in weights.items():
        values = [candidate.features.get(name, 0.0) for candidate in candidates]
        if any(values):
            rows.append([name, f"{weight:.2f}", *(f"{v:.2f}" if v else "" for v in values)])
    return _columns(rows, numeric=True)


def tree_lines(roots: Sequence[Node]) -> list[str]:
    drawn: set[Node] = set()
    return [line for root in roots for line in _tree_lines(root, drawn)]


def _tree_lines(node: Node, drawn: set[Node], label: str = "") -> Iterator[str]:
    """A subtree that variants share is drawn in full only once."""
    if node in drawn:
        yield f"{node.relation}: {node.word or node.english()} …"
        return
    drawn.add(node)
    if node.variants:
        yield f"{node.relation}: one of"
        branches = [_tree_lines(v, drawn, f"({n})") for n, v in enumerate(node.variants, 1)]
    else:
        yield f"{label or node.relation + ':'} {_described(node)}"
        branches = [_tree_lines(child, drawn) for child in node.children]
    for number, branch in enumerate(branches, 1):
        first, rest = ("└─ ", "   ") if number == len(branches) else ("├─ ", "│  ")
        for index, line in enumerate(branch):
            yield (rest if index else first) + line


def _described(node: Node) -> str:
    parts = [f"[{_words(helper)}]" for helper in (node.marker, node.modal) if helper is not None]
    person = str(node.person) if node.person and node.pos in (Pos.VERB, Pos.PRONOUN) else ""
    values = [node.pos, node.role, node.article, node.tense, person + node.number]
    values += [flag for flag in _FLAGS if getattr(node, flag)]
    values += [f"+{name}" for name, _ in node.features if name in OPERATIONS]
    return " ".join([*parts, _words(node), f" ({' '.join(value for value in values if value)})"])


def _words(node: Node) -> str:
    if not node.glosses:
        return node.lemma or "*"
    texts = [
        gloss.text + (f"::{gloss.pos}" if gloss.pos is not node.pos is Pos.VERB else "")
        for gloss in node.glosses
    ]
    for index, score in enumerate(node.affinities):
        texts[index] += f" {score:+.1f}" if abs(score) >= 0.05 else ""
    return " | ".join(texts)
