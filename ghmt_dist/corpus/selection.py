"""Which of the files that were found are input."""

import logging
import re

from ghmt_dist.corpus.formats import Reading, names_a_format, plain_name
from ghmt_dist.corpus.input_file import InputFile
from ghmt_dist.corpus.listing import Listing
from ghmt_dist.corpus.storage import Location
from ghmt_dist.errors import GhmtError
from ghmt_dist.text.documents.kinds import FILE_KINDS, is_document

_DOCUMENTATION = re.compile(
    r"readme([-_.].*)?|(licen[cs]e(-[a-z]+)?|copying|changelog)(\.(md|txt|rst))?|citation\.cff",
    re.IGNORECASE,
)
_log = logging.getLogger(__name__)


def data_files(listing: Listing, reading: Reading) -> list[InputFile]:
    """The files, less the README and the licence that come with tables or a treebank."""
    if reading.format == "file":
        return _documents(listing, reading)
    notes = [
        file
        for file in listing.files
        if _DOCUMENTATION.fullmatch(file.basename)
        and not names_a_format(file)
        and (reading.column or file.path not in listing.named)
    ]
    paths = {note.path for note in notes}
    files = [InputFile(file, reading) for file in listing.files if file.path not in paths]
    table = next((file for file in files if file.format != "text"), None)
    if not table:
        files, notes = [InputFile(file, reading) for file in listing.files], []
    elif reading.column:
        for file in files:
            if file.format == "text" and file.location.path not in listing.named:
                raise GhmtError(
                    f"{file.location} is plain text, with no column {reading.column!r}, unlike"
                    f" {table.location}. Leave it out with a pattern such as 'FOLDER/**/*.jsonl',"
                    " name it first to translate its lines, or give its --input-format."
                )
    _warn_left_out("run folders", listing.runs)
    _warn_left_out("documentation", notes)
    return files


def _documents(listing: Listing, reading: Reading) -> list[InputFile]:
    """The files to read whole, less the pictures, styles and scripts that lie among them."""
    if reading.column:
        raise GhmtError("--input-format file reads whole files, which have no --column")
    files, others = [], []
    for file in listing.files:
        if file.path in listing.named or is_document(plain_name(file.basename)):
            files.append(InputFile(file, reading))
        else:
            others.append(file)
    endings = ", ".join(filter(None, FILE_KINDS))
    if not files:
        raise GhmtError(f"no input ends in {endings}; name files such as {others[0]} outright")
    _warn_left_out("run folders", listing.runs)
    _warn_left_out(f"not documents ({endings})", others)
    return files


def _warn_left_out(what: str, left: list[Location]) -> None:
    if left:
        more = f" and {len(left) - 1:,} more" if len(left) > 1 else ""
        _log.warning("Left out of the input as %s: %s%s", what, left[0], more)


def refuse_rival_columns(files: list[InputFile]) -> None:
    """A file that lacks `text` must not have its `source` translated, if that is data elsewhere."""
    chosen = {file.column: file for file in files if file.column}
    for file in files:
        for column in file.passed_over:
            if other := chosen.get(column):
                raise GhmtError(
                    f"{other.location} has no column {file.column!r}, which is the text of"
                    f" {file.location}, and both have {column!r}. Name the column to translate"
                    " with --column, or give the files separate runs."
                )
