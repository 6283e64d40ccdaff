"""Rows that hold HTML, Markdown, subtitles or wrapped lines."""

import html
import random
import re
import textwrap
from collections import Counter

import pytest
from lxml import etree
from markdown_it import MarkdownIt

from ghmt_dist.text.documents.kinds import MAX_FILE_CHARS, Html, Markdown, PlainText, kind_of
from ghmt_dist.text.documents.wrapping import wrapped_lines
from ghmt_dist.text.pieces import MAX_LINE_CHARS

PARAGRAPH = (
    "El comité estudió durante toda la semana el informe que presentó el Sr. García en Madrid, y"
    " decidió que la empresa comprará 300 camiones nuevos. Los trabajadores de la fábrica no"
    " recibieron la noticia hasta el lunes."
)


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("Veo <b>la caja</b> <i>roja</i>.", "I see the <i>red</i> <b>box</b>."),
        ("Veo la <b>caja <i>roja</i></b>.", "I see the <b><i>red</i> box</b>."),
        ("Veo la<b> caja </b>roja.", "I see the red <b>box</b>."),
        ("Veo «<b>la caja</b>» y <i>«el perro»</i>", 'I see "<b>the box</b>" and <i>"the dog"</i>'),
        ("<b>E</b>l ga<i>to</i> bebe.", "<b>The</b> <i>cat</i> drinks."),
        ("Sin <b>embargo</b>, llueve.", "<b>However</b>, it"),
        ("Veo la casa<sup>1</sup> roja.", "the red house<sup>1</sup>."),
        ("Veo y<sup>2</sup> y H<sub>2</sub>O.", "y<sup>2</sup> and H<sub>2</sub>O."),
        ("<b>El gato<br/>El perro</b>", "<b>The cat<br/>The dog</b>"),
        ("<a href=/>Casa</a> <a href=/r>Roja</a>", "</a> <a href=/r>Red</a>"),
        ("<x><t>El gato</t><d>El perro</d></x>", "<x><t>The cat</t><d>The dog</d></x>"),
        ("<code>ver</code> es un programa.", "<code>ver</code> is a program."),
        ("<p>La caja\n   roja</p>\n<p>El gato", "<p>The red box</p>\n<p>The cat"),
        ("<img alt='El gato' src=casa title=Perro>", "<img alt='The cat' src=casa title=\"Dog\">"),
        ('<input type=submit value="El gato" name="casa">', 'value="The cat" name="casa">'),
        ('<html lang="es"><title>El gato</title>', '<html lang="en"><title>The cat</title>'),
        ('<ul><li translate="no">El gato<li>El perro</ul>', ">El gato<li>The dog</ul>"),
        ('<div translate="no">Sí<p translate="yes">El gato</p></div>', '>Sí<p translate="yes">The'),
        ("El ni&ntilde;o ve a Mu&#241;oz.", "sees Muñoz."),
        ("<html>El ni&ntilde;o ve a Mu&ntilde;oz.", "sees Mu&ntilde;oz."),
        ("La oﬁcina", "The office"),
        ("<p>Veo &lt;script&gt; y R&amp;D.</p>", "&lt;script&gt; and R&amp;D.</p>"),
        ("<p>Veo &amp;lt; en AT&T.</p>", "&amp;lt; "),
        ('<a title="Veo «el gato»">Sí</a>', 'title="I see &quot;the cat&quot;"'),
        ("# El gato {#casa}", "# The cat {#casa}"),
        ("Veo la **caja _roja_**.", "the **_red_ box**."),
        ("    Veo la *caja* roja.", "    I see the red *box*."),
        ('[El gato](casa "El perro")', '[The cat](casa "The dog")'),
        ("![El gato](casa.png)", "![The cat](casa.png)"),
        ("[El gato]\n\n[el gato]: a 'El perro'", "[The cat][El gato]\n\n[el gato]: a 'The dog'"),
        ("| Gato | Perro |\n|-|-|\n| `ver` | Libro |", "| Cat | Dog |\n|-|-|\n| `ver` | Book |"),
        ("## A\n- [x] El gato\n  1. El perro\n", "- [x] The cat\n  1. The dog\n"),
        ("> El gato bebe\n> leche.\n", "> The cat drinks milk.\n"),
        ("## A\n\\- El gato\n\nVeo \\*el gato\\*", "\\- The cat\n\nI see \\*"),
        ("$$\ny = a\n$$\n\nEl gato", "$$\ny = a\n$$\n\nThe cat"),
        ("<p>{{ nombre }} tiene un gato.</p>", "{{ nombre }} has"),
        ("Está en la <a>Sección 9</a>.", "<a>Section 9</a>"),
        ("Está en <a>Granada</a>.", "<a>Granada</a>"),
        ("Veo la<b>caja</b>.", "the <b>box</b>."),
        ("**Veo** US$5 y US$10.", "US$5 and US$10."),
        ("Veo __init__ en la __caja__.", "__init__ in the __box__."),
        ("*El gato*\n\n    El perro bebe la leche.", "    The dog drinks"),
        ("El gato bebe\nleche.", "The cat drinks milk."),
        ("El gato.\nEl perro.\r\n\r\n- leche\n- pan", "The cat.\nThe dog.\r\n\r\n- milk\n- bread"),
        ("Los niños de la ciudad leen muchos li-\nbros.", "many books."),
    ],
)
def test_markup_goes_with_its_words(english, source, expected):
    assert expected in english(source)


