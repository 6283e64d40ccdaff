"""Names, which are copied, and capitalised common words, which are translated."""

from ghmt_dist.analysis.passes.base import Pass
from ghmt_dist.analysis.readings.words import Word, singulars
from ghmt_dist.analysis.relations import Dep
from ghmt_dist.analysis.sentence import Sentence
from ghmt_dist.analysis.tokens import Token
from ghmt_dist.glossing.dictionary import Lexeme
from ghmt_dist.glossing.language import Language
from ghmt_dist.text.characters import unaccented
from ghmt_dist.text.layout import TITLE_CASE, UPPER_CASE
from ghmt_dist.tree import Article, Number, Pos, Tense


class GenitiveNames(Pass):
    """Take the genitive's ending off a name: *Peters Haus* 'Peter's house'."""

    facts = ("genitive_ending",)

    def visit(self, sentence: Sentence, token: Token) -> None:
        ending = self.language.genitive_ending
        if not is_copied(token) or not token.text.endswith(ending):
            return
        text = token.text.removesuffix(ending)
        if len(text) < 2 or text.endswith(ending):
            return
        bare = self.vocabulary.word(text, text, "PROPN", "Case=Gen")
        owner = token.head if token.relation is Dep.FLAT and token.head is not None else token
        owned = owner.head
        owns = owned is not None and token.position < owned.position and owner.relation is Dep.NMOD
        if bare.lexeme.has(Pos.NAME) or (owns and "Case=Gen" in token.word.morphology.features):
            sentence.retag(token, bare, text)


