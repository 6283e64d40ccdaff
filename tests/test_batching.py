from itertools import repeat

import pytest

from ghmt_dist.batching import batches


@pytest.mark.parametrize(
    ("items", "expected"),
    [
        ([], []),
        (["a", "b", "c"], [["a", "b", "c"]]),
        (["a", "", "c", "d"], [["a", "", "c"], ["d"]]),
        (["abcde", "f", "g"], [["abcde", "f"], ["g"]]),
        (["abcdefgh", "i"], [["abcdefgh"], ["i"]]),
    ],
)
def test_a_batch_ends_at_its_count_or_past_its_size(items, expected):
    assert list(batches(items, 3, 5, len)) == expected


def test_no_item_is_taken_before_it_is_needed():
    items = repeat("a", 5)
    assert next(batches(items, 3, 5, len)) == ["a"] * 3
    assert list(items) == ["a"] * 2
