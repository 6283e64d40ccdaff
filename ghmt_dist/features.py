"""The ranker's features, each with its meaning. A path's score is their weighted sum.

lm/weights.toml holds a weight for each. `explain`, `tune` and docs/features.md follow this list.
"""

from collections.abc import Mapping
from typing import Final

from ghmt_dist.settings import read_toml, unknown_name
from ghmt_dist.shipped import LM

_KINDS_OF_WORD: Final = {
    "noun": "a noun or name",
    "verb": "a verb",
    "adjective": "an adjective",
    "adverb": "an adverb",
    "preposition": "a preposition",
    "conjunction": "a conjunction",
    "pronoun": "a pronoun",
    "other": "any other word",
}
_PRIORS: Final = {
    "rank": "log2(1 + place in its entry) of the gloss of {}",
    "rare": "The gloss of {} is listed as rare",
}

TOPICS: Final[dict[str, dict[str, str]]] = {
    "The language model": {
        "lm": "The log10 probability of the words",
        "unigram": "The log10 probability of the same words out of context",
        "words": "The number of words",
    },
    "The neural model, if `neural_model` names one": {
        "neural": "Its log10 probability of the words",
        "neural_words": "The number of words, which offsets its liking for fewer",
    },
    "Our dictionary": {
        **{
            f"{kind}_{prior}": meaning.format(described)
            for kind, described in _KINDS_OF_WORD.items()
            for prior, meaning in _PRIORS.items()
        },
        "silent": "A word's gloss is to say nothing",
        "kept_as_name": "A capitalised word that the dictionary has is copied as a name",
        "user_gloss": "The gloss is from your own dictionary (`--dictionary`)",
    },
    "The Open Multilingual Wordnet": {
        "omw_rank": "log2(1 + place among the word's glosses)",
        "omw_agreement": "The log10 evidence for the pair of words, against the best pair's",
        "omw_reverse": "The log10 share of the English word's uses that have the sense",
        "omw_likeness": "How alike the two words are spelt",
        "omw_frequency": "How alike the two words are in frequency",
    },
    "Exerge": {
        "structural": "The log10 gain of head-dependent bigrams",
        "noun_context": "How much better than a noun's first gloss this one suits the other words",
        "other_context": "The same, for a verb, an adjective or an adverb",
        "out_of_context": "How much worse than a word's first gloss this one suits the other words",
        "frame": "How much worse a verb's grid fits the dependents than the best gloss's",
        "governed": "A head governs the preposition",
        "sure_preposition": "Its log10 odds against the source's, by our own grid for the verb",
        "verb_preposition": "The same by the corpus, for a verb or an adjective",
        "noun_preposition": "The same by the corpus, for a noun",
        "stray_dative": "A verb without an object leaves a dative with no role",
        "catvar": "The log10 confidence in a categorial variant",
        "idiom": "How much commoner the variant is than the light verb with its noun",
        "bare_noun": "The noun that a variant replaces is singular and has no article",
        "manner": "A manner or means becomes the verb or an adverb",
        "age": "*Have* with a count of years becomes *be … old*",
        "negated_object": "A negation moves from the verb to its object: *has no money*",
        "action_as_verb": "A noun of action becomes a verb: *to protect water*",
        "noun_as_adjective": "An *of* phrase becomes an adjective: *economic growth*",
        "name_as_adjective": "The same, with a name: *the Peruvian army*",
        "clause_as_gerund": "An active relative clause becomes a participle: *living here*",
        "clause_as_participle": "A passive one does: *built in 1900*",
        "clause_as_phrase": "One with *be* or *have* becomes a phrase: *with two doors*",
        "clause_as_infinitive": "A subjunctive clause becomes an infinitive: *for Ana to go*",
        "adverb_as_verb": "An adverb becomes an auxiliary: *is likely to rise*",
        "restructuring": "A verb becomes its complement's auxiliary or adverb",
        "relinking": "A dependent takes another place or preposition",
        "nn_conflation": "One word says a light verb and its dependent",
        "nr_conflation": "One word says a word and its preposition",
        "nn_inflation": "A light verb and a noun or adjective say one verb",
        "nr_inflation": "A verb and a preposition say one verb",
    },
    "A second reading of a clause": {
        "other_tense": "A form that is both present and past is not what the tagger said",
        "past_with_its_time": "And it is past, beside a past time or another past verb",
        "present_with_past_time": "And it is present, beside those",
        "order_as_statement": "A short sentence that opens like an order is a statement",
        "state_as_statement": "The same, with a verb that nobody can be told to do: *cost*",
        "thing_as_object": "A thing after the verb is its object, and not its subject",
        "thing_given": "The same, with a dative and a verb of giving, or for *nothing*",
        "thing_as_subject": "A thing after a verb such as *begin* is its subject",
        "person_as_subject": "A person after the verb is its subject, and not its object",
        "person_in_relative": "The same, in a relative clause",
        "causative_subject": "The noun after *make* and an infinitive acts: *made the price fall*",
        "causative_passive": "It is acted on: *had the car repaired*",
        "impersonal_subject": "A reflexive passive has people in general as its subject",
        "person_as_patient": "A reflexive with a person as its object is a passive",
        "person_acts_on_self": "A person's reflexive verb is no passive",
        "each_other": "A plural reflexive is reciprocal",
        "mutual_verb": "The same, with a verb that people often do to each other",
        "mishap": "A reflexive's dative is the one who has a mishap: *I lost the keys*",
        "phrase_of_noun": "A phrase that an adjective does not govern is its noun's",
        "genitive_of_noun": "A participle's *of* phrase is its noun's",
        "phrase_of_adjective": "A noun's phrase is that of the adjective that governs it",
    },
    "Dropping the source's definite article": {
        "plural_without_the": "From a plural",
        "restricted_plural_without_the": "From a plural that a phrase or clause restricts",
        "mass_without_the": "From a mass or abstract noun",
        "restricted_mass_without_the": "From such a noun that a phrase or clause restricts",
        "conjunct_without_the": "From a later conjunct",
        "singular_without_the": "From any other noun",
        "label_without_the": "From a noun with a number, *last* or *next*: *page 4*",
        "all_without_the": "After *all*",
        "name_without_the": "From a name",
        "listed_name_without_the": "From a name that the dictionary has",
        "episodic_without_the": "And the clause tells of one occasion",
        "subject_without_the": "And the noun is a subject",
        "of_without_the": "And the noun follows *of*",
        "oblique_without_the": "And the noun follows another preposition",
        "person_without_the": "And the noun is a person",
        "modified_without_the": "And the noun has an adjective",
        "bare_odds": "The log10 odds that English has this noun without it, against other nouns",
    },
    "Other articles": {
        "mass_without_a": "The indefinite article is dropped from a mass noun or a plural",
        "one_for_a": "The indefinite article is *one*",
        "a_added": "*A* is added",
        "a_added_to_predicate": "*A* is added to a predicate",
        "a_added_odds": "The log10 odds that English has this noun with it, against other nouns",
        "the_added": "*The* is added to a singular",
        "the_added_to_plural": "*The* is added to a plural or a mass noun",
        "the_added_odds": "The log10 odds that English has this noun with it, against other nouns",
        "day_without_on": "A day that tells when has no *on*",
    },
    "What the source language does not mark": {
        "unmarked_the": "*The* before a singular",
        "unmarked_the_plural": "*The* before a plural or a mass noun",
        "unmarked_bare_odds": "The English noun's odds of standing bare, where it is left so",
        "unmarked_a_odds": "Its odds of taking *a*, where it gets one",
        "unmarked_a": "*A* or *an*",
        "unmarked_bare_singular": "No article before a singular that can be counted",
        "unmarked_plural": "A noun is made plural",
        "unmarked_past": "A verb is put in the past",
        "unmarked_state_as_past": "The same, for *be*, a modal or a verb of state",
    },
    "Noun phrases": {
        "compound": "An *of* phrase becomes a compound's first part: *tax reform*",
        "compound_of_plural": "The same, of a plural",
        "compound_of_definite": "The same, of a noun with an article",
        "compound_of_name": "The same, of a name",
        "compound_of_title": "The same, of a capitalised noun",
        "long_compound": "A compound's first part has dependents",
        "possessive_of_name": "An *of* phrase with a person's name becomes a possessive",
        "possessive_of_person": "The same, with a noun for a person",
        "possessive_of_thing": "The same, with a place, group or animal",
        "name_first": "An apposition goes before its noun: *the Ebro river*",
        "participle_first": "A participle goes before its noun",
        "one_added": "An adjective that stands for a noun takes *one* or *thing*",
        "thing_added": "A neuter one takes *thing*, as a subject or predicate",
        "marker_not_repeated": "A conjunct does without the first one's preposition",
        "dollar_sign": "*Dollars* is written *$*",
    },
    "A pronoun other than the likeliest": {
        "unlikely_pronoun": "For a dropped subject that has an antecedent",
        "pronoun_not_subject": "The same, if that is a subject in the same sentence",
        "guessed_pronoun": "For a dropped subject that has none",
        "inner_pronoun": "The same, in a subordinate clause",
        "state_pronoun": "The same, of a copula or a passive",
        "polite_pronoun": "*You* for *they*, in a question",
        "pronoun_not_feminine": "For an antecedent that is a woman",
        "unlikely_possessive": "For a possessive",
        "unlikely_relative": "For a relative pronoun",
        "participant_pronoun": "And it is *I*, *you* or *your*, which the language model favours",
        "subject_repeated": "A coordinated verb repeats its subject",
    },
    "Verb groups": {
        "progressive": "A simple tense becomes progressive",
        "perfect_as_past": "A perfect becomes a simple past",
        "subjunctive_as_will": "A subjunctive takes *will*",
        "subjunctive_as_would": "A subjunctive takes *would*",
        "subjunctive_as_base": "A subjunctive stays one: *that it be*",
        "reflexive_as_active": "A reflexive passive is active: *the door opened*",
        "transitive_as_active": "The same, with a verb that seldom allows it",
        "pronominal_as_passive": "A pronominal verb is passive: *the door was opened*",
        "inverted_as_passive": "The same, with the subject after the verb in the source",
        "reflexive_unsaid": "A reflexive pronoun is left out",
    },
    "Complements": {
        "infinitive_as_gerund": "An infinitive becomes a gerund",
        "infinitive_bare": "An infinitive has no *to*",
        "conjunct_as_gerund": "A coordinated infinitive becomes a gerund",
        "conjunct_bare": "A coordinated infinitive has no *to*",
        "dative_for": "A dative takes *for*",
        "dative_bare": "A lone dative has no preposition",
        "dative_as_object": "The same, with a verb that takes a person as its object",
        "dative_shifted": "A dative goes before the object: *gave Ana the book*",
        "pronoun_shifted": "The same, for a pronoun",
    },
    "A subject that stays after its verb": {
        "speaker_last": "After a verb of saying: *said Ana*",
        "long_speaker_last": "The same, if it has five words or more",
        "subject_after_place": "After a place and *be*: *among them is Ana*",
    },
    "The comma after an opening phrase": {
        "comma_added": "It is added after a short phrase",
        "comma_after_clause": "It is added after a clause or a long phrase",
        "comma_for_inversion": "It is added where the source put the verb before its subject",
        "comma_dropped": "The source's is dropped",
    },
}
FEATURES: Final = {name: meaning for topic in TOPICS.values() for name, meaning in topic.items()}


def feature_weights(changes: Mapping[str, float]) -> dict[str, float]:
    """The tuned weights in the order of the features, with some changed."""
    for name in changes:
        if name not in FEATURES:
            raise unknown_name("feature", name, FEATURES)
    weights = read_toml(LM / "weights.toml")["settings"]["weights"]
    # In the whole table of weights that 0.1.0 wrote, `pronoun_rare` stood for both features.
    if "lm" in changes and "pronoun_rare" in changes:
        weights["participant_pronoun"] = changes["pronoun_rare"]
    return {name: float(changes.get(name, weights[name])) for name in FEATURES}
