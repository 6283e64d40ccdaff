"""Mend the parser's tokens where the language's facts show that it cut the text wrongly."""

from ghmt_dist.glossing.language import Language
from ghmt_dist.parsing.parse import Parse
from ghmt_dist.text.characters import lowered


def retokenised(parse: Parse, language: Language) -> Parse:
    """Join *d* + *el* and *Sr* + *.*, and part the sentence's stop from a number: *2008.*"""
    forms = parse.forms
    for row in range(len(forms)):
        if (
            _continues(parse, row, language)
            or _holds_stop(parse, row)
            or _in_full(parse, row, language)
        ):
            return _rebuilt(parse, language)
    return parse


def _continues(parse: Parse, row: int, language: Language) -> bool:
    """Whether the row is the rest of the word before it."""
    if row == 0 or parse.starts[row] != parse.starts[row - 1] + len(parse.forms[row - 1]):
        return False
    before, form = lowered(parse.forms[row - 1]), parse.forms[row]
    if form == ".":
        return before in language.abbreviations
    return before + form.lower() in language.contractions


def _in_full(parse: Parse, row: int, language: Language) -> str:
    """An elided conjunction that only the next word tells from a pronoun: *s'il* is *si il*."""
    if not language.elided_conjunctions or parse.forms[row][-1] not in "'’":
        return ""
    pair = "".join(parse.forms[row : row + 2]).lower().replace("’", "'")
    word = language.elided_conjunctions.get(pair, "")
    return word.title() if parse.forms[row][0].isupper() else word


def _holds_stop(parse: Parse, row: int) -> bool:
    """Where *3.* is an ordinal, a tokenizer also leaves a stop on a year or a last number."""
    form = parse.forms[row]
    if form[-1] != "." or not form.replace(".", "").isdecimal():
        return False
    return (len(form) > 4 and form[:-1].isdecimal()) or row + 1 == len(parse.forms)


def _rebuilt(parse: Parse, language: Language) -> Parse:
    mended = Parse(parse.text)
    new_rows: list[int] = []
    for row, form in enumerate(parse.forms):
        start = parse.starts[row]
        if _continues(parse, row, language):
            mended.forms[-1] += form
            new_rows.append(len(mended.forms) - 1)
            # Of two pieces, the one that is not below the other links them to the rest.
            head = parse.heads[row - 1]
            while head >= 0 and head != row:
                head = parse.heads[head]
            if head == row:
                mended.heads[-1], mended.relations[-1] = parse.heads[row], parse.relations[row]
            continue
        new_rows.append(len(mended.forms))
        if _holds_stop(parse, row):
            mended.copy_row(parse, row, form[:-1], start)
            mended.add_row(".", start + len(form) - 1, ".", "PUNCT", "", -1, "punct")
        elif word := _in_full(parse, row, language):
            mended.add_row(word, start, word.lower(), "SCONJ", "", parse.heads[row], "mark")
        else:
            mended.copy_row(parse, row, form, start)
    heads = [new_rows[head] if head >= 0 else -1 for head in mended.heads]
    mended.heads = [-1 if head == row else head for row, head in enumerate(heads)]
    return mended
