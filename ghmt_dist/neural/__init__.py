"""A neural English model as a second opinion on the ranker's close calls.

The modules here find the close calls in a forest and apply the verdicts. `runtime/` holds the
model, and is the only part that needs the install extra.
"""
