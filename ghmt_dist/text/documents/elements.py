"""What HTML's elements and attributes mean for a translation."""


def _names(names: str) -> frozenset[str]:
    return frozenset(names.split())


#: No sentence runs across their tags.
BLOCKS = _names(
    """address article aside base blockquote body button caption center col colgroup datalist dd
    details dialog dir div dl dt fieldset figcaption figure footer form frame frameset h1 h2 h3 h4
    h5 h6 head header hgroup hr html legend li link listing main menu meta nav noframes noscript ol
    optgroup option p pre script section select style summary table tbody td template textarea tfoot
    th thead title tr ul xmp"""
)
#: They change the look of words, and may well change it in mid-sentence.
STYLES = _names("b big del em font i ins mark s small strike strong sub sup u")
#: They have no content and no end tag.
VOID = _names("area base br col embed frame hr img input link meta param source track wbr")
#: Their content is not language.
CODE = _names("code kbd listing math pre rp rt samp script style svg textarea tt var xmp")
INLINE = STYLES | VOID | CODE | _names("a abbr acronym bdi bdo cite dfn label q ruby span time")
#: An element that is still open, with the start tags that end it.
ENDED_BY = {
    "p": BLOCKS - _names("button link meta noscript script select style template textarea"),
    "li": _names("li"),
    "option": _names("option optgroup"),
    "tr": _names("tr"),
    **dict.fromkeys(["dd", "dt"], _names("dd dt")),
    **dict.fromkeys(["td", "th"], _names("td th tr")),
}

TEXT_ATTRIBUTES = _names("abbr alt aria-description aria-label label placeholder summary title")
#: The types of `input` whose `value` is a label.
BUTTONS = _names("button reset submit")
#: The names of `meta` whose `content` is language.
DESCRIPTIONS = _names(
    "description keywords og:description og:title twitter:description twitter:title"
)
