"""The glosses that have a wanted word, and the stage that removed each."""

from dataclasses import dataclass

from ghmt_dist.experiments.explain.matching import leaves, same, tokens
from ghmt_dist.experiments.explain.trace import Piece, Place, Trace
from ghmt_dist.generation.english import English, Form
from ghmt_dist.tree import Gloss, Pos

#: The stages that may remove a gloss, each with its name, its code and the setting that stops it.
STAGES = {
    "restructure": ("restructuring", "ghmt_dist/generation/restructure.py", "restructuring"),
    "expand": ("linking and assignment", "ghmt_dist/generation/assign.py", "thematic_linking"),
    "prune": ("structural pruning", "ghmt_dist/generation/prune.py", "structural_ngrams"),
    "linearise": ("the grammar", "ghmt_dist/generation/grammar/", ""),
}
_VERB_FORMS = (
    *(Form.FIRST, Form.THIRD, Form.PRESENT, Form.PAST),
    *(Form.PAST_PLURAL, Form.PARTICIPLE, Form.GERUND),
)
_DEGREES = (Form.COMPARATIVE, Form.SUPERLATIVE)
_FORMS = {
    Pos.NOUN: (Form.PLURAL,),
    Pos.VERB: _VERB_FORMS,
    Pos.AUXILIARY: _VERB_FORMS,
    Pos.ADJECTIVE: _DEGREES,
    Pos.ADVERB: _DEGREES,
}


@dataclass(frozen=True)
class Fate:
    """What became of a gloss."""

    gloss: str
    source: str
    place: Place
    #: The one of `STAGES` that removed it, or nothing if it reached the forest.
    stage: str
    #: The glosses that the word kept, or else the forms in which the forest has this one.
    instead: list[str]


def has_word(gloss: Gloss, word: str, english: English) -> bool:
    """Whether any inflection of the gloss has the word."""
    return any(same(word, token) for text in _forms(gloss, english) for token in tokens(text))


def _forms(gloss: Gloss, english: English) -> list[str]:
    return [gloss.text, *(english.inflect(gloss, form).text for form in _FORMS.get(gloss.pos, ()))]


def fates(trace: Trace, word: str) -> list[Fate]:
    english = trace.stages.english
    found = []
    for number, piece in enumerate(trace.pieces):
        having = {
            ((number, position), gloss.text): gloss
            for by_position in piece.glosses.values()
            for position, glosses in by_position.items()
            for gloss in glosses
            if has_word(gloss, word, english)
        }
        found += [_fate(piece, place, gloss, english) for (place, _), gloss in having.items()]
    return found


def _fate(piece: Piece, place: Place, gloss: Gloss, english: English) -> Fate:
    _, position = place
    source = next((word.word for word in piece.words if word.position == position), "")
    texts = {
        stage: list(dict.fromkeys(each.text for each in glosses.get(position, [])))
        for stage, glosses in piece.glosses.items()
    }
    stages = list(texts)
    last = max(index for index, stage in enumerate(stages) if gloss.text in texts[stage])
    if last + 1 < len(stages):
        return Fate(gloss.text, source, place, stages[last + 1], texts[stages[last + 1]])
    said = sorted({leaf.words.text for leaf in leaves(piece.forest) if leaf.position == position})
    own = {token for text in _forms(gloss, english) for token in tokens(text)}
    forms = [text for text in said if text and own.issuperset(tokens(text))]
    return Fate(gloss.text, source, place, "" if forms else "linearise", forms or said)
