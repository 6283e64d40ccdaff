"""Rows in English, in a third language, and in a language of their own. Model-labelled."""

import pickle

import pytest

from ghmt_dist.errors import GhmtError
from ghmt_dist.identifying import model
from ghmt_dist.identifying.identifier import Identifier
from ghmt_dist.identifying.labels import language_code

ENGLISH = [
    "He recently lost his job.",
    "Great product, fast shipping",
    "Give me a break",
    "THIS IS THE END OF THE STORY",
    "Terms And Conditions Of Use",
    "  She met José María de la Vega in Los Ángeles.\t",
    '"We will never give up on this city," Pérez said.',
    "<p>It <b>works</b> as it should.</p>",
]
OTHERS = {
    "pt": "O gato bebe leite na cozinha da minha avó.",
    "ca": "Els nens van anar a l'escola amb la seva mare.",
    "fr": "Le chien dort dans le jardin de mes parents.",
    "it": "Il cane dorme nel giardino dei miei genitori.",
    "de": "Der Hund schläft im Garten.",
    "nl": "De hond slaapt in de tuin van mijn ouders.",
    "ru": "Это очень хорошая книга.",
    "zh": "这是一本非常好的书。",
}
SPANISH = [
    "Hola",
    "No.",
    "Sale gas.",
    "Me encanta el email marketing y el big data",
    "Del concierto se encargan Zdeňka Dvořáková y Wojciech Szczęsny.",
    "Bruce Springsteen visita New York",
    "{count, plural, =0 {sin mensajes} one {# mensaje} other {# mensajes}}",
    "EL GOBIERNO APRUEBA LA LEY",
    '<p class="the main part of the page">Hola <a href="http://x.org/the-best-of">mundo</a></p>',
    "<script>if (this.is(the) && it.was(not)) return all;</script><p>Buenos días</p>",
]


@pytest.mark.parametrize("line", ENGLISH)
@pytest.mark.parametrize("language", ["es", "de", "auto"])
def test_english_is_copied(translator_for, language, line):
    (result,) = translator_for(language).translate([line])
    assert (result.text, result.status, result.source_language) == (line, "copied", "en")
    assert result.reason == "already in English"


@pytest.mark.parametrize(("code", "line"), OTHERS.items())
def test_a_third_language_is_copied_and_named(translator, code, line):
    (result,) = translator.translate([line])
    assert (result.text, result.status, result.source_language) == (line, "copied", code)
    assert result.reason == f"the language is {code}, not es"


@pytest.mark.parametrize("line", SPANISH)
def test_short_and_doubtful_rows_are_translated(translator, line):
    (result,) = translator.translate([line])
    assert (result.status, result.source_language) == ("ok", "es")


def test_a_third_language_is_translated_on_request(translator_for):
    results = translator_for("es", copy_other_languages=False).translate([OTHERS["pt"], ENGLISH[0]])
    assert [(x.status, x.source_language) for x in results] == [("ok", "es"), ("copied", "en")]


@pytest.mark.parametrize(
    ("line", "kept", "translated"),
    [
        ('Dijo: "{}".', "we will never give up on this city", "said"),
        ("«{}», dijo ella.", "We shall see what he has lost", "said"),
        ("Su libro “{}” se vendió bien.", "How to win a war and have no son", "book"),
        ("<p>El gato bebe.</p><p>{}</p>", "He has <b>lost</b> the car that he had.", "cat"),
        ("El perro duerme. {}. El gato bebe.", "He has a son who will not come", "The cat drinks"),
        ("{}.\n\nEl gato bebe leche.", "He has a son, and the son has a red car too", "cat"),
    ],
)
def test_english_within_a_row_is_kept(translator, line, kept, translated):
    (result,) = translator.translate([line.format(kept)])
    assert (result.status, result.source_language) == ("ok", "es")
    assert kept in result.text
    assert translated in result.text


def test_a_spanish_quotation_is_translated(english):
    assert "cat drinks milk" in english('Dijo: "el gato bebe leche".')


def test_auto_gives_what_each_language_gives_alone(translator_for):
    lines = {code: OTHERS[code] for code in ("pt", "de", "fr")} | {"es": "Hola"}
    auto = pickle.loads(pickle.dumps(translator_for("auto")))
    *results, russian, blank, number = auto.translate([*lines.values(), OTHERS["ru"], "", "1,5"])
    for (code, line), result in zip(lines.items(), results, strict=True):
        assert result.text == translator_for(code).translate([line])[0].text != line
        assert (result.status, result.source_language) == ("ok", code)
    assert (russian.status, russian.reason) == ("copied", "the language is ru, which has no pack")
    assert (blank.status, blank.source_language) == ("blank", None)
    assert (number.text, number.source_language) == ("1,5", None)


def test_a_label_is_believed_unless_the_row_is_english(translator):
    lines = ["Gift", "Gift", ENGLISH[0], "Hola", "Hola", ""]
    results = translator.translate(lines, ["de-AT", "sv", "es", "und", None, "sv"])
    assert [(x.status, x.source_language) for x in results] == [
        *[("ok", "de"), ("copied", "sv"), ("copied", "en")],
        *[("ok", "es"), ("ok", "es"), ("blank", None)],
    ]
    with pytest.raises(GhmtError, match="for each line"):
        translator.translate(lines, ["es"])


@pytest.mark.parametrize(
    ("code", "labels"),
    [
        ("es", ["es", " ES", "es-MX", "spa", "spa_Latn", "Spanish", "español", "__label__es"]),
        ("pt", ["pt_BR", "por"]),
        (None, ["", "und", "unknown", "N/A", "7"]),
    ],
)
def test_labels(code, labels):
    assert {language_code(label) for label in labels} == {code}


def test_a_language_that_the_model_lacks_is_translated_unless_it_is_english():
    identifier = Identifier(["tpi"])
    lines = ["Mi laik go long maket na baim kaikai.", *OTHERS.values(), *SPANISH]
    assert {identifier.identify(line) for line in lines} == {"tpi"}
    assert identifier.identify("He recently lost the job that he had for years.") == "en"


def test_a_language_that_has_no_list_of_ours_is_told_from_the_rest():
    lines = ["Pas spava u vrtu i ne želi doći kući.", "Dobar dan", ENGLISH[0], OTHERS["de"]]
    assert list(map(Identifier(["hr"]).identify, lines)) == ["hr", "hr", "en", "de"]


def test_parsing_first_gives_the_same_results(translator_for):
    translator = translator_for("es", nbest=2, alignments=True)
    lines = [ENGLISH[0], OTHERS["pt"], "", 'Dijo: "we will never give up".']
    results = translator.translate(lines), translator.generate(translator.parse(lines))
    first, second = ([(x.text, x.status, x.nbest, x.alignment) for x in each] for each in results)
    assert first == second
    assert first[0][2][0].text == ENGLISH[0]
    assert first[0][3] == [(i, i) for i in range(5)]


def test_what_needs_one_language_refuses_auto(translator_for):
    with pytest.raises(GhmtError, match="one language"):
        translator_for("auto").parse(["Hola"])
    with pytest.raises(GhmtError, match="serves one language"):
        translator_for("auto", parser="spacy:es_core_news_md")


def test_the_model_works_where_the_cache_cannot_be_written(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("GHMT_CACHE", str(tmp_path / "file"))
    assert next(iter(model.model.__wrapped__().scores(["hola"], ["es"]))) == "es"
