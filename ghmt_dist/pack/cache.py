"""The user's cache: `parts/` holds each part once, and `packs/` the default packs made of them."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from platformdirs import user_cache_path

from ghmt_dist.errors import GhmtError
from ghmt_dist.pack.folder import MANIFEST, Pack, assemble, link_tree, parse_manifest, read_pack
from ghmt_dist.pack.languages import shipped_language
from ghmt_dist.pack.locks import draft_of, if_unused, locked, using
from ghmt_dist.pack.part import Part, short_hash
from ghmt_dist.pack.parts import pack_parts
from ghmt_dist.pack.tidy import IMPORTED, discard, tidy
from ghmt_dist.pack.verify import verify

DEFAULT_LANGUAGE = "es"


def cache_folder() -> Path:
    return Path(os.environ.get("GHMT_CACHE") or user_cache_path("ghmt")).expanduser().absolute()


def pack_folder(language: str, keys: Iterable[str]) -> Path:
    return cache_folder() / "packs" / f"{language}-{short_hash(' '.join(sorted(keys)))}"


def default_folder(language: str) -> Path:
    """Where the language's default pack is, or will be."""
    return pack_folder(language, (part.key for part in pack_parts(shipped_language(language))))


def open_pack(language: str | None = None, path: Path | None = None, *, job: str = "") -> Pack:
    """The pack at `path`, or else the language's default one, built if missing or outdated.

    A language that is named must be the pack's. With neither, it is Spanish. The files' hashes
    are checked if they have changed since the last check, and once for each `job`, which is an id.
    """
    pack = read_pack(path or _default_pack(language or DEFAULT_LANGUAGE), language)
    verify(pack, cache_folder() / "verified", job)
    return pack


def _default_pack(language: str) -> Path:
    parts = pack_parts(shipped_language(language))
    root = pack_folder(language, (part.key for part in parts))
    if not root.exists():
        tidy(assembled(language, parts), _store())
    return root


def assembled(language: str, parts: Sequence[Part]) -> Path:
    """The cache's pack of these parts, built if it is missing."""
    root = pack_folder(language, (part.key for part in parts))
    if not root.exists():
        with _built(parts), locked(root):
            if not root.exists():  # another process may have been quicker
                with draft_of(root) as draft:
                    assemble(draft, language, parts, _store(), link=True)
    return root


def write_pack(root: Path, language: str, parts: Sequence[Part]) -> None:
    """Make a pack in a folder of the user's, in place of any pack that is there."""
    _check_replaceable(root)
    with _built(parts), locked(root), draft_of(root) as draft:
        assemble(draft, language, parts, _store(), link=False)
        _check_replaceable(root)
        discard(root)


def _check_replaceable(root: Path) -> None:
    if not root.exists() or (root.is_dir() and not any(root.iterdir())):
        return
    if not (root / MANIFEST).is_file():
        raise GhmtError(f"{root} exists and is not a pack; name a new or an empty folder")
    own = {MANIFEST, *parse_manifest((root / MANIFEST).read_bytes(), root)["files"]}
    for path in root.rglob("*"):
        if path.is_file() and path.relative_to(root).as_posix() not in own:
            raise GhmtError(f"{path} is no part of the pack there; move it, or name another folder")
    with if_unused(root / MANIFEST) as unused:
        if not unused:
            raise GhmtError(f"the pack {root} is in use; wait for that job, or name another folder")


def built(part: Part) -> Path:
    """The folder of one part, built if it is missing."""
    return all_built([part])[0]


def all_built(parts: Sequence[Part]) -> list[Path]:
    with _built(parts):
        return [_store() / part.key for part in parts]


def discard_if_damaged(root: Path) -> None:
    """Remove a pack that fails its hashes, and the faulty parts, whose files are the same."""
    if (root / MANIFEST).exists():
        pack = Pack(root, parse_manifest((root / MANIFEST).read_bytes(), root))
        if damaged := pack.damaged_files():
            for part in {name.partition("/")[0] for name in damaged}:
                discard(_store() / pack.manifest["parts"][part]["key"])
            discard(root)


def _discard_damaged_parts(parts: Sequence[Part]) -> None:
    """A new pack would take their hashes for right, so check them against an older pack's."""
    unchecked = {part.key for part in parts}
    for path in (cache_folder() / "packs").glob(f"[!.]*/{MANIFEST}"):
        with suppress(OSError, GhmtError):
            pack = Pack(path.parent, parse_manifest(path.read_bytes(), path.parent))
            for name, part in pack.manifest["parts"].items():
                folder = _store() / part["key"]
                shared = [
                    file
                    for file in pack.manifest["files"]
                    if part["key"] in unchecked
                    and file.startswith(f"{name}/")
                    and (stored := folder / file.removeprefix(f"{name}/")).exists()
                    and stored.samefile(pack.root / file)
                ]
                if shared:
                    unchecked.remove(part["key"])
                    if not all(map(pack.is_whole, shared)):
                        discard(folder)


def adopt(pack: Pack) -> None:
    """Keep an imported pack for good, and its parts, so that a new lexicon needs no download."""
    (pack.root / IMPORTED).touch()
    for name, part in pack.manifest["parts"].items():
        with locked(folder := _store() / part["key"]):
            if not folder.exists() and (pack.root / name).exists():
                with draft_of(folder) as draft:
                    link_tree(pack.root / name, draft)


def _store() -> Path:
    return cache_folder() / "parts"


@contextmanager
def _built(parts: Sequence[Part]) -> Iterator[None]:
    """Build what is missing of the parts, and keep them from being tidied within the block."""
    from ghmt_dist.pack.build import build_parts

    try:
        _store().mkdir(parents=True, exist_ok=True)
        with using(_store() / ".building"):
            _discard_damaged_parts(parts)
            build_parts(parts, _store())
            yield
    except OSError as error:
        raise GhmtError(
            f"cannot build the pack: {error}; "
            f"it needs 3 GB in {cache_folder()}, which GHMT_CACHE can move"
        ) from error
