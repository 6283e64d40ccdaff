import pytest

from ghmt_dist.analysis.passes.labels import Labels


def test_labels(tiny):
    rows = """
    guardar archivo:nsubj>guardar
    => guardar|2|Sing|Imp archivo:obj>guardar

    guardar:csubj>cansa cansa
    => same
    """
    tiny("guardar guardar+label cansa=cansar|3 V; archivo N").check(Labels, rows)


@pytest.mark.parametrize(
    ("language", "label", "wanted"),
    [
        ("es", "Guardar archivo", "Save file"),
        ("es", "Cerrar sesión", "Log out"),
        ("es", "Abortando...", "Aborting..."),
        ("fr", "Enregistrer le fichier", "Save the file"),
        ("pt", "Salvar arquivo", "Save file"),
        ("ca", "Desa el fitxer", "Save the file"),
        ("de", "Datei speichern", "Save file"),
    ],
)
def test_a_label_is_an_imperative_in_a_programs_sense(english, language, label, wanted):
    assert english(label, language) == wanted


@pytest.mark.parametrize(
    "line", ["Guardar secretos es difícil.", "Copia de seguridad", "Van a detener al ladrón."]
)
def test_other_sentences_are_no_labels(translator, line):
    [result] = translator.translate([line])
    assert "labels" not in result.stats.passes
