"""Keep Arrow from adding 30 MB to each worker."""

import sys
from importlib.abc import MetaPathFinder

import pyarrow as pa


class _WithoutPandas(MetaPathFinder):
    def find_spec(self, name: str, *_: object) -> None:
        if name == "pandas":
            raise ModuleNotFoundError(name=name)


def use_arrow_sparingly() -> None:
    """Only for a process that is ours."""
    # At its first array Arrow loads pandas, if that is installed, and it never looks again.
    sys.meta_path.insert(0, hiding := _WithoutPandas())
    try:
        pa.array([0])
    finally:
        sys.meta_path.remove(hiding)
