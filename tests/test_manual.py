"""Every example in the README and docs/ that shows an output is run.

| Block | Is |
| --- | --- |
| ```` ```console ```` | commands after `$ `, each with its output; `…` stands for any text |
| ```` ```pycon ```` | a doctest |
| ```` ```text file=NAME ```` | a file that the page's later commands read |
| a table with the columns `Source` and `ghmt` | Spanish sentences and their translations |
"""

import doctest
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(\w*)(?: file=(\S+))?\n(.*?)^```$", re.MULTILINE | re.DOTALL)
TABLE = re.compile(r"(?:^\|.*\n)+", re.MULTILINE)


def blocks(page):
    return BLOCK.findall(page.read_text("utf-8"))


def pages_with(kind):
    return [page for page in PAGES if any(block[0] == kind for block in blocks(page))]


def table_examples():
    for page in PAGES:
        for table in TABLE.findall(page.read_text("utf-8")):
            header, _, *rows = [re.split(r" *\| *", line)[1:-1] for line in table.splitlines()]
            if "Source" in header and "ghmt" in header:
                for row in rows:
                    yield row[header.index("Source")], row[header.index("ghmt")]


def pattern_for(shown):
    parts = re.split(r"(?m)^…\n|…", shown)
    return ".*".join(map(re.escape, parts))


@pytest.mark.slow
@pytest.mark.parametrize("page", pages_with("console"), ids=lambda page: page.name)
def test_commands_print_what_the_page_shows(page, pack, tmp_path):
    prelude = f'ghmt() {{ "{sys.executable}" -P -m ghmt_dist "$@"; }}; '
    environment = {**os.environ, "COLUMNS": "200"}
    for kind, file, text in blocks(page):
        if file:
            (tmp_path / file).parent.mkdir(exist_ok=True)
            (tmp_path / file).write_text(text, "utf-8")
        for example in re.split(r"(?m)^\$ ", text)[1:] if kind == "console" else []:
            command, _, shown = example.partition("\n")
            done = subprocess.run(
                ["bash", "-c", prelude + command],
                cwd=tmp_path,
                env=environment,
                capture_output=True,
                text=True,
            )
            # Progress goes to standard error, and counts as output only if the command fails.
            printed = done.stdout + (done.stderr if done.returncode else "")
            assert re.fullmatch(pattern_for(shown), printed, re.DOTALL), f"$ {command}\n{printed}"


@pytest.mark.parametrize("page", pages_with("pycon"), ids=lambda page: page.name)
def test_python_prints_what_the_page_shows(page, pack):
    text = "\n".join(text for kind, _, text in blocks(page) if kind == "pycon")
    examples = doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), 0)
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert attempted and not failed


@pytest.mark.parametrize(("source", "shown"), list(table_examples()))
def test_tables_show_what_ghmt_gives(english, source, shown):
    assert english(source) == shown


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_no_block_hides_an_output_from_these_tests(page):
    assert [text for kind, _, text in blocks(page) if not kind] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(
        r"\]\(([\w./-]*)(?:#([\w-]+))?\)", BLOCK.sub("", page.read_text("utf-8"))
    ):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            titles = re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8"))
            anchors = [re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles]
            assert anchor in anchors, f"{path}#{anchor}"
