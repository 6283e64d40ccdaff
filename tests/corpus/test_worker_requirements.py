"""A node that only translates needs none of the packages that build packs."""

import re
import subprocess
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

ROOT = Path(__file__).parents[2]
ALL = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
LINES = (ROOT / "cluster/worker-requirements.txt").read_text().splitlines()
NEEDED = [line for line in LINES if not line.startswith("#")]

WORKER = """
import sys
pack, *absent = sys.argv[1:]
sys.modules.update(dict.fromkeys(absent))
from ghmt_dist import Translator
from ghmt_dist.corpus import checking, shard, step, tickets, worker
rows = ["<p>El <b>gato</b> duerme.</p>", "# Gatos\\n\\n- El *gato* come.", "A cat sleeps here."]
for result in Translator(pack=pack, glossary={"gato": "tomcat"}).translate(rows):
    print(result.status)
"""


def name_of(requirement):
    return re.sub("[._]", "-", re.match(r"[\w.-]+", requirement)[0].lower())


def test_each_is_a_dependency_at_the_same_version():
    assert set(NEEDED) < set(ALL)


def test_a_worker_translates_without_the_others(pack):
    # Ray brings PyYAML with it.
    others = {name_of(each) for each in ALL if each not in NEEDED} - {"pyyaml"}
    absent = [
        module
        for module, names in packages_distributions().items()
        if others.issuperset(map(name_of, names))
    ]
    assert {"spacy", "nltk", "rattler"} <= set(absent)
    command = [sys.executable, "-P", "-c", WORKER, pack.root, *absent]
    assert subprocess.check_output(command, text=True).split() == ["ok", "ok", "copied"]
