"""Clauses that leave out their verb. English keeps an auxiliary: *and so do I*, *but I am not*."""

from typing import Final

from ghmt_dist.generation.english import English, Form
from ghmt_dist.generation.grammar.pronouns import agreement, is_personal
from ghmt_dist.generation.grammar.verb_group import first_form
from ghmt_dist.generation.lexicon import Lexicon
from ghmt_dist.generation.offers import OperationLog
from ghmt_dist.text.layout import NOWHERE
from ghmt_dist.tree import Node, Pos, Relation, Tense

#: Each word that stands for a clause, and what goes before the subject and after it.
_PARTICLES: Final = {
    "also": ("so {}", ""),
    "too": ("so {}", ""),
    "not either": ("neither {}", ""),
    "not": ("", "{} not"),
    "no": ("", "{} not"),
    "yes": ("", "{}"),
}
#: With no verb to repeat: *me too*.
_ALONE: Final = {"also": "too", "not either": "neither"}


def gather_remnant(verb: Node) -> None:
    """Make *but I not* one conjunct of the verb, wherever the parser hung its two words."""
    last = verb.children[-1] if verb.children else verb
    if last.english() in _PARTICLES and len(verb.children) > 1:
        phrase = verb.children[-2]
        if phrase.relation is Relation.CONJUNCT and phrase.is_nominal() and not last.children:
            phrase.children = [*phrase.children, verb.children.pop()]
        return
    for holder in verb.children[-2:] if last.pos is not Pos.VERB else []:
        phrase = holder.children[-1] if holder.children else holder
        is_joined = phrase is not holder and phrase.relation is Relation.CONJUNCT
        if not is_joined or not is_personal(phrase) or holder.pos is Pos.VERB:
            continue
        if phrase.children and phrase.children[-1].english() in _PARTICLES:
            at = len(holder.children) - 1
            at -= int(at > 0 and holder.children[at - 1].pos is Pos.PUNCTUATION)
            verb.children.extend(holder.children[at:])
            holder.children = holder.children[:at]
            return


def complete_ellipsis(
    phrase: Node, verb: Node | None, english: English, lexicon: Lexicon, log: OperationLog
) -> None:
    """`phrase` is a conjunct of `verb`, or a sentence by itself after that one's."""
    last = phrase.children[-1] if phrase.children and phrase.is_nominal() else None
    if last is None or last.english() not in _PARTICLES or last.position < phrase.position:
        return
    marker = phrase.marker
    if (
        last.children
        or last.marker is not None
        or (marker is not None and marker.english() != "to")
    ):
        return
    if verb is None or not verb.is_finite():
        if last.english() in _ALONE and is_personal(phrase):
            last.glosses = [lexicon.gloss(_ALONE[last.english()], Pos.ADVERB)]
            phrase.absorb(marker)
            phrase.relation, phrase.marker = Relation.OBJECT, None
        return
    if marker is not None and verb.child(Relation.DATIVE) is None:
        return
    phrase.absorb(marker)
    phrase.marker = None
    before, after = _PARTICLES[last.english()]
    auxiliary = _auxiliary(verb, agreement(phrase, phrase, english), english, lexicon)
    last.glosses = [lexicon.gloss((before or after).format(auxiliary), Pos.ADVERB)]
    last.pos = Pos.ADVERB
    if before:
        phrase.children.pop()
        phrase.absorb(last)
        joined = [c for c in phrase.children if c.relation in _OPENERS and c.precedes(phrase)]
        last.position = joined[-1].position if joined else NOWHERE
        phrase.children.insert(len(joined), last)
    log.record("restructuring", phrase, f"{auxiliary} stands for the verb that is left out")


_OPENERS: Final = (Relation.COORDINATOR, Relation.PUNCTUATION)


def _auxiliary(verb: Node, subject: str, english: English, lexicon: Lexicon) -> str:
    """The first auxiliary of the verb's group, as it is with this kind of subject."""
    if verb.english() == "can":
        return "can" if verb.tense is Tense.PRESENT else "could"
    if verb.tense is Tense.FUTURE or verb.tense is Tense.CONDITIONAL:
        return "will" if verb.tense is Tense.FUTURE else "would"
    is_be = "be" in english.classes(verb) or verb.progressive or verb.passive
    lemma = "have" if verb.perfect else "be" if is_be else "do"
    form = Form.BASE if verb.tense is Tense.IMPERATIVE else first_form(verb.tense, subject)
    return english.inflect(lexicon.gloss(lemma, Pos.AUXILIARY), form).text


def complete_answer(answer: Node, verb: Node, english: English, lexicon: Lexicon) -> None:
    """*Said that no* is *said no*, and *think that yes* is *think so*."""
    marker, text = answer.marker, answer.english()
    if marker is None or marker.english() != "that" or text not in ("yes", "no", "not"):
        return
    if not answer.children:
        words = ("so", "not") if "supposing" in english.classes(verb) else ("yes", "no")
        answer.glosses = [lexicon.gloss(words[text != "yes"], Pos.INTERJECTION)]
        answer.absorb(marker)
        answer.marker, answer.pos = None, Pos.INTERJECTION
