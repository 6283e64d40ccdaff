"""Modifiers that English says in a way of its own: *non-*, *such as*, *a 5-year-old*."""

import re
from typing import Final

from ghmt_dist.generation.english import English
from ghmt_dist.generation.grammar.pronouns import is_person, is_personal
from ghmt_dist.generation.lexicon import Lexicon
from ghmt_dist.tree import Article, Gender, Node, Number, Pos, Relation

_MAN: Final = re.compile(r"(?:\b|(?<=business)|(?<=chair)|(?<=police)|(?<=spokes)|(?<=sports))man$")


def complete_noun(noun: Node, english: English, lexicon: Lexicon) -> None:
    first = noun.children[0]
    # A *nor* that joins nothing: *does not last even an hour*.
    is_lone = first.pos is Pos.COORDINATOR and noun.relation is Relation.OBJECT and not first.sense
    if is_lone and any(gloss.text == "nor" for gloss in first.glosses):
        first.glosses = [lexicon.gloss("even", Pos.ADVERB)]
    for child in noun.children:
        if child.pos is Pos.ADJECTIVE and child.children:
            _negate_attribute(child, lexicon)
        if child.relation is Relation.CONJUNCT and noun.pos is Pos.NOUN:
            _share_adjective(noun, child)
        elif "age_unit" in english.classes(child) and is_person(noun, english):
            _tell_age(noun, child, lexicon)
        elif child.marker is not None and noun.number is Number.PLURAL:
            _give_example(child, child.marker)


def _give_example(example: Node, marker: Node) -> None:
    """A name or a definite noun after a plural and *as* is an example: *cities such as Lima*."""
    is_known = example.pos is Pos.NAME or example.article is Article.DEFINITE
    if marker.english() == "as" and is_known and marker.sense is None:
        marker.glosses = [g for g in marker.glosses if g.text != "as"] or marker.glosses


def complete_adjective(adjective: Node, english: English, lexicon: Lexicon) -> None:
    """*Little common* is *not very common*, and *higher to* is *higher than*."""
    degree = adjective.children[0]
    if degree.english() == "little" and degree.position + 1 == adjective.position:
        degree.glosses = [g for g in degree.glosses if g.text == "not very"] or degree.glosses
    marker = adjective.children[-1].marker
    if (
        marker is None
        or marker.english() != "to"
        or "comparative" not in english.classes(adjective)
    ):
        return
    adjective.glosses = [g for g in adjective.glosses if "comparative" in english.lemma(g).classes]
    marker.glosses = [lexicon.gloss("than", Pos.PREPOSITION)]


def name_woman(noun: Node, lexicon: Lexicon) -> None:
    """A noun for either sex has a feminine article: *young woman*, and not *young man*."""
    if noun.pos is Pos.NOUN and not noun.fixed:
        noun.glosses = [
            lexicon.gloss(_MAN.sub("woman", gloss.text), gloss.pos, gloss.features)
            for gloss in noun.glosses
        ]


def read_same_as_pronoun(same: Node, head: Node, lexicon: Lexicon) -> None:
    """*The ends of the same* are *the ends of it*, though *it is the same*."""
    acts = same.relation is Relation.SUBJECT and head.english() != "be"
    if same.gender is not Gender.NEUTER and (acts or same.marker is not None):
        text = "they" if same.number is Number.PLURAL else "it"
        same.pos, same.article = Pos.PRONOUN, Article.NONE
        same.glosses = [lexicon.gloss(text, Pos.PRONOUN)]


def tell_age_at(verb: Node, years: Node, english: English, lexicon: Lexicon) -> None:
    """What a person did *at the 15 years* was done *at the age of 15*."""
    marker, subject = years.marker, verb.child(Relation.SUBJECT)
    if marker is None or marker.english() != "at" or "age_unit" not in english.classes(years):
        return
    if subject is None or years.article is not Article.DEFINITE or len(years.children) != 1:
        return
    count = years.children[0]
    is_someone = subject.implied or is_personal(subject) or is_person(subject, english)
    if is_someone and count.pos is Pos.NUMBER and not count.children:
        age = lexicon.word([f"at the age of {count.english()}"], Pos.ADVERB, years.position)
        age.absorb(marker)
        age.absorb(count)
        verb.replace(years, age)


def _negate_attribute(adjective: Node, lexicon: Lexicon) -> None:
    """*Actors not professional* are *non-professional actors*."""
    negation = adjective.children[0]
    if (
        negation.english() != "not"
        or len(adjective.children) > 1
        or negation.children
        or adjective.fixed
        or adjective.marker
    ):
        return
    if adjective.relation is Relation.MODIFIER and negation.position + 1 == adjective.position:
        adjective.glosses = [
            lexicon.gloss(f"non-{gloss.text}", gloss.pos, gloss.features)
            for gloss in adjective.glosses
        ]
        adjective.children = adjective.children[1:]
        adjective.absorb(negation)


def _share_adjective(first: Node, second: Node) -> None:
    """A plural adjective after two singulars is said of both: *a black hat and a black tie*."""
    last = second.children[-1] if second.children and second.number is Number.SINGULAR else None
    if last is None or last.pos is not Pos.ADJECTIVE or last.number is not Number.PLURAL:
        return
    if last.relation is Relation.MODIFIER and not last.children and last.marker is None:
        twin = last.copy()
        twin.position, twin.absorbed = first.position, (last.position,)
        first.children = first.children.copy()
        first.adopt(twin, Relation.MODIFIER)
        if second.article is Article.NONE:
            second.children.pop()


def _tell_age(person: Node, years: Node, lexicon: Lexicon) -> None:
    """*A boy of 5 years* is *a 5-year-old boy*, and between commas *aged 5*."""
    marker, count = years.marker, years.children[0] if years.children else None
    if marker is None or marker.english() != "of" or count is None or count.pos is not Pos.NUMBER:
        return
    if count.children or years.article or any(c.marker is None for c in years.children[1:]):
        return
    place = person.children.index(years)
    is_set_off = place > 0 and person.children[place - 1].pos is Pos.PUNCTUATION
    if is_set_off or person.pos is Pos.NAME:
        age = lexicon.word([f"aged {count.english()}"], Pos.ADVERB, years.position)
    else:
        age = lexicon.word([f"{count.english()}-year-old"], Pos.ADJECTIVE, years.position)
    age.absorb(marker)
    age.absorb(count)
    person.children[place : place + 1] = [age, *years.children[1:]]
