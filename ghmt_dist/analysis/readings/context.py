"""What a word's neighbours and dependents say against a reading, in the tagger's log odds.

The constraints are about word classes, and hold for any language that has those classes.
"""

from typing import Final

from ghmt_dist.analysis.readings.words import Word, WordClass
from ghmt_dist.analysis.relations import Dep, read_relation
from ghmt_dist.glossing.language import Language
from ghmt_dist.parsing.parse import Parse
from ghmt_dist.tree import Degree, Number, Pos, Tense

#: More than any reading that the dictionary allows can cost.
IMPOSSIBLE: Final = 12.0
UNLIKELY: Final = 5.0
DOUBTFUL: Final = 2.5

_CLAUSES: Final = (Dep.ADVCL, Dep.CCOMP, Dep.CSUBJ)
_OF_NOUNS: Final = frozenset([Dep.OBJ, Dep.OBL, Dep.NMOD, Dep.AMOD, Dep.APPOS, Dep.COMPOUND])
_NOT_VERBS: Final = (
    *(
        WordClass.NOUN,
        WordClass.NAME,
        WordClass.ADJECTIVE,
        WordClass.NUMBER,
        WordClass.ARTICLE,
        WordClass.DETERMINER,
    ),
    *(WordClass.PREPOSITION, WordClass.PUNCTUATION),
)
#: A class, those that seldom follow it, and the cost if one does.
_PAIRS: Final = (
    (WordClass.PROCLITIC, _NOT_VERBS, IMPOSSIBLE),  # *te presto* 'I lend you'
    (
        WordClass.ARTICLE,
        (WordClass.FINITE, WordClass.PROCLITIC),
        IMPOSSIBLE,
    ),  # *la cuesta* 'the slope'
    (WordClass.DETERMINER, (WordClass.FINITE,), UNLIKELY),
    (WordClass.PREPOSITION, (WordClass.FINITE,), UNLIKELY + DOUBTFUL),  # *en forme* 'in shape'
    (
        WordClass.SUBJECT,
        (WordClass.NOUN, WordClass.NAME),
        UNLIKELY + DOUBTFUL,
    ),  # *yo trabajo* 'I work'
    (WordClass.NEGATION, (WordClass.NOUN,), UNLIKELY),  # *no sueño* 'I don't dream'
    (WordClass.COPULA, (WordClass.FINITE,), UNLIKELY),  # *est ferme* 'is firm'
    (WordClass.NOUN, (WordClass.NOUN,), DOUBTFUL),  # *casa moderna* 'modern house'
)


