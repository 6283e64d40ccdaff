import pytest

from ghmt_dist.analysis.analyser import Analyser
from ghmt_dist.results import Stats
from ghmt_dist.settings import Settings


@pytest.fixture(scope="session")
def analysed():
    """The first of our trees for a written-out parse, after all of analysis."""

    def analyse(made, tree):
        analyser = Analyser(made.pack, made.language, made.dictionary, Settings())
        [[root, *_]] = analyser.analyse(made.parse(tree), False, Stats()).sentences
        return root

    return analyse
