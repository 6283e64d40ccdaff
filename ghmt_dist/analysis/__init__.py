"""From a parse to our trees, in three phases: readings, passes and building."""
