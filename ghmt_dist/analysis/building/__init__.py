"""Phase 3: build our tree (Table 4.1) from the UD tree: phrases, clauses, mood and valency."""
