"""Stretches of a line that are not language: addresses, placeholders, codes, tags and emoji."""

import re
from typing import Final

import regex

#: The tags that a `Parse` gives them. A mark takes no part in the sentence's grammar.
OPAQUE: Final = "OPAQUE"
NUMBER: Final = "NUM"
MARK: Final = "MARK"
#: Private-use characters from this one on stand for a document's code and formulas.
FIRST_STAND_IN: Final = 0xF0000
#: A footnote's mark: [7], [nota 2], [cita requerida].
NOTE: Final = (
    r"\[(?:\d{1,3}|[ac-hj-rtv-z]|[a-zA-Zà-ÿ.]{1,10}(?: \d{1,3}|(?: [a-zà-ÿ]{2,12}){1,2}))\]"
)

#: Most of any line is a run of these, in which no span starts. `re` passes over it fastest.
_PLAIN: Final = re.compile(
    r"""(?: [¿¡«“"]? [A-ZÀ-ÖØ-Þ]?+ [a-zß-öø-ÿ]++ [»”"?!]? [,.;:]? (?:\ |$)   # a word
          | [A-ZÀ-ÖØ-Þ]?+ [a-zß-öø-ÿ]{5,}+ (?=\))                       # one before a bracket
          | (?!XD) [A-Z]{2,}+ (?: [,;]?\  | \.$ | (?=\)) )              # an acronym
          | \d++ (?: [,.;](?:\ |$) | \ (?=[abdefhijn-z]) )               # digits with no unit
          | \d{3,}+ (?=\))
          | \((?=[A-Z]|[a-z]{5}) | \)[,.;]? (?:\ |$) | [»”.,]?\  | \.$    # punctuation
        )++""",
    re.VERBOSE,
)
#: What is passed over where no span starts. None starts within a run of letters or of digits.
_OTHER: Final = r"\p{L}++|\d++(?![\uFE0F\u20E3])|(?s:.)"
_PICTURE: Final = r"\p{Extended_Pictographic}\p{Regional_Indicator}"
_LINK_TARGET: Final = r"\]\([^() ]{1,2000}\)"
_IN_URL: Final = r'[^ <>"«»“”()]'
_DIGITS: Final = r"\d{1,3}(?: \d{3})+(?!\d)(?:,\d+)?|\d(?:[\d.,]{0,30}\d)?"
_PRINTF: Final = r"%(?:\d+\$|\(\w+\))?[-+0#]?\d*(?:\.\d+)?l{0,2}[sdifux@](?!['’]?\p{L})"
#: Superscript and subscript digits and signs.
_RAISED: Final = "²³¹⁰⁴-⁻₀-₋"
#: LaTeX's commands whose argument is text.
_LATEX_TEXT: Final = (
    r"\\(?:(?:sub){0,2}section|chapter|part|paragraph|title|caption|footnote|emph|underline"
    r"|text(?:bf|it|sc|sl))\*?\{"
)
_IN_BRACES: Final = r"(?:[^{}]|\{[^{}]{0,200}\}){0,500}"
_OCTET: Final = r"(?:25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)"
_UNIT: Final = (
    rf"(?!{_PRINTF})%|[‰€£$](?![\p{{L}}{{])|[°º] ?[CF]\b"
    rf"|(?:km/h|[kcm]?m[²³23]|[kcm]?[mgl]|mph|k?Wh?|[MG][BW])(?![\w'’./]\w|[\w{_RAISED}])"
)
_KINDS: Final = {
    MARK: (
        r"</?\p{L}[\w:.-]{0,40}(?: [^<>]{0,2000})?/?>|<!--.{0,2000}?-->",  # HTML and XML
        r"\[/?(?:b|i|u|s|url|quote|color|size)(?:=[^\] ]{1,500})?\]",  # BBCode
        rf"\*\*|{_LINK_TARGET}|!?\[(?=[^\[\]]{{1,500}}{_LINK_TARGET})",  # Markdown
        rf"(?:(?![©®™‼⁉])[{_PICTURE}]|[\d#*]\uFE0F?\u20E3)"
        rf"[{_PICTURE}\p{{Emoji_Modifier}}\u200D\uFE0F\U000E0020-\U000E007F]*",
        rf"(?=\[)(?<=[^ ])(?:{NOTE})+(?!\(|\w)|(?=[{_RAISED}])(?<=\p{{Ll}}{{4}}[.,]?)[{_RAISED}]+",
        r"'{5}|'''|''(?:(?<![^ (]'')(?=\w[^']{0,200}'')|(?<=(?<![^ (])''\w[^']{0,200}''))",  # wikis
        rf"{_LATEX_TEXT}(?={_IN_BRACES}\}})|\}}(?<={_LATEX_TEXT}{_IN_BRACES}\}})",
        r"\{\\[^{}]{1,200}\}|\\[Nn](?![a-z]*\{|\w*[\\.]\w|ew(?:line|page)|oindent)",  # subtitles
        r'\\"|-(?<=[>}]-)(?=[¿¡\p{Lu}])',  # an escaped quotation mark, and a speaker's dash
        r"(?<![^ ]):[a-z][a-z\d_+-]{1,50}:(?!\w)|(?<![^ ])(?:[:;]-?[)(DPp]+|[xX]D+|<3)(?![^ ])",
        # The label of a list's item.
        r"^\(?(?:[a-z]|[ivx]{2,4}|\d{1,2})\)(?= )|^(?:[•*·▪]|[A-Z]\.|[IVX]{2,4}\.)(?= )",
    ),
    OPAQUE: (
        r"[\U000F0000-\U0010FFFF]+",
        r"(?<![\w.+-])(?:[a-zA-Z][a-zA-Z+]{1,15}://|www\.|mailto:)"
        rf"(?:{_IN_URL}|\([^ ()]{{0,200}}\))+(?<![.,;:!?'’\]])",
        r"(?<![\w.+-])[\w.+-]{1,100}@[\w-]+(?:\.[\w-]+)+",  # e-mail
        # LaTeX's formulas and other commands, and ICU's formatted arguments.
        r"\$\$[^$]{1,500}\$\$|\\\(.{1,500}?\\\)|\\\[.{1,500}?\\\]",
        r"(?<!\w)\$(?=[^$]{0,200}[=^_\\+<>(]|\p{L}\$)[^ $](?:[^$]{0,200}[^ $(])?\$(?![\w{])",
        rf"(?<![\w:])\\[a-zA-Z]{{2,30}}\*?(?:\[[^\[\]]{{0,200}}\])?(?:\{{{_IN_BRACES}\}})+",
        r"\{ ?\w+ ?, ?(?:number|date|time|spellout|ordinal|duration)\b[^{}]{0,200}\}",
        # A letter as a name, where it could be a word: *el eje Y*.
        r"[AEOUY](?<=\p{Ll}{3} .)(?= \p{Ll}|[,;)]|\.?$)",
        r"\{\{.{0,200}?\}\}|\{%.{0,200}?%\}|[$%#]?\{[^{} ]{0,200}\}|\[\[[^\[\]]{1,200}\]\]",
        r"%[A-Z_]{2,50}%|\$[A-Za-z_]\w*|&#?\w{1,10};|`[^`]{1,500}`",
        rf"(?<![\w%]){_PRINTF}",
        r"(?<!\w)[@#]\w[\w.-]*(?<![.-])",  # handles and hashtags
        r"(?<![^ (])--[a-z][\w-]+(?:=[^ ]+)?",  # options
        r'(?<![^ ("«“])(?:[A-Z]:\\|~?/|\.\.?/)[\w.-]+(?:[/\\][\w.-]*)*(?<!\.)',  # paths
        r"(?<![\w.-])[\w-]{2,100}(?:\.[\w-]{2,100}){0,8}\.[a-z]{2,4}(?!\w|\.\w)"  # files and hosts
        rf"(?:/{_IN_URL}*(?<![.,;:!?]))?",
        r"(?<!\w)(?=\w{0,100}_)\w{2,}(?:\(\))?|(?<![\w-])\p{Ll}{1,20}\p{Lu}\p{Ll}\w*",  # in code
        r"\+\d{1,3}(?:[ -]\(?\d{1,4}\)?){2,6}"  # telephone numbers
        r"|(?<![\d ] |\d)[6-9]\d\d(?: \d\d\d?){2,3}(?<!000)(?!\d)",
        rf"(?<![\w.,])(?:{_OCTET}\.){{3}}{_OCTET}(?:[:/]\d+)?(?![.,]?\d| ?[€£$])",  # IP addresses
        r"(?<![\w:])\d+:\d\d:\d\d(?:[.,:;]\d+)?(?!\w)|--+>|<--+",  # timecodes and arrows
        # Digits in groups that are not thousands: card, account and telephone numbers.
        r"(?<![\w.,]|\d )(?!\d{1,3}(?: \d{3})+(?! ?\d)|(?:19|20)\d\d )"
        r"(?:[A-Z]{2}\d\d|\(\d{2,5}\)|\d{1,5})(?: \d{2,5}){2,12}(?![.,]?\d)",
        # A number with a check digit or a year: 15.222.333-4, 1.234/2005.
        r"(?<![\w.,])\d{1,3}(?:\.\d{3})+(?:-(?:\d\d?|\p{L})|/\d+(?:-\d+)?)(?![.,]?\w)",
        r"(?<![\w.,])\d{1,4}(?:\.\d{1,4}){0,5}\.?[a-z]\)(?<!\([^()]{1,200}\))",  # subparagraphs
        # Formulas and units with raised or lowered digits: x², CO₂, m/s².
        rf"(?<![\w/])(?:\p{{L}}{{1,3}}/)?(?:(?:\p{{Ll}}|[kcm]m|(?:\p{{Lu}}\p{{Ll}}??){{1,6}})"
        rf"[{_RAISED}]+)+(?:\p{{Lu}}\p{{Ll}}?)*",
        r"(?<!\d)\d+(?: ?[<>=×*+^]=? ?\d+)+(?![.,]\d)|[|^$<>=~*+\\&#@]{2,}",  # formulas
        r"(?<![^ ])\(?(?:[a-z]|[ivx]{2,4})\)(?<!\([^()]{1,200}\))|\([a-z]\)",  # inline labels
        # A code mixes letters and digits, and is no ordinal or measure.
        rf"(?<![\w/.,-])(?!\d+\.?(?:[ºª°]|er|o|a|e|ème|re|{_UNIT})(?![\w/-]))"
        r"(?=[\w/.-]{0,60}?\d)(?=[\w/.-]{0,60}?\p{L})"
        r"(?:\w+(?:[/-]|\.(?=\d)|(?<=[/\p{Lu}]\w{0,3})\.(?=\w)))*\w+(?<=\d.{0,60})",
    ),
    NUMBER: (
        rf"(?<![\w.,/-])(?:(?:US)?[$€£] ?(?:{_DIGITS})|[-−+]?(?:{_DIGITS}) ?(?:{_UNIT}))",
        r"(?<![\w.,/-])\d{1,3}(?: \d{3})+(?!\d)(?:,\d+)?",
        r"^#(?= \p{Ll})",  # the count in a branch of an ICU message
        r"(?<![\w.,/-])(?:\d+(?:[.,]\d+)*(?:[-–/:]\d+(?:[.,]\d+)*)+%?|\d+\.?[ºª])",
    ),
}
_SPAN: Final = regex.compile(
    "|".join([f"(?P<{tag}>{'|'.join(kinds)})" for tag, kinds in _KINDS.items()] + [_OTHER]),
)


def find_spans(text: str) -> list[tuple[int, int, str]]:
    """The start, end and tag of each protected span."""
    spans: list[tuple[int, int, str]] = []
    start = 0
    while start < len(text):
        plain = _PLAIN.match(text, start)
        start = start if plain is None else plain.end()
        found = _SPAN.match(text, start) if start < len(text) else None
        if found is not None:
            if found.lastgroup:
                spans.append((start, found.end(), _tag(found)))
            start = found.end()
    return spans


def _tag(found: "regex.Match[str]") -> str:
    # A count's placeholder behaves as a number does.
    is_count = found.group()[0] == "%" and found.group()[-1] in "diuf"
    return NUMBER if is_count else str(found.lastgroup)