class Context:
    """The constraints on one parse's words."""

    def __init__(
        self, language: Language, costs: dict[WordClass, dict[WordClass, float]], parse: Parse
    ) -> None:
        self._language: Final = language
        self._costs: Final = costs
        self._parse: Final = parse
        self.relations: Final = [read_relation(label) for label in parse.relations]
        #: Each row's first dependent, and the next dependent of its head, or -1.
        self._first: Final = [-1] * len(parse.heads)
        self._next: Final = [-1] * len(parse.heads)
        for row in range(len(parse.heads) - 1, -1, -1):
            head = parse.heads[row]
            if head >= 0:
                self._next[row], self._first[head] = self._first[head], row

    def between(self, left: Word, right: Word) -> float:
        """The cost of two words standing together."""
        cost = self._costs[left.trailing_class][right.leading_class]
        if left.trailing_class is WordClass.SUBJECT and right.finite and not _agree(left, right):
            return UNLIKELY
        if left.trailing_class is WordClass.COPULA and left.number is Number.PLURAL:
            agrees = right.pos is Pos.ADJECTIVE or right.morphology.tense is Tense.PARTICIPLE
            if agrees and right.number is Number.SINGULAR and len(left.cells) > 1:
                return UNLIKELY  # *sono stanco* 'I am tired'
        return cost

    def against(self, word: Word, row: int, words: list[Word]) -> float:
        """The cost of a reading in its place in the parser's tree."""
        pos = word.pos
        if not word.finite and self._stands_as_verb(row, words):
            return UNLIKELY + DOUBTFUL
        if pos is Pos.VERB:
            return self._against_verb(word, row, words)
        if pos is not Pos.ADJECTIVE and self._has_object_clitic(row, words):
            return IMPOSSIBLE  # *no lo consigo* 'I do not get it', and not 'with him'
        if pos is Pos.NAME and row == 0 and len(words) > 2 and not word.lexeme.senses:
            # *Riega la planta* 'water the plant': no article follows a name that opens a sentence.
            is_personal = word.lower in self._language.personal_names
            has_article = words[1].leading_class is WordClass.ARTICLE and not is_personal
            return IMPOSSIBLE if has_article and self._parse.forms[2].islower() else 0.0
        if word.clitic and self.relations[row] is Dep.DET:
            # *Lo mejor* 'the best': an article, unless a verb follows.
            return 0.0 if row + 1 < len(words) and _takes_proclitic(words[row + 1]) else IMPOSSIBLE
        if pos is Pos.SUBORDINATOR and row + 1 < len(words) and words[row + 1].lower == ",":
            # *Mientras, llovía* 'meanwhile'.
            return IMPOSSIBLE if not row and word.lexeme.has(Pos.ADVERB) else 0.0
        if pos is Pos.ADVERB and self._stands_as_adjective(word, row, words):
            return IMPOSSIBLE
        if pos is Pos.ADJECTIVE and self._stands_as_other(word, row, words):
            return UNLIKELY
        if pos not in (Pos.NOUN, Pos.ADJECTIVE, Pos.ADVERB) or self._first[row] < 0:
            return 0.0
        has_copula = self._dependent(row, Dep.COP) >= 0
        if self._dependent(row, Dep.NSUBJ) >= 0 and not has_copula:
            return UNLIKELY  # *el govern dona suport* 'the government gives support'
        marker = self._dependent(row, Dep.MARK)
        if marker == row - 1 >= 0 and not has_copula and self._dependent(row, Dep.CCOMP) >= 0:
            return UNLIKELY  # *si nota que* 'if you notice that'
        article = self._dependent(row, Dep.DET)
        if article >= 0 and words[article].lower == self._language.neuter_article:
            return UNLIKELY if pos is Pos.NOUN else 0.0  # *lo extraño* 'the strange thing'
        if article >= 0 and pos is not Pos.NOUN and self.relations[row] is not Dep.AMOD:
            return DOUBTFUL  # *les pauvres* 'the poor'
        return 0.0

    def _against_verb(self, verb: Word, row: int, words: list[Word]) -> float:
        language, lemma = self._language, verb.lexeme.lemma
        helps = self.relations[row] is Dep.COP or self.relations[row] is Dep.AUX
        head = self._parse.heads[row] if helps and self._parse.heads[row] >= 0 else row
        if verb.morphology.tense is Tense.PARTICIPLE:
            # *Es abogada* 'is a lawyer': a passive would have an auxiliary, and not a copula.
            copula = self._dependent(row, Dep.COP)
            is_perfect = copula >= 0 and words[copula].lexeme.lemma in language.perfect_auxiliaries
            return DOUBTFUL if copula >= 0 and not is_perfect else 0.0
        is_nominal = self.relations[row] in _OF_NOUNS
        if (
            verb.finite
            and verb.morphology.person != 3
            and row
            and is_nominal
            and _follows_content(row, words)
        ):
            return DOUBTFUL  # *lleva consigo* 'carries with him', and not 'I get'
        is_copula = lemma in language.copulas and lemma not in language.perfect_auxiliaries
        if is_copula and verb.shares_form and _follows_reflexive(row, words):
            return IMPOSSIBLE  # *se fue* 'left'
        subject = self._dependent(head, Dep.NSUBJ)
        if 0 <= subject == row - 2 and words[row - 1].lower == "," and verb.finite:
            # *Ana, ven* 'come': a word that a comma parts from its verb is who is spoken to.
            form = verb.morphology
            tells = form.person == 3 and not form.subjunctive and form.tense is not Tense.IMPERATIVE
            is_one = words[subject].pos is Pos.NAME and not self._dependents(subject)[1:]
            if tells and is_one and verb.number is Number.PLURAL:
                return IMPOSSIBLE
            may_order = subject == 0 and lemma not in language.impersonal_verbs
            return UNLIKELY if tells and is_one and may_order else 0.0
        if 0 <= subject < row and words[subject].lower not in language.weak_pronouns:
            is_alone = head == row and self._dependent(row, Dep.AUX) < 0
            if not _agree(words[subject], verb) if verb.finite else is_alone:
                return UNLIKELY
        if lemma in language.copulas and head != row:
            # *Fue al trabajo* 'went to work': a form that a copula shares with a verb of motion.
            is_gerund = head == row + 1 and words[head].morphology.tense is Tense.GERUND
            is_progressive = lemma in language.progressive_auxiliaries
            if self._is_goal(head, words) or (is_gerund and not is_progressive):
                return IMPOSSIBLE if verb.shares_form else 0.0
        elif verb.shares_form and lemma in language.intransitive_verbs and head == row:
            # *Fuimos socios* 'we were partners': only the copula takes a noun.
            for dependent in self._dependents(row):
                if words[dependent].clitic:
                    break
                is_bare = (
                    max(self._dependent(dependent, Dep.CASE), self._dependent(dependent, Dep.MARK))
                    < 0
                )
                if is_bare and self.relations[dependent] in (
                    Dep.OBJ,
                    Dep.CCOMP,
                    Dep.XCOMP,
                    Dep.CSUBJ,
                ):
                    return IMPOSSIBLE
        return 0.0

    def _has_object_clitic(self, row: int, words: list[Word]) -> bool:
        """Whether the word before is its object pronoun, with no copula to lean on."""
        if not row or not words[row - 1].clitic or self._parse.heads[row - 1] != row:
            return False
        return self.relations[row - 1] is Dep.OBJ and self._dependent(row, Dep.COP) < 0

    def _stands_as_verb(self, row: int, words: list[Word]) -> bool:
        """Whether a seeming noun or adjective has the place of its clause's finite verb."""
        tag = self._parse.tags[row]
        if self._language.verb_final or row + 2 >= len(words):
            return False
        if tag == "NOUN":  # *y ajuste la hora* 'and set'
            opens = row == 0 or words[row - 1].pos in (Pos.COORDINATOR, Pos.SUBORDINATOR)
            return opens and words[row + 1].leading_class is WordClass.ARTICLE
        if tag != "ADJ" or row < 3 or self._parse.heads[row] != row - 1:
            return False
        # *Si la fiebre dura tres días* 'lasts'.
        noun = row - 1
        is_marked = words[noun - 2].pos is Pos.SUBORDINATOR and self._dependent(noun, Dep.MARK) >= 0
        return is_marked and self.relations[noun] in _CLAUSES and self._dependent(noun, Dep.COP) < 0

    def _stands_as_other(self, adjective: Word, row: int, words: list[Word]) -> bool:
        """Whether the parser has it as an adverb that it can be, or as an object: *da visados*."""
        relation, head = self.relations[row], self._parse.heads[row]
        if self._language.adjectives_are_adverbs or head < 0:
            return False
        if relation is Dep.ADVMOD:
            return adjective.lexeme.has(Pos.ADVERB)
        verb = words[head]
        links = verb.lexeme.sense(Pos.VERB, "adj") or verb.lexeme.lemma in self._language.copulas
        is_object = relation is Dep.OBJ and head == row - 1 and verb.pos is Pos.VERB and not links
        return is_object and not verb.finite and adjective.number is Number.PLURAL

    def _stands_as_adjective(self, adverb: Word, row: int, words: list[Word]) -> bool:
        """*Gilt als wichtig* 'counts as important': after a preposition, or beside an adjective."""
        if not self._language.adjectives_are_adverbs or adverb.degree is Degree.SUPERLATIVE:
            return False
        joined = (
            self.relations[row] is Dep.CONJ and words[self._parse.heads[row]].pos is Pos.ADJECTIVE
        )
        return joined or self._dependent(row, Dep.CASE) >= 0

    def is_genitive(self, word: Word) -> bool:
        return (word.parts or [word])[0].lower == self._language.genitive_marker

    def _is_goal(self, row: int, words: list[Word]) -> bool:
        marker, language = self._dependent(row, Dep.CASE), self._language
        if (
            marker < 0
            or words[row].pos is Pos.NUMBER
            or words[row].lexeme.lemma in language.time_nouns
        ):
            return False
        return (words[marker].parts or [words[marker]])[0].lower == language.dative_marker

    def _dependent(self, row: int, relation: Dep) -> int:
        dependent = self._first[row]
        while dependent >= 0 and self.relations[dependent] is not relation:
            dependent = self._next[dependent]
        return dependent

    def _dependents(self, row: int) -> list[int]:
        dependents: list[int] = []
        dependent = self._first[row]
        while dependent >= 0:
            dependents.append(dependent)
            dependent = self._next[dependent]
        return dependents


