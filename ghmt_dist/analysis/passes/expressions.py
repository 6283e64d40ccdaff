"""The dictionary's expressions of several words."""

from typing import Final

from ghmt_dist.analysis.passes.base import Pass
from ghmt_dist.analysis.passes.times import first_time_noun
from ghmt_dist.analysis.readings.words import Word
from ghmt_dist.analysis.relations import Dep
from ghmt_dist.analysis.sentence import Sentence
from ghmt_dist.analysis.tokens import Token
from ghmt_dist.glossing.dictionary import Lexeme
from ghmt_dist.glossing.expressions import Expression
from ghmt_dist.tree import Article, Number, Pos, Role, Tense
from ghmt_dist.values import Hour

#: How many of its own dependents may stand between a verb and the rest of its expression.
_LONGEST_GAP: Final = 2
_UNINFLECTED: Final = (
    *(Pos.PRONOUN, Pos.DETERMINER, Pos.NUMBER, Pos.ADVERB),
    *(Pos.COORDINATOR, Pos.INTERJECTION, Pos.ADJECTIVE),
)


class _Match:
    def __init__(self, span: list[Token], lexeme: Lexeme, pos: Pos) -> None:
        self.span: Final = span
        self.lexeme: Final = lexeme
        self.pos: Final = pos


