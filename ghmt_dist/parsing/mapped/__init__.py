"""The default parser: spaCy's trained pipelines, run from mapped arrays without spaCy."""
