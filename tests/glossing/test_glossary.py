import random
import re

import pytest

from ghmt_dist import GhmtError
from ghmt_dist.glossing.glossary import read_glossary

TERMS = {"célula madre": "stem cell", "Caja Rural": "", "año": "twelvemonth"}


def with_glossary(translator, glossary):
    return translator.with_settings(translator.settings.updated({"glossary": glossary}))


@pytest.mark.parametrize(
    "saved",
    [
        "célula madre,stem cell\nCaja Rural,\naño,twelvemonth\n",
        "célula madre\tstem cell\nCaja Rural\naño\ttwelvemonth",
        "\ufeffSource;English\r\ncélula madre;stem cell\r\nCaja Rural;\r\n;\r\naño;twelvemonth\r\n",
        'Terms,\n\nsource,target\n"célula madre", "stem cell"\nCaja Rural,\n año ,twelvemonth\n',
        "English,Note,Spanish\nstem cell,,célula madre\n,a bank,Caja Rural\ntwelvemonth,,año\n",
        "ce\u0301lula\u00a0madre,stem cell,\nCaja Rural,,\nan\u0303o,twelvemonth,\n",
    ],
)
def test_a_glossary_reads_the_same_however_it_was_saved(tmp_path, saved):
    (tmp_path / "terms.csv").write_bytes(saved.encode())
    assert read_glossary(tmp_path / "terms.csv") == TERMS


@pytest.mark.parametrize(
    ("saved", "message"),
    [
        (b"casa,house\ncasa,home\n", r":2: 'casa' is both 'house' and 'home'"),
        (b"casa,house\n,home\n", r":2: 'home' has no source term"),
        (b"casa,house,home\n", r":1: found 3 columns"),
        (b'casa,"house\nmesa,table\nsol,sun\n', r":1: a quotation mark is never closed"),
        ("casa,house\naño,year\n".encode("cp1252"), r":2: this is not UTF-8"),
    ],
)
def test_a_faulty_glossary_is_refused_by_line(tmp_path, saved, message):
    (tmp_path / "terms.csv").write_bytes(saved)
    with pytest.raises(GhmtError, match=message):
        read_glossary(tmp_path / "terms.csv")


@pytest.mark.parametrize(
    ("glossary", "source", "expected"),
    [
        ({"célula madre": "stem cell"}, "Estudian las células madre.", "stem cells"),
        ({"comprar": "procure"}, "Mi hermana compró un coche.", "sister procured a car"),
        ({"comprar": "to snap up"}, "Están comprando coches.", "are snapping up"),
        ({"rojo": "crimson"}, "Veo las casas rojas.", "crimson houses"),
        ({"ministro": "vizier"}, "Llegó el primer ministro.", "vizier"),
        ({"jefe del equipo": "head of crew"}, "Hablé con los jefes del equipo.", "heads of crew"),
        ({"hambre": "famishment"}, "Los niños tienen hambre.", "famishment"),
        ({"Caja Rural": ""}, "Trabajo en la Caja Rural.", "Caja Rural"),
        ({"Caja": ""}, "Abre la caja.", "box"),
    ],
)
def test_terms_are_matched_by_lemma_and_inflected(translator, glossary, source, expected):
    assert expected in with_glossary(translator, glossary).translate([source])[0].text


def test_every_term_of_two_thousand_lines_reaches_the_output(translator, sample):
    nouns = """gobierno ley país precio tren casa empresa año día agua ciudad informe libro tiempo
        puerta acuerdo semana hora equipo niño mesa carta médico problema vez parte mes noche"""
    glossary = {
        noun: f"zorb{chr(97 + i // 26)}{chr(97 + i % 26)}k" for i, noun in enumerate(nouns.split())
    }
    rng = random.Random(1)
    lines = [" ".join(rng.sample(sample, 2)) for _ in range(2000)]
    occurrences = 0
    for line, result in zip(
        lines, with_glossary(translator, glossary).translate(lines), strict=True
    ):
        for term, gloss in glossary.items():
            count = len(re.findall(rf"\b{term}\b", line.lower()))
            assert result.text.lower().count(gloss) >= count, (line, result.text)
            occurrences += count
    assert occurrences > 1000
