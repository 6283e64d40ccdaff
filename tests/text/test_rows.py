"""Lines as users have them: markup, codes, odd characters, and any length."""

import random
import re

import pytest

from ghmt_dist.text.pieces import MAX_LINE_CHARS


@pytest.mark.parametrize(
    "span",
    [
        "https://ejemplo.example/casa/nueva?año=2&red=sí",
        "www.casa.example/de/la_mesa",
        "mesa.redonda+sol@correo.example",
        "{{cliente.nombre}}",
        "{ciudad}",
        "${casa}",
        "%(nombre)s",
        "%1$s",
        "`ver casa`",
        "C:\\Datos\\casa.docx",
        "/usr/local/casa",
        "informe_final",
        "casa.pdf",
        "@maria",
        "#FelizLunes",
        "ES00777701",
        "A/59/12",
        "3.10.2",
        "192.168.1.1",
        "+34 600 123 456",
        "4 < 7",
        "|||",
        "&amp;",
        "東京",
        "Москва",
        "👩🏽‍🚒",
        "🇵🇪",
    ],
)
def test_what_is_not_language_is_copied(english, span):
    for frame in ("El libro está en {} desde ayer.", "{} está en el libro.", "Mira el libro ({})."):
        translation = english(frame.format(span))
        assert translation.count(span) == 1
        assert "book" in translation.lower()


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("Veo la <b>caja roja</b>.", "the <b>red box</b>."),
        ("Veo la caja <i>roja</i>.", "the <i>red</i> box."),
        ('Veo <a href="/casa?x=1 y">la caja</a>.', '<a href="/casa?x=1 y">the box</a>.'),
        ("Veo la [caja roja](https://x.example/caja).", "the [red box](https://x.example/caja)."),
        ("Veo la **caja roja**.", "the **red box**."),
        ("Veo la «caja roja» en una «mesa».", '"red box" on a "table."'),
        ("<p>El gato.</p><p>El perro.</p>", "<p>The cat.</p><p>The dog.</p>"),
        ("a) El gato", "a) The cat"),
        ("😀 El gato", "😀 The cat"),
        ("  El gato\tEl perro ", "  The cat\tThe dog "),
        ("EL GATO BEBE LECHE", "THE CAT"),
        ("Compró 2 kg de arroz por US$ 2.000.", "2 kg of rice for US$ 2,000."),
    ],
)
def test_markup_and_spacing_stay_with_their_words(english, source, expected):
    assert expected in english(source)


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeffEl médico llegó tarde.",
        "El mé\u00addico lle\u200bgó tarde.",
        "El me\u0301dico llego\u0301 tarde.",
        "El\u00a0médico  llegó\u2009tarde.",
        "El médico\0 llegó\x85tarde.",
        "El médico\u2028llegó\rtarde.",
    ],
)
def test_invisible_differences_make_none(english, saved):
    assert english(saved) == english("El médico llegó tarde.")


def test_lines_without_words(translator):
    results = translator.translate(["", "   ", "-", "..."])
    assert [(r.text, r.status) for r in results] == [
        ("", "blank"),
        ("   ", "blank"),
        ("-", "ok"),
        ("...", "ok"),
    ]


def test_each_sentence_of_a_line_gets_its_capital(english):
    assert english("Llegó el tren. ¿Quién abrió la puerta?").endswith(". Who opened the door?")


def test_a_long_line_loses_nothing(english):
    assert (
        english("el comité revisó el informe y " * 500 + "cerró la puerta").count("ommittee") == 500
    )


def test_a_line_past_the_limit_is_rejected_with_the_reason(translator):
    (result,) = translator.translate(["a" * (MAX_LINE_CHARS + 1)])
    assert result.status == "rejected"
    assert "1,000,000 characters" in result.reason


def test_any_jumble_is_translated_and_keeps_its_numbers(translator):
    words = """el la de que no se lo a y en es ha casa perros come dio comido viendo más ni ¿ ? ¡ !
        , . ; : ( ) " « » - <b> </b> Juan ONU dámelo del al 😀 {x} como hace años cuyo hay ser"""
    rng = random.Random(1)
    lines = []
    for _ in range(600):
        line = rng.choices(words.split(), k=rng.randint(1, 25))
        line.insert(rng.randrange(len(line) + 1), "7351")
        lines.append(" ".join(line))
    for line, result in zip(lines, translator.translate(lines), strict=True):
        assert result.status == "ok", (line, result.reason)
        for kept in ("7351", "<b>", "</b>", "😀", "{x}"):
            assert result.text.count(kept) == line.count(kept), (line, result.text)
        assert not re.search(r"[¿¡\n]", result.text), (line, result.text)


@pytest.mark.parametrize(
    "identifier",
    [
        "192.168.100.200",
        "10.200.100.101:8080",
        "00:12:07,320",
        "15.222.333-4",
        "123.456.789-09",
        "1.234/2005",
        "4111 1111 1111 1111",
        "91 234 567 89",
        "ES91 2100 0418 4502 0005 1332",
        "5.2.b)",
        "80 m²",
        "CO₂",
        "11 %s",
        "ana.o'neill@correo.example",
        "O'{name}",
        "L'A380",
    ],
)
def test_an_identifier_is_neither_reformatted_nor_cut(english, identifier):
    assert english(f"Ana escribió {identifier} en el libro.").count(f" {identifier} ") == 1


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("Cuesta 1.200.100.100 €.", "€1,200,100,100"),
        ("Vinieron 1.500-2.000 personas.", "1,500-2,000"),
        ("En 2008 1 500 personas vinieron.", "1,500 people"),
        ("Pagó 12 345 678 euros.", "12,345,678"),
    ],
)
def test_a_quantity_that_looks_like_an_identifier_is_reformatted(english, source, expected):
    assert expected in english(source)


@pytest.mark.parametrize(
    "coloured",
    [
        "El \x1b[01;31m\x1b[Kgato\x1b[m\x1b[K bebe le\x1b[38;5;82mche\x1b[0m.",
        "\x1b[1mEl gato\x1b(B\x1b[m bebe \x1b]8;;https://x.example\x1b\\leche\x1b]8;;\x07.",
    ],
)
def test_a_terminals_codes_are_not_read(english, coloured):
    assert english(coloured) == english("El gato bebe leche.")
