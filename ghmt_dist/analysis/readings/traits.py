"""What follows from a word's reading: its article, role, degree, number and class."""

from typing import Final

from ghmt_dist.analysis.readings.words import Word, WordClass, singulars
from ghmt_dist.glossing.dictionary import Dictionary
from ghmt_dist.glossing.language import Language
from ghmt_dist.text.characters import lowered
from ghmt_dist.tree import Article, Degree, Number, Pos, Role

_CLASSES: Final = {
    Pos.NOUN: WordClass.NOUN,
    Pos.NAME: WordClass.NAME,
    Pos.ADJECTIVE: WordClass.ADJECTIVE,
    Pos.NUMBER: WordClass.NUMBER,
    Pos.DETERMINER: WordClass.DETERMINER,
    Pos.PREPOSITION: WordClass.PREPOSITION,
    Pos.PUNCTUATION: WordClass.PUNCTUATION,
}


def add_traits(word: Word, language: Language, dictionary: Dictionary) -> None:
    pos = word.pos
    if pos is Pos.DETERMINER:
        _add_article(word, language)
    if pos is Pos.DETERMINER or pos is Pos.PRONOUN or pos is Pos.ADVERB or pos is Pos.ADJECTIVE:
        _add_role(word, language)
    if (pos is Pos.ADJECTIVE or pos is Pos.ADVERB) and language.inflected_degrees:
        _add_degree(word, language)
    if pos is Pos.ADJECTIVE and language.intensives.fullmatch(word.lower):
        is_plain = not language.intensives.fullmatch(word.lexeme.lemma)
        word.degree = Degree.INTENSIVE if is_plain else word.degree
    if pos is Pos.NOUN and language.plural_endings and word.lexeme.senses:
        _mend_number(word, language)
    if pos is Pos.NOUN or pos is Pos.VERB or pos is Pos.ADJECTIVE or pos is Pos.NAME:
        _add_keys(word, language)
    is_plural_clitic = word.clitic and word.morphology.number is Number.PLURAL
    if word.lower[0].isalpha() and not is_plural_clitic:
        _add_expressions(word, dictionary)


def add_classes(word: Word, form: str, language: Language) -> None:
    if word.parts and word.pos is Pos.PREPOSITION:
        word.leading_class, word.trailing_class = (
            word.parts[0].leading_class,
            word.parts[1].trailing_class,
        )
        return
    found = _CLASSES.get(word.pos, WordClass.OTHER)
    if word.finite and word.lower not in language.time_markers:
        found = WordClass.FINITE
    elif word.article or (word.role is Role.POSSESSIVE and word.pos is Pos.DETERMINER):
        found = WordClass.ARTICLE
    elif word.clitic and form[0].isalpha():
        found = WordClass.PROCLITIC
    elif word.lower in language.negations and not language.subject_clitics:
        found = WordClass.NEGATION
    elif word.pos is Pos.PRONOUN and form[0].isalpha() and _is_subject(word, language):
        found = WordClass.SUBJECT
    word.leading_class = word.trailing_class = found
    if word.finite and word.lexeme.lemma in language.copulas:
        word.trailing_class = WordClass.COPULA
    elif word.lower in language.half_negations and language.subject_clitics:
        word.trailing_class = WordClass.PROCLITIC  # *ne* leans on its verb as a clitic does


def _is_subject(pronoun: Word, language: Language) -> bool:
    if language.subject_clitics:
        return (
            pronoun.lower in language.subject_clitics
            and pronoun.lower not in language.weak_pronouns
        )
    return pronoun.morphology.person != 3 and pronoun.number is Number.SINGULAR and not pronoun.role


def _add_article(word: Word, language: Language) -> None:
    if word.lower in language.definite_articles:
        word.article = Article.DEFINITE
    elif word.lower in language.indefinite_articles:
        word.article = Article.INDEFINITE


def _add_role(word: Word, language: Language) -> None:
    features = word.morphology.features
    personal = word.pos is Pos.PRONOUN and "PronType=Prs" in features and "Poss=Yes" not in features
    if word.lower in language.possessives and not personal:
        word.role = Role.POSSESSIVE
    elif word.lower in language.interrogatives:
        word.role = Role.INTERROGATIVE
    elif word.lower in language.relatives:
        word.role = Role.RELATIVE
    elif word.clitic:
        word.role = Role.PERSONAL
    else:
        _trust_features(word, language)


def _trust_features(word: Word, language: Language) -> None:
    """Where a language lists no words of a kind, the parser's features tell them."""
    features = word.morphology.features
    if "Poss=Yes" in features and not language.possessives:
        word.role = Role.POSSESSIVE
    elif "PronType=Rel" in features and not language.relatives:
        word.role = Role.RELATIVE
    elif "PronType=Int" in features and not language.interrogatives:
        word.role = Role.INTERROGATIVE
    elif (
        word.pos is Pos.DETERMINER and "Definite=Def" in features and not language.definite_articles
    ):
        word.article = Article.DEFINITE
    elif (
        word.pos is Pos.DETERMINER
        and "Definite=Ind" in features
        and not language.indefinite_articles
    ):
        word.article = Article.INDEFINITE


def _add_degree(word: Word, language: Language) -> None:
    lemma = word.lexeme.lemma
    if lemma != word.lower and lemma not in language.graded_words:
        word.degree = word.morphology.degree


def _mend_number(noun: Word, language: Language) -> None:
    # *Lunes* and *dilluns* are plural only if an article says so.
    is_day = noun.lexeme.lemma == noun.lower and noun.lower in language.time_nouns
    if is_day or not singulars(noun.lower, language):
        noun.number = Number.SINGULAR
    elif noun.lexeme.lemma != noun.lower:
        noun.number = Number.PLURAL


def _add_keys(word: Word, language: Language) -> None:
    uninflected = [] if word.pos is Pos.VERB else singulars(word.lower, language)
    for key in [*uninflected, lowered(word.lexeme.lemma)]:
        if key not in word.keys:
            word.keys = (*word.keys, key)


def _add_expressions(word: Word, dictionary: Dictionary) -> None:
    for key in word.keys:
        trie = dictionary.lexeme(key).expressions
        if trie is not None:
            word.expressions = (*word.expressions, (trie, key != word.lower))
