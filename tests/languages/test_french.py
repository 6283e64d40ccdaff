"""French's own constructions. Each pattern asks only for the point at issue."""

import re

import pytest

from ghmt_dist.analysis.readings.conjugation import conjugate_all
from ghmt_dist.shipped import LEXICONS
from ghmt_dist.translator import Translator

NEGATION = [
    ("Le magasin n'est pas toujours ouvert.", r"(is not|isn't) always open"),
    ("Je ne mange plus de viande.", r"^I no longer eat meat"),
    ("Nous n'avons que deux jours.", r"^We (only have|have only) two days"),
    ("Personne n'est venu.", r"^(Nobody|No one) (came|has come)"),
    ("Il a décidé de ne pas venir.", r"decided not to come"),
]
PRONOUNS = [
    ("Il y a des enfants dans la rue.", r"^There are children"),
    ("Il n'y a pas de problème.", r"^There (is no|is not a|isn't a) problem"),
    ("Il est parti il y a deux ans.", r"left two years ago"),
    ("Il faut partir.", r"^It is necessary to"),
    ("« C'est vrai », a-t-il déclaré.", r"true,\" he (said|declared|stated)"),
    ("Avez-vous vu le film ?", r"^(Did you see|Have you seen) the (film|movie)\?$"),
    ("Qu'est-ce que tu veux ?", r"^What do you want\?$"),
    ("Donnez-moi le livre.", r"^Give (me the book|the book to me)"),
    ("Nous nous sommes levés tôt.", r"^We (got up|rose) early"),
    ("L'homme dont la fille est malade travaille ici.", r"man whose (daughter|girl) is"),
]
ARTICLES = [
    ("Nous avons acheté du pain et des pommes.", r"bought bread and apples"),
    ("Il est né dans les années 1980.", r"born in (the )?1980s\."),
    ("Nous parlons du pain.", r"(of|about) (the )?bread"),
    ("C'est la ville la plus grande du pays.", r"the (largest|biggest|greatest) (city|town)"),
    ("Cette fois-ci, il est là-bas.", r"^This time,? (he|it) is there"),
    ("L’école d’aujourd’hui vit à l’étranger.", r"school.* abroad"),
]
VERBS = [
    ("Elle est arrivée hier.", r"^(She|It) (arrived|came) yesterday"),
    ("La ville a été détruite.", r"(was|has been) destroyed"),
    ("Il a quitté la salle en chantant.", r"(room|hall) (by |while |in )?singing"),
]


@pytest.fixture(scope="module")
def french():
    return Translator("fr")


@pytest.mark.parametrize(("source", "pattern"), NEGATION + PRONOUNS + ARTICLES + VERBS)
def test_construction(french, source, pattern):
    [result] = french.translate([source])
    assert result.status == "ok", result.reason
    assert re.search(pattern, result.text)


@pytest.mark.parametrize("term", ["salle d'étude", "salle d’étude"])
def test_glossary_term_with_an_elision(french, term):
    settings = french.settings.updated({"glossary": {term: "prep room"}})
    [result] = french.with_settings(settings).translate(["Les salles d’étude sont fermées."])
    assert "prep rooms" in result.text.lower()


@pytest.mark.parametrize(
    ("lemma", "forms"),
    [
        ("manger", "mange mangeons mangeait mangèrent mangées"),
        ("appeler", "appelle appelons appellera"),
        ("finir", "finit finissent fini"),
        ("partir", "pars part partent parti"),
        ("devenir", "devient deviennent devint deviendra devenue"),
        ("recevoir", "reçoit recevons reçut reçu recevra"),
        ("comprendre", "comprend comprennent comprenait comprit comprises"),
        ("atteindre", "atteint atteignent atteignit"),
        ("faire", "fait faites font fit fera fasse"),
    ],
)
def test_conjugation(lemma, forms):
    assert set(forms.split()) <= set(conjugate_all(LEXICONS / "fr", [lemma]))
