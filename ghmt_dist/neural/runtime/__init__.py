"""Running a causal language model: its 8-bit weights, its tree of prefixes, and its verdicts."""