class Expressions(Pass):
    """Make one word of the longest expression at each place: *sin embargo* 'however'."""

    def visit(self, sentence: Sentence, token: Token) -> None:
        if not token.word.expressions or token.value is not None:
            return
        if (
            token.word.clitic
            and token.index
            and sentence.tokens[token.index - 1].offset == token.offset
        ):
            return  # *sácalo de aquí* has no *lo de*
        if token.pos is not Pos.VERB and not _may_continue(token, sentence.next(token)):
            return
        best: _Match | None = None
        starts = self._starts(sentence, token)
        for trie, inflected in token.word.expressions:
            for start in starts:
                best = self._longest(sentence.tokens, start, trie, [token], inflected, best)
        if best is not None:
            self._merge(sentence, best)

    def _starts(self, sentence: Sentence, first: Token) -> list[int]:
        """Where an expression's second word may stand. A verb need not be next to it."""
        starts = [first.index + 1]
        if first.pos is not Pos.VERB:
            return starts
        for aside in sentence.after(first, _LONGEST_GAP):
            if aside.head is not first or aside.pos not in (Pos.ADVERB, Pos.PRONOUN):
                break
            starts.append(aside.index + 1)
        if self.language.verb_final and first.relation is not Dep.AUX:
            top = first.clause_head()
            return [token.index for token in sentence.tokens if _opens_phrase(token, top)] + starts
        return starts

    def _longest(
        self,
        tokens: list[Token],
        index: int,
        trie: Expression,
        span: list[Token],
        inflected: bool,
        best: _Match | None,
    ) -> _Match | None:
        if index >= len(tokens) or tokens[index].value is not None or tokens[index] is span[0]:
            return best
        token = tokens[index]
        for key in token.word.keys:
            further = trie.after(key)
            if further is None:
                continue
            longer = [*span, token]
            changed = inflected or key != token.word.lower
            for lemma in further.lemmas if best is None or len(best.span) < len(longer) else ():
                lexeme = self.vocabulary.lexeme(lemma)
                after_comma = tokens[span[0].index - 1].text == ","
                following = tokens[index + 1 : index + 6]
                pos = self._reading(lexeme, longer, following, changed, after_comma)
                if pos is not None:
                    best = _Match(longer, lexeme, pos)
                    break
            best = self._longest(tokens, index + 1, further, longer, changed, best)
        return best

    def _reading(
        self,
        lexeme: Lexeme,
        span: list[Token],
        following: list[Token],
        inflected: bool,
        after_comma: bool,
    ) -> Pos | None:
        """The part of speech that the expression has here, if it can stand here at all."""
        first, last = span[0], span[-1]
        has_clause = bool(following) and following[0].lemma in self.language.complementisers
        is_counted = last.lemma in self.language.time_nouns and last.word.number is Number.PLURAL
        if has_clause and is_counted and first.word.lower in self.language.time_markers:
            return None  # *hace siglos que…* tells how long
        if lexeme.has(Pos.VERB):
            fits = lexeme.words()[1:] == [token.word.lower for token in span[1:]]
            # A noun with an adjective of its own is meant literally.
            literal = any(c.relation is Dep.AMOD and c not in span for c in last.children)
            literal = literal or self._has_owner(span, lexeme)
            return Pos.VERB if first.pos is Pos.VERB and fits and not literal else None
        if lexeme.has(Pos.NAME):
            fits = not inflected or self.language.trusted_parser
            return Pos.NAME if _is_written_as_name(span) and fits else None
        if lexeme.has(Pos.NOUN):
            # *Política económica y social*: the adjective is one of a series.
            series = [c for c in last.children if c.relation is Dep.CONJ and c.pos is last.pos]
            is_counted = len(following) > 1 and following[1].pos is Pos.NUMBER
            has_phrase = is_counted and following[1].is_under(last)  # *personas mayores de 65 años*
            is_open = last.pos is Pos.ADJECTIVE and (bool(series) or has_phrase)
            return None if first.is_finite() or is_open else Pos.NOUN
        if inflected:
            agrees = lexeme.has(Pos.ADJECTIVE) and first.pos is Pos.ADJECTIVE
            return Pos.ADJECTIVE if agrees else None
        if first.pos is Pos.ADJECTIVE and first.child(Dep.COP) is not None:
            return None
        if following and following[0].pos is Pos.NUMBER and lexeme.sense(Pos.ADVERB, "amount"):
            # *Cerca de 300 casas* 'about', though not *cerca de 1900*.
            return Pos.ADVERB if _counts_noun(following) else Pos.PREPOSITION
        if all(sense.context == "hour" for sense in lexeme.senses):
            return Pos.ADVERB if _follows_hour(last) else None
        if all(sense.context == "comma" for sense in lexeme.senses) and not after_comma:
            return None
        introduces = lexeme.has(Pos.SUBORDINATOR) or lexeme.has(Pos.PREPOSITION)
        if introduces and self._can_introduce(lexeme, following):
            return Pos.SUBORDINATOR if lexeme.has(Pos.SUBORDINATOR) else Pos.PREPOSITION
        pos = _modifier_reading(lexeme, span)
        if pos is Pos.ADJECTIVE and self._is_adverbial_clause(span):
            return None
        # *Que te mejores* is a wish by itself, and not after *espero*.
        is_governed = first.lemma in self.language.complementisers and not first.opens_sentence
        is_phrase = pos is Pos.INTERJECTION and (is_governed or self._is_noun_phrase(span))
        return None if is_phrase else pos

    def _is_adverbial_clause(self, span: list[Token]) -> bool:
        """*Sin pagar* is 'unpaid' after a noun or a linking verb, and not in *salir sin pagar*."""
        verb = span[-1].head
        if span[-1].tense() is not Tense.INFINITIVE or verb is None or verb.pos is not Pos.VERB:
            return False
        if span[-1].child(Dep.OBJ) is not None:
            return True
        links = verb.lemma in self.language.copulas or verb.word.lexeme.sense(Pos.VERB, "adj")
        return not links or verb.word.morphology.person != 3 or verb.child(Dep.NSUBJ) is None

    def _has_owner(self, span: list[Token], lexeme: Lexeme) -> bool:
        """*Lavar las manos del niño*: a definite noun has a genitive that no entry governs."""
        genitive = self.language.genitive_marker
        if len(span) != 3 or span[1].word.article is not Article.DEFINITE:
            return False
        markers = [c.child(Dep.CASE) for c in span[2].children if c.pos is Pos.NOUN]
        is_owned = any(marker is not None and marker.lemma == genitive for marker in markers)
        return is_owned and all(sense.preposition != genitive for sense in lexeme.senses)

    def _is_noun_phrase(self, span: list[Token]) -> bool:
        """*Buen viaje* is a wish by itself, and not with an article or as what someone has."""
        for token in span:
            if any(c.relation is Dep.DET and c not in span for c in token.children):
                return True
            verb = token.head if token.pos is Pos.NOUN and token.relation is Dep.OBJ else None
            follows_verb = verb is not None and verb not in span and verb.index + 1 == span[0].index
            if (
                follows_verb
                and verb is not None
                and verb.lemma not in self.language.recipient_verbs
            ):
                return True
        return False

    def _can_introduce(self, lexeme: Lexeme, following: list[Token]) -> bool:
        if not following or following[0].pos is Pos.PUNCTUATION:
            return False
        if all(sense.context == "counted" for sense in lexeme.senses):
            is_count = following[0].pos is Pos.NUMBER or following[0].word.lexeme.has(Pos.NUMBER)
            return is_count and first_time_noun(following, self.language) is not None
        if all(sense.context == "time" for sense in lexeme.senses):
            return first_time_noun(following, self.language) is not None
        closes_clause = self.language.verb_final and following[0].pos is Pos.VERB
        return not (closes_clause and lexeme.has(Pos.ADVERB))

    def _merge(self, sentence: Sentence, match: _Match) -> None:
        span, pos, first = match.span, match.pos, match.span[0]
        lower = match.lexeme.lemma.lower()
        role = Role.RELATIVE if lower in self.language.relatives else Role.NONE
        role = Role.INTERROGATIVE if lower in self.language.interrogatives else role
        word = first.word.as_entry(match.lexeme, pos, role)
        if pos is Pos.NOUN or pos is Pos.NAME:
            plural = first.word.number is Number.PLURAL or first.word.lower not in lower
            word = word.with_number(
                Number.PLURAL if plural and pos is Pos.NOUN else Number.SINGULAR
            )
        if pos is Pos.PREPOSITION or pos is Pos.SUBORDINATOR or pos is Pos.COORDINATOR:
            merge_opener(sentence, span, word, Dep.CC if pos is Pos.COORDINATOR else Dep.CASE)
            sentence.choose_sense(first, match.lexeme.sense(pos, "comma"))
        elif role is Role.RELATIVE:
            merge_opener(sentence, span, word, span[-1].relation)
        elif pos is Pos.DETERMINER:
            merge_opener(sentence, span, word, Dep.DET)
        else:
            sentence.merge(span, first, word)
            number = sentence.next(first) if match.lexeme.sense(pos, "amount") else None
            if number is not None and number.pos is Pos.NUMBER:
                _approximate(sentence, first, number)
            elif (pos is Pos.ADVERB or pos is Pos.INTERJECTION) and first.relation is not Dep.CONJ:
                sentence.relabel(first, Dep.ADVMOD)


