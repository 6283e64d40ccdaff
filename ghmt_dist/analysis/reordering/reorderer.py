"""The steps of reordering in a row, and the layout's move to the words' new positions."""

from typing import Final

from ghmt_dist.analysis.lookup.vocabulary import Vocabulary
from ghmt_dist.analysis.reordering.clauses import ClauseOrder
from ghmt_dist.analysis.reordering.commas import Commas
from ghmt_dist.analysis.reordering.nouns import NounPhrases
from ghmt_dist.analysis.reordering.repairs import Repairs
from ghmt_dist.analysis.reordering.sequence import Sequence, is_clause
from ghmt_dist.analysis.reordering.verbs import Verbs
from ghmt_dist.analysis.tokens import Token
from ghmt_dist.glossing.dictionary import Dictionary
from ghmt_dist.glossing.language import Language
from ghmt_dist.text.layout import NO_SPACE_BEFORE, OPENS_SENTENCE, Layout
from ghmt_dist.tree import Pos


class Reorderer:
    def __init__(self, language: Language, dictionary: Dictionary, vocabulary: Vocabulary) -> None:
        self._clause_commas: Final = language.clause_commas
        self._verbs: Final = Verbs(language, dictionary, vocabulary)
        self._repairs: Final = Repairs(language, vocabulary)
        self._nouns: Final = NounPhrases(language, vocabulary)
        self._commas: Final = Commas(language, vocabulary)
        self._clauses: Final = ClauseOrder(language, vocabulary, self._commas)

    def mend_words(self, sentence: list[Token]) -> None:
        """What has to be settled before expressions and names are looked up."""
        for token in sentence:
            if token.relation == "prt":
                self._verbs.join_particle(token)
            elif token.pos is Pos.NAME:
                self._nouns.bare_name(token)

    def reorder(self, sentences: list[list[Token]], layout: Layout, offsets: list[int]) -> None:
        """Change the sentences in place, and with them all that is kept by position."""
        origins: list[int] = []
        styles: list[int] = []
        offsets.clear()
        for sentence in sentences:
            sequence = Sequence(sentence)
            self._arrange(sequence)
            sentence[:] = sequence.tokens
            for token in sentence:
                origin = sequence.origins.get(token, -1)
                added = NO_SPACE_BEFORE if token.pos is Pos.PUNCTUATION else 0
                token.position = len(origins)
                token.children.clear()
                origins.append(origin)
                offsets.append(token.offset)
                styles.append(added if origin < 0 else layout.styles[origin] & ~OPENS_SENTENCE)
        tokens = [token for sentence in sentences for token in sentence]
        for origin, style in enumerate(layout.styles):
            if style & OPENS_SENTENCE:
                _move_capital(origin, origins, tokens, styles)
        layout.styles[:] = styles or [0]
        _move_spans(layout, origins)

    def _arrange(self, sequence: Sequence) -> None:
        for token in sequence.tokens.copy():
            if not token.gone:
                self._verbs.gather(token, sequence)
        for token in sequence.tokens:
            self._repairs.mend(token, sequence)
        clauses = [token for token in sequence.tokens if is_clause(token)]
        for clause in clauses if self._clause_commas else []:
            self._commas.release(clause, sequence)
        for token in sequence.tokens.copy():
            if not token.gone:
                self._nouns.arrange(token, sequence)
        for clause in clauses:
            if not clause.gone and is_clause(clause):
                self._clauses.arrange(clause, sequence)
        self._commas.tidy(sequence)


def _move_capital(origin: int, origins: list[int], tokens: list[Token], styles: list[int]) -> None:
    """After a mark it is the place that takes a capital, whichever word comes there."""
    before = max([old for old in origins if old < origin] + [-1])
    place = origins.index(before) + 1 if before >= 0 else 0
    if place and tokens[place - 1].pos is not Pos.PUNCTUATION and origin in origins:
        place = origins.index(origin)
    if place < len(styles):
        styles[place] |= OPENS_SENTENCE


def _move_spans(layout: Layout, origins: list[int]) -> None:
    for span in layout.spans:
        inside = [new for new, old in enumerate(origins) if span.first <= old <= span.last]
        if inside:
            span.first, span.last = inside[0], inside[-1]
        else:
            later = [new for new, old in enumerate(origins) if old >= span.first]
            span.first = later[0] if later else len(origins)
            span.last = span.first - 1
