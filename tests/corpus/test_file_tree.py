"""`--input-format file` and `export --to`."""

import gzip
from dataclasses import replace

import pytest

from ghmt_dist.corpus.file_tree import export_files
from ghmt_dist.corpus.formats import Reading
from ghmt_dist.corpus.inputs import Corpus
from ghmt_dist.corpus.run import Run
from ghmt_dist.errors import GhmtError
from ghmt_dist.text.documents.kinds import MAX_FILE_CHARS

#: Each file's name, its text and its translation.
FILES = {
    "index.html": ("\ufeff<p>El gato</p>\r\n", "\ufeff<p>The cat</p>\r\n"),
    "guía/_index.md": ("El gato\n\n    El perro\n", "The cat\n\n    El perro\n"),
    "guía/notas.txt": ("El gato\n\n    El perro\n", "The cat\n\n    The dog\n"),
    "guía/vacío.txt": ("", ""),
    "a.srt": tuple(f"3\n00:00:01,000 --> 00:00:02,000\n{x}\n" for x in ("El gato", "The cat")),
}


def tree(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


@pytest.fixture(scope="module")
def site(tmp_path_factory, ghmt):
    root = tmp_path_factory.mktemp("files")
    (root / "es" / "guía").mkdir(parents=True)
    for name, (text, _) in FILES.items():
        (root / "es" / name).write_bytes(text.encode())
    (root / "es" / "logo.png").write_bytes(b"\x89PNG\xff")
    (root / "es" / "roto.txt").write_bytes(b"El ni\xf1o")
    (root / "es" / "z.md.gz").write_bytes(gzip.compress(b"# El gato"))
    options = ("--input-format", "file", "--on-bad-row", "mark", "--workers", 1)
    done = ghmt("translate", root / "es", "-o", root / "run", *options)
    assert done.returncode == 0, done.stderr
    assert b"logo.png" in done.stderr
    return root


def test_files_come_back_under_their_names(site, ghmt, tmp_path):
    expected = {name: text.encode() for name, (_, text) in FILES.items()} | {"z.md": b"# The cat"}
    for _ in range(2):
        done = ghmt("export", site / "run", "--to", tmp_path / "en")
        assert done.returncode == 0, done.stderr
        assert b"roto.txt: not valid UTF-8" in done.stderr
        assert tree(tmp_path / "en") == expected


def test_no_input_is_replaced_and_nothing_is_written(site):
    before = tree(site / "es")
    with pytest.raises(GhmtError, match="is there already"):
        export_files(Run(site / "run"), site / "es")
    assert tree(site / "es") == before


def test_no_link_leads_out_of_the_folder(site, tmp_path):
    for name in ("en", "other"):
        (tmp_path / name).mkdir()
    (tmp_path / "en" / "guía").symlink_to(tmp_path / "other")
    with pytest.raises(GhmtError, match="a link leads"):
        export_files(Run(site / "run"), tmp_path / "en")
    assert not tree(tmp_path)


def changed(site, **values):
    """The run, with other values in each of its inputs."""
    run = Run(site / "run")
    inputs = [
        replace(source, **{key: value.format(i) for key, value in values.items()})
        for i, source in enumerate(run.manifest.inputs)
    ]
    run.manifest = replace(run.manifest, inputs=inputs)
    return run


def test_names_that_lead_upward_stay_in_the_folder(site, tmp_path):
    run = changed(site, name="../../{}.txt")
    run.manifest.inputs[0] = replace(run.manifest.inputs[0], name="a/0.txt")
    written = export_files(run, tmp_path / "x" / "y" / "en").files
    assert len(tree(tmp_path / "x" / "y" / "en")) == len(tree(tmp_path)) == written


@pytest.mark.parametrize(
    ("values", "message"),
    [({"name": "a.txt"}, "both be written"), ({"format": "text"}, "--input-format file")],
)
def test_what_cannot_be_a_tree_is_refused(site, tmp_path, values, message):
    with pytest.raises(GhmtError, match=message):
        export_files(changed(site, **values), tmp_path)


def test_a_page_keeps_the_encoding_that_it_declares(ghmt, tmp_path):
    page = '<meta charset="windows-1252"><p>{} Muñoz</p>'
    (tmp_path / "a.html").write_text(page.format("Veo a"), "cp1252")
    options = ("--input-format", "file", "--encoding", "cp1252", "--workers", 1)
    ghmt("translate", tmp_path / "a.html", "-o", tmp_path / "run", *options)
    export_files(Run(tmp_path / "run"), tmp_path / "en")
    assert (tmp_path / "en" / "a.html").read_text("cp1252") == page.format("I see")


def test_a_file_past_the_limit_is_a_bad_row(tmp_path):
    (tmp_path / "a.txt").write_text("a\n" * (MAX_FILE_CHARS // 2))
    with Corpus(tmp_path, Reading(format="file")) as corpus:
        assert corpus.rows == 1
    (tmp_path / "b.txt").write_text("a" * (MAX_FILE_CHARS + 1))
    with pytest.raises(GhmtError, match=r"b\.txt:1: longer than the limit of 10,000,000"):
        Corpus(tmp_path, Reading(format="file"))
