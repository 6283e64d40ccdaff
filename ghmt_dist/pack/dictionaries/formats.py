"""Which format a dictionary's file is in, by its name."""

from pathlib import Path

from ghmt_dist.errors import GhmtError

#: The file of Matador lines that a dictionary of any format becomes.
ENTRIES = "entries.txt"
#: Beside it, for the user: how many entries were read and skipped.
REPORT = "report.txt"
#: And, as JSON, the source file's name under an empty key. Where `ENTRIES` has other lines than
#: that file, `FILE:LINE` stands under each `LEMMA GLOSS`.
LINES = "lines.json"

_BY_SUFFIX = {
    ".tsv": "tsv",
    ".txt": "matador",
    ".index": "dictd",
    ".dict": "dictd",
    ".dz": "dictd",
    ".tei": "tei",
    ".dix": "apertium",
}
#: Published dictionaries list senses in no useful order, so they go under our entries, not over.
GENERAL = ("dictd", "tei", "apertium")


def format_of(path: Path) -> str:
    if path.suffix.lower() not in _BY_SUFFIX:
        known = ", ".join(f"{suffix} ({name})" for suffix, name in _BY_SUFFIX.items())
        raise GhmtError(f"cannot tell the format of {path}; a dictionary's name ends in {known}")
    return _BY_SUFFIX[path.suffix.lower()]


def files_of(path: Path) -> list[Path]:
    """The file, or for dictd the index and the text, whichever of them was named."""
    if format_of(path) != "dictd":
        return [path]
    stem = Path(str(path).removesuffix(".dz")).with_suffix("")
    packed, plain = Path(f"{stem}.dict.dz"), Path(f"{stem}.dict")
    return [Path(f"{stem}.index"), plain if plain.exists() else packed]
