"""Word order, questions, relatives and complements."""

import re

import pytest


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("Vivimos en Madrid.", r"^We live in Madrid\.$"),
        ("Ayer llegaron los invitados.", r"^Yesterday,? (the )?guests (arrived|came)\.$"),
        ("La gente quiere paz.", r"[Pp]eople want peace\.$"),
        ("Hay tres libros en la mesa.", r"^There are three books on the table\.$"),
        ("Es difícil aprender chino.", r"^It is (difficult|hard) to learn Chinese\.$"),
    ],
)
def test_subjects(english, source, expected):
    assert re.search(expected, english(source))


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("¿Dónde vive tu hermano?", r"^Where does your brother live\?$"),
        ("¿Quién escribió esta carta?", r"^Who wrote this letter\?$"),
        ("¿Cuándo empiezan las clases?", "^When do (the )?classes (start|begin)"),
        ("Nadie sabe por qué se fue.", "knows why (he|she|it) left"),
        ("¿Hay un hotel aquí?", r"^Is there a hotel here\?$"),
        ("¿Por qué no me llamaste?", r"^Why did(n't you| you not) call me\?$"),
    ],
)
def test_questions(english, source, expected):
    assert re.search(expected, english(source))


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (
            "La mujer que vive aquí es profesora.",
            r"^The woman who lives here is a (teacher|professor)\.$",
        ),
        ("La casa en la que vivimos es vieja.", r"^The house in which we live is old\.$"),
        ("El hombre cuyo hijo murió está aquí.", r"^The man whose son died is here\.$"),
    ],
)
def test_relatives(english, source, expected):
    assert re.search(expected, english(source))


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("Quiero que vengas.", r"^I want you to come\.$"),
        ("Pidió a la secretaría que preparara un presupuesto.", "secretariat to prepare a budget"),
        ("Salieron sin pagar.", r"without paying\.$"),
        ("Trabajaron para vivir.", r"^They worked to live\.$"),
        ("Dejaron de fumar.", r"^They (stopped|quit) smoking\.$"),
    ],
)
def test_complements(english, source, expected):
    assert re.search(expected, english(source))


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("Las flores las trajo mi tía.", "^My aunt brought (the )?flowers"),
        ("Lo compré ayer.", r"^I bought it yesterday\.$"),
        ("Queremos verla.", r"^We want to see (her|it)\.$"),
        ("Díselo a tu madre.", r"^(Tell|Say) it to your mother\.$"),
        (
            "Le di el libro a tu hermana.",
            r"^I gave (the book to your sister|your sister the book)\.$",
        ),
    ],
)
def test_clitics(english, source, expected):
    assert re.search(expected, english(source))


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("Mi padre siempre bebe café.", r"^My father always drinks coffee\.$"),
        ("El gobierno aprobó ayer la ley.", r"(law|act) yesterday\.$"),
    ],
)
def test_adverbs(english, source, expected):
    assert re.search(expected, english(source))
