"""Facts about a source language alone, from its `language.toml` and verb lists."""

import re
from pathlib import Path
from typing import Final

from ghmt_dist.glossing.facts import PATTERN, POS, TEMPLATE, Facts
from ghmt_dist.shipped import read_rows
from ghmt_dist.tree import Pos

#: The entry of the copula that a language with `no_copula` leaves out.
COPULA: Final = "(copula)"
AUXILIARY_ROLES: Final = [
    *("past", "future", "conditional"),
    *("perfect", "progressive", "passive", "subjunctive", "tense"),
]


class Language:
    """docs/facts.md describes each fact, under the same topics."""

    def __init__(self, folder: Path) -> None:
        facts = Facts(folder / "language.toml")

        # Spelling and tokens
        self.abbreviations: Final = facts.words("abbreviations")
        self.respellings: Final = facts.table("respellings")
        self.elided_conjunctions: Final = facts.table("elided_conjunctions")
        self.elisions: Final = {k: v for k, v in self.respellings.items() if k.endswith("'")}
        self.contractions: Final = facts.table("contractions", 2)
        self.empty_suffixes: Final = facts.words("empty_suffixes")

        # Mending the parser
        self.readings: Final = facts.table("readings")
        self.homographs: Final = facts.keyed_rows("homographs", ["feature", "lemma"])
        self.first_word_heads: Final = facts.flag("first_word_heads")

        # Inflection and word formation
        self.plural_endings: Final = facts.sequence("plural_endings")
        self.inflections: Final = facts.rows("inflections", ["ending", "replacement"])
        self.new_word_inflections: Final = facts.rows(
            "new_word_inflections", ["ending", "replacement"]
        )
        self.noun_endings: Final = facts.sequence("noun_endings")
        self.adjective_endings: Final = facts.sequence("adjective_endings")
        self.umlauts: Final = facts.table("umlauts")
        self.invariable_nouns: Final = facts.flag("invariable_nouns")
        self.adjectives_are_adverbs: Final = facts.flag("adjectives_are_adverbs")
        self.inflected_degrees: Final = facts.flag("inflected_degrees")
        self.graded_words: Final = facts.words("graded_words")
        self.intensives: Final = facts.pattern("intensives")
        self.derivations: Final = facts.rows("derivations", [PATTERN, TEMPLATE, POS, TEMPLATE])
        self.compound_links: Final = facts.strings("compound_links")
        self.compound_losses: Final = facts.sequence("compound_losses")

        # Numbers and times
        self.decimal_mark: Final = facts.word("decimal_mark", ",")
        self.ordinal_endings: Final = facts.words("ordinal_endings")
        self.number_phrases: Final = [
            (re.compile(pattern), Pos(pos), english)
            for pattern, pos, english in facts.rows("number_phrases", [PATTERN, POS, TEMPLATE])
        ]
        self.identifier_nouns: Final = facts.words("identifier_nouns")
        self.months: Final = {name: n for n, name in enumerate(facts.sequence("months", 12), 1)}
        self.date_links: Final = facts.words("date_links")
        self.date_nouns: Final = facts.words("date_nouns")
        self.year_marker: Final = facts.word("year_marker")
        self.century_nouns: Final = facts.words("century_nouns")
        self.hour_nouns: Final = facts.words("hour_nouns")
        self.bare_hours: Final = facts.flag("bare_hours")
        self.minutes_past: Final = facts.words("minutes_past")
        self.minutes_to: Final = facts.words("minutes_to")
        self.halves: Final = facts.words("halves")
        self.quarters: Final = facts.words("quarters")
        self.time_nouns: Final = facts.words("time_nouns")
        self.time_markers: Final = facts.words("time_markers")
        self.since_markers: Final = facts.words("since_markers")
        self.duration_marker: Final = facts.word("duration_marker")
        self.duration_verbs: Final = facts.words("duration_verbs")

        # Names
        self.capitalised_nouns: Final = facts.flag("capitalised_nouns")
        self.titles: Final = facts.words("titles")
        self.place_nouns: Final = facts.words("place_nouns")
        self.greetings: Final = facts.words("greetings")
        self.personal_names: Final = facts.words("personal_names")
        self.feminine_names: Final = facts.pattern("feminine_names")
        self.name_articles: Final = facts.flag("name_articles")
        self.personal_articles: Final = facts.words("personal_articles")

        # Articles and determiners
        self.definite_articles: Final = facts.words("definite_articles")
        self.indefinite_articles: Final = facts.words("indefinite_articles")
        self.neuter_article: Final = facts.word("neuter_article")
        self.selective_adjectives: Final = facts.words("selective_adjectives")
        self.possessives: Final = facts.words("possessives")
        self.fused_possessives: Final = facts.words("fused_possessives")
        self.redundant_articles: Final = facts.flag("redundant_articles")
        self.partitive_articles: Final = facts.flag("partitive_articles")

        # Pronouns and clitics
        self.relatives: Final = facts.words("relatives")
        self.possessive_relatives: Final = facts.words("possessive_relatives")
        self.interrogatives: Final = facts.words("interrogatives")
        self.question_words: Final = facts.words("question_words")
        self.clitics: Final = facts.table("clitics")
        self.weak_pronouns: Final = facts.table("weak_pronouns")
        self.enclitics: Final = facts.words("enclitics")
        self.lost_before_enclitic: Final = facts.table("lost_before_enclitic")
        self.hyphenated_clitics: Final = facts.rows("hyphenated_clitics", [PATTERN, TEMPLATE])
        self.subject_clitics: Final = facts.words("subject_clitics")
        self.overt_subjects: Final = facts.flag("overt_subjects")
        self.expletives: Final = facts.words("expletives")
        self.existentials: Final = facts.table("existentials")

        # Negation
        self.negations: Final = facts.words("negations")
        self.half_negations: Final = facts.words("half_negations")
        self.negative_words: Final = facts.words("negative_words")
        self.negation_pairs: Final = facts.table("negation_pairs")
        self.empty_negation_markers: Final = facts.words("empty_negation_markers")
        self.restrictives: Final = facts.table("restrictives")

        # Auxiliaries
        self.copulas: Final = facts.words("copulas")
        self.state_copulas: Final = facts.words("state_copulas")
        self.perfect_auxiliaries: Final = facts.words("perfect_auxiliaries")
        self.progressive_auxiliaries: Final = facts.words("progressive_auxiliaries")
        self.passive_auxiliaries: Final = facts.words("passive_auxiliaries")
        self.future_auxiliaries: Final = facts.words("future_auxiliaries")
        self.past_auxiliaries: Final = facts.words("past_auxiliaries")
        self.perfect_is_past: Final = facts.flag("perfect_is_past")
        self.middle_verbs: Final = facts.words("middle_verbs")
        self.climbing_verbs: Final = facts.words("climbing_verbs")

        # Verbs and their arguments
        self.dative_marker: Final = facts.word("dative_marker")
        self.object_marker: Final = facts.word("object_marker")
        self.genitive_marker: Final = facts.word("genitive_marker")
        self.marker_verbs: Final = facts.words("marker_verbs")
        self.genitive_verbs: Final = facts.words("genitive_verbs")
        self.recipient_verbs: Final = facts.words("recipient_verbs")
        self.message_verbs: Final = facts.words("message_verbs")
        self.instruction_verbs: Final = facts.words("instruction_verbs")
        self.impersonal_verbs: Final = facts.words("impersonal_verbs")
        self.dative_verbs: Final = _listed(folder / "dative_verbs.txt")
        self.intransitive_verbs: Final = _listed(folder / "intransitive_verbs.txt")

        # Connectives and adverbials
        self.complementisers: Final = facts.words("complementisers")
        self.limiters: Final = facts.words("limiters")
        self.result_markers: Final = facts.words("result_markers")
        self.condition_marker: Final = facts.word("condition_marker")
        self.correlatives: Final = facts.table("correlatives")
        self.comparatives: Final = facts.words("comparatives")
        self.equatives: Final = facts.words("equatives")
        self.participial_markers: Final = facts.words("participial_markers")
        self.personal_infinitives: Final = facts.flag("personal_infinitives")
        self.manner_nouns: Final = facts.words("manner_nouns")
        self.focus_adverbs: Final = facts.words("focus_adverbs")
        self.adverb_ending: Final = facts.word("adverb_ending")

        # Verb-final languages
        self.verb_final: Final = facts.flag("verb_final")
        self.clause_commas: Final = facts.flag("clause_commas")
        self.infinitive_marker: Final = facts.word("infinitive_marker")
        self.genitive_ending: Final = facts.word("genitive_ending")
        self.measures: Final = facts.words("measures")
        self.pronominal_adverbs: Final = facts.table("pronominal_adverbs")
        self.passive_governors: Final = facts.words("passive_governors")

        # Languages drafted from a treebank
        self.trusted_parser: Final = facts.flag("trusted_parser")
        self.auxiliary_roles: Final = facts.choices("auxiliary_roles", AUXILIARY_ROLES)
        self.argument_markers: Final = facts.words("argument_markers")
        self.no_definite_article: Final = facts.flag("no_definite_article")
        self.no_indefinite_article: Final = facts.flag("no_indefinite_article")
        self.no_number: Final = facts.flag("no_number")
        self.no_tense: Final = facts.flag("no_tense")
        self.no_copula: Final = facts.flag("no_copula")
        self.head_final: Final = facts.flag("head_final")
        self.common_words: Final = facts.words("common_words")
        self.mistaken_for: Final = facts.words("mistaken_for")

        facts.refuse_unknown()
        self.fact_names: Final = facts.known

    def parts(self, word: str) -> list[str]:
        """The words that analysis will find in this one: *del*, *d'identité*, *all'estero*."""
        word = word.replace("’", "'")
        elided, apostrophe, rest = word.partition("'")
        if rest and elided + apostrophe in self.respellings:
            return self.parts(elided + apostrophe) + self.parts(rest)
        word = self.respellings.get(word, word) if word.islower() else word
        return self.contractions.get(word, word).split(" ")


def _listed(path: Path) -> frozenset[str]:
    rows = read_rows(path) if path.exists() else iter(())
    return frozenset([word for _, words in rows for word in words])
