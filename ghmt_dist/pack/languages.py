"""A source language is a folder of word lists, with a `pack.toml` that names what else it needs."""

import re
from dataclasses import dataclass, replace
from itertools import combinations
from pathlib import Path
from typing import Any

from ghmt_dist.errors import GhmtError
from ghmt_dist.settings import read_toml, unknown_name
from ghmt_dist.shipped import LEXICONS

RECIPE = "pack.toml"
_CODE = re.compile(r"[a-z]{2,3}([_-][A-Za-z]+)?")
_WORD_KEYS = ("wordfreq", "simplemma", "optional_marks")
#: For each table of a recipe, the sets of keys that it may have.
_TABLES: dict[str, list[set[str]]] = {
    "parser": [{"package", "sha256", "licence"}, {"spacy"}, {"stanza"}],
    "words": [set(keys) for size in (3, 2, 1) for keys in combinations(_WORD_KEYS, size)],
    "wordnets": [{"file", "title", "licence"}],
    "dictionaries": [{"file"}],
}
_LISTS = ("wordnets", "dictionaries")


@dataclass(frozen=True)
class Language:
    code: str
    folder: Path
    recipe: dict[str, Any]

    def with_parser(self, library: str, model: Path) -> "Language":
        return replace(self, recipe={**self.recipe, "parser": {library: str(model.absolute())}})


def is_code(text: str) -> bool:
    return _CODE.fullmatch(text) is not None


def shipped_languages() -> list[str]:
    return sorted(path.parent.name for path in LEXICONS.glob(f"*/{RECIPE}"))


def shipped_language(code: str) -> Language:
    if code not in shipped_languages():
        raise GhmtError(
            f"there is no default pack for {code!r}: choose from {', '.join(shipped_languages())}, "
            "or make your own with `ghmt pack build --language-folder` and name it with --pack"
        )
    return read_language(LEXICONS / code, code)


def read_language(folder: Path, code: str | None = None) -> Language:
    """Unless it is given, the language's code is the folder's name."""
    code = code or folder.resolve().name
    if not is_code(code):
        raise GhmtError(f"{code!r} is not a language's code, such as nl; give one with --from")
    recipe = read_toml(folder / RECIPE)
    for name, value in recipe.items():
        if name not in _TABLES:
            raise GhmtError(f"{folder / RECIPE}: {unknown_name('table', name, _TABLES)}")
        tables = value if name in _LISTS and isinstance(value, list) else [value]
        if isinstance(value, list) != (name in _LISTS) or not all(_fits(name, t) for t in tables):
            heading = f"[[{name}]]" if name in _LISTS else f"[{name}]"
            choices = "; or ".join(", ".join(sorted(keys)) for keys in _TABLES[name])
            raise GhmtError(f"{folder / RECIPE}: write {heading} with quoted values for {choices}")
    return Language(code, folder, recipe)


def _fits(name: str, table: Any) -> bool:
    if not isinstance(table, dict):
        return False
    return set(table) in _TABLES[name] and all(isinstance(v, str) for v in table.values())
