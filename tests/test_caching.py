import pytest

from ghmt_dist.caching import ROOM, Cache


@pytest.fixture(autouse=True)
def room_of_one_worker(monkeypatch):
    monkeypatch.setattr(ROOM, "languages", 1)
    monkeypatch.setattr(ROOM, "times", 1)


def test_a_cache_keeps_what_is_in_use_and_little_else():
    cache = Cache(10)
    cache.put("common", 0)
    for number in range(100):
        cache.put(number, number)
        assert cache.get("common") == 0
    assert [number for number in range(90) if cache.get(number) is not None] == []


@pytest.mark.parametrize(("languages", "times", "kept"), [(1, 1, 20), (2, 1, 10), (1, 4, 80)])
def test_a_cache_holds_its_share_of_the_room(languages, times, kept):
    ROOM.languages, ROOM.times = languages, times
    for count, first in [(kept, 0), (kept + 1, None)]:
        cache = Cache(20)
        for number in range(count):
            cache.put(number, number)
        assert cache.get(0) == first
