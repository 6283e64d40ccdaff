"""Cutting a stream into batches."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

_Item = TypeVar("_Item")


def batches(
    items: Iterable[_Item], most_items: int, most_size: int, size: Callable[[_Item], int]
) -> Iterator[list[_Item]]:
    """The items in order. A batch ends at `most_items`, or at the item that passes `most_size`."""
    batch: list[_Item] = []
    total = 0
    for item in items:
        batch.append(item)
        total += size(item)
        if len(batch) == most_items or total > most_size:
            yield batch
            batch, total = [], 0
    if batch:
        yield batch
