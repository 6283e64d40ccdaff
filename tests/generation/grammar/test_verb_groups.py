"""Tense, aspect, mood, voice and negation."""

import re

import pytest


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("Los niños están jugando en el jardín.", "hildren are playing in the garden"),
        ("Mi hermana llegará mañana.", "^My sister will (arrive|come) tomorrow"),
        ("Ellos habían comido.", r"^They had eaten\.$"),
        (
            "La ley ha sido aprobada por el parlamento.",
            "law (has been|was) (passed|approved|adopted) by",
        ),
        (
            "Si tuviéramos dinero, compraríamos un coche.",
            r"^If we had money, we would buy a car\.$",
        ),
    ],
)
def test_tense_and_aspect(english, source, expected):
    assert re.search(expected, english(source))


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("Ella no puede venir.", r"^She cannot come\.$"),
        ("Ellos podrían haber ganado.", r"^They (could|might) have won\.$"),
        ("Los jueces tendrán que decidir.", "udges (will have to|must|will need to) decide"),
    ],
)
def test_modals(english, source, expected):
    assert re.search(expected, english(source))


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("Los efectos ya se ven.", "seen"),
        ("Se construyeron tres puentes.", r"^Three bridges were built\.$"),
        ("Se dice que el rey está enfermo.", r"^It is said (that )?the king is (sick|ill)\.$"),
        ("El texto se puede modificar.", r"^The text (can|may) be (modified|changed|amended)\.$"),
    ],
)
def test_reflexive_passives(english, source, expected):
    assert re.search(expected, english(source))


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("El tren no llegó.", r"^The train did not (arrive|come)\.$"),
        ("Ellos ni lo sabían.", "^They did not even know"),
        ("Los arreglos nunca se realizaron.", "were never"),
        ("No vino nadie.", r"^(No one|Nobody) came\.$"),
        ("Nunca vimos nada.", r"^We never saw anything\.$"),
        ("La casa no tiene agua.", r"has no water\.$"),
        ("Ni Juan ni María vinieron.", r"^Neither Juan nor María came\.$"),
        ("El juez todavía no ha decidido.", r"^The judge has not yet decided\.$"),
    ],
)
def test_negation_is_said_once(english, source, expected):
    assert re.search(expected, english(source))


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("Cierra la puerta.", r"^(Close|Shut) the door\.$"),
        ("No toques ese cable.", "^Do not touch that"),
        ("Introduzca su contraseña.", "your password"),
        ("Para instalar la aplicación, descargue el paquete.", ", download the package"),
        ("Cómpralo hoy.", r"^Buy it today\.$"),
    ],
)
def test_orders(english, source, expected):
    assert re.search(expected, english(source))