@pytest.mark.parametrize(
    "kept",
    [
        "<style>p { color: red }</style>",
        "<script>if (a<b) casa('<p>El gato</p>')</script>",
        "<pre>ver  casa\n  <b>roja</b></pre>",
        "<code>ver <code>la</code> casa</code>",
        "<kbd>sudo</kbd>",
        '<span translate="no" title="casa">la <b>casa</b></span>',
        '<i class="a notranslate">la casa</i>',
        '<i lang="en-GB">no red sin</i>',
        "<math><mi>y</mi></math>",
        "<!-- la casa -->",
        "<?php echo 'la casa' ?>",
        "<![CDATA[la > casa]]>",
        r"\(y + a\)",
        "$$y = a$$",
        "$y = a^2$",
    ],
)
@pytest.mark.parametrize("frame", ["<div>El gato ve {} en el libro.</div>", "El *gato* ve {} hoy."])
def test_what_is_not_language_is_copied(english, frame, kept):
    if frame[0] != "<" and kept.startswith("<script"):
        frame = "El *gato*\n\n{}\n"
    translation = english(frame.format(kept))
    assert translation.count(kept) == 1
    assert "cat" in translation


def test_blocks_of_code_and_front_matter_are_copied(english):
    kept = "---\ntitle: El gato\n---\n\n```sh\nver casa\n```\n\n    El gato bebe la leche.\n\n"
    assert english(Markdown(kept + "El gato\n")) == kept + "The cat\n"


def test_english_from_a_glossary_stays_text(translator_for):
    translator = translator_for("es").with_settings(
        translator_for("es").settings.updated({"glossary": {"Acme": '<i>"R&D"*'}})
    )
    page, notes = translator.translate(['<p title="Veo Acme">Veo Acme</p>', "# Veo Acme"])
    element = etree.fromstring(page.text)
    assert element.text == element.get("title") == 'I see <i>"R&D"*'
    assert notes.text == '# I see &lt;i&gt;"R&amp;D"\\*'


@pytest.mark.parametrize(
    "line", ["Si 4 < 7 & 9 > 2", "Hola <nombre>", "2*3*4", "tod*s l*s niñ*s", "#1 a_b_c $5 y $6"]
)
def test_a_line_with_stray_signs_is_plain(line):
    assert kind_of(line) is None


def tagged(words, rng, tags, depth=0):
    """The words with random, nested elements."""
    parts = []
    while words:
        size = rng.randint(1, 4)
        some, words = words[:size], words[size:]
        if depth < len(tags) and rng.random() < 0.4:
            opener, closer = tags[depth]
            parts.append(opener.format(rng.random()) + tagged(some, rng, tags, depth + 1) + closer)
        else:
            parts.append(" ".join(some))
    return " ".join(parts)


def shape(element):
    return element.tag, element.items(), sorted(map(shape, element))


def test_tags_change_no_word_and_keep_their_tree(translator, sample):
    rng = random.Random(1)
    lines = [*sample, " ".join(sample[:30])]
    tags = [(f'<{name} id="{{}}">', f"</{name}>") for name in "biu"]
    pages = [f"<p>{tagged(html.escape(line, False).split(), rng, tags)}</p>" for line in lines]
    results = zip(pages, translator.translate(pages), translator.translate(lines), strict=True)
    for page, result, plain in results:
        element = etree.fromstring(result.text)
        assert shape(element) == shape(etree.fromstring(page))
        assert "".join(element.itertext()) == plain.text


def test_markdown_renders_with_the_same_links(translator, sample):
    rng, renderer = random.Random(1), MarkdownIt()
    rows = ["# " + tagged(line.split(), rng, [("[", "](a)"), ("**", "**")]) for line in sample]
    for row, result in zip(rows, translator.translate(rows), strict=True):
        before, after = renderer.render(row), renderer.render(result.text)
        assert after.count("<a ") == before.count("<a ")
        assert "**" not in after, result.text