class CapitalisedWords(Pass):
    """Tell names from common words: *Rosa* is copied, and *el Consejo* is 'the Council'.

    Inside a sentence, a pronoun with a capital is polite if it has an entry so: *Sie* 'you'.
    """

    def visit(self, sentence: Sentence, token: Token) -> None:
        if not token.text[0].isupper() or token.pos is Pos.OPAQUE:
            return
        following = sentence.next(token) if token.word.clitic and not token.opens_sentence else None
        if following is not None and following.text.istitle() and token.text.istitle():
            # *Le Monde*: the article of a foreign name.
            sentence.retag(token, token.word.as_entry(Lexeme(token.text), Pos.NAME))
            sentence.attach(token, following, Dep.FLAT)
            return
        polite = self.vocabulary.lexeme(token.text)
        if token.pos in (Pos.PRONOUN, Pos.DETERMINER) and polite.has(token.pos):
            if not token.opens_sentence:
                sentence.retag(token, token.word.as_entry(polite, token.pos, token.word.role))
            return
        if self.language.capitalised_nouns:
            word = self._among_capitalised_nouns(sentence, token)
        elif is_copied(token):
            word = None if self.language.trusted_parser else self._common_word(sentence, token)
        else:
            is_name = token.word.lower in self.language.personal_names and token.value is None
            is_name = is_name and not (token.opens_sentence or _is_determined(sentence, token))
            word = self.vocabulary.name(token.text) if is_name else None
        if word is not None:
            sentence.retag(token, word)
        if token.pos is not Pos.NAME and not token.lemma[0].isupper():
            sentence.keep_case(token, self._case(token))

    def _among_capitalised_nouns(self, sentence: Sentence, token: Token) -> Word | None:
        """Only the tagger and the dictionary tell a name."""
        if token.pos is Pos.NOUN and not token.word.lexeme.senses and token.value is None:
            beside = [c for c in token.children if abs(c.index - token.index) == 1]
            if token.relation is Dep.FLAT or any(
                c.pos is Pos.NAME and c.relation is Dep.FLAT for c in beside
            ):
                return self.vocabulary.name(token.text)
        return None

    def _case(self, token: Token) -> int:
        if token.text.isupper() and len(token.text) > 3:
            return UPPER_CASE
        if self.language.capitalised_nouns:
            return TITLE_CASE if token.pos is Pos.ADJECTIVE and not token.opens_sentence else 0
        if token.opens_sentence:
            # The capital is the sentence's, unless a title goes on: *Consejo de Seguridad*.
            near = [c for c in token.children if 0 < c.index - token.index <= 3]
            in_title = token.pos is Pos.NOUN and any(c.text[0].isupper() for c in near)
            return TITLE_CASE if in_title and token.relation is Dep.ROOT else 0
        return TITLE_CASE

    def _common_word(self, sentence: Sentence, token: Token) -> Word | None:
        """What a token that was tagged as a name is, if it is a common word."""
        language, opens = self.language, token.opens_sentence
        before, after = sentence.previous(token), sentence.next(token)
        follows_noun = before is not None and before.pos in (Pos.NOUN, Pos.ADJECTIVE, Pos.NAME)
        tag = "DET" if token.relation is Dep.DET else "ADJ" if follows_noun else "PROPN"
        word = self.vocabulary.retagged(token.word, tag)
        if word.pos is Pos.VERB and word.morphology.tense is not Tense.PARTICIPLE:
            word = self.vocabulary.retagged(token.word, "PROPN")
        if word.parts and opens and word.parts[1].morphology.person == 1:
            # *Decime* 'tell me'. A name would have its verb after it.
            is_order = word.morphology.tense is Tense.IMPERATIVE and bool(word.lexeme.senses)
            return (
                word
                if is_order and after is not None and after.text.islower() and not after.is_finite()
                else None
            )
        if word.pos is Pos.NAME or word.parts or len(token.text) < 2:
            return None
        # *Debian* is no form of the noun *deber*.
        stem = unaccented(word.lexeme.lemma.lower())[:-1]
        is_far = word.pos is Pos.NOUN and not unaccented(word.lower).startswith(stem)
        if is_far or self._names_place(sentence, token):
            return None
        if not word.lexeme.senses:
            # A word that only the wordnet lists is a common one only within a translated title.
            in_title = (
                _continues_title(token) and token.relation is Dep.FLAT and len(token.text) > 7
            )
            return (
                word
                if in_title and self.vocabulary.is_listed(word.lexeme.lemma, word.pos)
                else None
            )
        if word.lexeme.lemma in language.titles:
            return word
        if _is_other_gender(word, language) and not _is_determined(sentence, token):
            return None  # *Ana* and *Rita* are no feminines of *ano* and *rito*
        is_infinitive = word.lower == word.lexeme.lemma
        if word.pos is Pos.VERB and not is_infinitive and after is not None and after.is_finite():
            return None
        if (
            word.lower in language.personal_names
            and token.head is not None
            and is_copied(token.head)
        ):
            return None  # *Juana de la Cruz*
        determined = _is_determined(sentence, token)
        is_acronym = token.text.isupper() and len(token.text) < 5
        if is_acronym or (word.lower in language.personal_names and not determined):
            return None
        if before is not None and (is_copied(before) or before.word.lower in language.titles):
            return word if word.pos is Pos.ADJECTIVE and not is_copied(before) else None
        is_nominal = word.pos is Pos.NOUN or word.pos is Pos.ADJECTIVE
        next_is_name = after is not None and after.pos is Pos.NAME and not self._is_common(after)
        if next_is_name and not (word.pos is Pos.NOUN and determined) and not follows_noun:
            return word if opens and not is_nominal else None
        if not is_nominal:
            in_title = before is not None and before.text[0].isupper()
            return (
                word if opens or (in_title and word.morphology.tense is Tense.PARTICIPLE) else None
            )
        if determined or follows_noun:
            return word
        if _continues_title(token):
            # *Un acto en Granada* has no title.
            marker, head = token.child(Dep.CASE), token.head
            is_genitive = marker is None or marker.lemma == language.genitive_marker
            return word if is_genitive or (head is not None and head.text[0].isupper()) else None
        if (
            opens
            and after is not None
            and after.text == ","
            and word.lexeme.sense(word.pos, "vocative")
        ):
            return word  # *Mamá, ven*
        # Common nouns need an article to be subjects, so a bare one is somebody's name.
        has_plural_verb = token.head is not None and token.head.word.number is Number.PLURAL
        is_plural = has_plural_verb and token.child(Dep.CONJ) is None
        disagrees = bool(singulars(word.lower, language)) and _has_singular_verb(token)  # *Lucas*
        is_inflected = word.lower != word.lexeme.lemma and not disagrees
        if opens and (token.relation is not Dep.NSUBJ or is_plural or is_inflected):
            return word
        return word if after is not None and after.pos is Pos.NAME else None

    def _names_place(self, sentence: Sentence, token: Token) -> bool:
        """*La ciudad de Cuenca*, *el río Negro*."""
        before = [t for t in sentence.before(token, 2) if t.lemma != self.language.genitive_marker]
        noun = before[-1] if before else None
        return noun is not None and noun.lemma in self.language.place_nouns and noun.text.islower()

    def _is_common(self, token: Token) -> bool:
        word = self.vocabulary.retagged(token.word, "ADJ")
        is_personal = word.lower in self.language.personal_names
        return bool(word.lexeme.senses) and word.pos is not Pos.NAME and not is_personal


