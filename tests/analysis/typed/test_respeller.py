import pytest

from ghmt_dist.analysis.typed.accents import Accents
from ghmt_dist.analysis.typed.forms import Forms
from ghmt_dist.analysis.typed.habits import Habits, bare
from ghmt_dist.errors import GhmtError
from ghmt_dist.translator import Translator


@pytest.fixture
def shown(translator_for):
    """The tokens that the parser gives for a line."""

    def forms(line, language="es", **settings):
        translator = Translator(language, **settings) if settings else translator_for(language)
        [parsed] = translator.parse([line])
        return " ".join(form for piece in parsed.pieces for form in piece.forms)

    return forms


@pytest.mark.parametrize(
    ("language", "typed", "standard"),
    [
        ("es", "El nino llego ayer y esta en casa", "El niño llegó ayer y está en casa"),
        ("es", "Mi madre compro esta casa", "Mi madre compró esta casa"),
        ("es", "No se si el publico vendra", "No sé si el público vendrá"),
        ("es", "creo q es muuuy tarde", "creo que es muy tarde"),
        ("es", "ven porfa", "ven por favor"),
        ("es", "l@s profesores/as y amigo(a)", "los profesores y amigo"),
        ("es", "Cómo Ver A Pedro Castillo En Casa", "cómo ver a Pedro Castillo en casa"),
        ("es", "es MUY caro", "es muy caro"),
        ("es", "llegó roto.no sirve", "llegó roto . No sirve"),
        ("fr", "Il a achete un cafe", "Il a acheté un café"),
        ("fr", "les étudiant·e·s", "les étudiants"),
        ("it", "nn e vero", "non è vero"),
        ("pt", "vc nao sabe", "você não sabe"),
        ("ca", "tambe vindra", "també vindrà"),
        ("de", "Er hat Angst vor Spinnen", "Er hat Angst vor Spinnen"),
        ("de", "Die Lehrer*innen koennen", "Die Lehrer können"),
    ],
)
def test_the_parser_sees_the_standard_spelling(shown, language, typed, standard):
    assert shown(typed, language) == standard


@pytest.mark.parametrize(
    "line",
    [
        "Los lunes compro pan en esta tienda",
        "Hablo con el que se fue",
        "El gato bebe leche.",
        "Está en Granada",
        "Banco Central de Chile",
        "Simona Mirela Miculescu",
        "el foro de la ASEAN y el PAN",
        "corrió 5 k en el siglo xviii",
        "abre tienda.es o datos.csv",
        "sea $q + 1$ un número",
        "usa la variable mi_casa",
        "vino Zoltan Kovacs",
    ],
)
def test_clean_text_stays_as_it_is(shown, line):
    assert shown(line).replace(" ", "") == line.replace(" ", "")


def test_the_users_terms_are_not_respelt(shown):
    assert shown("la tb es grave") == "la también es grave"
    assert shown("la tb es grave", glossary={"tb": "TB"}) == "la tb es grave"


def test_the_english_keeps_capitals_and_shortcuts(english):
    assert english("Es MUY caro.").endswith(" VERY expensive.")
    assert english("Cómo Limpiar El Horno") == "How to Clean the Oven"
    assert english("A_brir archivo") == "_Open file"


def test_alignments_count_the_words_as_they_were_typed(translator_for):
    [result] = translator_for("es", alignments=True).translate(["porfa, un cafe"])
    assert (2, result.text.split().index("coffee")) in result.alignment
    assert max(source for source, _ in result.alignment) == 2


def test_most_lines_translate_the_same_without_their_accents(translator, sample):
    accented = [line for line in sample if bare(line) != line]
    clean, typed = (translator.translate(lines) for lines in (accented, map(bare, accented)))
    assert sum(a.text == b.text for a, b in zip(clean, typed, strict=True)) > 0.75 * len(accented)


def test_a_pack_without_the_lists_still_translates(old_pack):
    [chat, long] = Translator(pack=old_pack).translate(["el gato xq", "un gaaato"])
    assert (chat.status, long.text) == ("ok", "a cat")
    assert "xq" in chat.text


@pytest.mark.parametrize(
    ("cue", "message"), [("no si", "needs a _"), ("_ NUON", "did you mean 'NOUN'")]
)
def test_a_bad_cue_is_refused(tmp_path, translator, cue, message):
    known = Forms(translator.stages.language, translator.stages.analyser.vocabulary)
    (tmp_path / "typing.toml").write_text(f'[sure_accents]\n"sé" = "{cue}"\n', "utf-8")
    with pytest.raises(GhmtError, match=message):
        Accents(tmp_path, Habits(tmp_path), known)