def pair_costs(language: Language) -> dict[WordClass, dict[WordClass, float]]:
    """The cost of each class after each other."""
    costs = {left: dict.fromkeys(WordClass, 0.0) for left in WordClass}
    for left, rights, cost in _PAIRS:
        # Anything may stand before a final verb, and a noun beside another.
        if not language.verb_final or left is WordClass.ARTICLE or left is WordClass.COPULA:
            costs[left] |= dict.fromkeys(rights, cost)
    return costs


def _follows_content(row: int, words: list[Word]) -> bool:
    """A question word and one more are a clause, whatever the parser makes of them: *On vius?*"""
    return row > 1 or words[0].pos not in (Pos.ADVERB, Pos.SUBORDINATOR)


def _follows_reflexive(row: int, words: list[Word]) -> bool:
    verb = words[row].morphology
    while row and words[row - 1].clitic:
        row -= 1
        own = words[row].morphology
        if own.person == verb.person and (
            own.reflexive if own.person == 3 else own.number is verb.number
        ):
            return True
    return False


def _takes_proclitic(word: Word) -> bool:
    return word.clitic or (word.pos is Pos.VERB and word.morphology.tense is not Tense.PARTICIPLE)


def _agree(subject: Word, verb: Word) -> bool:
    """Whether a word that stands before a finite verb can be its subject."""
    own = verb.morphology
    if own.tense is Tense.IMPERATIVE:
        return False
    if subject.pos is not Pos.PRONOUN:
        # *Los españoles somos* 'we Spaniards are': a plural noun may include the speaker.
        return own.person == 3 or subject.number is Number.PLURAL
    return bool(subject.role) or subject.morphology.person == own.person
