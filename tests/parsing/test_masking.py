import re

import pytest

from ghmt_dist.parsing.masking import Mask
from ghmt_dist.parsing.parse import Parse


def chained(text, pattern):
    """A parse whose tokens are the pattern's matches, each the dependent of the one before."""
    parse = Parse(text)
    for row, found in enumerate(re.finditer(pattern, text)):
        parse.add_row(found[0], found.start(), found[0], "X", "", row - 1, "dep")
    return parse


def test_a_stand_in_that_the_tokenizer_cuts_is_one_span():
    mask = Mask("ver {a} y 2,5 % <b>hoy", {})
    parse = mask.restore(chained(mask.shown, r"[a-z]+|\S"))
    assert parse.forms == ["ver", "{a}", "y", "2,5 %", "<b>", "hoy"]
    assert parse.heads == [-1, 0, 1, 2, -1, 3]
    assert parse.starts == [0, 4, 8, 10, 16, 19]


def test_an_elided_word_is_shown_in_full_before_a_span():
    mask = Mask("hausse d’1,5 %", {"d'": "de"})
    assert mask.shown == "hausse de 25"
    assert mask.restore(chained(mask.shown, r"\S+")).forms == ["hausse", "d’", "1,5 %"]


@pytest.mark.parametrize(
    ("language", "source", "expected"),
    [
        ("fr", "Une hausse d'1,5 % est prévue.", " of 1.5% "),
        ("fr", "Une hausse d’1,5 million d'euros est prévue.", " of 1.5 million euros "),
        ("fr", "Il a acheté l'A380 d'{nom}.", "the A380 of {nom}."),
        ("fr", "Il parle d'<b>amour</b>.", " <b>love</b>."),
        ("fr", "Voici l'adresse d'ana.o'neill@x.example.", " of ana.o'neill@x.example."),
        ("it", "Il tasso è sceso dell'8,5%.", " 8.5%."),
        ("ca", "Va comprar l'A380.", "the A380."),
    ],
)
def test_no_stand_in_reaches_the_english(english, language, source, expected):
    assert expected in english(source, language)
