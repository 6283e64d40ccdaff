import json
import shutil
from functools import cache
from itertools import chain, product

import pytest

from ghmt_dist.pack import open_pack
from ghmt_dist.ranking.forest import Choice, Leaf
from ghmt_dist.shipped import JOBS

#: Tests that start Ray or a browser, or build packs or parsers. `-m "not slow"` leaves them out.
SLOW = (
    "tests/corpus/",
    "tests/drafting/test_command.py",
    "tests/experiments/",
    "tests/neural/",
    "tests/pack/",
    "tests/parsing/test_mapped.py",
    "tests/parsing/test_stanza.py",
    "tests/released/",
)


def pytest_addoption(parser):
    parser.addoption("--record", action="store_true", help="rewrite golden outputs and made pages")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.nodeid.startswith(SLOW):
            item.add_marker(pytest.mark.slow)


@pytest.fixture(scope="session")
def pack():
    """The default Spanish pack, built under GHMT_CACHE if it is missing."""
    return open_pack("es")


@pytest.fixture(scope="session")
def old_pack(pack, tmp_path_factory):
    """The Spanish pack without the files that those of 0.1.0 lack."""
    root = tmp_path_factory.mktemp("old_pack")
    for part in pack.manifest["parts"].keys() - {"lexicon", "vectors"}:
        (root / part).symlink_to(pack.root / part)
    newer = ("places.lmdb", "conjugation.toml", "typing.toml", "unaccented.lmdb")
    shutil.copytree(pack.root / "lexicon", root / "lexicon", ignore=shutil.ignore_patterns(*newer))
    files = {
        name: facts for name, facts in pack.manifest["files"].items() if (root / name).exists()
    }
    (root / "manifest.json").write_text(json.dumps(pack.manifest | {"files": files}))
    return root


@pytest.fixture(scope="session")
def translator_for():
    """The translator for a language, with any settings changed. Tests share it."""
    from ghmt_dist.translator import Translator

    return cache(Translator)


@pytest.fixture(scope="session")
def translator(translator_for):
    return translator_for("es")


@pytest.fixture(scope="session")
def english(translator_for):
    """Translate one line, which must not fall back."""

    def translate(line, language="es"):
        (result,) = translator_for(language).translate([line])
        assert result.status != "fallback", result.reason
        return result.text

    return translate


@pytest.fixture(scope="session")
def sample():
    return (JOBS / "sample" / "sample.es").read_text("utf-8").splitlines()


@pytest.fixture(scope="session")
def all_paths():
    """Every path through a forest, each as its leaves."""

    def paths(forest):
        if isinstance(forest, Leaf):
            return [[forest]]
        if isinstance(forest, Choice):
            return [path for option in forest.options for path in paths(option)]
        return [list(chain(*parts)) for parts in product(*map(paths, forest.parts))]

    return paths


@pytest.fixture(scope="session")
def recorded_part(pytestconfig):
    """Hold a page of the manual, from its first section on, to a text made from the code."""

    def check(page, text):
        path = pytestconfig.rootpath / "docs" / page
        introduction, _, sections = path.read_text("utf-8").partition("\n## ")
        if pytestconfig.getoption("record"):
            path.write_text(f"{introduction}\n{text}", "utf-8")
        else:
            assert f"## {sections}" == text, "run this test with --record"

    return check
