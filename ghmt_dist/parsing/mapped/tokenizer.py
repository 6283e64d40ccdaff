"""spaCy's way of splitting text, driven by the rules of an exported pipeline."""

import re
from typing import Any, Final

#: A longer run of characters stays whole: it is no word, and the rules take quadratic time on it.
LONGEST_CHUNK: Final = 300

_LETTERS: Final = re.compile(r"[A-Za-zÀ-ÖØ-öø-ɏ]*")

#: A form, and the norm that a special case gives it, if any.
Piece = tuple[str, str]


class Reading:
    """What a word type comes to under one choice of labels."""

    def __init__(self, lemma: str, tag: str, features: str, settled: bool) -> None:
        self.lemma: Final = lemma
        self.tag: Final = tag
        self.features: Final = features
        #: False if a rule looked at the neighbours, so that the next such token may differ.
        self.settled: Final = settled
        #: The choice, as one number, and the same type's reading under another.
        self.labels = 0
        self.next: Reading | None = None


class Token:
    """A word type: all that the network sees of a token out of context."""

    def __init__(self, number: int, form: str, norm: str, spaced: bool, joins: bool) -> None:
        self.number = number
        self.form = form
        self.norm = norm
        self.spaced = spaced
        self.width = len(form) + spaced
        #: Whether it can start a special case that the affix rules have taken apart.
        self.joins = joins
        #: It has been met alone between spaces, where it is all of its chunk.
        self.is_chunk = False
        self.readings: Reading | None = None


