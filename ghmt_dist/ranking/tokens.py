"""English text as the language model's words, alike when it is estimated and when it is asked."""

import re
from typing import Final

from ghmt_dist.text.characters import lowered

_TYPOGRAPHY: Final = str.maketrans(
    dict.fromkeys("“”„«»‹›", '"')
    | dict.fromkeys("‘’ʼ`´", "'")
    | dict.fromkeys("—–―", " - ")
    | {"…": "..."}
)
_TOKEN: Final = re.compile(
    r"""
      (?:[^\W\d_]\.){2,}                      # U.S.
    | (?:mrs?|ms|dr|st|prof|jr)\.
    | \d+(?:[.,:/]\d+)+(?!\w)                 # 1,500.25
    | \w+(?:[-&]\w+|'(?!s\b)\w+)*             # well-known, O'Brien, don't
    | 's\b | \.{3} | -+ | \S
    """,
    re.VERBOSE | re.IGNORECASE,
)
_IS: Final = re.compile(
    r"\b(it|he|she|that|there|here|what|who|where|how)'s\b( been\b| got\b)?", re.IGNORECASE
)
_ENDINGS: Final = {
    "n't": "not",
    "'m": "am",
    "'re": "are",
    "'ve": "have",
    "'ll": "will",
    "'d": "would",
}
_IRREGULAR: Final = {
    "ain't": ["is", "not"],
    "can't": ["can", "not"],
    "cannot": ["can", "not"],
    "shan't": ["shall", "not"],
    "won't": ["will", "not"],
}
_NUMBERS: Final = re.compile(
    r"(?P<one>1)|(?P<day>[1-9]|[12]\d|3[01])|(?P<year>(?:1[0-9]|20)\d\d)|(?P<decade>\d+0s)"
    r"|(?P<ordinal>\d+(?:st|nd|rd|th))|(?P<number>\d+(?:[.,:/]\d+)*)"
)


def lm_tokens(text: str, cased: bool = False, normalised: bool = True) -> list[str]:
    """The words of a text, with punctuation and `'s` apart and all double quotes as `"`.

    `normalised` spells contractions out and turns each number into its class, such as `<year>`.
    """
    text = text if cased else lowered(text)
    if not text:
        return []
    if text.replace(" ", "").isalpha() and "cannot" not in text and "ʼ" not in text:
        return text.split() if " " in text else [text]
    text = text.translate(_TYPOGRAPHY)
    if not normalised:
        return _TOKEN.findall(text)
    if "'s" in text:
        text = _IS.sub(_is_or_has, text).replace("let's", "let us")
    tokens: list[str] = []
    for token in _TOKEN.findall(text):
        if token in _IRREGULAR:
            tokens.extend(_IRREGULAR[token])
        elif token[0].isdigit():
            number = _NUMBERS.fullmatch(token)
            tokens.append(f"<{number.lastgroup}>" if number else token)
        elif token[0] == "-":
            tokens.append("-")
        elif "'" in token:
            tokens.extend(_spelt_out(token))
        else:
            tokens.append(token)
    return tokens


def _is_or_has(match: re.Match[str]) -> str:
    return f"{match[1]} has{match[2]}" if match[2] else f"{match[1]} is"


def _spelt_out(token: str) -> list[str]:
    for ending, word in _ENDINGS.items():
        if token.endswith(ending):
            stem = token.removesuffix(ending)
            return [stem, word] if stem else [word]
    return [token]
