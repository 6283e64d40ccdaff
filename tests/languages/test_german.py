"""German's own constructions. Each pattern asks only for the point at issue."""

import re

import pytest

from ghmt_dist.analysis.readings.conjugation import conjugate_all
from ghmt_dist.shipped import LEXICONS
from ghmt_dist.translator import Translator

ORDER = [
    ("Gestern kaufte der Mann ein Auto.", r"^Yesterday,? the man bought a car\.$"),
    ("Die Frau hat das Buch gelesen.", r"woman (has )?read the book"),
    ("Ich weiß, dass der Lehrer ein Haus kauft.", r"know (that )?the teacher (buys|is buying) a"),
    ("Der Mann, der das Auto kaufte, ist Arzt.", r"man (who|that) bought the car is"),
    ("Das Gesetz muss geändert werden.", r"law (must|has to) be changed"),
    ("Das Haus ist verkauft worden.", r"house (has been|was) sold"),
    ("Wir werden das Problem lösen.", r"^We( will|'ll) (re)?solve the problem"),
    ("Er hat den Brief nicht geschrieben.", r"(not|n't) (write|written) the letter"),
    ("Sie kam, um das Haus zu sehen.", r"came (in order )?to see the house"),
    ("Er versucht, das Problem zu verstehen.", r"to understand the problem"),
    ("Hätte er Geld, würde er ein Haus kaufen.", r"^If he had money, he would buy a house"),
    ("Hast du das Buch gelesen?", r"^(Have|Did) you read the book\?"),
]
VERBS = [
    ("Der Zug kommt heute in Berlin an.", r"train (arrives|is arriving)"),
    ("Die Regierung lehnte den Plan ab.", r"government (rejected|refused) the plan"),
    ("Er hat vergessen, seine Mutter anzurufen.", r"to call his mother"),
    ("Sie erinnert sich an den Krieg.", r"^She (remembers|recalls) the war"),
    ("Es gibt viele Probleme.", r"^There are many problems"),
    ("Die Stadt stellt den Schulen Geld zur Verfügung.", r"provid|available"),
    ("Wir gehen davon aus, dass er gewinnt.", r"^We (assume|expect) (that )?he"),
    ("Öffnen Sie die Tür.", r"^Open the door"),
    (
        "Wir wohnen seit drei Jahren in München.",
        r"^We( have|'ve) (lived|been living) in Munich for",
    ),
    ("Das Problem lässt sich lösen.", r"problem can be (re)?solved"),
]
NOUNS = [
    ("Das Dach des Hauses ist rot.", r"roof of the house|house('s)? roof"),
    ("Deutschlands Wirtschaft wächst.", r"Germany's economy|economy of Germany"),
    ("Er gab dem Kind einen Apfel.", r"the child an apple|an apple to the child"),
    ("Er trank zwei Liter Wasser.", r"two liters of water"),
    ("Das in Berlin gebaute Haus ist alt.", r"house built in Berlin is old"),
    ("Die Tatsache, dass er kam, ist wichtig.", r"^The fact (that )?he came is important"),
    ("Die Herbststürme waren stark.", r"([Ff]all|[Aa]utumn) storms"),
    ("Die Wasserqualität ist gut.", r"[Ww]ater quality"),
    ("Er sprach mit dem Schuldirektor.", r"school (director|principal)|principal|headmaster"),
    ("Der US-Präsident besuchte die Stadt.", r"US [pP]resident visited the (city|town)"),
    ("Diese Kinder spielen im Garten.", r"^These children .* garden"),
    (
        "Ihre Kinder sind krank, aber Sie sind gesund.",
        r"^(Her|Their|Your) children .* but you( are|'re)",
    ),
    ("Ich danke Ihnen für Ihre Hilfe.", r"thank you for your help"),
]
DEGREES = [
    ("Mein Bruder ist älter als ich.", r"older than"),
    ("Das ist der älteste Baum.", r"the oldest tree"),
    ("Er kaufte das kleinere Auto.", r"the smaller car"),
    ("Sie arbeitet sorgfältig.", r"carefully"),
]
NUMBERS = [
    ("Er starb am 3. Oktober 1990.", r"(3 October 1990|October 3, 1990)\.$"),
    ("Er ist zwanzig Jahre alt.", r"(twenty|20) years old"),
    ("Das war im 19. Jahrhundert.", r"the 19th century"),
    ("Die Stadt wuchs in den 1960er Jahren.", r"in the 1960s\.$"),
    ("Das Haus kostet 1.250.000,50 Euro.", r"1,250,000\.50"),
]
LAYOUT = [
    ("Heute hat er <b>das Buch</b> gelesen.", r"read <b>the book</b>"),
    ("Er sagte: „Morgen kaufe ich ein Auto.“", r'said[:,] "Tomorrow,? I .* a car\."$'),
    ("Er kam. Dann hat sie Brot gekauft.", r"\. Then,? she (has )?bought"),
]


@pytest.fixture(scope="module")
def german():
    return Translator("de", alignments=True)


@pytest.mark.parametrize(("source", "pattern"), ORDER + VERBS + NOUNS + DEGREES + NUMBERS + LAYOUT)
def test_construction(german, source, pattern):
    [result] = german.translate([source])
    assert result.status == "ok", result.reason
    assert re.search(pattern, result.text)


def test_glossary_terms_are_inflected():
    glossary = {"Klimaanlage": "AC unit", "abschalten": "power down", "rote Karte": "sending-off"}
    translator = Translator("de", glossary=glossary)
    units, card = translator.translate(
        ["Er schaltet die Klimaanlagen ab.", "Er sprach von der roten Karte."]
    )
    assert re.search(r"(powers|is powering) down (the )?AC units", units.text)
    assert "sending-off" in card.text


def test_alignment_follows_moved_words(german):
    source = "Gestern hat der Mann ein Auto gekauft."
    [result] = german.translate([source])
    pairs = {(source.split()[i], result.text.split()[j]) for i, j in result.alignment}
    assert {("Mann", "man"), ("gekauft.", "bought"), ("Auto", "car.")} <= pairs


@pytest.mark.parametrize(
    ("lemma", "forms"),
    [
        ("arbeiten", "arbeitet arbeitete gearbeitet"),
        ("ankommen", "ankommt ankam angekommen anzukommen"),
        ("verstehen", "versteht verstand verstanden"),
        ("teilnehmen", "teilnimmt teilnahm teilgenommen teilzunehmen"),
        ("studieren", "studiert studierte"),
        ("halten", "hält hielt gehalten"),
        ("denken", "dachte gedacht"),
    ],
)
def test_conjugation(lemma, forms):
    assert set(forms.split()) <= set(conjugate_all(LEXICONS / "de", [lemma]))
