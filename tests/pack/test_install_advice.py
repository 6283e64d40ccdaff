"""What we tell users to install can be installed."""

import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

ROOT = Path(__file__).parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]


def test_no_advice_installs_ghmt_by_name():
    """It is not published, so its name finds nothing, or a stranger's package."""
    patterns = ("*.md", "setup.py", "docs/*.md", "cluster/*", "ghmt_dist/**/*.py")
    files = [path for pattern in patterns for path in ROOT.glob(pattern) if path.is_file()]
    by_name = re.compile(r"pip install (?:-\S+ )*['\"]?ghmt")
    assert [path for path in files if by_name.search(path.read_text("utf-8"))] == []


def test_without_stanza_the_message_names_the_extras_requirement():
    code = (
        "import sys; sys.modules['stanza'] = None; from pathlib import Path;"
        "from ghmt_dist.parsing import open_parser; open_parser('stanza', Path(), 'es')"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    [requirement] = PROJECT["optional-dependencies"]["stanza"]
    assert f"pip install '{requirement}'" in done.stderr


@pytest.mark.parametrize(
    ("python", "release"), [("3.11", "5.1.1"), ("3.12", "5.0.4"), ("3.13", "5.1.1")]
)
def test_each_python_gets_a_pocketsphinx_that_has_a_wheel(python, release):
    found = [
        str(requirement.specifier)
        for requirement in map(Requirement, PROJECT["dependencies"])
        if requirement.name == "pocketsphinx"
        and requirement.marker.evaluate({"python_version": python})
    ]
    assert found == [f"=={release}"]
