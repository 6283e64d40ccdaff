"""The samples are our own, in the shapes that FreeDict's and Apertium's files have."""

import gzip
from string import ascii_lowercase, ascii_uppercase, digits

import pytest

from ghmt_dist.errors import GhmtError
from ghmt_dist.pack.cache import built
from ghmt_dist.pack.dictionaries.convert import convert
from ghmt_dist.pack.dictionaries.english import English
from ghmt_dist.pack.dictionaries.formats import files_of
from ghmt_dist.pack.sources import NLTK_DATA

TEI = """<TEI xmlns="http://www.tei-c.org/ns/1.0"><text><body>
<entry><form><orth>banco</orth><pron>banko</pron></form><gramGrp><pos>n</pos></gramGrp>
  <sense><cit type="trans"><quote>bank</quote><quote>(park) bench</quote></cit>
    <cit type="example"><quote>un banco</quote><cit type="trans"><quote>a bank</quote></cit></cit>
  </sense></entry>
<entry><form><orth>de nuevo</orth></form><trans><tr>once more</tr></trans></entry>
</body></text></TEI>"""
DIX = """<dictionary><pardefs><pardef n="x"><e><p><l/><r><s n="sg"/></r></p></e></pardef></pardefs>
<section id="main" type="standard">
<e><p><l>give<g><b/>up</g><s n="vblex"/></l><r>dejar<s n="vblex"/></r></p></e>
<e r="LR"><p><l>hound<s n="n"/></l><r>perro<s n="n"/><s n="m"/></r></p><par n="x"/></e>
<e><p><l>dog<s n="n"/></l><r>perro<s n="n"/></r></p></e>
<e><i>Lima<s n="np"/></i></e><!-- a comment -->
<e><re>[0-9]+</re><p><l><s n="num"/></l><r><s n="num"/></r></p></e>
<e i="yes"><p><l>cat<s n="n"/></l><r>perro<s n="n"/></r></p></e>
</section></dictionary>"""


@pytest.fixture(scope="module")
def english():
    return English(built(NLTK_DATA))


@pytest.fixture
def entries(english):
    def read(path, content=None, language="es"):
        if content is not None:
            path.write_bytes(content.encode())
        return [str(entry) for entry in convert(files_of(path), language, english)[0]]

    return read


