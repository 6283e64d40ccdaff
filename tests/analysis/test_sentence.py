import random

import pytest

from ghmt_dist.analysis.relations import Dep

TREE = "a:det>b b:nsubj>c c d:obj>c e:amod>d"


@pytest.fixture(scope="module")
def letters(tiny):
    return tiny("a b c d e f g h N")


@pytest.mark.parametrize(
    ("edit", "after"),
    [
        (lambda s, a, b, c, d, e: s.attach(a, d), "a:det>d b:nsubj>c c d:obj>c e:amod>d"),
        (lambda s, a, b, c, d, e: s.attach(d, None), "a:det>b b:nsubj>c c d:obj e:amod>d"),
        (lambda s, a, b, c, d, e: s.attach(d, e, Dep.DET), "a:det>b b:nsubj>c c d:det>e e:obj>c"),
        (lambda s, a, b, c, d, e: s.relabel(d, Dep.OBL), "a:det>b b:nsubj>c c d:obl>c e:amod>d"),
        (
            lambda s, a, b, c, d, e: s.promote(d, c, Dep.AUX, [b, d]),
            "a:det>b b:nsubj>d c:aux>d d e:amod>d",
        ),
        (lambda s, a, b, c, d, e: s.merge([b, c], b, b.word), "a:det>b_c b_c d:obj>b_c e:amod>d"),
        (lambda s, a, b, c, d, e: s.merge([a, e], a, a.word, "x"), "x:det>b b:nsubj>c c d:obj>c"),
        (lambda s, a, b, c, d, e: s.drop(b, "why"), "a:det>c c d:obj>c e:amod>d"),
        (lambda s, a, b, c, d, e: s.drop(c, "why"), "a:det>b b:nsubj d:obj e:amod>d"),
        (lambda s, a, b, c, d, e: s.retag(a, b.word, "x"), "x:det>b b:nsubj>c c d:obj>c e:amod>d"),
    ],
)
def test_an_edit_is_made_counted_and_traced(letters, edit, after):
    sentence, layout = letters.sentence(TREE)
    edit(sentence, *sentence.tokens)
    assert letters.written(sentence, layout) == after
    assert sentence.edits == len(sentence.trace) == 1


def test_what_changes_nothing_is_no_edit(letters):
    sentence, layout = letters.sentence(TREE)
    a, b = sentence.tokens[:2]
    sentence.attach(a, a)
    sentence.attach(a, b, Dep.DET)
    sentence.retag(a, a.word)
    sentence.choose_sense(a, None)
    sentence.keep_case(a, 0)
    assert (letters.written(sentence, layout), sentence.edits) == (TREE, 0)


def test_a_new_reading_has_no_sense_yet(letters):
    sentence, _ = letters.sentence(TREE)
    a, b = sentence.tokens[:2]
    sentence.choose_sense(a, a.word.lexeme.senses[0])
    assert a.sense.key == "a"
    sentence.retag(a, b.word)
    assert (a.lemma, a.sense) == ("b", None)


def test_a_loop_over_tokens_or_children_outlasts_edits(letters):
    sentence, _ = letters.sentence(TREE)
    tokens, children = sentence.tokens, sentence.tokens[2].children
    for child in children:
        sentence.drop(child, "why")
    assert [token.text for token in tokens if token.deleted] == ["b", "d"]
    assert [child.text for child in children] == ["b", "d"]


def assert_forest(sentence):
    tokens = sentence.tokens
    assert [token.index for token in tokens] == list(range(len(tokens)))
    for token in tokens:
        assert not token.deleted
        assert token.children == [other for other in tokens if other.head is token]
        above = token
        for _ in tokens:
            above = above and above.head
            assert above is None or above in tokens
        assert above is None, "a cycle"


def edit_at_random(sentence, chance):
    token, relation = chance.choice(sentence.tokens), chance.choice(list(Dep))
    above = [other for other in sentence.tokens if token.is_under(other)]
    match chance.choice(["attach", "attach", "promote", "promote", "merge", "drop"]):
        case "attach":
            sentence.attach(token, chance.choice([None, *sentence.tokens]), relation)
        case "promote" if above:
            over = chance.choice(above)
            taking = [child for child in over.children if chance.random() < 0.5]
            sentence.promote(token, over, relation, taking)
        case "merge":
            span = [t for t in sentence.tokens if t is token or chance.random() < 0.25]
            sentence.merge(span, token, token.word)
        case "drop":
            sentence.drop(token, "by chance")


def test_any_edits_leave_a_forest(letters):
    for seed in range(300):
        chance = random.Random(seed)
        order = chance.sample("abcdefgh", 8)
        items = [f"{w}:dep>{chance.choice(order[:n])}" if n else w for n, w in enumerate(order)]
        tree = " ".join(sorted(items))
        sentence, _ = letters.sentence(tree)
        while sentence.tokens:
            edit_at_random(sentence, chance)
            try:
                assert_forest(sentence)
            except AssertionError as error:
                error.add_note("\n".join([f"seed {seed}: {tree}", *sentence.trace]))
                raise
