"""`ghmt explain`: one sentence's way through the stages, and where wanted words were lost."""

from ghmt_dist.experiments.explain.explanation import Explanation

__all__ = ["Explanation"]