def write_dictd(stem, articles):
    alphabet = ascii_uppercase + ascii_lowercase + digits + "+/"
    data, index = b"", ""
    for word, article in articles.items():
        numbers = (len(data), len(article.encode()))
        index += "\t".join([word, *(alphabet[n // 64] + alphabet[n % 64] for n in numbers)]) + "\n"
        data += article.encode()
    stem.with_suffix(".index").write_text(index, encoding="utf-8")
    stem.with_suffix(".dict.dz").write_bytes(gzip.compress(data))


@pytest.mark.parametrize(
    "content",
    [
        "año fiscal\tN\ttax year/fiscal year\n",
        "\ufeffSpanish\tPOS\tEnglish\r\n\r\naño fiscal\tnoun\ttax year; fiscal year\t\r\n\t\t",
        '# ours\n"an\u0303o\xa0fiscal"\t n \t"tax year, fiscal year"',
    ],
)
def test_tsv_as_people_save_it(entries, tmp_path, content):
    assert entries(tmp_path / "mine.tsv", content) == ["año_fiscal N tax_year/fiscal_year"]


def test_tei(entries, tmp_path):
    assert entries(tmp_path / "spa-eng.tei", TEI) == ["banco N bank/bench", "de_nuevo AV once_more"]


def grammar(pos):
    return f"<gramGrp><pos>{pos}</pos></gramGrp>"


def quote(text):
    return f'<cit type="trans"><quote>{text}</quote></cit>'


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (grammar("v") + quote("to sing, to chant; to crow"), ["canto V sing/chant/crow"]),
        (grammar("n") + quote("edge (of a coin, say), rim"), ["canto N edge/rim"]),
        (grammar("n") + "<sense><def>song, chant</def></sense>", ["canto N song/chant"]),
        (grammar("n") + "<def><note>narrow</note> edge</def>", ["canto N edge"]),
        (grammar("n") + "<sense><def>melodía</def></sense>" + quote("song"), ["canto N song"]),
        (grammar("n") + '<note type="def">Form of <ref>cante</ref>: song</note>', ["canto N song"]),
        ("<gramGrp><gen>masc</gen></gramGrp>" + quote("chant"), ["canto N chant"]),
        (
            f"<hom>{grammar('n')}{quote('song')}</hom><sense>{grammar('v')}{quote('sing')}</sense>",
            ["canto N song", "canto V sing"],
        ),
        (
            f"{grammar('n')}<sense><usg>archaic</usg>{quote('lay')}</sense>{quote('song')}",
            ["canto N song//lay"],
        ),
        (
            "<form><form><orth>cante</orth></form>"
            "<form type='infl'><orth>cantos</orth></form></form>" + grammar("n") + quote("song"),
            ["canto N song", "cante N song"],
        ),
    ],
)
def test_shapes_of_a_tei_entry(entries, tmp_path, body, expected):
    entry = f"<entry><form><orth>canto</orth></form>{body}</entry>"
    content = f'<TEI xmlns="http://www.tei-c.org/ns/1.0">{entry}</TEI>'
    assert entries(tmp_path / "spa-eng.tei", content) == expected


def test_apertium_is_turned_round_by_its_name(entries, tmp_path):
    found = entries(tmp_path / "apertium-eng-spa.eng-spa.dix", DIX)
    assert found == ["dejar V give_up", "perro N dog//hound", "Lima PN Lima"]


@pytest.mark.parametrize(
    ("left", "right", "tags", "expected"),
    [
        ("although", "aunque", "cnjadv", ["aunque C although"]),
        ("must", "deber", "vaux", ["deber V must"]),
        ("ninth", "noveno", "det ord", ["noveno AJ ninth"]),
        ("prpers", "usted", "prn", []),
        ("complain", "quejarse", "vblex pron", ["quejarse V complain", "quejar V complain"]),
        (
            "mock",
            "burlarse<g><b/>de</g>",
            "vblex",
            ["burlarse V mock", "burlar V mock"],
        ),
    ],
)
def test_apertiums_tags(entries, tmp_path, left, right, tags, expected):
    tags = "".join(f'<s n="{tag}"/>' for tag in tags.split())
    entry = f"<e><p><l>{left}{tags}</l><r>{right}{tags}</r></p></e>"
    content = f"<dictionary><section>{entry}</section></dictionary>"
    assert entries(tmp_path / "en-es.dix", content) == expected


def test_apertiums_paradigms_end_the_words_and_tag_them(entries, tmp_path):
    content = """<dictionary><pardefs><pardef n="tens">
    <e><p><l><s n="num"/></l><r>enta<s n="num"/></r></p></e>
    <e><p><l><b/>hundred<s n="num"/></l><r>o<b/>mil<s n="num"/></r></p></e></pardef></pardefs>
    <section><e><p><l>eighty</l><r>och</r></p><par n="tens"/></e></section></dictionary>"""
    found = entries(tmp_path / "en-es.dix", content)
    assert found == ["ochenta NUM eighty", "ocho_mil NUM eighty_hundred"]


@pytest.mark.parametrize("named", [".index", ".dict.dz"])
def test_dictd(entries, tmp_path, named):
    articles = {
        "00databaseinfo": "About\nthis dictionary\n",
        "llave": "llave /ʝˈaβe/ <fem, n>\n1. key, wrench (tool, US)\na note\n2. tap <n>\n",
        "de día": "de día //de dia//\nin daylight\n see: {día}\n",
    }
    write_dictd(tmp_path / "freedict-spa-eng", articles)
    found = entries(tmp_path / f"freedict-spa-eng{named}")
    assert found == ["llave N key/wrench/tap", "de_día AV in_daylight"]


@pytest.mark.parametrize(
    ("pair", "article", "expected"),
    [
        # Complements, which the sentence supplies.
        ("deu-eng", "etw. kaufen /x/ <v, trans>\nbuy sth. <v>", "kaufen V buy"),
        ("deu-eng", "jdn./etw. suchen /x/ <v>\nlook for sb./sth. <v>", "suchen V look_for"),
        ("deu-eng", "auf jdn. warten /x/ <v>\nwait for sb. <v>", "warten V wait"),
        ("deu-eng", "jdm. etw. rauben <v>\ntake sth. away from sb. <v>", "rauben V take_away"),
        ("deu-eng", "jdn. drängen <v>\nurge sb. to do sth. <v>", "drängen V urge"),
        ("deu-eng", "auf etw. stolz <adj>\nproud of sth. <adj>", "stolz AJ proud"),
        ("deu-eng", "etwas anderes <pron>\nsomething else", "etwas_anderes PRO something_else"),
        ("fra-eng", "parler à qn <v>\nto talk to sb", "parler V talk"),
        ("hun-eng", "fest vmit\nto paint sg", "fest V paint"),
        ("eng-deu", "sell sth. /x/ <v>\netw. verkaufen <v, trans>", "verkaufen V sell"),
        # Reflexive verbs, under the lemma that a parser gives.
        ("deu-eng", "sich wehren <v, refl>\ndefend oneself <v>", "wehren V defend"),
        ("fra-eng", "s'envoler <v>\nfly away", "envoler V fly_away"),
        ("nld-eng", "zich hoeden voor\nbeware of", "hoeden V beware"),
        ("hrv-eng", "smijati se\nlaugh", "smijati V laugh"),
        ("ita-eng", "pentirsi\nrepent", "pentirsi V repent | pentire V repent"),
        # Labels, abbreviations, notes and alternatives.
        ("deu-eng", "Geld <n>\n [fin.] dough <n> [slang] , money <n>", "Geld N money//dough"),
        ("deu-eng", "Seite /x/ (S. /x/) <fem, n>\npage <n>p.,  /x/ , side", "Seite N page/side"),
        ("deu-eng", "Texas /x/\n [geogr.] TexasTX,  /x/", "Texas N Texas | Texas PN Texas"),
        ("deu-eng", "Rand <n>\nrim <n>\n     Note: of a cup, brim <n>", "Rand N rim/brim"),
        ("deu-eng", 'Hut <n>\nhat <n>\n      "ein Hut"  - a hat\n see: {Hüte}', "Hut N hat"),
        ("deu-eng", "Mole <n>\nharbour/harbor wall <n>", "Mole N harbour_wall/harbor_wall"),
        ("deu-eng", "mit / ohne Salz <adv>\nunsalted", "ohne_Salz AV unsalted"),
        ("fin-eng", "talo <n>\n1. house#Englanti 2.\nrakennus\n 3.\ntila\n", "talo N house"),
        ("swh-eng", "soma /x/ <v> [x]\n\n1.\nread\n2.\nstudy", "soma V read/study"),
        ("swh-eng", "vitabu <n>\n\n Plural of {kitabu}: 1. book 2. tome", "vitabu N book/tome"),
        ("spa-eng", "quizá, quizás /x/ /x/ <adv>\nmaybe", "quizá AV maybe | quizás AV maybe"),
        (
            "eng-pol",
            "comb /x/\nI.  <N>  grzebień\nII.  <V>  1. czesać\n 2.  comb out (:out)\n - wyczesać",
            "grzebień N comb | czesać V comb",
        ),
        # Spelling.
        ("nld-eng", "ĳsbeer\npolarbear", "ijsbeer N polar_bear"),
        ("spa-eng", "pasear\ngoforawalk", "pasear V go_for_a_walk"),
        ("spa-eng", "suegra\nmother‐in‐law", "suegra N mother-in-law"),
        ("spa-eng", "¡hola! <int>\nhello!", "hola I hello"),
        ("hin-eng", "पानी <n>\nwater", "पानी N water"),
        # Parts of speech and lemmas.
        ("deu-eng", "Eltern <pl>\nparents", "Eltern N parent"),
        ("deu-eng", "früh <adj, adv>\nearly", "früh AJ early | früh AV early"),
        ("deu-eng", "oder <conj>\nor", "oder CC or"),
        ("fra-eng", "Alpes <n, fem>\nthe Alps", "Alpes N Alps | Alpes PN Alps"),
        ("spa-eng", "sin\nwithout", "sin P without"),
        ("spa-eng", "empapar\nsoak with water", "empapar V soak_with_water"),
        ("spa-eng", "archivado\narchived", "archivado AJ archived"),
    ],
)
def test_shapes_of_a_dictd_article(entries, tmp_path, pair, article, expected):
    write_dictd(tmp_path / pair, {"word": article})
    language = pair.replace("eng", "").strip("-")
    assert entries(tmp_path / f"{pair}.index", language=language) == expected.split(" | ")


def test_the_gloss_of_most_articles_comes_first_and_a_reflexives_last(entries, tmp_path):
    articles = {
        "a": "sich ziehen <v>\ndrag on",
        "b": "ziehen <v>\nmigrate",
        "c": "etw. ziehen <v>\npull sth., tow sth.",
        "d": "jdn. ziehen <v>\npull sb.",
    }
    write_dictd(tmp_path / "deu-eng", articles)
    found = entries(tmp_path / "deu-eng.index", language="de")
    assert found == ["ziehen V pull/migrate/tow//drag_on"]


def test_the_report_counts_each_article_once(english, tmp_path):
    articles = [
        "Dach <n>\nroof",
        "flaches Dach\nflat roof",
        "Dach…\nroof",
        "durchdrehen <v>\nlose one's head",
        "Das Dach ist neu.\nThe roof looks splendid.",
        "ging\nwent",
        "Traufe <n>\n\n see: {Dach}",
    ]
    write_dictd(tmp_path / "deu-eng", dict(zip("abcdefg", articles, strict=True)))
    index = tmp_path / "deu-eng.index"
    index.write_text(index.read_text() * 2)
    assert str(convert(files_of(index), "de", english)[1]).split("\n") == [
        "deu-eng.index: 2 entries read, 5 skipped",
        "        2 skipped: an affix, a symbol or a pattern with gaps (first: 'Dach…')",
        "        1 skipped: a sentence or a definition (first: 'Das Dach ist neu.')",
        "        1 skipped: an inflected form (first: 'ging')",
        "        1 skipped: no translation (first: 'Traufe')",
        "        1 read but not used: only single words are looked up",
    ]


def test_a_published_dictionary_named_the_wrong_way_round_is_refused(entries, tmp_path):
    pairs = {"dog": "perro", "house": "vivienda", "tree": "árbol"}
    write_dictd(tmp_path / "spa-eng", {word: f"{word}\n{gloss}" for word, gloss in pairs.items()})
    with pytest.raises(GhmtError, match="English on its source side"):
        entries(tmp_path / "spa-eng.index")


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.tsv", "casa\thouse\nperro,dog\n", r"a\.tsv:2: found 1 column"),
        ("a.tsv", "casa\thouse\thome\n", r"a\.tsv:1: 'house' is not a part of speech"),
        ("a.tsv", "casa\tN\t\n", r"a\.tsv:1: 'casa' has no English"),
        ("a.tsv", "English\tSpanish\nhouse\tcasa\n", r"a\.tsv:1: English is the first column"),
        ("es-en.tei", TEI.replace("de nuevo", ""), r"\.tei:6: this entry has no word"),
        ("es-en.tei", TEI.replace("</pos>", ""), r"\.tei:2: this is not well-formed"),
        ("en-es.dix", DIX.replace('<r>dejar<s n="vblex"/></r>', ""), r"\.dix:3: each <p>"),
        ("fra-eng.tei", TEI, "put es-en in it"),
        ("a.xlsx", "", "cannot tell the format"),
    ],
)
def test_faults_are_named_by_file_and_line(entries, tmp_path, name, content, message):
    with pytest.raises(GhmtError, match=message):
        entries(tmp_path / name, content)


def test_an_index_of_another_text_is_refused(entries, tmp_path):
    write_dictd(tmp_path / "spa-eng", {"sol": "sol\nsun\n"})
    with pytest.raises(GhmtError, match=r"\.index:2: this points past the end"):
        entries(tmp_path / "spa-eng.index", "sol\tA\tI\nluna\tI\tZ\n")