def test_any_jumble_keeps_its_tags_and_numbers(translator):
    jumble = """el gato|bebe|la casa roja| | | |.|,|«|»|\n|\n\n|\r\n|\t|<b>|</b>|<i>|</i>|<p>|</p>
    |<code>|</code>|<a title="sí">|</a>|<sup>|</sup>|<!--|-->|<|>|&|&amp;|&#0;|&nbsp;|*|**|_|`|[|]
    |](a)|![|[^1]|# |> |- |\\|$|\u00ad|\U000f0000|\ud800|😀|<li>|<img alt=x>|~~|[a]: b|<br>
    |<!["""
    rng = random.Random(1)
    rows = []
    for _ in range(1500):
        row = rng.choices(jumble.split("|"), k=rng.randint(1, 20))
        row.insert(rng.randrange(len(row) + 1), " 7351 ")
        rows.append(rng.choice([str, Html, Markdown, PlainText])("".join(row)))
    for row, result in zip(rows, translator.translate(rows), strict=True):
        assert result.status == "ok", (row, result.reason)
        assert "7351" in result.text, (row, result.text)
        tags = [Counter(re.findall(r"</?(?:b|p|code)>", text)) for text in (row, result.text)]
        assert tags[0] == tags[1] or "\\" in row or kind_of(row) in (PlainText, None), (
            row,
            result.text,
        )
        result.text.encode()


@pytest.mark.parametrize("width", [40, 60, 72, 80])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_wrapped_paragraph_is_translated_whole(english, width, newline):
    wrapped = newline.join(textwrap.wrap(PARAGRAPH, width))
    assert english(wrapped + newline * 2 + wrapped) == (newline * 2).join([english(PARAGRAPH)] * 2)


def test_a_wrapped_file_comes_back_wrapped(english):
    item = textwrap.fill(PARAGRAPH, 72, initial_indent="1. ", subsequent_indent="   ")
    first, *others = english(PlainText(item)).split("\n")
    assert " ".join([first, *(line[3:] for line in others)]) == "1. " + english(PARAGRAPH)
    assert others
    assert all(len(line) <= 72 for line in [first, *others])


@pytest.mark.parametrize(
    "text",
    [
        "La luna sale del mar,\ny duerme sobre la arena;\nel viento canta\nsu vieja pena.",
        "leche\npan\nhuevos",
        "Ana Ruiz\nCalle Mayor, 3\n28013 Madrid",
        "Informe anual\nEl comité estudió durante toda la semana el informe de la empresa.",
        "El comité estudió durante toda la semana el informe de la empresa.\nNadie lo leyó.",
        "Hay que comprar todo esto antes de que cierre el mercado del barrio\n- pan\n- leche",
        "—¿Vienes a cenar con nosotros esta noche en casa de mis padres?\n—No puedo.",
        "nombre      precio\ncasa        doce",
    ],
)
def test_verse_lists_and_headings_keep_their_lines(text):
    assert not any(wrapped_lines(text.split("\n")))


def test_cues_keep_their_numbers_and_times(english):
    frame = (
        "7\r\n00:00:01,000 --> 00:00:02,500\r\n{{\\an8}}<i>{}</i>\r\n\r\n"
        "9\r\n00:00:03,000 --> 00:00:04,000 X1:40\r\n- {}\r\n- {}\r\n"
    )
    source = frame.format("Mi hermano compró una casa\r\nblanca.", "El gato", "El perro")
    expected = frame.format("My brother bought\r\na white house.", "The cat", "The dog")
    assert english(source) == expected


def test_alignments_and_nbest_cover_the_whole_row(translator_for):
    row = '<p class="a b">Veo la <a title="Un perro" id=x>caja</a>\nroja .</p> <p>El gato</p>'
    (result,) = translator_for("es", alignments=True, nbest=5, beam=20).translate([row])
    source, english = row.split(), result.text.split()
    pairs = {(source[i], english[j]) for i, j in result.alignment}
    assert {("roja", "red"), ('perro"', 'dog"'), ("gato</p>", "cat</p>")} <= pairs
    assert any("caja" in a and "box" in b for a, b in pairs)
    assert result.nbest[0].text == result.text
    assert len({candidate.text for candidate in result.nbest}) == 5
    assert all(candidate.text.count("</a>") == 1 for candidate in result.nbest)


def test_a_file_has_a_higher_limit_than_a_row(translator):
    page = f"<script>{'x' * MAX_LINE_CHARS}</script><p>El gato</p>"
    row, file, huge = translator.translate([page, Html(page), Html("x" * (MAX_FILE_CHARS + 1))])
    assert (row.status, huge.status) == ("rejected", "rejected")
    assert file.text.endswith("<p>The cat</p>")
    assert "10,000,000" in huge.reason
