"""What the source's typography asks of the translation: capitals, spacing, quotes and markup.

None of it is in the tree, where reordering would scatter it. It is tied to source positions and
put back around whichever English words say them.
"""

from typing import Final

#: The position of a word that stands for nothing in the source.
NOWHERE: Final = -1

#: The first English word said from this position on takes a capital.
OPENS_SENTENCE: Final = 1
TITLE_CASE: Final = 2
UPPER_CASE: Final = 4
NO_SPACE_BEFORE: Final = 8
NO_SPACE_AFTER: Final = 16
UNKNOWN: Final = 32


class Said:
    """English words, with the position of the source word that they say."""

    def __init__(self, text: str, position: int, verbatim: bool) -> None:
        self.text: Final = text
        self.position: Final = position
        #: Copied from the source, and so never recased.
        self.verbatim: Final = verbatim
        #: No space parts it from the word before, as with *'s*.
        self.joined = False


class Span:
    """Text to put around the English for the source positions from `first` to `last`.

    Each side holds the spaces that it wants on its inner edge. Either side may be empty.
    """

    def __init__(self, opener: str, closer: str, first: int, last: int) -> None:
        self.opener = opener
        self.closer = closer
        self.first = first
        self.last = last


class Layout:
    def __init__(self, size: int) -> None:
        #: The sum of the style bits above, for each source position.
        self.styles: Final = [0] * size
        #: Outer spans before inner ones.
        self.spans: Final[list[Span]] = []
