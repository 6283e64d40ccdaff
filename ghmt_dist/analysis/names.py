"""Tell names, which are copied, from capitalised common words, which are translated."""

from ghmt_dist.analysis.lookup.vocabulary import Vocabulary
from ghmt_dist.analysis.merging import merge
from ghmt_dist.analysis.tokens import Token
from ghmt_dist.analysis.words import Word
from ghmt_dist.glossing.language import Language
from ghmt_dist.text.layout import OPENS_SENTENCE, TITLE_CASE, UPPER_CASE, Layout
from ghmt_dist.tree import Article, Pos, Tense


class Names:
    def __init__(self, language: Language, vocabulary: Vocabulary) -> None:
        self._language = language
        self._vocabulary = vocabulary

    def settle(self, sentence: list[Token], layout: Layout) -> None:
        for index in range(len(sentence)):
            token = sentence[index]
            if token.gone or not token.text[0].isupper() or token.pos is Pos.OPAQUE:
                continue
            opens = bool(layout.styles[token.position] & OPENS_SENTENCE)
            if self._language.capitalised_nouns:
                self._settle_capital(sentence, index, opens)
            elif _is_copied(token):
                common = self._common_word(sentence, index, opens)
                if common is not None:
                    token.become(common)
            elif not opens and self._is_personal_name(sentence, index):
                token.become(self._vocabulary.word(token.text, token.text, "PROPN", ""))
            if token.pos is not Pos.NAME and not token.lemma[0].isupper():
                layout.styles[token.position] |= self._case(token, opens, sentence, index)
        self._join(sentence)

    def _is_personal_name(self, sentence: list[Token], index: int) -> bool:
        """*Rosa*, but not *la Rosa*."""
        token = sentence[index]
        listed = token.word.lower in self._language.personal_names
        return listed and not token.fixed and not _is_determined(sentence, index)

    def _settle_capital(self, sentence: list[Token], index: int, opens: bool) -> None:
        """Where every noun has a capital, only the tagger and the dictionary tell a name."""
        token = sentence[index]
        if token.pos is Pos.PRONOUN or token.pos is Pos.DETERMINER:
            polite = self._vocabulary.lexeme(token.text)
            if not opens and polite.has(token.pos):
                token.lemma = polite.lemma
        elif token.pos is Pos.NOUN and not token.word.lexeme.senses and not token.glosses:
            beside = [t for t in sentence[max(0, index - 1) : index + 2] if t.pos is Pos.NAME]
            joined = [t for t in beside if t.head is token and t.relation == "flat"]
            in_name = token.relation == "flat" or bool(joined)
            if in_name and not token.fixed:
                token.become(self._vocabulary.word(token.text, token.text, "PROPN", ""))

    def _case(self, token: Token, opens: bool, sentence: list[Token], index: int) -> int:
        if token.text.isupper() and len(token.text) > 3:
            return UPPER_CASE
        if self._language.capitalised_nouns:
            return TITLE_CASE if token.pos is Pos.ADJECTIVE and not opens else 0
        if opens:
            # The capital is the sentence's, unless a title goes on: *Consejo de Seguridad*.
            rest = [t for t in sentence[index + 1 : index + 4] if t.head is token]
            in_title = token.pos is Pos.NOUN and any([t.text[0].isupper() for t in rest])
            return TITLE_CASE if in_title and token.relation == "root" else 0
        return TITLE_CASE

    def _common_word(self, sentence: list[Token], index: int, opens: bool) -> Word | None:
        token = sentence[index]
        before = sentence[index - 1] if index else None
        after = sentence[index + 1] if index + 1 < len(sentence) else None
        follows_noun = before is not None and before.pos in (Pos.NOUN, Pos.ADJECTIVE, Pos.NAME)
        word = self._vocabulary.retagged(token.word, "ADJ" if follows_noun else "PROPN")
        if word.pos is Pos.VERB and word.morphology.tense is not Tense.PARTICIPLE:
            word = self._vocabulary.retagged(token.word, "PROPN")
        if word.pos is Pos.NAME or word.parts or len(token.text) < 2:
            return None
        if not word.lexeme.senses:
            # A word that only the wordnet lists is a common one only within a translated title.
            in_title = _continues_title(token) and token.relation == "flat" and len(token.text) > 7
            return word if in_title and self._vocabulary.glosses(word) else None
        if word.lexeme.lemma in self._language.titles:
            return word
        if word.pos is Pos.VERB and after is not None and after.is_finite():
            return None
        determined = _is_determined(sentence, index)
        if token.text.isupper() and len(token.text) < 5:
            return None
        if word.lower in self._language.personal_names and not determined:
            return None
        if before is not None and (
            _is_copied(before) or before.word.lower in self._language.titles
        ):
            is_epithet = word.pos is Pos.ADJECTIVE and not _is_copied(before)
            return word if is_epithet else None
        next_is_name = after is not None and after.pos is Pos.NAME and not self._is_common(after)
        if next_is_name and not (word.pos is Pos.NOUN and determined) and not follows_noun:
            function_word = word.pos not in (Pos.NOUN, Pos.ADJECTIVE)
            return word if opens and function_word else None
        if word.pos is not Pos.NOUN and word.pos is not Pos.ADJECTIVE:
            in_title = before is not None and before.text[0].isupper() and not _is_copied(before)
            return (
                word if opens or (in_title and word.morphology.tense is Tense.PARTICIPLE) else None
            )
        if determined or follows_noun or _continues_title(token):
            return word
        # Common nouns need an article to be subjects, so a bare one is somebody's name.
        continued = after is not None and after.pos is Pos.NAME
        if opens and token.relation != "nsubj":
            return word
        return word if continued or (opens and word.lower != word.lexeme.lemma) else None

    def _is_common(self, token: Token) -> bool:
        word = self._vocabulary.retagged(token.word, "ADJ")
        is_personal = word.lower in self._language.personal_names
        return bool(word.lexeme.senses) and word.pos is not Pos.NAME and not is_personal

    def _join(self, sentence: list[Token]) -> None:
        """Make one token of each run of copied words, with any *de la* inside it."""
        index = 0
        while index < len(sentence):
            first = sentence[index]
            end = index + 1
            if _is_copied(first):
                for at in range(index + 1, len(sentence)):
                    token = sentence[at]
                    linked = token.relation == "flat" or at == end
                    if _is_copied(token) and token.spaced and linked:
                        end = at + 1
                    elif at - end > 1 or not _is_particle(token, self._language):
                        break
                span = sentence[index:end]
                if len(span) > 1:
                    text = " ".join([t.text for t in span if t is first or _is_written(t, span)])
                    merge(span, first)
                    first.text = text
                first.lemma = first.text
                given = first.text.partition(" ")[0]
                first.feminine = self._language.feminine_names.fullmatch(given) is not None
            index = end


def _is_copied(token: Token) -> bool:
    settled = token.gone or token.fixed or bool(token.glosses)
    return token.pos is Pos.NAME and not settled and not token.word.lexeme.has(Pos.NAME)


def _is_determined(sentence: list[Token], index: int) -> bool:
    noun = sentence[index]
    near = [t for t in sentence[max(0, index - 2) : index] if t.pos is Pos.DETERMINER]
    return any([token is sentence[index - 1] or token.head is noun for token in near])


def _continues_title(token: Token) -> bool:
    head = token.governor()
    if head is None or head.position > token.position:
        return False
    return head.pos in (Pos.NOUN, Pos.ADJECTIVE) and token.relation != "appos"


def _is_particle(token: Token, language: Language) -> bool:
    is_article = token.word.article is Article.DEFINITE
    return not token.gone and (token.word.lower == language.genitive_marker or is_article)


def _is_written(token: Token, span: list[Token]) -> bool:
    """The second half of a contraction is in the text of the first."""
    return token.offset != span[span.index(token) - 1].offset
