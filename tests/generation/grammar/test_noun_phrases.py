"""Modifiers, articles, pronouns, names and numbers."""

import re

import pytest


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("Compré un coche rojo.", "a red car"),
        ("Es una crisis económica grave.", "a (serious|severe|grave) economic crisis"),
        ("Los tres primeros días fueron largos.", "^The first three days"),
        ("Es el edificio más alto de la ciudad.", "the (tallest|highest) building"),
        ("Mi casa es más grande que tu casa.", "is (bigger|larger) than your"),
    ],
)
def test_modifiers(english, source, expected):
    assert re.search(expected, english(source))


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("Esperó una hora en una universidad.", "an hour .* a university"),
        ("Mi padre es abogado.", "is a lawyer"),
        ("Viven en los Países Bajos.", "in the Netherlands"),
        ("Es un heredero con un 8% de una empresa.", "an heir with 8% of a"),
    ],
)
def test_articles(english, source, expected):
    assert re.search(expected, english(source))


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("Los estudiantes perdieron sus libros.", "their books"),
        ("La empresa cerró su fábrica.", "its (factory|plant)"),
        ("María vendió su coche.", "her car"),
    ],
)
def test_possessives_follow_their_antecedent(english, source, expected):
    assert re.search(expected, english(source))


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("El presidente Lincoln habló.", r"^President Lincoln spoke\.$"),
        ("El país votó ayer.", "^The (country|nation) voted"),
        ("Leo El País.", "El País"),
        ("Hablé con Rosa Blanco.", "Rosa Blanco"),
        ("El Sr. Castillo vive en Londres.", r"^Mr\. Castillo lives in London\.$"),
        ("Trabaja en el Ministerio de Defensa.", "(Ministry of Defense|Defense Ministry)"),
    ],
)
def test_names(english, source, expected):
    assert re.search(expected, english(source))


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("Costó 1.234,56 euros.", r"1,234\.56 euros"),
        ("Vinieron dos millones de personas.", "^Two million people"),
        ("Vinieron miles de personas.", "^Thousands of people"),
        ("Nació el 5 de mayo de 1990.", "on (5 May|May 5,) 1990"),
        ("Murió en el siglo XIX.", "in the 19th century"),
        ("El tren sale a las 10:30.", "at 10:30"),
        ("Venden aviones que van desde 30 hasta 120 asientos.", "from 30 (up )?to 120 seats"),
        ("Llegaron hace dos años.", "two years ago"),
        ("Ana tiene veinte años.", r"^Ana is twenty years old\.$"),
    ],
)
def test_numbers_and_times(english, source, expected):
    assert re.search(expected, english(source))
