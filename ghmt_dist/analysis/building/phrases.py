"""What all phrases share, and phrases without a verb."""

from typing import Final

from ghmt_dist.analysis.relations import Dep
from ghmt_dist.analysis.sentence import Sentence
from ghmt_dist.analysis.tokens import Token
from ghmt_dist.glossing.dictionary import Dictionary
from ghmt_dist.glossing.language import Language
from ghmt_dist.tree import Article, Degree, Gender, Node, Number, Pos, Relation, Role, Tense
from ghmt_dist.values import Date, Hour, NumberPhrase, Value


def shared_relation(token: Token) -> Relation:
    """The relation of a dependent that is the same under any head."""
    relation = token.relation
    if token.pos is Pos.PUNCTUATION:
        return Relation.PUNCTUATION
    if relation is Dep.CONJ:
        return Relation.CONJUNCT
    if relation is Dep.VOCATIVE:
        return Relation.VOCATIVE
    if relation is Dep.CC or token.pos is Pos.COORDINATOR:
        return Relation.COORDINATOR
    if relation is Dep.BRACKETED or relation is Dep.APPOS or relation is Dep.PARATAXIS:
        return Relation.APPOSITION
    return Relation.MODIFIER


def is_date(node: Node, language: Language) -> bool:
    """A year, a month or a day of one."""
    if node.pos is Pos.NUMBER:
        return len(node.word) == 4 and node.word.isdecimal() and node.word[0] in "12"
    return node.lemma in language.months or isinstance(node.value, Date)


def is_amount(node: Node) -> bool:
    counted = any(c.pos is Pos.NUMBER and c.position < node.position for c in node.children)
    return node.pos is Pos.NUMBER or counted


