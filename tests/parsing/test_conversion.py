import random

import pytest

from ghmt_dist.errors import GhmtError
from ghmt_dist.parsing.conversion import Conversion
from ghmt_dist.parsing.parse import Parse
from ghmt_dist.shipped import LEXICONS

GERMAN = Conversion(LEXICONS / "de" / "relations.toml")


def tree(words):
    """From words written lemma/TAG/relation/head, and a verb's form if it has one."""
    rows = [[*word.split("/"), ""] for word in words.split()]
    lemmas, tags, relations, heads, forms = ([row[i] for row in rows] for i in range(5))
    features = [form and f"VerbForm={form}" for form in forms]
    return Parse("", lemmas, [], lemmas, tags, features, [int(h) - 1 for h in heads], relations)


@pytest.mark.parametrize(
    ("tiger", "universal"),
    [
        (
            "er/PRON/sb/2 haben/AUX/root/0/Fin ihm/PRON/da/5 es/PRON/oa/5 geben/VERB/oc/2/Part",
            "nsubj/5 aux/5 iobj/5 obj/5 root/0",
        ),
        (
            "es/PRON/sb/2 müssen/AUX/root/0/Fin von/ADP/sbp/5 ihr/PRON/nk/3 bauen/VERB/oc/6/Part"
            " werden/AUX/oc/2/Inf",
            "nsubj:pass/5 aux/5 case/4 obl:agent/5 root/0 aux:pass/5",
        ),
        (
            "sie/PRON/sb/2 sein/AUX/root/0/Fin Ärztin/NOUN/pd/4 sein/AUX/oc/2/Part",
            "nsubj/3 aux/3 root/0 cop/3",
        ),
        (
            "Anna/PROPN/sb/5 Uwe/PROPN/cj/1 und/CCONJ/cd/2 Eva/PROPN/cj/3 stehen/VERB/root/0/Fin"
            " auf/ADP/svp/5",
            "nsubj/5 conj/1 cc/4 conj/1 root/0 compound:prt/5",
        ),
        (
            "Karl/PROPN/pnc/3 Otto/PROPN/pnc/3 Berg/PROPN/root/0 aus/ADP/mnr/3 Ulm/PROPN/nk/4",
            "root/0 flat/1 flat/1 case/5 nmod/1",
        ),
    ],
)
def test_tiger_becomes_ud(tiger, universal):
    parse = tree(tiger)
    GERMAN.convert(parse)
    arcs = zip(parse.relations, parse.heads, strict=True)
    assert " ".join(f"{relation}/{head + 1}" for relation, head in arcs) == universal


def test_any_tree_stays_a_tree():
    rng = random.Random(1)
    for _ in range(500):
        words = ["sein/AUX/root/0/Fin"]
        for count in range(1, 12):
            word = rng.choice(["sein/AUX", "werden/AUX", "in/ADP", "und/CCONJ", "Ulm/PROPN"])
            relation = rng.choice(["oc", "pd", "nk", "cd", "cj", "pnc", "mo"])
            words.append(f"{word}/{relation}/{rng.randint(1, count)}/Part")
        parse = tree(" ".join(words))
        GERMAN.convert(parse)
        reached = {-1}
        for _ in words:
            reached |= {word for word, head in enumerate(parse.heads) if head in reached}
        assert len(reached) == len(words) + 1
        assert [head < 0 for head in parse.heads] == [name == "root" for name in parse.relations]


def test_a_parser_that_gives_ud_already_is_left_alone():
    assert GERMAN.suits(["ROOT", "sb", "nk", "mo", "punct"])
    assert not GERMAN.suits(["ROOT", "nsubj", "cc", "obj", "punct"])


@pytest.mark.parametrize(
    ("rule", "message"),
    [('from = "a", to = "b", lema = "c"', "did you mean 'lemma'"), ('from = "a"', "needs `from`")],
)
def test_a_wrong_rule_is_explained(tmp_path, rule, message):
    (tmp_path / "relations.toml").write_text(f"relabel = [{{ {rule} }}]")
    with pytest.raises(GhmtError, match=message):
        Conversion(tmp_path / "relations.toml")
