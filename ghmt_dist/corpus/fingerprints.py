"""Fingerprints of the code and of the parser's models: with the pack, they decide a job's rows."""

import ast
import json
import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from importlib import metadata, util
from pathlib import Path

import ghmt_dist
from ghmt_dist.errors import GhmtError
from ghmt_dist.pack import cache_folder
from ghmt_dist.pack.part import file_hash, short_hash
from ghmt_dist.settings import read_toml
from ghmt_dist.shipped import LEXICONS, LM

_PACKAGE = Path(ghmt_dist.__file__).parent
_FITTED = (LM / "weights.toml", LM / "confidence.toml")
#: The English word classes are read from here, and not from the pack.
_WORD_CLASSES = sorted((LEXICONS / "en").glob("*.txt"))
#: Files become rows in the first, and rows become results in the second.
_ENTRIES = ("ghmt_dist.corpus.inputs", "ghmt_dist.corpus.shard")
#: What these modules make is in the pack, which has its own fingerprint.
_PACK_BUILDERS = "ghmt_dist.pack."
_DATA_SUFFIXES = (".json", ".toml", ".tsv", ".txt")
_BLOCKS = ("body", "orelse", "finalbody", "handlers", "cases")
_Documented = ast.Module | ast.ClassDef | ast.FunctionDef


@cache
def code_fingerprint() -> str:
    """Of the source, which a compiled wheel holds too, less its comments, docstrings and layout.

    The version number would not do: an edited checkout keeps it.
    """
    # Parsing it takes half a second, so the answer is kept for as long as no byte changes.
    files = (path for path in _files(_PACKAGE) if path.suffix in (".py", *_DATA_SUFFIXES))
    hashes = [(str(path), file_hash(path)) for path in sorted([*files, *_FITTED, *_WORD_CLASSES])]
    key = short_hash(ascii([sys.version, hashes]))
    kept = cache_folder() / "fingerprints" / short_hash(ascii(_PACKAGE))
    with suppress(OSError, ValueError, KeyError):
        return str(json.loads(kept.read_bytes())[key])
    fingerprint = _hash_code()
    with suppress(OSError):
        kept.parent.mkdir(parents=True, exist_ok=True)
        kept.write_text(json.dumps({key: fingerprint}))
    return fingerprint


def _hash_code() -> str:
    modules = deciding_modules()
    code = {name: short_hash(ast.dump(tree)) for name, tree in modules.items()}
    folders = {path.parent for path in map(_source_of, modules) if path}
    data = {
        path.relative_to(_PACKAGE).as_posix(): file_hash(path)
        for folder in folders
        for path in folder.glob("[!.]*")
        if path.suffix in _DATA_SUFFIXES
    }
    data |= {path.name: file_hash(path) for path in _WORD_CLASSES}
    return short_hash(json.dumps([code, data, *map(read_toml, _FITTED)], sort_keys=True))


def deciding_modules() -> dict[str, ast.Module]:
    """Our modules that the entries import, at any remove, each without its docstrings."""
    modules: dict[str, ast.Module] = {}
    waiting = list(_ENTRIES)
    while waiting:
        name = waiting.pop()
        if name in modules or not (path := _source_of(name)):
            continue
        modules[name] = tree = ast.parse(path.read_bytes())
        waiting.append(name.rpartition(".")[0])
        package = name if path.stem == "__init__" else name.rpartition(".")[0]
        for node in _statements(tree):
            if isinstance(node, ast.Import):
                waiting += (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                module = util.resolve_name("." * node.level + (node.module or ""), package)
                waiting += [module, *(f"{module}.{alias.name}" for alias in node.names)]
            elif isinstance(node, _Documented) and ast.get_docstring(node, False) is not None:
                del node.body[0]
    return modules


def _statements(node: ast.AST) -> Iterator[ast.AST]:
    """As `ast.walk`, but for the expressions, which are most of the nodes."""
    yield node
    for block in _BLOCKS:
        for child in getattr(node, block, ()):
            yield from _statements(child)


def _source_of(module: str) -> Path | None:
    top, *parts = module.split(".")
    if top != ghmt_dist.__name__ or not parts or f"{module}.".startswith(_PACK_BUILDERS):
        return None
    path = _PACKAGE.joinpath(*parts)
    return next(filter(Path.is_file, [path / "__init__.py", path.with_suffix(".py")]), None)


def parser_fingerprint(parser: str, language: str) -> str:
    """Of the models that a parser's name points to, wherever they lie. Empty if it names none."""
    kind, _, source = parser.partition(":")
    if not source or kind not in ("spacy", "stanza"):
        return ""
    folder = _installed_pipeline(source) if kind == "spacy" else None
    folder = folder or Path(source).expanduser()
    if not folder.is_dir():
        wanted = "an installed pipeline or a folder" if kind == "spacy" else "a folder of models"
        raise GhmtError(f"cannot use the parser {parser}: {source} is not {wanted} on this machine")
    try:
        listing = None
        if kind == "stanza" and (folder / language).is_dir():
            # Other languages' models may come and go beside these.
            listing = json.loads((folder / "resources.json").read_bytes()).get(language)
            folder /= language
        files = {path.relative_to(folder).as_posix(): file_hash(path) for path in _files(folder)}
    except (OSError, ValueError) as error:
        raise GhmtError(f"cannot read the models of the parser {parser}: {error}") from error
    return short_hash(json.dumps([files, listing], sort_keys=True))


def _installed_pipeline(name: str) -> Path | None:
    """spaCy takes an installed package before a folder of the same name."""
    try:
        metadata.distribution(name)
        spec = util.find_spec(name)
    except (ImportError, ValueError):
        return None
    return Path(spec.origin).parent if spec and spec.origin else None


def _files(folder: Path) -> Iterator[Path]:
    for parent, folders, names in os.walk(folder, followlinks=True):
        folders[:] = [name for name in folders if not name.startswith((".", "__pycache__"))]
        yield from (Path(parent, name) for name in names if not name.startswith("."))
