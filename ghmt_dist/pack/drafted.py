"""The files that `ghmt language new` drafts beside the dictionary, in a pack's lexicon."""

import shutil
from pathlib import Path

from ghmt_dist.glossing.forms import FORM_TABLE, FORMS, form_records
from ghmt_dist.glossing.transliteration import LETTERS, SPELLING, read_letters, read_spelling
from ghmt_dist.parsing.splitting import TOKENS, read_splits
from ghmt_dist.tables import write_table

_CHECKS = {TOKENS: read_splits, SPELLING: read_spelling, LETTERS: read_letters}


def build_drafted(into: Path, folder: Path) -> None:
    for name, check in _CHECKS.items():
        if (folder / name).exists():
            check(folder / name)
            shutil.copyfile(folder / name, into / name)
    if (folder / FORMS).exists():
        write_table(into / FORM_TABLE, form_records(folder / FORMS))
