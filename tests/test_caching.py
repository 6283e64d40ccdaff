from ghmt_dist.caching import Cache


def test_a_cache_keeps_what_is_in_use_and_little_else():
    cache = Cache(10)
    cache.put("common", 0)
    for number in range(100):
        cache.put(number, number)
        assert cache.get("common") == 0
    assert [number for number in range(90) if cache.get(number) is not None] == []
