"""Make a language's folder: the steps of `ghmt language new`, and the files that each writes."""

import json
import shutil
import tempfile
import textwrap
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import tomlkit

from ghmt_dist.drafting import facts, spelling, tokens, wordnets
from ghmt_dist.drafting.forms import Headwords, form_lines
from ghmt_dist.drafting.glosses import draft_glosses
from ghmt_dist.drafting.guesses import entry_lines
from ghmt_dist.drafting.headwords import Listed, read_listed
from ghmt_dist.drafting.plain_text import parsed_text, read_plain_text
from ghmt_dist.drafting.treebank import Tree, read_treebanks, respell, words_of
from ghmt_dist.drafting.worksheet import write_worksheet
from ghmt_dist.errors import GhmtError
from ghmt_dist.glossing.entries import Entry, read_dictionary
from ghmt_dist.glossing.forms import FORMS
from ghmt_dist.glossing.transliteration import LETTERS, SPELLING
from ghmt_dist.pack import cache, sources
from ghmt_dist.pack.dictionaries.formats import ENTRIES, files_of
from ghmt_dist.pack.languages import RECIPE, is_code, read_language
from ghmt_dist.pack.lexicon import build_lexicon
from ghmt_dist.pack.locks import draft_of, locked
from ghmt_dist.pack.own import Own, dictionary_reports, own_parts
from ghmt_dist.pack.part import Part
from ghmt_dist.pack.worksheet import WORKSHEET
from ghmt_dist.parsing.splitting import TOKENS
from ghmt_dist.tables import Table
from ghmt_dist.tree import Pos

Say = Callable[[str], None]

_PARSER = "parser"
_DICTIONARIES = "dictionaries"
#: The first line of each file.
_TITLES = {
    RECIPE: "What the language's pack is built from, beside the other files of this folder.",
    "language.toml": "Facts about the language, drafted from its treebank.",
    TOKENS: "How a text is cut into the treebank's words.",
    FORMS: "Form, headword, tag, features, uses. A * is the stem of any unlisted word.",
    SPELLING: "Letters, their spelling in English cognates, and its probability.",
    LETTERS: "Each letter in Latin letters, for words that English does not know.",
    "closed.txt": "Function words, glossed by their features or by EM. Expect errors.",
    "senses.txt": "Words whose first sense EM has changed from that of the wordnets.",
    "names.txt": "Names of the wordnets and dictionaries that English spells in another way.",
    "expressions.txt": "Phrases of the wordnets and dictionaries.",
}


@dataclass(frozen=True)
class Inputs:
    treebanks: Sequence[Path]
    dictionaries: Sequence[Path] = ()
    texts: Sequence[Path] = ()


def make_language(folder: Path, inputs: Inputs, say: Say) -> None:
    """The folder appears whole or not at all. Its name is the language's code."""
    _check_folder(folder)
    trees = read_treebanks(inputs.treebanks)
    lines = read_plain_text(inputs.texts)
    say(f"read {len(trees):,} trees of {sum(len(tree.words) for tree in trees):,} words")
    with locked(folder), draft_of(folder) as draft, tempfile.TemporaryDirectory() as scratch:
        _fill(draft, Path(scratch), folder.name, inputs, trees, lines, say)
        _check_folder(folder)


def _check_folder(folder: Path) -> None:
    if not is_code(folder.name):
        raise GhmtError(
            f"{folder.name!r} is not a language's code; name the folder as one, such as gl"
        )
    if folder.exists() and not (folder.is_dir() and not any(folder.iterdir())):
        raise GhmtError(
            f"{folder} exists, and may hold corrections; move it, or name another folder"
        )


