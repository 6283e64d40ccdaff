"""Saving what was tuned as a job file, which is also the form of the files in lm/."""

import os
from collections.abc import Mapping
from pathlib import Path

import tomlkit

from ghmt_dist.confidence import SHIPPED
from ghmt_dist.corpus.jobfile import JobFile
from ghmt_dist.corpus.storage import Location
from ghmt_dist.errors import GhmtError
from ghmt_dist.experiments.texts import write_whole
from ghmt_dist.shipped import LM, read_text

_SHIPPED_WEIGHTS = LM / "weights.toml"


class WeightsFile:
    """Checked before the tuning, so that no result is lost for want of a place to go."""

    def __init__(self, path: Path) -> None:
        self._path = path
        try:
            if path.exists():
                JobFile.read(path)
        except GhmtError as error:
            raise GhmtError(f"the output must be a new file or a job file: {error}") from error
        Location.of(path.parent).make_folder()
        places = [path.resolve().parent, *filter(Path.exists, [path])]
        if not all(os.access(place, os.W_OK) for place in places):
            raise GhmtError(f"cannot write {path}: there is no permission; choose another --output")

    def write(self, weights: Mapping[str, float], confidence: Mapping[str, float]) -> None:
        """The project's own weights have their confidence in a file beside them."""
        if weights:
            _update(self._path, "weights", weights, _SHIPPED_WEIGHTS)
        is_shipped = self._path.resolve() == _SHIPPED_WEIGHTS.resolve()
        _update(SHIPPED if is_shipped else self._path, "confidence", confidence, SHIPPED)


def _update(path: Path, table: str, values: Mapping[str, float], model: Path) -> None:
    """A job file that is there keeps its comments and all else that it holds."""
    document = tomlkit.parse(read_text(path if path.exists() else model))
    document.setdefault("settings", {}).setdefault(table, {}).update(values)
    write_whole(path, tomlkit.dumps(document))
