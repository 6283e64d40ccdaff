import pytest

from ghmt_dist.tree import Tense

FORMS = {
    "tengo": "1|Sing",
    "tienes": "2|Sing",
    "tiene": "3|Sing",
    "tenemos": "1|Plur",
    "tenéis": "2|Plur",
    "tienen": "3|Plur",
}


@pytest.fixture(scope="module")
def spanish(tiny):
    return tiny(
        " ".join(f"{form}=tener|{features}|Pres" for form, features in FORMS.items())
        + " ten=tener|2|Sing|Imp tener_razón cierra=cerrar|3|Sing|Pres cierra=cerrar|2|Sing|Imp"
        " cierre=cerrar|3|Sing|Sub cierres=cerrar|2|Sing|Sub llueve=llover|3|Sing|Pres"
        " llueve=llover|2|Sing|Imp V; razón puerta N; no quizá AV; que C",
        negations="no",
        impersonal_verbs="llover",
    )


@pytest.mark.parametrize("end", [".", "!"])
@pytest.mark.parametrize("form", FORMS)
def test_a_verb_expression_that_opens_a_sentence_is_a_statement(spanish, analysed, form, end):
    verb = analysed(spanish, f"{form.title()} razón:obj>{form.title()} ~{end}")
    assert (verb.lemma, verb.tense) == ("tener_razón", Tense.PRESENT)
    assert verb.person == int(FORMS[form][0])


@pytest.mark.parametrize(
    ("tree", "mood"),
    [
        ("Ten razón:obj>Ten ~.", "imperative"),
        ("Cierra puerta:obj>Cierra ~.", "imperative"),
        ("Cierra puerta:obj>Cierra ~!", "imperative"),
        ("Cierre puerta:obj>Cierre ~.", "imperative"),
        ("No:advmod>cierres cierres ~.", "imperative"),
        ("Cierra puerta:obj>Cierra ~?", "question"),
        ("Cierra puerta:obj>Cierra", "statement"),
        ("Ana:nsubj>cierra cierra ~.", "statement"),
        ("No:advmod>cierra cierra ~.", "statement"),
        ("Quizá:advmod>cierre cierre ~.", "statement"),
        ("Que:mark>cierre cierre ~.", "statement"),
        ("Llueve ~.", "statement"),
    ],
)
def test_mood(spanish, analysed, tree, mood):
    verb = analysed(spanish, tree)
    assert (verb.tense is Tense.IMPERATIVE) == (mood == "imperative")
    assert verb.question == (mood == "question")


@pytest.mark.parametrize(
    ("tree", "tense"),
    [("Venez ~.", Tense.IMPERATIVE), ("Vous:nsubj>venez venez ~.", Tense.PRESENT)],
)
def test_where_subjects_are_never_dropped_a_bare_verb_is_an_imperative(tiny, analysed, tree, tense):
    french = tiny("venez=venir|2|Plur|Pres V; vous|2|Plur PRO", overt_subjects=True)
    assert analysed(french, tree).tense is tense


@pytest.mark.xfail(strict=True, reason="an expression keeps its verb's imperative cell")
def test_an_impersonal_expression_is_a_statement_though_spelt_as_an_imperative(tiny, analysed):
    language = tiny("da=dar|3|Sing|Pres da=dar|2|Sing|Imp dar_igual V; igual AV")
    assert analysed(language, "Da igual:advmod>Da ~.").tense is Tense.PRESENT