def _fill(
    folder: Path,
    pack: Path,
    code: str,
    inputs: Inputs,
    trees: list[Tree],
    lines: list[str],
    say: Say,
) -> None:
    """`pack` is an empty folder, which becomes a pack of the draft so far."""
    nltk_data = cache.built(sources.NLTK_DATA)
    found = wordnets.find_wordnets(code, nltk_data)
    say(f"wordnets: {'; '.join(w['file'] for w in found) or f'none has the code {code}'}")
    marks = tokens.optional_marks(trees, wordnets.headwords(found, nltk_data))
    words = wordnets.find_word_lists(code) | ({"optional_marks": marks} if marks else {})
    copies = [{"file": name} for name in _copy_dictionaries(inputs.dictionaries, folder)]
    recipe = {"words": words, "wordnets": found, "dictionaries": copies}
    _write_toml(folder / RECIPE, recipe)
    parts = {part.name: part for part in own_parts(read_language(folder, code), Own(), "")}
    characters = tokens.characters(trees, marks)
    trained = _training(inputs.treebanks, characters)
    own = parts["lexicon"].inputs.get("dictionaries", [])
    # The dictionaries come first, as they are the likeliest to be refused.
    needed = [*own, parts["omw"], trained, parts["english"], parts["lm"], parts["structural"]]
    for part, built in zip(needed, cache.all_built(needed), strict=True):
        if part not in own:
            (pack / part.name).symlink_to(built)
    for report in dictionary_reports([parts["lexicon"]]):
        say(report)
    say(_accuracy(pack / trained.name))
    shutil.copytree(pack / trained.name / "pipeline", folder / _PARSER)
    _write_toml(folder / RECIPE, {"parser": {"spacy": _PARSER}, **recipe})

    say("drafting contractions, inflected forms and spelling rules")
    respell(trees, characters)
    _write_toml(folder / TOKENS, asdict(tokens.learn_splits(trees, characters)))
    listed = read_listed(Table(pack / "omw" / "glosses.lmdb"))
    own_folders = [cache.built(part) for part in own]
    users = _entries(own_folders)
    _write_lines(folder / FORMS, form_lines(trees, Headwords(pack / "omw", set(users), trees)))
    _write_spelling(folder, {**listed, **users}, trees)
    _write_toml(folder / "language.toml", {"trusted_parser": True})
    (pack / "lexicon").mkdir()
    build_lexicon(pack / "lexicon", folder, pack / "omw", own_folders)

    if lines:
        say(f"parsing {len(lines):,} lines of plain text")
    parsed = parsed_text(lines, folder / _PARSER, pack)
    draft = draft_glosses(pack, trees, parsed, listed, say)
    _write_toml(folder / "language.toml", draft.facts | facts.identity_facts(trees, code))
    for name in ("closed", "senses", "names", "expressions"):
        _write_lines(folder / f"{name}.txt", entry_lines(getattr(draft, name)))
    guesses = [
        g for g in draft.closed + draft.senses + draft.others if (g.lemma, g.pos) not in users
    ]
    write_worksheet(folder / WORKSHEET, guesses, [*trees, *parsed])


def _training(treebanks: Sequence[Path], characters: Mapping[str, str]) -> Part:
    """It is kept in the cache, so another draft from the same treebank needs no training."""
    inputs = {"treebanks": [path.absolute() for path in treebanks], "characters": dict(characters)}
    return Part(
        "training", 1, "ghmt_dist.drafting.training:train_parser", inputs, logs_progress=True
    )


def _accuracy(trained: Path) -> str:
    learnt, held_out, scores = json.loads((trained / "accuracy.json").read_bytes())
    figures = ", ".join(f"{name} {score:.1%}" for name, score in scores.items())
    return f"the parser learnt from {learnt:,} trees; accuracy on {held_out} held out: {figures}"


def _copy_dictionaries(paths: Sequence[Path], folder: Path) -> list[str]:
    """Each one's path within the folder."""
    names = []
    for path in paths:
        files = files_of(path)
        names.append(f"{_DICTIONARIES}/{files[0].name}")
        if names[-1] in names[:-1]:
            raise GhmtError(f"two dictionaries are called {files[0].name}; give one, or rename one")
        (folder / _DICTIONARIES).mkdir(exist_ok=True)
        for file in files:
            shutil.copyfile(file, folder / _DICTIONARIES / file.name)
    return names


def _entries(dictionaries: Iterable[Path]) -> dict[tuple[str, Pos], list[str]]:
    lines = [line for folder in dictionaries for line in read_dictionary(folder / ENTRIES)]
    return {(e.lemma, Pos(e.pos)): list(e.glosses) for e in lines if isinstance(e, Entry)}


def _write_spelling(folder: Path, listed: Listed, trees: Sequence[Tree]) -> None:
    alphabet = spelling.alphabet_of(word.form for word in words_of(trees))
    letters = set(alphabet)
    pairs = [(w.lower(), gloss) for (w, _), glosses in listed.items() for gloss in glosses[:4]]
    aligned = spelling.alignments(pair for pair in pairs if letters.issuperset(pair[0]))
    _write_lines(folder / SPELLING, spelling.spelling_lines(aligned, alphabet))
    if not spelling.is_in_latin(word.form for word in words_of(trees)):
        _write_lines(folder / LETTERS, spelling.letter_lines(alphabet))


def _write_lines(path: Path, lines: Iterable[str]) -> None:
    path.write_text("".join(f"{line}\n" for line in [f"# {_TITLES[path.name]}", *lines]), "utf-8")


def _write_toml(path: Path, values: Mapping[str, Any]) -> None:
    """What is empty is left out, and a long list of words is wrapped."""
    stated = {}
    for name, value in values.items():
        if isinstance(value, str) and len(value) > 70:
            wrapped = textwrap.fill(value, 100, break_long_words=False, break_on_hyphens=False)
            value = tomlkit.string(f"\n{wrapped}", multiline=True)
        if value or value is False:
            stated[name] = value
    _write_lines(path, ["", tomlkit.dumps(stated).rstrip()])
