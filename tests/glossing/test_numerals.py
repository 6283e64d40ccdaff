import pytest

from ghmt_dist.glossing.numbers import english_numeral


@pytest.mark.parametrize(
    ("parts", "ways"),
    [
        (["thirty", "two"], ["thirty-two", "32"]),
        (["one hundred", "five"], ["one hundred and five", "105"]),
        (["a hundred", "twenty-one"], ["one hundred and twenty-one", "121"]),
        (["two hundred", "thousand"], ["two hundred thousand", "200,000"]),
        (["two", "thousand", "five hundred"], ["two thousand five hundred", "2,500"]),
        (["three", "thousand", "twelve"], ["3,012"]),
        (["thousand", "nine hundred", "eighty", "four"], ["1984"]),
    ],
)
def test_the_parts_make_one_number(parts, ways):
    assert english_numeral(parts) == ways


@pytest.mark.parametrize(
    "text", ["three four", "ten five", "twenty thirty", "twenty twelve", "two million", "zero zero"]
)
def test_other_runs_of_number_words_are_kept(text):
    assert english_numeral(text.split()) == [text]


def test_a_leading_zero_is_kept():
    assert english_numeral(["zero", "seven"]) == ["zero seven"]
