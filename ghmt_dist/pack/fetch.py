"""Builders that bring in third-party data, pinned by hash."""

import asyncio
import hashlib
import json
import os
import re
import shutil
import tarfile
from collections.abc import Sequence
from fnmatch import translate
from importlib import metadata
from pathlib import Path
from typing import IO, Any

import yaml
from rattler import Channel, ChannelConfig, Client, Config
from rattler.package_streaming import download_to_writer, extract

from ghmt_dist.errors import GhmtError
from ghmt_dist.pack.part import file_hash, file_hashes
from ghmt_dist.pack.progress import report

_CHANNEL = "conda-forge"


def spacy_model(into: Path, package: str, sha256: str) -> None:
    """A trained spaCy pipeline, as the folder that `spacy.load` takes."""
    archive = download(package, sha256, into)
    unpacked = into / "unpacked"
    extract(archive, unpacked)
    pipeline = min(unpacked.rglob("config.cfg")).parent
    shutil.copytree(pipeline, into, copy_function=shutil.copyfile, dirs_exist_ok=True)
    shutil.rmtree(unpacked)
    archive.unlink()


def nltk_data(into: Path, package: str, sha256: str, size: int, members: Sequence[str]) -> None:
    """The wanted members of NLTK's data, laid out as `nltk.data.path` expects."""
    archive = download(package, sha256, into, size)
    wanted = re.compile("|".join(translate(f"lib/nltk_data/{pattern}") for pattern in members))
    with archive.open("rb") as file, tarfile.open(fileobj=file, mode="r:bz2") as tar:
        for member in tar:
            if wanted.match(member.name) and (content := tar.extractfile(member)):
                # Written afresh, because NLTK refuses the archive's group-writable modes.
                path = into / member.name.removeprefix("lib/nltk_data/")
                path.parent.mkdir(mode=0o755, parents=True, exist_ok=True)
                path.write_bytes(content.read())
                path.chmod(0o644)
            report(0.5 + file.tell() / size / 2)
    archive.unlink()


def installed_data(into: Path, package: str, sha256: str, pattern: str) -> None:
    """Data files of a Python package that was installed with ghmt, in any release with the hash."""
    name = package.partition("==")[0]
    advice = f"run `pip uninstall {name}`, then `pip install .` in ghmt's checkout"
    try:
        home = Path(str(metadata.distribution(name).locate_file("")))
    except metadata.PackageNotFoundError as error:
        raise GhmtError(f"the pack is built from {name}, which is missing; {advice}") from error
    for path in home.glob(pattern):
        shutil.copyfile(path, into / path.name)
    found = hashlib.sha256(json.dumps(file_hashes(into)).encode()).hexdigest()
    if found != sha256:
        raise GhmtError(f"the data of {name} has the hash {found}, not {sha256}; {advice}")


def download(package: str, sha256: str, folder: Path, size: int = 0) -> Path:
    """Fetch a package, named by its subdirectory and file, from conda-forge or its mirror."""
    path = folder / package.rpartition("/")[2]
    with path.open("wb") as file:
        try:
            client = Client.from_config(Config.load_from_default_locations("pixi"))
            address = f"{channel_address().rstrip('/')}/{package}"
            asyncio.run(download_to_writer(client, address, _Reporting(file, size)))
        except Exception as error:  # py-rattler's errors share no other base
            raise GhmtError(
                f"cannot download {path.name} from {_CHANNEL}: {error}\n"
                "Check the network, name a mirror in CONDA_CHANNEL_ALIAS, or bring a pack from "
                "another machine with `ghmt pack export` and `ghmt pack import`."
            ) from error
    if (found := file_hash(path)) != sha256:
        raise GhmtError(
            f"{path.name} arrived with the SHA-256 {found}, not {sha256}; "
            "try again, or use another mirror"
        )
    return path


def channel_address() -> str:
    """Where the channel is, by conda's own settings. py-rattler applies those of pixi."""
    settings: dict[str, Any] = {}
    for name in ("/etc/conda/.condarc", "~/.conda/.condarc", "~/.condarc", "$CONDARC"):
        path = Path(os.path.expandvars(name)).expanduser()
        if path.is_file():
            settings.update(yaml.safe_load(path.read_bytes()) or {})
    alias = (
        os.environ.get("CONDA_CHANNEL_ALIAS")
        or (settings.get("custom_channels") or {}).get(_CHANNEL)
        or settings.get("channel_alias")
    )
    config = ChannelConfig(f"{alias.rstrip('/')}/") if alias else ChannelConfig()
    return Channel(_CHANNEL, config).base_url


class _Reporting:
    """A file that moves the first half of the progress bar as it is written."""

    def __init__(self, file: IO[bytes], size: int) -> None:
        self._file = file
        self._size = size

    def write(self, chunk: bytes) -> int:
        if self._size:
            report(self._file.tell() / self._size / 2)
        return self._file.write(chunk)
