"""A tiny treebank of Hindi, model-labelled: verb-final, with postpositions and no capitals."""

import random

import pytest

from ghmt_dist.drafting.treebank import as_tree
from ghmt_dist.parsing.conllu import read_conllu

AGENTS = ["आदमी", "शेर", "राजा", "किसान", "हाथी"]
THINGS = ["घर", "फल", "पत्र", "फूल", "पत्थर"]
PLACES = ["शहर", "जंगल", "गाँव", "देश"]
VERBS = ["देख", "खरीद", "बेच", "लिख"]
ADJECTIVES = ["सुंदर", "लाल", "सफेद"]
NOUN = "NOUN Case=Nom|Number=Sing"
OBLIQUE = "NOUN Case=Acc|Number=Sing"
IS = "है है AUX Mood=Ind|Number=Sing|Person=3|Tense=Pres|VerbForm=Fin"


def clause(choose):
    """Words as `form lemma tag features relation head`, with a name for the word and its head."""
    agent, thing, place, verb = map(choose, (AGENTS, THINGS, PLACES, VERBS))
    is_past, adjective = choose([True, False]), choose(ADJECTIVES)
    words = [("subject", f"{agent} {agent} {NOUN} nsubj verb")]
    if choose(range(5)) == 0:
        return [
            *words,
            ("verb", f"{adjective} {adjective} ADJ _ root _"),
            ("copula", f"{IS} cop verb"),
        ]
    if is_past and choose([True, False, False]):
        words = [("subject", "उस वह PRON Number=Sing|Person=3|PronType=Prs nsubj verb")]
    words += [("agent", "ने ने ADP _ case subject")] * is_past
    if choose([True, False]):
        words += [("place", f"{place} {place} {OBLIQUE} obl verb"), ("in", "में में ADP _ case place")]
    if choose([True, False]):
        owner = choose([*AGENTS, "लंदन"])
        tag = OBLIQUE if owner in AGENTS else "PROPN Case=Acc|Number=Sing"
        words += [("owner", f"{owner} {owner} {tag} nmod thing"), ("of", "का का ADP _ case owner")]
    elif choose([True, False]):
        words += [("adjective", f"{adjective} {adjective} ADJ _ amod thing")]
    words += [("thing", f"{thing} {thing} {NOUN} obj verb")]
    words += [("not", "नहीं नहीं PART Polarity=Neg advmod verb")] * choose([True, False, False])
    if is_past:
        return [*words, ("verb", f"{verb}ा {verb}ना VERB Aspect=Perf|VerbForm=Part root _")]
    participle = f"{verb}ता {verb}ना VERB Aspect=Imp|VerbForm=Part root _"
    return [*words, ("verb", participle), ("is", f"{IS} aux verb")]


def block(words):
    words = [*words, ("stop", "। । PUNCT _ punct verb")]
    numbers = {name: number for number, (name, _) in enumerate(words, 1)}
    lines = ["# text_en = The zebra is a comment."]
    for number, (name, text) in enumerate(words, 1):
        form, lemma, tag, features, relation, head = text.split()
        if form == "उस":
            lines.append("\t".join([f"{number}-{number + 1}", "उसने", *"_" * 8]))
        misc = "SpaceAfter=No" if number == len(words) - 1 else "_"
        cells = [number, form, lemma, tag, "_", features, numbers.get(head, 0), relation, "_", misc]
        lines.append("\t".join(map(str, cells)))
        if name == "thing":
            lines.append("\t".join([f"{number}.1", *"_" * 9]))
    return "\n".join(lines) + "\n\n"


@pytest.fixture(scope="session")
def hindi():
    choose = random.Random(1).choice
    return "".join(dict.fromkeys(block(clause(choose)) for _ in range(130)))


@pytest.fixture(scope="session")
def trees_of():
    """Flat trees for sentences such as `do=de+o mar`, where `~` stands for no space."""

    def rows(sentence):
        number = 0
        for token in sentence.replace("~", "~ ").split():
            misc = "SpaceAfter=No" if token.endswith("~") else "_"
            written, _, parts = token.rstrip("~").partition("=")
            words = parts.split("+") if parts else [written]
            if parts:
                yield f"{number + 1}-{number + len(words)}\t{written}" + "\t_" * 7 + f"\t{misc}"
            for word in words:
                number += 1
                yield f"{number}\t{word}\t_\tNOUN\t_\t_\t{int(number > 1)}\tnmod\t_\t{misc}"
        yield ""

    def trees(*sentences):
        return [as_tree(parse) for s in sentences for parse in read_conllu(rows(s))]

    return trees
