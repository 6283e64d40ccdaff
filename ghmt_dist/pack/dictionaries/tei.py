"""FreeDict's source format, TEI: P5's `cit` translations, P4's `tr`, or else definitions."""

from collections.abc import Iterator
from pathlib import Path

from lxml import etree

from ghmt_dist.errors import GhmtError
from ghmt_dist.pack.dictionaries.article import Article, Translation, split_translations
from ghmt_dist.pack.dictionaries.markup import xml_elements
from ghmt_dist.pack.dictionaries.tags import pos_named

# An example's translation is a `cit` within a `cit`, and a related entry's lies within an `re`.
_OWN = "[not(ancestor::cit or ancestor::re or ancestor::eg)]"
_HEADWORDS = etree.XPath("(form | form/form)[not(@type='infl')]/orth")
_TRANSLATIONS = etree.XPath(f".//cit[starts-with(@type, 'trans')]{_OWN}/quote | .//tr{_OWN}")
_DEFINITIONS = etree.XPath(f"(.//def | .//note[@type='def']){_OWN}")
_TAGS = etree.XPath(
    "(gramGrp | form/gramGrp | form | .)/*[self::pos or self::gen or self::num or self::number"
    " or self::gram[@type='pos' or @type='gen' or @type='gender' or @type='number']]"
)
_LABELS = etree.XPath("ancestor::*[self::sense or self::cit or self::trans]/usg")
_TEXT = etree.XPath(
    "text() | *[not(self::note or self::usg or self::gen or self::pos or self::gramGrp)]//text()"
)


def read_tei(path: Path) -> Iterator[Article]:
    for entry in xml_elements(path, "entry"):
        for element in entry.iterdescendants(etree.Element):
            element.tag = etree.QName(element).localname
        headwords = list(filter(None, map(_text, _HEADWORDS(entry))))
        if not headwords:
            raise GhmtError(f"{path}:{entry.sourceline}: this entry has no word in <form><orth>")
        # Beside a translation, a definition only explains, and may be in the headword's language.
        elements = _TRANSLATIONS(entry) or _DEFINITIONS(entry)
        yield Article(headwords, [found for each in elements for found in _translations(each)])


def _translations(element: etree._Element) -> Iterator[Translation]:
    text = _text(element)
    if element.tag == "note":  # such as "Plural of duka: shop, store"
        text = text.partition(":")[2]
    labels = "".join(f" [{_text(label)}]" for label in _LABELS(element))
    tags = _tags(element)
    return (Translation(piece + labels, tags) for piece in split_translations(text))


def _tags(translation: etree._Element) -> list[str]:
    """The grammar of the nearest sense, homograph or entry that states a part of speech."""
    tags: list[str] = []
    for holder in translation.iterancestors("sense", "hom", "{*}entry", "{*}superEntry"):
        tags += (tag for found in _TAGS(holder) for tag in split_translations(_text(found)))
        if any(map(pos_named, tags)):
            break
    return tags


def _text(element: etree._Element) -> str:
    """An element's text, less the notes in it."""
    return " ".join("".join(_TEXT(element)).split())
