"""The `parser` part of a language that has no spaCy pipeline."""

import shutil
from pathlib import Path


def copy_stanza(into: Path, models: Path | None, language: str) -> None:
    """Copy only the models that we load: a download also holds its zip, NER, sentiment and more.

    With no models the part stays empty, and the pack needs `--parser`.
    """
    if models:
        from ghmt_dist.parsing.stanza_pipeline import loaded_files

        for path in loaded_files(language, models):
            copy = into / "stanza" / path.relative_to(models)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, copy)
