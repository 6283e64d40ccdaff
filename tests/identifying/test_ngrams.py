import py3langid
import pytest

from ghmt_dist.identifying.model import model


@pytest.mark.parametrize(
    "text",
    [
        "la casa de la montaña y la casa de la playa",
        "the train had left before we came to the station",
        "воз је отишао пре него што смо стигли",
        "voz je otišao pre nego što smo stigli",
        "cafe\u0301 con leche y un poco de azu\u0301car",
    ],
)
def test_the_scores_are_those_of_the_library(text):
    scores = model().scores(text.split(), ["es"])
    scale = len(text.encode()) ** 0.5
    theirs = dict(py3langid.rank(text))
    assert {code: score * scale for code, score in scores.items()} == pytest.approx(theirs, 1e-5)
    assert list(scores)[:3] == list(theirs)[:3]
