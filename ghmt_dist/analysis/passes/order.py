"""Every pass, in the order in which they run."""

from typing import Final

from ghmt_dist.analysis.passes import (
    adverbials,
    attachment,
    auxiliaries,
    connectives,
    degree,
    determiners,
    expressions,
    labels,
    main_clause,
    middle_field,
    names,
    negation,
    noun_phrases,
    numbers,
    pronouns,
    punctuation,
    quantities,
    subordination,
    terms,
    times,
    universal_clauses,
    universal_phrases,
    verb_groups,
    word_forms,
)
from ghmt_dist.analysis.passes.base import Pass, name_of
from ghmt_dist.analysis.readings.vocabulary import Vocabulary
from ghmt_dist.errors import GhmtError
from ghmt_dist.glossing.language import Language

#: These settle what the words are. GIST runs them too.
WORD_PASSES: Final[list[type[Pass]]] = [
    word_forms.FusedWords,
    word_forms.VerbParticles,
    names.GenitiveNames,
    word_forms.HyphenatedWords,
    attachment.AgreeingNouns,
    attachment.Adjectives,
    attachment.DegreePronouns,
    verb_groups.LooseAuxiliaries,
    verb_groups.PeriphrasticPast,
    pronouns.Proclitics,
    verb_groups.VerbChains,
    noun_phrases.Multipliers,
    noun_phrases.Quantifiers,
    pronouns.Existentials,
    pronouns.InvertedPronouns,
    pronouns.WeakPronouns,
    negation.NegationPairs,
    terms.GlossaryTerms,
    numbers.NumberPhrases,
    numbers.Identifiers,
    times.Dates,
    times.Hours,
    times.HourMinutes,
    quantities.Ordinals,
    times.Centuries,
    negation.Restrictions,
    universal_phrases.MarkerGroups,
    universal_clauses.LightVerbs,
    expressions.Expressions,
    attachment.Greetings,
    pronouns.Expletives,
    labels.Labels,
    quantities.Numerals,
    quantities.CountedNouns,
    quantities.Ranges,
    negation.NegativeAdverbs,
    negation.StrayNegations,
    negation.EmptyNegations,
    connectives.Correlatives,
    degree.Equatives,
    degree.Standards,
    degree.BareStandards,
    connectives.ParticipialMarkers,
    names.CapitalisedWords,
    names.WholeNames,
    determiners.InvariableNouns,
    determiners.Partitives,
    times.DateArticles,
    adverbials.MannerPhrases,
    adverbials.AdverbSeries,
    adverbials.Limiters,
    adverbials.QuestionWords,
    determiners.RedundantArticles,
    names.NameArticles,
    determiners.FusedPossessives,
    verb_groups.PersonalInfinitives,
    determiners.PossessiveRelatives,
]
#: These settle how the words depend on each other.
TREE_PASSES: Final[list[type[Pass]]] = [
    pronouns.ReflexivePronouns,
    adverbials.FocusAdverbs,
    subordination.AnnouncedClauses,
    subordination.DistantRelatives,
    verb_groups.VerbClusters,
    subordination.ClauseCommas,
    noun_phrases.EmptyMarkers,
    noun_phrases.Measures,
    noun_phrases.Genitives,
    attachment.FunctionWords,
    universal_phrases.ArgumentMarkers,
    universal_phrases.Possessors,
    universal_phrases.Cases,
    universal_clauses.MissingCopulas,
    universal_clauses.VerbFeatures,
    punctuation.Colons,
    main_clause.MainVerbs,
    main_clause.MainClauses,
    attachment.JoinedSubjects,
    attachment.CrossingLinks,
    attachment.Addressees,
    attachment.Vocatives,
    attachment.DoubledDatives,
    quantities.Halves,
    adverbials.TimeMarkers,
    subordination.InfinitiveConditions,
    auxiliaries.Copulas,
    auxiliaries.Auxiliaries,
    degree.Proportions,
    degree.DegreeClauses,
    degree.Exclamations,
    adverbials.Durations,
    punctuation.Brackets,
    punctuation.PunctuationMarks,
    verb_groups.Participles,
    pronouns.ClimbingClitics,
    subordination.Complementisers,
    subordination.Requests,
    middle_field.MiddleField,
    universal_phrases.FreeOrder,
]
PASSES: Final = {name_of(kind): kind for kind in WORD_PASSES + TREE_PASSES}


def check_names(skipped: list[str]) -> None:
    for name in skipped:
        if name not in PASSES:
            raise GhmtError(f"unknown pass {name!r} in skip; the passes are {', '.join(PASSES)}")


def passes_for(
    kinds: list[type[Pass]], language: Language, vocabulary: Vocabulary, skipped: list[str]
) -> list[Pass]:
    """Those that the language's facts turn on, less the skipped ones."""
    check_names(skipped)
    return [
        kind(language, vocabulary)
        for kind in kinds
        if name_of(kind) not in skipped
        and (not kind.facts or any(getattr(language, fact) for fact in kind.facts))
    ]
