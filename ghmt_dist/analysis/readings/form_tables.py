"""The pack's tables of verb forms, accents and lemmas, with those of the user's own words."""

import json
from collections.abc import Iterable
from pathlib import Path

from ghmt_dist.analysis.readings.conjugation import FILE_NAME, conjugate_all
from ghmt_dist.glossing.additions import Additions
from ghmt_dist.glossing.language import Language
from ghmt_dist.shipped import LEXICONS, read_text
from ghmt_dist.tables import ExtendedTable, Table
from ghmt_dist.text.characters import unaccented
from ghmt_dist.tree import Pos


def verb_form_records(folder: Path, verbs: Iterable[str]) -> dict[str, str]:
    """Each form of the verbs, with its readings as `lemma features`, parted by tabs."""
    forms = conjugate_all(folder, dict.fromkeys(verbs))
    return {form: "\t".join([f"{a} {b}" for a, b in found]) for form, found in forms.items()}


def accented_records(words: Iterable[str]) -> dict[str, str]:
    """Words by their spelling without accents. Of several, the first stays."""
    accented: dict[str, str] = {}
    for word in words:
        if not word.isascii() and (bare := unaccented(word)) != word:
            accented.setdefault(bare, word)
    return accented


def open_form_tables(pack: Path, additions: Additions) -> tuple[Table, Table]:
    forms_path, accented_path = pack / "lexicon/verb_forms.lmdb", pack / "lexicon/accented.lmdb"
    forms = Table(forms_path)
    if not additions.by_lemma:
        return forms, Table(accented_path)
    # An infinitive is one of its own forms, so a verb that the pack conjugates shows there.
    new = [verb for verb in additions.verbs if f"\t{verb} " not in f"\t{forms.get(verb)}"]
    added = verb_form_records(_paradigms(pack), new) if new else {}
    accented = accented_records([*additions.by_lemma, *additions.expressions, *added])
    return ExtendedTable(forms_path, added, "\t"), ExtendedTable(accented_path, accented)


def open_lemma_table(pack: Path, language: Language, additions: Additions) -> Table:
    """From a form to its lemma. A form that the pack knows keeps the lemma that it has there."""
    lemmas = {
        lemma.removesuffix(plain) + ending: lemma
        for lemma, entries in additions.by_lemma.items()
        if any(entry.pos in (Pos.NOUN, Pos.ADJECTIVE) for entry in entries)
        for ending, plain in language.new_word_inflections
        if lemma.endswith(plain)
    }
    path = pack / "omw" / "lemmas.lmdb"
    return ExtendedTable(path, lemmas) if lemmas else Table(path)


def _paradigms(pack: Path) -> Path:
    """The folder of the conjugation file. A pack of 0.1.0 has none, so its language's serves."""
    if (pack / "lexicon" / FILE_NAME).exists():
        return pack / "lexicon"
    return LEXICONS / str(json.loads(read_text(pack / "manifest.json"))["language"])
