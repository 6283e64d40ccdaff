"""Portuguese's own constructions. Each pattern asks only for the point at issue."""

import re

import pytest

from ghmt_dist.analysis.readings.conjugation import conjugate_all
from ghmt_dist.shipped import LEXICONS
from ghmt_dist.translator import Translator

FUSED_WORDS = [
    ("O livro está na mesa.", r"book is (on|at) the table"),
    ("Ele nos viu nos Estados Unidos.", r"saw us in the United States"),
    ("Ela mora nesta casa.", r"lives (in|at) this (house|home)"),
    ("Eu gosto dela.", r"^I like (her|it)\.$"),
    ("O carro dela é novo.", r"^Her car is new"),
    ("Diga-me a verdade.", r"^Tell me the truth"),
    ("Ele quer vê-la amanhã.", r"wants to see (her|it) tomorrow"),
    ("Dir-se-ia que é fácil.", r"would be said"),
    ("Ele tornou-se presidente.", r"became (the |a )?[pP]resident"),
    ("Vendem-se casas.", r"(Houses|Homes) are (being )?sold"),
]
VERBS = [
    ("Quando ela chegar, vamos comer.", r"^When she (arrives|comes),? we"),
    ("Depois de os alunos saírem, o professor fechou a porta.", r"^After (the )?students left"),
    ("Ele correu para se proteger.", r"ran (in order )?to protect"),
    ("Estou a ler um livro.", r"^I( am|'m) reading a book"),
    ("Eles dizem que isso pode ajudar.", r"(this|that|it) (can|may|is able to) help"),
    ("Há muitos problemas.", r"^There are (many|a lot of) problems"),
    ("Ele chegou há dois anos.", r"two years ago"),
    ("Moro aqui há dez anos.", r"for ten years"),
    ("Ele fazia parte do grupo.", r"^He (was|used to be) part of the group"),
]
PHRASES = [
    ("A minha mãe trabalha no Brasil.", r"^My mother (works|is working) in Brazil"),
    ("A Maria comprou pães.", r"^Maria bought (the )?bread"),
    ("A empresa ganhou dois milhões de euros.", r"two million euros"),
    ("Ele nasceu no dia 3 de maio de 1990.", r"born on (3 May|May 3,) 1990"),
    ("Eles reagiram de forma violenta.", r"reacted violently|violently reacted"),
    ("Onde você mora?", r"^Where do you live\?"),
    ("Quem são eles?", r"^Who are they\?"),
]
FORMS = {
    "pôr": "ponho põe pôs puseram punha posto pondo",
    "manter": "mantém mantêm manteve mantinha mantenha mantiver",
    "fazer": "faço faz fez fizeram fará feito fazia",
    "vir": "vem vêm veio vieram vinha vindo",
    "seguir": "sigo segue siga",
    "construir": "constrói construíram construído construiu",
    "ficar": "fiquei fique ficámos ficarem",
}


@pytest.fixture(scope="module")
def portuguese():
    return Translator("pt")


@pytest.mark.parametrize(("source", "pattern"), FUSED_WORDS + VERBS + PHRASES)
def test_construction(portuguese, source, pattern):
    (translation,) = portuguese.translate([source])
    assert translation.status != "fallback"
    assert re.search(pattern, translation.text), translation.text


@pytest.mark.parametrize(("verb", "forms"), FORMS.items())
def test_irregular_forms(verb, forms):
    assert set(forms.split()) <= set(conjugate_all(LEXICONS / "pt", [verb]))
