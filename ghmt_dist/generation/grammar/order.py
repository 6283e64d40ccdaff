"""Which side of its head each dependent takes in English, and in what order.

The source's order stands wherever the writer chose it. What the source's grammar placed, such as
the middle field of a German clause, follows the head in the order of its relations.
"""

from ghmt_dist.generation.grammar.tenses import is_since
from ghmt_dist.tree import Node, Pos, Relation


def sides(head: Node) -> tuple[list[Node], list[Node]]:
    """The dependents that go before the head, and those that go after it."""
    before: list[Node] = []
    after: list[Node] = []
    #: Each unordered dependent, with the punctuation that closes it.
    placed: list[list[Node]] = []
    previous: Node | None = None
    for child in head.children:
        early = child.position < head.position
        if child.unordered and not early and _opens_noun_phrase(child, head):
            before.append(child)
        elif child.unordered or (
            early and head.pos is not Pos.VERB and _is_extended_attribute(child)
        ):
            placed.append([child])
        elif early and child.pos is Pos.PUNCTUATION and placed and placed[-1][-1] is previous:
            placed[-1].append(child)
        else:
            (before if early else after).append(child)
        previous = child
    if not placed:
        return before, after
    # A name stays next to its noun: *the city Bonn built on the Rhine*.
    names = int(head.is_nominal() and bool(after) and _is_bare_name(after[0]))
    # A length of time closes its clause: *has lived here for years*.
    lasting = [node for group in placed if is_since(group[0]) for node in group]
    placed = [group for group in placed if not is_since(group[0])]
    end = len(after)
    while end and (after[end - 1].pos is Pos.PUNCTUATION or after[end - 1].is_finite()):
        end -= 1
    after[end:end] = lasting
    moved = [node for group in sorted(placed, key=_distance) for node in group]
    return before, after[:names] + moved + after[names:]


def _opens_noun_phrase(child: Node, head: Node) -> bool:
    is_count = child.pos is Pos.NUMBER and child.marker is None and head.is_nominal()
    return is_count or child.relation is Relation.DETERMINER


def _is_extended_attribute(node: Node) -> bool:
    """An adjective or participle with complements cannot precede an English noun."""
    is_attribute = node.pos is Pos.ADJECTIVE or (node.pos is Pos.VERB and node.marker is None)
    if node.relation is not Relation.MODIFIER or not is_attribute or node.is_finite():
        return False
    return any(child.unordered for child in node.children)


def _is_bare_name(node: Node) -> bool:
    return node.relation is Relation.APPOSITION and node.marker is None and not node.article


def _distance(group: list[Node]) -> tuple[int, int]:
    """Adverbs, objects, predicates, phrases and clauses, each further from the head.

    Phrases come in mirror order, so that the nearest to a final verb is the nearest to ours.
    """
    node = group[0]
    relation = node.relation
    if node.pos is Pos.ADVERB and all(child.pos is Pos.ADVERB for child in node.children):
        return 0, 0
    if node.pos is Pos.VERB and relation is not Relation.PREDICATE:
        return 4, 0
    if relation is Relation.OBJECT or relation is Relation.DATIVE:
        return 1, 0
    return (2, 0) if relation is Relation.PREDICATE else (3, -node.position)
