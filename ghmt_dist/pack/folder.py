"""A pack on disk: its parts' folders and a manifest."""

import json
import os
import shutil
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path
from typing import Any

from ghmt_dist.errors import GhmtError
from ghmt_dist.pack.locks import use_until_exit
from ghmt_dist.pack.part import Part, file_hash, file_hashes, short_hash, with_needs
from ghmt_dist.shipped import read_text

FORMAT = 1
MANIFEST = "manifest.json"
#: In place of a language: the pack holds a neural English model.
NEURAL = "neural"
_WHERE = "`ghmt pack build` and `ghmt pack import` print the folder to use"


@dataclass(frozen=True)
class Pack:
    """`root / NAME` is the folder of the part of that name."""

    root: Path
    manifest: dict[str, Any]

    @property
    def language(self) -> str:
        return str(self.manifest["language"])

    @property
    def fingerprint(self) -> str:
        """A hash of the files' content, the same wherever the pack lies."""
        return str(self.manifest["fingerprint"])

    def damaged_files(self) -> list[str]:
        """The files that are missing or fail their hash. This reads the whole pack."""
        return [name for name in self.manifest["files"] if not self.is_whole(name)]

    def is_whole(self, name: str) -> bool:
        try:
            return bool(file_hash(self.root / name) == self.manifest["files"][name]["sha256"])
        except FileNotFoundError:
            return False
        except OSError as error:
            raise GhmtError(f"cannot read {self.root / name}: {error.strerror}") from error


def read_pack(root: Path, language: str | None = None) -> Pack:
    """Open a pack, and keep it from being tidied away while this process lives."""
    if not (root / MANIFEST).is_file():
        way_out = "unpack it with `ghmt pack import`" if root.is_file() else _WHERE
        raise GhmtError(f"{root} is not a pack's folder; {way_out}")
    use_until_exit(root / MANIFEST)
    manifest = parse_manifest(read_text(root / MANIFEST), root)
    if language and language != (own := manifest["language"]):
        raise GhmtError(
            f"the language is given as {language!r}, but the pack {root} translates from {own!r};"
            f" give --from {own}, or a pack for {language!r}"
        )
    for name, facts in manifest["files"].items():
        path = root / name
        if not path.is_file() or path.stat().st_size != facts["bytes"]:
            raise damage_error(path, manifest["language"])
    return Pack(root.absolute(), manifest)


def damage_error(file: Path, language: str) -> GhmtError:
    options = "--set neural_model=NAME" if language == NEURAL else f"--from {language}"
    return GhmtError(
        f"the pack is damaged: {file} is missing or changed; run its"
        f" `ghmt pack build {options}` again, or delete it and import it again"
    )


def parse_manifest(text: str | bytes, place: Path) -> dict[str, Any]:
    try:
        manifest: dict[str, Any] = json.loads(text)
        version = int(manifest["pack_format"])
    except (ValueError, KeyError, TypeError) as error:
        raise GhmtError(f"{place} is not a pack: its {MANIFEST} is not one's; {_WHERE}") from error
    if version > FORMAT:
        raise GhmtError(f"{place} has pack format {version}, past our {FORMAT}; upgrade ghmt")
    try:
        is_whole = {"language", "fingerprint", "parts"} <= manifest.keys() and all(
            {"sha256", "bytes"} <= facts.keys() for facts in manifest["files"].values()
        )
    except (KeyError, AttributeError):
        is_whole = False
    if not is_whole:
        raise GhmtError(
            f"the {MANIFEST} of {place} is damaged; delete the pack, then build or copy it again"
        )
    return manifest


def assemble(into: Path, language: str, parts: Sequence[Part], store: Path, link: bool) -> None:
    """Gather built parts into a pack.

    Hard links cost no room and outlive the parts, but an edit through one would reach the cache.
    """
    for part in parts:
        copy = link_tree if link else partial(shutil.copytree, ignore=shutil.ignore_patterns(".*"))
        copy(store / part.key, into / part.name)
    hashes = file_hashes(into)
    made_from = with_needs(parts)
    credits = dict.fromkeys(credit for part in made_from for credit in part.credits)
    manifest = {
        "pack_format": FORMAT,
        "language": language,
        "fingerprint": short_hash(json.dumps(hashes, sort_keys=True)),
        "parts": {part.name: {"version": part.version, "key": part.key} for part in parts},
        "made_from": [part.key for part in made_from],
        "sources": [
            {"package": part.inputs["package"], "sha256": part.inputs["sha256"]}
            for part in made_from
            if "sha256" in part.inputs
        ],
        "credits": [asdict(credit) for credit in credits],
        "files": {
            name: {"sha256": digest, "bytes": (into / name).stat().st_size}
            for name, digest in hashes.items()
        },
    }
    (into / MANIFEST).write_text(json.dumps(manifest, indent=1) + "\n", encoding="utf-8")


def link_tree(source: Path, target: Path) -> None:
    shutil.copytree(source, target, copy_function=_link_or_copy, dirs_exist_ok=True)


def _link_or_copy(source: str, target: str) -> None:
    try:
        os.link(source, target)
    except OSError:
        shutil.copyfile(source, target)
