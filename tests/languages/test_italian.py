"""Italian's own constructions. Each pattern asks only for the point at issue."""

import re

import pytest

from ghmt_dist.analysis.readings.conjugation import conjugate_all
from ghmt_dist.shipped import LEXICONS
from ghmt_dist.translator import Translator

VERBS = [
    ("C'è un problema.", r"^There is a problem"),
    ("Ci sono molti bambini.", r"^There are (many|a lot of) children"),
    ("Il treno è partito due ore fa.", r"train left two hours ago"),
    ("I prezzi sono aumentati.", r"[Pp]rices (have )?(increased|rose|risen)"),
    ("La città è stata distrutta dall'esercito.", r"(was|has been) destroyed by the army"),
    ("Il libro viene letto da tutti.", r"book is read by"),
    ("Sta leggendo un libro.", r"is reading a book"),
    ("Non mangio più carne.", r"^I no longer eat meat"),
]
CLITICS = [
    ("Voglio vederlo domani.", r"^I want to see (him|it) tomorrow"),
    ("Mi sono alzato presto.", r"^I (soon )?(got up|rose)"),
    ("Si tratta di un problema.", r"^It('s| is) a problem"),
]
ARTICLES = [
    ("La mia casa è grande.", r"^My (house|home) is"),
    ("Ho comprato del pane e dei libri.", r"bought bread and books"),
    ("Negli anni '60 è tornato con loro.", r"^In (the )?60s,? .* with them"),
    ("La guerra finì nel 1945.", r"in 1945"),
    ("Le città sono grandi.", r"([Cc]ities|[Tt]owns) are"),
    ("Mio fratello vive all’estero.", r"(lives|living) abroad"),
]


@pytest.fixture(scope="module")
def italian():
    return Translator("it")


@pytest.mark.parametrize(("source", "pattern"), VERBS + CLITICS + ARTICLES)
def test_construction(italian, source, pattern):
    [result] = italian.translate([source])
    assert result.status == "ok", result.reason
    assert re.search(pattern, result.text)


@pytest.mark.parametrize(
    ("lemma", "forms"),
    [
        ("cercare", "cerca cerchi cercherà cercarono"),
        ("mangiare", "mangi mangiamo mangerò"),
        ("finire", "finisce finiscono finì"),
        ("partire", "parte partono"),
        ("ottenere", "ottiene ottengono ottenne otterrà ottenuto"),
        ("prendere", "prese presero preso"),
        ("produrre", "produce produsse produrrà prodotte"),
        ("scegliere", "scelgo sceglie scelse scelto"),
        ("vedere", "vidi vide vedrà visto"),
        ("valere", "valgono valse valso"),
        ("fare", "fa fanno faceva fece farà fatto far"),
    ],
)
def test_conjugation(lemma, forms):
    assert set(forms.split()) <= set(conjugate_all(LEXICONS / "it", [lemma]))
