"""Write English into a document so that it stays text."""

import html
import re
from dataclasses import dataclass, field
from enum import Enum, auto

_SPECIAL_IN_HTML = re.compile(r"&#?\w*;?|<[a-zA-Z/!?]?|>")
_SPECIAL_IN_MARKDOWN = re.compile(r"[\\`*_\[\]|~]")
_OPENS_BLOCK = re.compile(r"(?:\d{1,9}(?=[.)](?: |$))|(?=(?:[-+*]|#{1,6})(?: |$)|>))")
_QUOTES = {'"': "&quot;", "'": "&#39;"}


class Syntax(Enum):
    PLAIN = auto()
    HTML = auto()
    MARKDOWN = auto()


@dataclass
class Escaping:
    """One passage's. A character is written as the source wrote it, where that is safe."""

    syntax: Syntax
    #: The mark that ends the attribute or title which the passage is in.
    quote: str = ""
    #: It stands where Markdown would read `1.` or `-` as the start of a list.
    opens_block: bool = False
    #: The source's entity or backslash escape for a character.
    spellings: dict[str, str] = field(default_factory=dict)

    def applied(self, text: str, source: str) -> str:
        spellings = self.spellings.copy()
        if self.quote:
            spellings.setdefault(self.quote, _QUOTES.get(self.quote, "\\" + self.quote))
        if self.syntax is Syntax.MARKDOWN:
            for sign in _SPECIAL_IN_MARKDOWN.findall(text):
                if sign not in source:
                    spellings.setdefault(sign, "\\" + sign)
        if self.syntax is not Syntax.PLAIN:
            for found in _SPECIAL_IN_HTML.findall(text):
                is_markup = found[1:] if found[0] == "<" else html.unescape(found) != found
                if found[0] not in source or (is_markup and found not in source):
                    spellings.setdefault(found[0], html.escape(found[0]))
        text = text.translate(str.maketrans(spellings)) if spellings else text
        if self.opens_block and (start := _OPENS_BLOCK.match(text)):
            return f"{start[0]}\\{text[start.end() :]}"
        return text
