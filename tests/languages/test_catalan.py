"""Catalan's own constructions. Each pattern asks only for the point at issue."""

import re

import pytest

from ghmt_dist.analysis.readings.conjugation import conjugate_all
from ghmt_dist.shipped import LEXICONS
from ghmt_dist.translator import Translator

PAST = [
    ("El president va visitar la ciutat.", r"president visited the (city|town)"),
    ("Ens van veure al mercat.", r"^They saw us (in|at|on) the market"),
    ("Els nens van ser ajudats pels mestres.", r"[Cc]hildren were helped by (the )?teachers"),
    ("No vam poder dormir.", r"^We (could|were)( not|n't) (able to )?sleep"),
    ("Ella va a l'escola.", r"^She (goes|is going) to (the )?school"),
]
SMALL_WORDS = [
    ("L’home del barri treballa.", r"^The (man (of|from|in) the \w+|\w+('s)? man) (works|is)"),
    ("Vaig comprar l'iPhone.", r"^I bought (the )?iPhone"),
    ("Vol veure-la demà.", r"wants to see (her|it) tomorrow"),
    ("Digues-me la veritat.", r"^Tell me the truth"),
    ("No en tinc cap.", r"^I (have none|(do not|don't) have any)"),
    ("No ho sé pas.", r"^I (do not|don't) know( it)?\.$"),
    ("Hi ha molts problemes.", r"^There are (many|a lot of) problems"),
    ("Pot haver-hi problemes.", r"^There (can|may) be problems"),
]
PHRASES = [
    ("La meva mare viu a Alemanya.", r"^My mother (lives|is living) in Germany"),
    ("En Joan va comprar un cotxe.", r"^Joan bought a car"),
    ("Hi va haver una guerra l'any 1714.", r"^There was a war in 1714"),
    ("Va ser el 60è gol.", r"the 60th goal"),
    ("Treballo perquè els meus fills estudiïn.", r"so that my children|for my children to"),
    ("On vius?", r"^Where do you live\?"),
]
FORMS = {
    "servir": "serveix serveixen servim servit",
    "sortir": "surt surten sortim",
    "prendre": "prenc pren prenia prengui pres preses",
    "escriure": "escric escriu escrivim escrivia escrit",
    "tenir": "tinc té tindrà tingut tingués",
    "conduir": "condueix conduïa conduït",
    "començar": "comença comencen comenci",
    "instal·lar": "instal·la instal·lat",
}


@pytest.fixture(scope="module")
def catalan():
    return Translator("ca")


@pytest.mark.parametrize(("source", "pattern"), PAST + SMALL_WORDS + PHRASES)
def test_construction(catalan, source, pattern):
    (translation,) = catalan.translate([source])
    assert translation.status != "fallback"
    assert re.search(pattern, translation.text), translation.text


@pytest.mark.parametrize(("verb", "forms"), FORMS.items())
def test_irregular_forms(verb, forms):
    assert set(forms.split()) <= set(conjugate_all(LEXICONS / "ca", [verb]))