class Tokenizer:
    def __init__(self, rules: dict[str, Any]) -> None:
        self._prefix = re.compile(rules["prefix"])
        self._suffix = re.compile(rules["suffix"])
        self._infix = re.compile(rules["infix"])
        self._url = re.compile(rules["url"])
        self._whole = re.compile(rules["whole"]) if rules["whole"] else None
        self._specials: dict[str, list[Piece]] = {
            text: [(form, norm) for form, norm in pieces]
            for text, pieces in rules["specials"].items()
        }
        #: The special cases as the affix rules split them, and all their beginnings.
        self._phrases: dict[str, bool] = {
            "\n".join(forms[:end]): False
            for forms in rules["phrases"]
            for end in range(1, len(forms))
        } | {"\n".join(forms): True for forms in rules["phrases"]}
        #: What stands between spaces, if it is not one token that `_tokens` has as it is.
        self._chunks: dict[str, list[Token]] = {}
        self._tokens: dict[str, Token] = {}
        #: The types met since the last `forget`, by number.
        self.types: list[Token] = []
        #: Roughly how many bytes they take.
        self.size = 0

    def forget(self) -> None:
        self._chunks, self._tokens, self.types, self.size = {}, {}, [], 0

    def split(self, text: str) -> list[Token]:
        tokens: list[Token] = []
        for chunk in text.split():
            token = self._tokens.get(chunk)
            if token is not None and token.is_chunk:
                tokens.append(token)
            else:
                tokens.extend(self._chunks.get(chunk) or self._read_chunk(chunk))
        if tokens:
            tokens[-1] = self._token(tokens[-1].form, tokens[-1].norm, False)
        return self._rejoin(tokens)

    def _read_chunk(self, chunk: str) -> list[Token]:
        tokens = self._intern(self._split_chunk(chunk), True)
        if len(tokens) == 1 and tokens[0].form == chunk and not tokens[0].norm:
            tokens[0].is_chunk = True
        else:
            self._chunks[chunk] = tokens
            self.size += 200 + len(chunk) + 8 * len(tokens)
        return tokens

    def _intern(self, pieces: list[Piece], spaced: bool) -> list[Token]:
        last = len(pieces) - 1
        return [
            self._token(form, norm, spaced and i == last) for i, (form, norm) in enumerate(pieces)
        ]

    def _token(self, form: str, norm: str, spaced: bool) -> Token:
        key = form if spaced and not norm else f"{form}\n{norm}{' ' if spaced else ''}"
        token = self._tokens.get(key)
        if token is None:
            token = Token(len(self.types), form, norm, spaced, form in self._phrases)
            self._tokens[key] = token
            self.types.append(token)
            self.size += 600 + len(form)
        return token

    def _split_chunk(self, chunk: str) -> list[Piece]:
        """Peel off prefixes and suffixes, until a special case or a bare word is left."""
        before: list[Piece] = []
        after: list[Piece] = []
        while chunk and chunk not in self._specials and not self._stays_whole(chunk):
            prefix = self._prefix.match(chunk)
            start = prefix.end() if prefix else 0
            end = len(chunk)
            if chunk[start:] not in self._specials:
                end = start + self._suffix_start(chunk[start:])
                if end < len(chunk) and chunk[:end] in self._specials:
                    start = 0
            if start == 0 and end == len(chunk):
                break
            if start:
                before.append((chunk[:start], ""))
            if end < len(chunk):
                after.append((chunk[end:], ""))
            chunk = chunk[start:end]
        after.reverse()
        return before + self._split_word(chunk) + after

    def _stays_whole(self, chunk: str) -> bool:
        if chunk.isalpha() or len(chunk) > LONGEST_CHUNK:
            return True
        return self._whole is not None and self._whole.match(chunk) is not None

    def _suffix_start(self, chunk: str) -> int:
        # Trying the suffixes at every letter would be most of the tokenizer's time.
        letters = _LETTERS.match(chunk)
        suffix = self._suffix.search(chunk, letters.end() if letters else 0)
        return suffix.start() if suffix else len(chunk)

    def _split_word(self, word: str) -> list[Piece]:
        if word in self._specials:
            return self._specials[word]
        if self._stays_whole(word) or ("." in word and self._url.match(word)):
            return [(word, "")]
        cuts = [0]
        for infix in self._infix.finditer(word):
            if infix.start():
                cuts += infix.span()
        cuts.append(len(word))
        forms = [word[cuts[i - 1] : cuts[i]] for i in range(1, len(cuts))]
        return [(form, "") for form in forms if form]

    def _rejoin(self, tokens: list[Token]) -> list[Token]:
        """Restore the special cases that came apart. Longer ones go first, then earlier ones."""
        spans = self._find_phrases(tokens)
        if not spans:
            return tokens
        seen: set[int] = set()
        chosen: list[tuple[int, int]] = []
        for _, start, end in sorted(spans):
            if start not in seen and end - 1 not in seen:
                chosen.append((start, end))
            seen.update(range(start, end))
        joined: list[Token] = []
        done = 0
        for start, end in sorted(chosen):
            text = "".join([token.form.ljust(token.width) for token in tokens[start:end]])
            pieces = self._specials.get(text.rstrip())
            if pieces is not None:
                joined += tokens[done:start] + self._intern(pieces, tokens[end - 1].spaced)
                done = end
        return joined + tokens[done:]

    def _find_phrases(self, tokens: list[Token]) -> list[tuple[int, int, int]]:
        spans: list[tuple[int, int, int]] = []
        for start, token in enumerate(tokens):
            if not token.joins:
                continue
            phrase, end = token.form, start + 1
            while phrase in self._phrases:
                if self._phrases[phrase]:
                    spans.append((start - end, start, end))
                if end == len(tokens):
                    break
                phrase, end = f"{phrase}\n{tokens[end].form}", end + 1
        return spans


def word_shape(form: str) -> str:
    """*Xxxxx* for *Madrid*, *dd,d* for *12,5*: kinds of character, four in a row at most."""
    if len(form) >= 100:
        return "LONG"
    if form.isalpha() and form.islower():
        return "xxxx"[: len(form)]
    shape = ""
    for character in form:
        if character.isalpha():
            character = "X" if character.isupper() else "x"
        elif character.isdigit():
            character = "d"
        if not shape.endswith(character * 4):
            shape += character
    return shape
