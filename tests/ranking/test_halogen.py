import pytest

from ghmt_dist.errors import GhmtError
from ghmt_dist.ranking.forest import Choice, Leaf, Sequence, Words
from ghmt_dist.ranking.halogen import read_forest, write_forest

# Laid out as the thesis's figures come out of a PDF: with no line breaks.
RUN_TOGETHER = (
    "top -> OR.7 OR.7 1 -> SEQ.6 OR.7 1 -> SEQ.5 SEQ.6 1 -> OR.4 WRD.3 SEQ.5 1 -> WRD.3 WRD.3 "
    'OR.4 1 -> WRD.2 OR.4 1 -> WRD.1 WRD.3 1 -> "bread" WRD.2 1 -> "*empty*" WRD.1 1 -> "the"'
)


def test_rules_need_no_line_breaks():
    forest = read_forest(RUN_TOGETHER)
    assert forest.paths == 3
    articles, bread = forest.options[0].parts
    assert [leaf.words.text for leaf in articles.options] == ["", "the"]
    assert forest.options[1].parts == [bread, bread]


def test_a_shared_word_is_written_once_and_quoted():
    quote = Leaf(Words('"'))
    text = write_forest(Choice([quote, Sequence([quote, Leaf(Words("señor"))])]))
    assert text.startswith("top -> OR.4\n")
    assert text.count('-> "\\""') == 1
    assert [leaf.words.text for leaf in read_forest(text).options[1].parts] == ['"', "señor"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "starts with"),
        ("top -> OR.1", "no rule for OR.1"),
        ("top -> OR.1 OR.1 1 -> SEQ.2 SEQ.2 1 -> OR.1", "part of itself"),
        ("top -> WRD.1 WRD.1 1 -> bread", "cannot read"),
        ('top -> OR.1 OR.1 1 -> "bread"', "cannot read"),
        ('top -> WRD.1 WRD.1 1 -> "\\q"', "cannot read"),
    ],
)
def test_a_faulty_forest_is_refused(text, message):
    with pytest.raises(GhmtError, match=message):
        read_forest(text)
