"""Which language a row, or a stretch of it, is in."""