def _may_continue(first: Token, second: Token | None) -> bool:
    if second is None:
        return False
    for trie, _ in first.word.expressions:
        if any(trie.after(key) is not None for key in second.word.keys):
            return True
    return False


def _counts_noun(tokens: list[Token]) -> bool:
    return len(tokens) > 1 and (tokens[1].pos is Pos.NOUN or tokens[0].text.endswith("%"))


def _follows_hour(noun: Token) -> bool:
    """*De la mañana*, whose noun the parser gives to the hour or to that one's head."""
    heads = [] if noun.head is None else [noun.head, *noun.head.children]
    return any(isinstance(t.value, Hour) and 0 < noun.index - t.index <= 3 for t in heads)


def _approximate(sentence: Sentence, adverb: Token, number: Token) -> None:
    """The counted phrase takes the place of the adverb that the parser had above it."""
    phrase = number.head if number.relation is Dep.NUMMOD and number.head is not None else number
    if phrase.is_under(adverb):
        sentence.promote(phrase, adverb, Dep.ADVMOD, adverb.children)
    if phrase.relation is Dep.ADVMOD:
        sentence.relabel(phrase, Dep.OBL)
    sentence.attach(adverb, number, Dep.ADVMOD)
    sentence.choose_sense(adverb, adverb.word.lexeme.sense(Pos.ADVERB, "amount"))


