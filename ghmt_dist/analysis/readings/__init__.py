"""Phase 1: which word each token is, by the dictionary, the paradigms and the tagger."""
