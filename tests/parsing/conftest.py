import pytest

from ghmt_dist.shipped import JOBS


@pytest.fixture(scope="session")
def spanish():
    return (JOBS / "sample" / "sample.es").read_text(encoding="utf-8").splitlines()