def merge_opener(sentence: Sentence, span: list[Token], word: Word, relation: Dep) -> None:
    """Merge a complex preposition, conjunction or relative under the phrase that it opens.

    Parsers often make that phrase depend on one of the span's words: *dentro* ← *de la casa*.
    """
    opened, opener = _opened_phrase(sentence, span), span[0]
    sentence.merge(span, opener, word)
    if opened is not None:
        adverbial = opener.relation in (Dep.ADVMOD, Dep.CASE, Dep.MARK, Dep.FIXED, Dep.CC, Dep.AMOD)
        if adverbial and opened.is_under(opener):
            sentence.relabel(opener, Dep.OBL)
        sentence.attach(opener, opened, relation)


def _opened_phrase(sentence: Sentence, span: list[Token]) -> Token | None:
    last = span[-1]
    for token in reversed(span):
        leads = token is last and token.pos is not Pos.NOUN
        leads = leads or token.relation in (Dep.CASE, Dep.MARK, Dep.DET, Dep.CC)
        if leads and token.head is not None and token.head.position > last.position:
            return token.head
    for token in sentence.tokens[last.index + 1 :]:
        if token.head in span and token.relation is not Dep.PUNCT:
            return token
    phrase = sentence.next(last)
    while phrase is not None and phrase.relation in (Dep.DET, Dep.AMOD, Dep.NUMMOD):
        if phrase.head is None or phrase.head.position < phrase.position:
            break
        phrase = phrase.head
    return phrase if phrase is not None and phrase.relation is not Dep.PUNCT else None


def _is_written_as_name(span: list[Token]) -> bool:
    first, last = not span[0].text.islower(), not span[-1].text.islower()
    if span[0].pos is Pos.DETERMINER:
        # *El País* is a newspaper. In *el País Vasco* and *El país* the article is the sentence's.
        return first and last
    return first or last or any(token.pos is Pos.NAME for token in span)


def _modifier_reading(lexeme: Lexeme, span: list[Token]) -> Pos | None:
    """The part of speech of an expression that neither heads nor introduces a phrase."""
    first, last = span[0], span[-1]
    head = last.head
    if last.relation is Dep.DET or last.relation is Dep.AMOD:
        if lexeme.has(Pos.DETERMINER):
            return Pos.DETERMINER
        if lexeme.has(Pos.ADJECTIVE) and first.pos is Pos.ADJECTIVE:
            return Pos.ADJECTIVE
        # Its last word belongs to the next noun: *en general* is not in *en general Franco*.
        if head is not None and head.position > last.position and head.pos is Pos.NOUN:
            return None
    while head is not None and head in span:
        head = head.head
    after_noun = head is not None and head.pos is Pos.NOUN and head.position < first.position
    if after_noun and lexeme.has(Pos.ADJECTIVE):
        return Pos.ADJECTIVE
    for pos in _UNINFLECTED:
        if lexeme.has(pos):
            return pos
    return None


def _opens_phrase(token: Token, clause: Token) -> bool:
    """Whether the token may be the first word of the clause's predicate or of a dependent."""
    phrase = token.head if token.relation is Dep.CASE or token.relation is Dep.DET else token
    refers = token.pos is Pos.PRONOUN and token.relation is Dep.OBJ
    return phrase is not None and (phrase is clause or phrase.head is clause) and not refers