class WholeNames(Pass):
    """Make one word of each run of copied words, with any particles: *Juan de la Cruz*."""

    def visit(self, sentence: Sentence, token: Token) -> None:
        if not is_copied(token):
            return
        tokens = sentence.tokens
        end = token.index + 1
        for at in range(end, len(tokens)):
            other = tokens[at]
            is_particle = other.word.lower == self.language.genitive_marker
            if is_copied(other) and other.spaced and (other.relation is Dep.FLAT or at == end):
                end = at + 1
            elif at - end > 1 or not (is_particle or other.word.article is Article.DEFINITE):
                break
        span = tokens[token.index : end]
        # The second half of a contraction is in the text of the first.
        written = [t for i, t in enumerate(span) if i == 0 or t.offset != span[i - 1].offset]
        declines = self.language.trusted_parser  # so a name's lemma is the name without its case
        texts = [t.lemma if declines and is_copied(t) else t.text for t in written]
        feminine = self.language.feminine_names.fullmatch(token.text.partition(" ")[0]) is not None
        name = " ".join(texts)
        if feminine or name != token.lemma:
            sentence.merge(span, token, token.word.as_name(name, feminine), name)


class NameArticles(Pass):
    """Drop the article before a name that is no acronym: *a Maria* 'Maria', *en Joan* 'Joan'."""

    facts = ("name_articles",)

    def visit(self, sentence: Sentence, token: Token) -> None:
        article = sentence.previous(token) if token.pos is Pos.NAME else None
        if article is None or token.text.isupper():
            return
        if article.word.article is Article.DEFINITE:
            if article.head is token:
                sentence.drop(article, "the article of a name")
        elif article.word.lower in self.language.personal_articles and is_copied(token):
            sentence.drop(article, "the article of a name")
            verb = token.head
            # The parser has taken the article for a preposition.
            if verb is not None and token.relation is Dep.OBL:
                acts = verb.position > token.position or verb.relation is Dep.ACL
                sentence.relabel(token, Dep.NSUBJ if acts else Dep.OBJ)


def is_copied(token: Token) -> bool:
    """Whether it is a name that the dictionary does not have."""
    return token.pos is Pos.NAME and token.value is None and not token.word.lexeme.has(Pos.NAME)


def _is_determined(sentence: Sentence, noun: Token) -> bool:
    count = noun.child(Dep.NUMMOD)
    if count is not None and count.index + 1 == noun.index and len(count.text) < 4:
        return True  # *131 Estados*
    near = [token for token in sentence.before(noun, 2) if token.pos is Pos.DETERMINER]
    return any(token.index + 1 == noun.index or token.head is noun for token in near)


def _continues_title(token: Token) -> bool:
    head = token.head
    if head is None or head.position > token.position:
        return False
    return head.pos in (Pos.NOUN, Pos.ADJECTIVE) and token.relation is not Dep.APPOS


def _is_other_gender(word: Word, language: Language) -> bool:
    """Whether it is a singular noun that is listed only in another form."""
    is_singular = bool(language.plural_endings) and not singulars(word.lower, language)
    is_changed = unaccented(word.lower) != unaccented(word.lexeme.lemma)
    is_only_noun = word.pos is Pos.NOUN and not word.lexeme.has(Pos.ADJECTIVE)
    return is_only_noun and is_singular and is_changed


def _has_singular_verb(subject: Token) -> bool:
    head = subject.head
    verb = None if head is None else head.child(Dep.AUX) or head.child(Dep.COP) or head
    return verb is not None and verb.is_finite() and verb.word.number is Number.SINGULAR
