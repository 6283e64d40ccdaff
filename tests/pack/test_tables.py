"""What the default pack knows."""

import kenlm
import pytest

from ghmt_dist.pack.english_text import detokenised, split_sentences
from ghmt_dist.pack.languages import shipped_language, shipped_languages
from ghmt_dist.pack.parts import pack_parts
from ghmt_dist.ranking.tokens import lm_tokens
from ghmt_dist.tables import Table


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("It’s John's dogs' “bone”.", "it is john 's dogs ' \" bone \" ."),
        ("I can't, won't and don't", "i can not , will not and do not"),
        ("He's been well-known—in the U.S. too…", "he has been well-known - in the u.s. too ..."),
        ("1 of 12 in 1999: 1,500.25% 3rd", "<one> of <day> in <year> : <number> % <ordinal>"),
        ("Mr. O'Brien", "mr. o'brien"),
        ("'s", "'s"),
    ],
)
def test_the_models_words(text, tokens):
    assert lm_tokens(text) == tokens.split()


def test_a_users_model_may_keep_case_contractions_and_digits():
    assert lm_tokens("I don't see 12.", True, normalised=False) == ["I", "don't", "see", "12", "."]


@pytest.mark.parametrize(
    ("tokens", "text"),
    [
        ("` I do n't know , ' said Ann 's son .", "“I don't know,” said Ann's son."),
        ("The girls ' coats ( red ) cost $ 5 .", "The girls' coats (red) cost $5."),
        ('He said " no " .', "He said “no”."),
    ],
)
def test_tokenised_corpora_become_running_text(tokens, text):
    assert detokenised(tokens.split()) == text


def test_speeches_become_sentences():
    found = split_sentences("Mr. J. Smith came. [Applause] Did he? Yes.")
    assert list(found) == ["Mr. J. Smith came.", "Did he?", "Yes."]


@pytest.mark.parametrize(
    ("table", "key", "value"),
    [
        ("english/inflections", "eat V", "eats ate eaten eating"),
        ("english/inflections", "child N", "children"),
        ("english/inflections", "information N", "information"),
        ("english/inflections", "good AJ", "better best"),
        ("english/inflections", "modern AJ", ""),
        ("english/words", "tuesday", "Tuesday 4.6 a"),
        ("english/words", "hour", "hour 5.2 an"),
        ("english/words", "federal", "federal 5.1 a"),
        ("english/words", "european", "European 5.1 a"),
        ("english/nouns", "teacher", "person"),
        ("english/nouns", "person", "person"),
        ("omw/lemmas", "casas", "casa"),
    ],
)
def test_tables(pack, table, key, value):
    assert Table(pack.root / f"{table}.lmdb").get(key) == value


@pytest.mark.parametrize(
    ("key", "first"),
    [("comer V", "eat"), ("desarrollo N", "development"), ("alemania PN", "Germany")],
)
def test_omw_puts_the_usual_gloss_first(pack, key, first):
    assert Table(pack.root / "omw/glosses.lmdb").get(key).startswith(f"{first}|")


@pytest.mark.parametrize(
    ("better", "worse"),
    [
        ("She lives in a big house.", "She lives in a house big."),
        ("It depends on the weather.", "It depends of the weather."),
        ("They met in 1994.", "They met at 1994."),
        ("He bought a trombone.", "He bought a trombulator."),
    ],
)
def test_the_model_prefers_english(pack, better, worse):
    model = kenlm.Model(str(pack.root / "lm/model.bin"))
    assert model.score(" ".join(lm_tokens(better))) > model.score(" ".join(lm_tokens(worse)))


def test_all_languages_share_the_english_half():
    keys = [{p.key for p in pack_parts(shipped_language(code))} for code in shipped_languages()]
    shared = {key.partition("-")[0] for key in set.intersection(*keys)}
    assert len(keys) > 1
    assert shared >= {"lm", "english", "structural", "vectors", "verbs", "catvar"}
