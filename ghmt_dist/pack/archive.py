"""A pack as one tar file, checked by hash as it is written and as it is read."""

import json
import os
import shutil
import tarfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from gzip import GzipFile
from pathlib import Path, PurePosixPath
from typing import Any

from ghmt_dist.errors import GhmtError
from ghmt_dist.pack.cache import adopt, open_pack, pack_folder
from ghmt_dist.pack.folder import MANIFEST, NEURAL, Pack, damage_error, parse_manifest
from ghmt_dist.pack.locks import draft_of, locked

_MODEL_PREFIX = f"{NEURAL}/"


def export_pack(pack: Pack, archive: Path, model: Pack | None = None) -> None:
    """Write the same bytes for the same pack and model, compressed if the name ends in `gz`."""
    packs = {"": pack} | ({_MODEL_PREFIX: model} if model else {})
    for each in packs.values():
        if damaged := each.damaged_files():
            raise damage_error(each.root / damaged[0], each.language)
    draft = archive.parent / f".ghmt-export.{os.getpid()}"
    try:
        if archive.exists() and not archive.is_file():
            raise GhmtError(f"cannot write {archive}: it is not a file; name one, such as pack.tar")
        with draft.open("wb") as file:
            packed = GzipFile("", "wb", 1, file, mtime=0) if archive.name.endswith("gz") else file
            with packed, tarfile.open(fileobj=packed, mode="w") as tar:
                for prefix, each in packs.items():
                    _add(tar, prefix, each)
        draft.replace(archive)
    except OSError as error:
        raise GhmtError(f"cannot write {archive}: {error.strerror}; name another place") from error
    finally:
        with suppress(OSError):  # on a read-only disk, even if there is no such file
            draft.unlink()


def _add(tar: tarfile.TarFile, prefix: str, pack: Pack) -> None:
    for name in (MANIFEST, *pack.manifest["files"]):
        member = tarfile.TarInfo(prefix + name)
        member.size = (pack.root / name).stat().st_size
        with (pack.root / name).open("rb") as content:
            tar.addfile(member, content)


def import_pack(archive: Path, into: Path | None = None) -> Pack:
    """Unpack to the folder `into`, or else to the cache, where a default pack is found unasked."""
    return _import(archive, "", into)


def import_model(archive: Path) -> Pack | None:
    """Unpack any neural model that came with the pack to the cache, where its name finds it."""
    with _opened(archive) as tar:
        has_model = _MODEL_PREFIX + MANIFEST in tar.getnames()
    return _import(archive, _MODEL_PREFIX, None) if has_model else None


def _import(archive: Path, prefix: str, into: Path | None) -> Pack:
    with _opened(archive) as tar:
        manifest = parse_manifest(_content(tar, prefix + MANIFEST).read(), archive)
        keys = [part["key"] for part in manifest["parts"].values()]
        _check_names(archive, manifest["language"], *keys, *manifest["parts"], *manifest["files"])
        root = into or pack_folder(manifest["language"], keys)
        with locked(root):
            if not root.exists() or not any(root.iterdir()):
                with draft_of(root) as draft:
                    _unpack(tar, prefix, manifest, draft, archive)
    pack = open_pack(path=root)
    if pack.fingerprint != manifest["fingerprint"]:
        raise GhmtError(f"{root} holds another pack; delete it, or import to another folder")
    if into is None:
        adopt(pack)
    return pack


@contextmanager
def _opened(archive: Path) -> Iterator[tarfile.TarFile]:
    try:
        with tarfile.open(archive) as tar:
            yield tar
    except (tarfile.TarError, KeyError, EOFError, zlib.error) as error:
        raise GhmtError(
            f"{archive} is not a whole pack archive; copy it again, "
            "or make one with `ghmt pack export`"
        ) from error
    except OSError as error:
        raise GhmtError(f"cannot import {archive}: {error}") from error


def _content(tar: tarfile.TarFile, name: str) -> Any:
    member = tar.getmember(name)
    if not member.isfile():
        raise KeyError(name)
    return tar.extractfile(member)


def _check_names(archive: Path, *names: str) -> None:
    for name in names:
        path = PurePosixPath(name)
        if path.is_absolute() or ".." in path.parts:
            raise GhmtError(f"{archive} names {name}, which lies outside the pack; do not use it")


def _unpack(
    tar: tarfile.TarFile, prefix: str, manifest: dict[str, Any], into: Path, archive: Path
) -> None:
    """Only the manifest's files are written, as plain files: no link, owner or mode is taken."""
    for name in manifest["files"]:
        (into / name).parent.mkdir(parents=True, exist_ok=True)
        with (into / name).open("wb") as file:
            shutil.copyfileobj(_content(tar, prefix + name), file)
    (into / MANIFEST).write_text(json.dumps(manifest, indent=1) + "\n", encoding="utf-8")
    if damaged := Pack(into, manifest).damaged_files():
        raise GhmtError(f"{archive} is damaged: {damaged[0]} fails its hash; copy it again")
