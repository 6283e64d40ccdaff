"""The setting `dictionary`, from its files to translations."""

import pickle

import pytest

from ghmt_dist import GhmtError, Settings, Translator, load_dictionary
from ghmt_dist.cli.options import resolve
from ghmt_dist.glossing.dictionary import Dictionary
from ghmt_dist.tree import Pos

ENTRIES = """\
tiempo N weather
zarambeco N sled
glimbón N widget
zámbulo N gadget
xuflo AJ shiny
glimbar V polish
glimbar+se V vanish
glimbar+de V complain_about
xuflecer V bake
dar_glimba V annoy
tipo_del_glimbo N sled_tax
Villa_Glimba PN Sledtown
Glimbia PN Sledland
"""


@pytest.fixture(scope="module")
def mine(pack, tmp_path_factory):
    path = tmp_path_factory.mktemp("mine") / "mine.txt"
    path.write_text(ENTRIES, "utf-8")
    return Translator("es", dictionary=path)


def english(translator, line):
    (result,) = translator.translate([line])
    assert result.status == "ok", result.reason
    return result.text


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("No tengo tiempo.", "time"),
        ("El tiempo mejorará mañana.", "weather"),
        ("Ella compró dos zarambecos.", "two sleds"),
        ("Ella compró dos glimbones.", "two widgets"),
        ("Ella compró un zambulo.", "a gadget"),
        ("Ella compró dos mesas xuflas.", "shiny tables"),
        ("Ellos glimbaron el coche.", "polished the car"),
        ("Ellos glimbarían el coche.", "would polish"),
        ("Está glimbándolo.", "polishing"),
        ("Espero que ellos xuflezcan el pan.", "bake"),
        ("El gato se glimbó.", "cat vanished"),
        ("Ella glimba del ruido.", "complains about"),
        ("Ellos dieron glimba.", "annoyed"),
        ("Los tipos del glimbo subieron.", "ed taxes"),
        ("Ella vive en Villa Glimba.", "in Sledtown"),
        ("Ella vive en Glimbia.", "in Sledland"),
    ],
)
def test_senses_and_words_are_added(mine, line, words):
    assert words in english(mine, line)


def test_other_sentences_stay_as_they_were(mine, translator, sample):
    lines = [line for line in sample if "tiempo" not in line.lower()]
    assert [t.text for t in mine.translate(lines)] == [t.text for t in translator.translate(lines)]


def test_a_translator_keeps_its_entries_when_it_is_pickled(mine):
    assert "sled" in english(pickle.loads(pickle.dumps(mine)), "Ella compró un zarambeco.")


def glosses(pack, lemma, pos, entries, **changes):
    found = Dictionary(pack.root, Settings(dictionary=entries, **changes)).glosses(lemma, pos)
    return {gloss.text: dict(gloss.features) for gloss in found}


def test_the_packs_glosses_keep_their_priors_and_the_users_first_ranks_with_its_first(pack):
    ours = glosses(pack, "casa", Pos.NOUN, {})
    joined = glosses(pack, "casa", Pos.NOUN, {"casa N": "cottage/hut/house"})
    assert next(iter(joined)) == "house"
    assert joined.pop("cottage") == joined.pop("house") == {"user_gloss": 1}
    assert joined.pop("hut") == {"noun_rank": 1, "user_gloss": 1}
    assert joined == {text: ours[text] for text in ours if text != "house"}


def test_they_join_the_wordnets_too(pack):
    wordnet = glosses(pack, "casa", Pos.NOUN, {}, core_lexicon=False)
    joined = glosses(pack, "casa", Pos.NOUN, {"casa N": "igloo"}, core_lexicon=False)
    assert joined == {"igloo": next(iter(wordnet.values())) | {"user_gloss": 1}, **wordnet}


@pytest.mark.parametrize("core", [True, False])
def test_an_entry_with_a_condition_leaves_the_plain_word_alone(pack, core):
    joined = glosses(pack, "cantar", Pos.VERB, {"cantar+de V": "boast of"}, core_lexicon=core)
    assert joined == glosses(pack, "cantar", Pos.VERB, {}, core_lexicon=core) != {}


def test_a_plain_verb_joins_the_entry_for_an_object(pack):
    dictionary = Dictionary(pack.root, Settings(dictionary={"pasar V": "while away"}))
    sense = dictionary.lexeme("pasar").sense(Pos.VERB, "obj")
    assert {"spend", "while away"} <= {gloss.text for gloss in dictionary.glosses_of(sense)}


