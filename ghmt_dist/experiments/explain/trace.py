"""Translate one text, and keep what each stage made of it before the next changed that."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from ghmt_dist.experiments.explain.trees import tree_lines
from ghmt_dist.generation.offers import Step
from ghmt_dist.neural.contests import Contest, Verdict
from ghmt_dist.ranking.forest import SENTENCE_BREAK, Forest, Leaf, Words
from ghmt_dist.ranking.forest import Sequence as Parts
from ghmt_dist.text.layout import Layout
from ghmt_dist.translator import Translator
from ghmt_dist.tree import Gloss, Node, Pos

#: Which piece of the text a source word is in, and its position there.
Place = tuple[int, int]

#: Stands between the pieces' forests. The language model starts anew after it, as it does for each.
_NEXT_PIECE = Words(SENTENCE_BREAK)


@dataclass
class Piece:
    """A stretch of the text that was translated by itself."""

    #: Its words, as copies of their nodes just after glossing.
    words: list[Node] = field(default_factory=list)
    #: For each stage, the glosses that its tree had at each position.
    glosses: dict[str, dict[int, list[Gloss]]] = field(default_factory=dict)
    forest: Forest = field(default_factory=lambda: Parts([]))
    best: list[Leaf] = field(default_factory=list)
    layout: Layout = field(default_factory=lambda: Layout(0))
    #: What a neural model was asked about it, and answered.
    contest: Contest | None = None
    verdict: Verdict | None = None


class Trace:
    def __init__(self, translator: Translator, text: str, **changes: Any) -> None:
        """It works on a translator of its own, with any `changes` to the settings."""
        self.text = text
        self.translator = translator.with_settings(translator.settings.updated(changes))
        self.stages = stages = self.translator.stages
        #: The steps of analysis that changed something, each with its changes.
        self.steps: list[tuple[str, list[str]]] = []
        self.trees: dict[str, list[str]] = defaultdict(list)
        self.operations: list[Step] = []
        #: Those that were translated. A piece that broke a stage twice was only copied.
        self.pieces: list[Piece] = []
        self._piece = Piece()
        parsed = translator.parse([text])
        self.parses = parsed[0].pieces
        stages.watcher = self._watch
        stages.analyser.tracer = lambda step, changes: self.steps.append((step, changes))
        self.translation = self.translator.generate(parsed)[0]
        #: The pieces' forests, and their best paths, each as one.
        self.forest = Parts(_chained([[piece.forest] for piece in self.pieces]))
        self.best: list[Leaf] = _chained([piece.best for piece in self.pieces])

    def _watch(self, stage: str, result: Any) -> None:
        piece = self._piece = Piece() if stage == "analyse" else self._piece
        if stage == "operations":
            self.operations += result
        elif stage == "linearise":
            piece.forest = result
        elif stage == "rank":
            piece.best, piece.layout = result
            self.pieces.append(piece)
        elif stage == "neural":
            calls, verdict, best = result
            piece = next(each for each in self.pieces if each.forest is calls.forest)
            piece.best, piece.contest, piece.verdict = best, calls.contest, verdict
        else:
            self.trees[stage] += tree_lines(result)
            nodes = sorted(_nodes(result, set()), key=lambda node: node.position)
            glosses = piece.glosses[stage] = defaultdict[int, list[Gloss]](list)
            for node in nodes:
                glosses[node.position] += node.glosses + node.passive_glosses
            if stage == "gloss":
                piece.words = [_kept(node) for node in nodes if _is_source_word(node)]

    def words(self) -> dict[Place, Node]:
        return {
            (number, word.position): word
            for number, piece in enumerate(self.pieces)
            for word in piece.words
        }

    def spelt(self, path: list[Leaf]) -> str:
        """A path through `forest`, as a translation."""
        paths: list[list[Leaf]] = [[] for _ in self.pieces]
        for (number, _), leaf in placed(path):
            paths[number].append(leaf)
        return " ".join(
            "".join(self.stages.typesetter.set(self.stages.orthography.spell(own), piece.layout))
            for own, piece in zip(paths, self.pieces, strict=True)
        )


def placed(path: list[Leaf]) -> Iterator[tuple[Place, Leaf]]:
    """Each leaf of a path through a trace's forest, with the place of the word that it says."""
    number = 0
    for leaf in path:
        if leaf.words is _NEXT_PIECE:
            number += 1
        else:
            yield (number, leaf.position), leaf


def _chained(pieces: Sequence[Sequence[Forest]]) -> list[Any]:
    return [part for piece in pieces for part in (Leaf(_NEXT_PIECE), *piece)][1:]


def _nodes(roots: Sequence[Node], seen: set[Node]) -> Iterator[Node]:
    """Each node once. Variants stand in for the node that has them."""
    for root in roots:
        for node in root.variants or [root]:
            if node not in seen:
                seen.add(node)
                yield node
                helpers = [helper for helper in (node.marker, node.modal) if helper is not None]
                yield from _nodes([*helpers, *node.children], seen)


def _is_source_word(node: Node) -> bool:
    """Not a mark, a subject that the source left out, or the *more* of an inflected degree."""
    is_degree = node.fixed and node.value is None
    return (
        bool(node.glosses) and node.pos is not Pos.PUNCTUATION and not (node.implied or is_degree)
    )


def _kept(node: Node) -> Node:
    twin = node.copy()
    twin.sense = node.sense
    return twin
