"""Saving tuned weights as a job file, which is also the form of lm/weights.toml."""

import os
from collections.abc import Mapping
from pathlib import Path

import tomlkit

from ghmt_dist.corpus.jobfile import JobFile
from ghmt_dist.corpus.storage import Location
from ghmt_dist.errors import GhmtError
from ghmt_dist.experiments.texts import write_whole
from ghmt_dist.shipped import LM, read_text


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

    def write(self, weights: Mapping[str, float]) -> None:
        """A job file that is there keeps its comments and all else that it holds."""
        model = self._path if self._path.exists() else LM / "weights.toml"
        document = tomlkit.parse(read_text(model))
        document.setdefault("settings", {}).setdefault("weights", {}).update(weights)
        write_whole(self._path, tomlkit.dumps(document))
