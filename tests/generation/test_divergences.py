"""Exerge's operations, with the dictionary's multiword entries switched off."""

import re

import pytest


def plain(text):
    return text.lower().rstrip(".?! ")


def translate(translator, lines, **changes):
    settings = translator.settings.updated({"multiwords": False, **changes})
    return translator.with_settings(settings).translate(lines)


@pytest.mark.parametrize(
    ("source", "english", "operations"),
    [
        ("Juan puede nadar.", "juan can swim", {"restructuring"}),
        ("Me gusta Juan.", "i like juan", {"relinking"}),
        ("A Juan le suele gustar el libro.", "juan usually likes the book", {"restructuring"}),
        ("Le duele la rodilla.", "his knee hurts", {"relinking"}),
        ("Yo le di puñaladas a Juan.", "i stabbed juan", {"nn_conflation"}),
        ("El banco hizo entrega del premio.", "the bank delivered the prize", {"nn_conflation"}),
        ("El gato tiene mucha hambre.", "the cat is very hungry", {"nn_inflation"}),
        ("Juan cruzó el río nadando.", "juan swam across the river", {"nr_inflation"}),
        ("Juan abrió la puerta de una patada.", "juan kicked the door open", {"nn_conflation"}),
        ("Juan trabaja de manera eficiente.", "juan works efficiently", {"nr_conflation"}),
    ],
)
def test_a_translation_names_its_operations(translator, source, english, operations):
    [result] = translate(translator, [source])
    assert plain(result.text) == english
    assert operations <= set(result.stats.applied) <= set(result.stats.expansions)


@pytest.mark.parametrize(
    ("source", "never"),
    [
        ("A los niños les gusta el mar.", "sea likes"),
        ("A Juan le suele gustar el café.", "like juan"),
        ("El gobierno dio apoyo a los agricultores.", "^(the )?farmers"),
        ("El informe hace referencia a la ley.", "^(the )?law"),
        ("El perro le da miedo al niño.", "dog fears"),
        ("La policía le vio.", "saw the police"),
        ("Juan dio un libro a Pedro.", "booked"),
        ("El ministro tiene apoyo.", "supports"),
        ("La empresa tiene problemas.", "problematic"),
        ("La noticia tiene interés.", "interested"),
        ("Juan come en la casa.", "eat(s|ing) the"),
        ("Juan pasó la tarde caminando.", "walked (past|by)"),
    ],
)
def test_no_candidate_changes_the_meaning(translator, source, never):
    [result] = translate(translator, [source], nbest=30, beam=30)
    assert [c.text for c in result.nbest if re.search(never, plain(c.text))] == []


@pytest.mark.parametrize(
    "change", [{"mode": "depgist"}, {"thematic_linking": False}, {"structural_expansion": False}]
)
def test_expansion_can_be_switched_off(translator, change):
    [result] = translate(translator, ["El gato tiene hambre."], **change)
    assert "hunger" in result.text
    assert not result.stats.expansions.keys() - {"relinking"}


@pytest.mark.parametrize(
    ("cap", "source"),
    [
        ("max_conflation", "Yo le di puñaladas a Juan."),
        ("max_r_conflation", "Juan trabaja de manera eficiente."),
        ("max_inflation", "El gato tiene hambre."),
        ("max_r_inflation", "Juan cruzó el río nadando."),
        ("max_expansions", "El gato tiene hambre."),
    ],
)
def test_a_cap_that_cuts_a_variant_off_is_reported(translator, cap, source):
    [free], [capped] = translate(translator, [source]), translate(translator, [source], **{cap: 0})
    assert free.stats.caps_hit == []
    assert set(capped.stats.caps_hit) == {cap}
    assert capped.text != free.text


def test_the_original_is_a_candidate_only_if_it_is_retained(translator):
    def literal(retain):
        [result] = translate(
            translator, ["El gato tiene hambre."], retain_original=retain, nbest=50, beam=50
        )
        return any("hunger" in candidate.text for candidate in result.nbest)

    assert literal(True)
    assert not literal(False)


def test_a_glossary_term_is_not_conflated_away(translator):
    [result] = translate(translator, ["El gato tiene hambre."], glossary={"hambre": "hunger"})
    assert "hunger" in result.text


def test_the_forest_grows_with_the_sum_of_the_clauses(translator):
    def nodes(clauses):
        line = " y ".join(["el niño le dio un beso a su madre"] * clauses) + "."
        [result] = translate(translator, [line])
        assert result.stats.expansions["nn_conflation"] >= clauses - 1
        return result.stats.forest_nodes

    assert nodes(6) < 3 * nodes(3)


@pytest.mark.parametrize(
    ("source", "offered"),
    [
        ("Hay leyes para la protección del agua.", "to protect (the )?water"),
        ("El ejército de Perú avanzó.", "peruvian army"),
        ("Los niños que juegan en el parque son felices.", "children playing in"),
        ("Vimos la casa que fue construida en 1900.", "house built in 1900"),
        ("Compré un coche que tiene dos puertas.", "car with two doors"),
        ("Es necesario que el gobierno actúe.", "for the government to act"),
        ("Los precios probablemente subirán.", "are likely to"),
    ],
)
def test_expansion_offers_a_phrase_in_another_category(translator, source, offered):
    def is_offered(**changes):
        [result] = translate(translator, [source], nbest=60, beam=60, **changes)
        return any(re.search(offered, plain(candidate.text)) for candidate in result.nbest)

    assert is_offered()
    assert not is_offered(structural_expansion=False)


def test_a_persons_action_is_not_made_a_verbs_object(translator):
    [result] = translate(translator, ["Salió tras la intervención del juez."], nbest=60, beam=60)
    assert not any("action_as_verb" in candidate.features for candidate in result.nbest)
