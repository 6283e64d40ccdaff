import pytest

from ghmt_dist.analysis.readings.retokenising import retokenised


@pytest.fixture(scope="module")
def language(tiny):
    return tiny("d P; el D; mar sr N", contractions={"del": "de el"}, abbreviations="sr")


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("d:case>mar ~el:det>mar mar", "del=d:case>mar mar"),
        ("d:case>el ~el:det>mar mar", "del=d:det>mar mar"),
        ("Sr ~.:punct>Sr Ruiz:flat>.", "Sr.=sr/NOUN Ruiz:flat>Sr."),
        ("2008.:nmod>mar mar", "2008=2008.:nmod>mar ~. mar"),
        ("mar 3.:nmod>mar", "mar 3=3.:nmod>mar ~."),
    ],
)
def test_tokens_are_joined_or_parted(language, before, after):
    assert retokenised(language.parse(before), language.language) == language.parse(after)


@pytest.mark.parametrize("tree", ["d:case>mar el:det>mar mar", "mar ~.", "sr .", "3.:amod>mar mar"])
def test_sound_tokens_stay(language, tree):
    parse = language.parse(tree)
    assert retokenised(parse, language.language) is parse


def test_runners_up_stay_with_their_words(language):
    parse = language.parse("d:case>mar ~el:det>mar mar", {"mar": {"VERB|Inf": 2, "ADJ": 5}})
    mended = retokenised(parse, language.language)
    assert mended.other_labels(0) == []
    assert mended.other_labels(1) == [("VERB", "VerbForm=Inf", 2.25), ("ADJ", "", 5.25)]


def test_an_elided_conjunction_is_told_by_the_next_word(tiny):
    french = tiny("se il PRO; si C; pleut lave V", elided_conjunctions={"s'il": "si"})
    mended = retokenised(french.parse("S'/PRON:obj>pleut ~il:nsubj>pleut pleut"), french.language)
    assert (mended.forms[0], mended.tags[0], mended.relations[0]) == ("Si", "SCONJ", "mark")
    reflexive = french.parse("il:nsubj>lave s'/PRON:obj>lave ~lave")
    assert retokenised(reflexive, french.language) is reflexive
