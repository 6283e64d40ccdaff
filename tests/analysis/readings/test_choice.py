import pytest

from ghmt_dist.analysis.readings.choice import Readings


@pytest.fixture(scope="module")
def language(tiny):
    return tiny(
        "el D; de P; yo|1|Sing PRO; buen presto moderna AJ; casa cuesta trabajo moderna pago N;"
        "cuesta=costar|3|Sing presto=prestar|1|Sing trabajo=trabajar|1|Sing V;"
        "pago=pagar|1|Sing hable=hablar|3|Sing|Sub hable=hablar|1|Sing|Sub V",
        definite_articles="el",
        genitive_marker="de",
        clitics={"te": "Case=Dat|Person=2"},
    )


def changes(language, tree, runners_up=None):
    """Each reading that is not the tagger's."""
    parse = language.parse(tree, runners_up)
    tagged = map(language.vocabulary.word, parse.forms, parse.lemmas, parse.tags, parse.features)
    choice = Readings(language.language, language.vocabulary).choose(parse)
    pairs = zip(tagged, choice.words, strict=True)
    found = [old.lower + language.change(old, new) for old, new in pairs if old is not new]
    assert len(choice.changes()) == len(found)
    return " ".join(found)


@pytest.mark.parametrize(
    ("tree", "changed"),
    [
        ("te:iobj>presto presto", "presto=prestar/VERB|1|Sing"),
        ("el:det>cuesta cuesta=costar/VERB|3|Sing", "cuesta=cuesta/NOUN"),
        ("yo:nsubj>trabajo trabajo", "trabajo=trabajar/VERB|1|Sing"),
        ("yo:nsubj>hable hable", "hable|1"),
        ("el:det>cuesta cuesta", ""),
        # A sentence with a stop wants a verb, unless it reads as a heading.
        ("trabajo .", "trabajo=trabajar/VERB|1|Sing"),
        ("trabajo", ""),
        ("buen:amod>trabajo trabajo .", ""),
        ("pago de:case>casa casa:nmod>pago .", ""),
    ],
)
def test_context_chooses_among_the_dictionarys_readings(language, tree, changed):
    assert changes(language, tree) == changed


@pytest.mark.parametrize(
    ("tree", "runners_up", "changed"),
    [
        ("casa moderna/NOUN:nmod>casa", {"ADJ": 1}, "moderna/ADJ"),
        ("casa moderna/NOUN:nmod>casa", {"ADJ": 4}, ""),  # the tagger is too sure
        ("casa moderna/NOUN:nmod>casa", {"ADV": 0.5}, ""),  # the dictionary has no such word
        ("casa moderna/NOUN:nmod>casa", {"ADV": 0.5, "ADJ": 1}, "moderna/ADJ"),
        ("el:det>moderna moderna/NOUN", {"ADJ": 0}, ""),  # nothing objects to the first choice
    ],
)
def test_a_runner_up_wins_if_it_costs_less_than_the_objection(language, tree, runners_up, changed):
    assert changes(language, tree, {"moderna": runners_up}) == changed
