"""A tree, drawn for a terminal."""

from collections.abc import Iterator, Sequence

from ghmt_dist.results import OPERATIONS
from ghmt_dist.tree import Node, Pos

_FLAGS = ("subjunctive", "perfect", "progressive", "passive", "negated", "question", "reflexive")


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
    for index, affinity in enumerate(node.affinities):
        for label, score in (("", affinity.structural), ("context", affinity.context)):
            texts[index] += f" {label}{score:+.1f}" if abs(score) >= 0.05 else ""
    return " | ".join(texts)