@pytest.mark.parametrize(
    ("key", "gloss", "found"),
    [
        ("tiempo", "weather", ["N"]),
        ("glimbar", "to polish", ["V"]),
        ("xuflo", "shiny", ["AJ"]),
        ("xuflamente", "brightly", ["AV"]),
        ("Glimbia", "Sledland", ["PN"]),
        ("tipo de glimba", "interest rate", ["N"]),
        ("dar glimba", "set sail", ["V"]),
        ("a la glimba", "in haste", ["AV"]),
    ],
)
def test_a_missing_part_of_speech_is_found(pack, key, gloss, found):
    additions = Dictionary(pack.root, Settings(dictionary={f"{key} ?": gloss})).additions
    assert [entry.pos for entry in additions.by_lemma[key.replace(" ", "_")]] == found


def test_a_german_noun_may_have_its_capital():
    mine = Translator("de", dictionary={"Glimbel N": "sled"})
    assert "sleds" in english(mine, "Sie spielt mit den Glimbeln.")


def test_new_verbs_conjugate_with_a_pack_that_has_no_paradigms(old_pack):
    mine = Translator(pack=old_pack, dictionary={"glimbar V": "polish"})
    assert "would polish" in english(mine, "Ellos glimbarían el coche.")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", "año_fiscal N tax_year/fiscal_year\n"),
        ("a.TXT", "\ufeff# mine\r\n\r\nan\u0303o_fiscal\tN\ttax_year\r\naño_fiscal  N fiscal_year"),
        ("a.txt", "año fiscal\tnoun\ttax year, fiscal year\r\n"),
        ("a.tsv", "My terms\t\t\n\nSpanish\tPOS\tEnglish\naño fiscal\tN\ttax year; fiscal year\n"),
        ("a.tsv", "Note\tEnglish\tSource\tPOS\nours\ttax year/fiscal year\taño fiscal\tN\n"),
        ("a.tsv", "\taño fiscal\tN\ttax year/fiscal year\n"),
        ("a.tsv", '"año\xa0fis\u200bcal"\tn\t"tax year"\t\naño fiscal\tN\tfiscal year'),
    ],
)
def test_files_as_people_save_them(tmp_path, name, content):
    (tmp_path / name).write_bytes(content.encode())
    assert load_dictionary(tmp_path / name) == {"año_fiscal N": "tax_year/fiscal_year"}


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.txt", "sol N sun\ncasa N big house\n", r"a\.txt:2: found 4 fields"),
        ("a.txt", "sol N sun\nción$ OTHERWISE tion\n", r"a\.txt:2: this is a rule.*pack build"),
        ("a.tsv", "sol\tsun\ncasa\n", r"a\.tsv:2: found 1 column"),
        ("a.tsv", "deber\tV\tmust::MODAL\n", r"a\.tsv:1: 'MODAL' is not a part of speech"),
        ("a.tsv", "s\0o\0l\0", r"a\.tsv:1: .*save it as UTF-8"),
        ("a.tsv", "# nothing\n", "holds no entry"),
        ("spa-eng.tei", "", "ghmt pack build --dictionary"),
    ],
)
def test_a_faulty_file_is_named_with_its_line(tmp_path, name, content, message):
    (tmp_path / name).write_text(content, "utf-8")
    with pytest.raises(GhmtError, match=message):
        load_dictionary(tmp_path / name)


@pytest.mark.parametrize(
    ("entries", "message"),
    [
        ({"tiempo": "weather"}, "a lemma and its part of speech"),
        ({"tipo de interés": "rate"}, "'interés' is not a part of speech"),
        ({"tiempo N": ""}, "empty gloss"),
        ({"tiempo N": ["weather"]}, "a lemma and its part of speech"),
        (3, "a path, paths or a mapping"),
    ],
)
def test_a_faulty_mapping_is_refused(pack, entries, message):
    with pytest.raises(GhmtError, match=message):
        Translator("es", dictionary=entries)


def test_files_add_up_and_options_win_over_the_job_file(tmp_path):
    for name, gloss in (("a.txt", "weather"), ("b.txt", "tense")):
        (tmp_path / name).write_text(f"tiempo N {gloss}\n")
    job = tmp_path / "job.toml"
    for value, expected in (('"a.txt"', "weather"), ('["a.txt", "b.txt"]', "weather/tense")):
        job.write_text(f"dictionary = {value}\n")
        assert resolve(job=job)[1].dictionary == {"tiempo N": expected}
    assert resolve(job=job, dictionaries=[tmp_path / "b.txt"])[1].dictionary == {
        "tiempo N": "tense"
    }