class Phrases:
    def __init__(self, language: Language, dictionary: Dictionary) -> None:
        self._language: Final = language
        self._dictionary: Final = dictionary

    def is_marker(self, token: Token, head: Token) -> bool:
        """Whether the token is the adposition or subordinator of its head's phrase."""
        if token.children or token.pos is Pos.COORDINATOR:
            return False
        is_postposition = self._language.verb_final and token.relation is Dep.CASE
        if self._language.trusted_parser:
            is_postposition = token.relation is Dep.CASE or token.relation is Dep.MARK
        if token.position > head.position and not is_postposition:
            return False
        if token.pos is Pos.PREPOSITION or token.pos is Pos.SUBORDINATOR:
            return token.relation is not Dep.BRACKETED
        lexeme = token.word.lexeme
        introduces = token.relation is Dep.CASE or token.relation is Dep.MARK
        return introduces and (lexeme.has(Pos.PREPOSITION) or lexeme.has(Pos.SUBORDINATOR))

    def mark(self, node: Node, marker: Node) -> None:
        """Give a phrase its marker. Of several, the last is nearest and governs it."""
        if node.marker is not None:
            node.adopt(node.marker, Relation.MODIFIER)
        node.marker = marker
        if marker.sense is None:
            lexeme = self._dictionary.lexeme(marker.lemma)
            wanted = Pos.SUBORDINATOR if node.is_finite() else Pos.PREPOSITION
            other = Pos.PREPOSITION if node.is_finite() else Pos.SUBORDINATOR
            marker.pos = wanted if lexeme.has(wanted) or not lexeme.has(other) else other

    def imply_marker(self, node: Node, lemma: str, first: Token) -> None:
        """Give a phrase the marker that its case or its order stands for, before `first`."""
        self.mark(node, Node(lemma, lemma, Pos.PREPOSITION, first.position))

    def choose_sense(self, node: Node | None, context: str) -> None:
        """Use the word's entry for this context, if it has one and no earlier context had."""
        if node is not None and node.sense is None and context:
            lexeme = self._dictionary.lexeme(node.lemma)
            sense = lexeme.sense(node.pos, context)
            if sense is None and node.pos is Pos.PREPOSITION:
                sense = lexeme.sense(Pos.SUBORDINATOR, context)
            if sense is not None:
                node.sense, node.pos = sense, sense.pos

    def choose_marker_sense(self, node: Node, marker: Node, compared: str) -> None:
        """Choose the marker's entry by the phrase that it introduces."""
        for child in node.children:
            if child.relation is Relation.CONJUNCT and child.marker is not None:
                child.repeats_marker = child.marker.word == marker.word and not child.is_finite()
        # Not in *más fácil de curar*, nor in *tan alto que no cabe*.
        is_complement = (
            node.tense is Tense.INFINITIVE and marker.lemma == self._language.genitive_marker
        )
        is_clause = node.pos is Pos.VERB or any(c.word == "," for c in node.children[:1])
        is_result = compared == "equal" and marker.lemma in self._language.complementisers
        is_result = is_result and (is_clause or not node.is_nominal() or self.is_time(node))
        if compared and not is_complement and not is_result:
            # Of two markers, the first compares: *más que en casa*.
            outer = [c for c in node.children[:1] if c.pos is Pos.SUBORDINATOR and not c.children]
            self.choose_sense(outer[0] if outer else marker, compared)
        if node.tense is Tense.INFINITIVE:
            self.choose_sense(marker, "inf")
        elif node.tense is Tense.GERUND:
            self.choose_sense(marker, "ger")
        elif node.is_finite():
            if node.subjunctive:
                self.choose_sense(marker, "subjunctive")
            self.choose_sense(marker, "clause")
        elif self._is_hour(node.value):
            self.choose_sense(marker, "hour")
        elif node.lemma in self._language.time_nouns or (
            self.is_time(node) and f"{marker.lemma}+time" in self._language.since_markers
        ):
            self.choose_sense(marker, "time")
            if node.number is Number.PLURAL and not node.article and is_amount(node):
                self.choose_sense(marker, "counted")  # *hasta diez días* 'up to'
        elif is_amount(node) and node.value is None and not is_date(node, self._language):
            self.choose_sense(marker, "counted")

    def _is_hour(self, value: Value | None) -> bool:
        if isinstance(value, NumberPhrase):
            return ":" in self._language.number_phrases[value.row][2]
        return isinstance(value, Hour)

    def is_time(self, node: Node) -> bool:
        return node.lemma in self._language.time_nouns or is_date(node, self._language)

    def comparison(self, token: Token) -> str:
        """The condition that a comparative or equative word sets on a later marker, if any."""
        word = token.word
        if (
            word.lower in self._language.comparatives
            or word.morphology.degree is Degree.COMPARATIVE
        ):
            return "than"
        return "equal" if word.lower in self._language.equatives else ""

    def complete(self, sentence: Sentence, node: Node, token: Token, children: list[Node]) -> None:
        """Attach the dependents of a noun, an adjective or any other word but a verb."""
        nominal = node.is_nominal() or node.pos is Pos.NUMBER or node.pos is Pos.OPAQUE
        for index in range(len(children)):
            dependent, child = token.children[index], children[index]
            if self.is_marker(dependent, token):
                self.mark(node, child)
            elif dependent.word.article is not Article.NONE and _fits_article(node, dependent):
                _take_article(node, token, dependent)
                if dependent.word.lower == self._language.neuter_article:
                    node.gender = Gender.NEUTER
                sentence.consume(dependent.position, "an article")
            else:
                self.mark_case(sentence, child, dependent)
                if dependent.relation is Dep.GENITIVE and dependent.position < token.position:
                    # *Peters Haus* is *das Haus von Peter*.
                    node.article, node.start = Article.DEFINITE, dependent.position
                child.relation = _relation(child, dependent, node)
                node.children.append(child)
                if child.pos is Pos.NAME and child.start == node.position + 1 and not child.marker:
                    self.choose_sense(node if node.pos is Pos.NOUN else None, "name")
                if nominal and child.relation is Relation.MODIFIER:
                    self.choose_sense(child.marker, "noun")
                    for conjunct in child.children:
                        if conjunct.repeats_marker:
                            self.choose_sense(conjunct.marker, "noun")
        if node.article is Article.DEFINITE or any(c.role is Role.POSSESSIVE for c in children):
            for word in [node, *node.children]:
                if word.pos is Pos.ADJECTIVE or word.pos is Pos.DETERMINER:
                    self.choose_sense(word, "definite")

    def mark_case(self, sentence: Sentence, node: Node, token: Token) -> None:
        """Give a bare genitive, duration or year the language's own preposition for it."""
        is_bare = node.pos is Pos.NUMBER and token.relation is Dep.OBL and not token.children
        if is_bare and self._language.year_marker and is_date(node, self._language):
            self.imply_marker(node, self._language.year_marker, token)
        if token.relation is Dep.CASED:
            self.imply_marker(node, token.word.morphology.case, sentence.edge(token, -1))
        if token.relation is Dep.GENITIVE or token.relation is Dep.DURATION:
            is_genitive, language = token.relation is Dep.GENITIVE, self._language
            lemma = language.genitive_marker if is_genitive else language.duration_marker
            if lemma:
                self.imply_marker(node, lemma, sentence.edge(token, -1))
                self.choose_sense(node.marker, "" if is_genitive else "present")


def _fits_article(node: Node, article: Token) -> bool:
    stands_alone = bool(article.children) or article.relation in (Dep.BRACKETED, Dep.CONJ)
    is_early = article.position < node.position or article.unordered
    return node.article is Article.NONE and is_early and not stands_alone


def _take_article(node: Node, token: Token, article: Token) -> None:
    """The article becomes a feature, and tells the number and gender that its word does not."""
    node.article = article.word.article
    node.start = min(article.position, node.start)
    uninflected = token.word.lower == token.lemma
    if uninflected or node.number is Number.NONE or not node.is_nominal():
        node.number = article.word.number
    if node.pos is not Pos.NOUN or article.word.gender is Gender.FEMININE:
        node.gender = article.word.gender


def _relation(child: Node, dependent: Token, head: Node) -> Relation:
    relation = shared_relation(dependent)
    if relation is not Relation.MODIFIER:
        return relation
    if child.is_finite() and (child.marker is None or child.marker.role is Role.RELATIVE):
        return Relation.RELATIVE
    if child.marker is None:
        determines = child.pos is Pos.DETERMINER or child.role is not Role.NONE
        if determines and (child.position < head.position or dependent.unordered):
            return Relation.DETERMINER
        if child.is_nominal() and head.is_nominal() and child.position > head.position:
            return Relation.APPOSITION
    return Relation.MODIFIER
